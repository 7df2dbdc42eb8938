/* The commands `sheet` and `sheet solutions`. */
#include "command/tasks.h"

#include "explain/typesetting.h"

/* The set's rules, and those that they need and the sheet does not show. */
static void show_definition(Command *command, const Set *set) {
    Selection shown = select_for_sheet(command, NULL),
              needed = selection_new(command->program, command->region);
    const Sheet *sheet = sheet_of(command);
    for (size_t i = 0; i < sheet->exercises.count; i++) {
        SheetTask other = read_task(command, &sheet->exercises.items[i]);
        if (other.answer == ANSWER_RULES && other.set != set)
            withhold(&needed, other.set);
    }
    select_set(&needed, set);
    for (size_t i = 0; i < shown.statements.capacity; i++)
        if (shown.statements.entries[i].key)
            *map_at(command->region, &needed.statements, shown.statements.entries[i].key) = 0;
    explain_selected_rules(command->explainer, &needed);
}

void solve_exercise(Command *command, const SheetExercise *exercise) {
    SheetTask task = read_task(command, exercise);
    if (task.answer == ANSWER_RULES)
        show_definition(command, task.set);
    else
        run_task(command, &task);
    if (command->status == INDUCT_NO && (task.answer == ANSWER_DERIVATION || task.answer == ANSWER_PROOF))
        fail_at(command->diagnostics, exercise->task, "this does not hold, so the exercise has no solution");
    command->status = command->status == INDUCT_NO ? INDUCT_ANSWERED : command->status;
}

static void send_exercise(Command *command, size_t index, bool solved) {
    const SheetExercise *exercise = &sheet_of(command)->exercises.items[index];
    SheetTask task = read_task(command, exercise);
    sink_send(&command->sink, (Result){.kind = RESULT_EXERCISE,
                                       .exercise = {index + 1, sheet_text(command, exercise->text),
                                                    exercise->points, task.answer, task.subject, solved}});
}

typedef struct {
    Command *outer;
    size_t index;
} Solving;

/* The exercise has asked the question in its own words. */
static void send_unasked(void *context, const Result *result) {
    const Solving *solving = ((const Command *)context)->argument;
    Result answer = *result;
    if (answer.kind == RESULT_SOLUTIONS)
        answer.solutions.question = (Phrase){0};
    solving->outer->sink.send(context, &answer);
}

static void solve(Command *command) {
    const Solving *solving = command->argument;
    command->sink.send = send_unasked;
    command->sink.without_file = true;
    send_exercise(command, solving->index, true);
    solve_exercise(command, &sheet_of(command)->exercises.items[solving->index]);
}

/* Only the file itself outlasts the exercise, so that is where its messages point. */
static void end_solution(Command *command, Stop stop) {
    const Solving *solving = command->argument;
    Command *outer = solving->outer;
    Span task = sheet_of(outer)->exercises.items[solving->index].task;
    InductStatus status = stop == STOP_NONE    ? command->status
                          : stop == STOP_ERROR ? INDUCT_ERROR
                                               : INDUCT_UNKNOWN;
    outer->status = status > outer->status ? status : outer->status;
    if (stop != STOP_NONE && stop != STOP_ERROR && stop != STOP_UNDECIDED)
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN, "%s",
                 limit_text(command->induct, command->region, stop));
    for (size_t i = 0; i < command->diagnostics->list.count; i++) {
        Diagnostic message = command->diagnostics->list.items[i];
        PUSH(outer->region, outer->diagnostics->list,
             (Diagnostic){message.severity, task, format_string(outer->region, "%s", message.message)});
    }
    if (stop != STOP_NONE && status == INDUCT_UNKNOWN && command->question.count)
        sink_send(&command->sink, (Result){.kind = RESULT_UNKNOWN, .values.question = command->question});
}

static void run_sheet(Command *command) {
    SheetResult head = {.solutions = words_take(&command->words, "solutions")};
    words_end(&command->words);
    const Sheet *sheet = sheet_of(command);
    Selection shown = select_for_sheet(command, NULL);
    size_t messages = command->diagnostics->list.count; /* the tasks are read again */
    for (size_t i = 0; i < sheet->exercises.count; i++)
        head.points += sheet->exercises.items[i].points;
    head.title = sheet_text(command, sheet->title);
    head.introduction = sheet_text(command, sheet->introduction);
    sink_send(&command->sink, (Result){.kind = RESULT_SHEET, .sheet = head});
    if (shown.statements.count)
        explain_selected_rules(command->explainer, &shown);
    for (size_t i = 0; !head.solutions && i < sheet->exercises.count; i++)
        send_exercise(command, i, false);
    command->diagnostics->list.count = head.solutions ? 0 : messages;
    for (size_t i = 0; head.solutions && i < sheet->exercises.count; i++)
        run_apart(command, solve, end_solution, &(Solving){command, i});
}

const CommandEntry SHEET_COMMANDS[] = {{"sheet", run_sheet, true}, {"mark", run_mark, true}, {0}};

/* Marking a submission, for `mark` and for a whole class. Each answer is marked apart from the others. */
#include "command/tasks.h"

#include "classroom/grading.h"
#include "classroom/submission.h"
#include "render/sheet.h"

#include <errno.h>

enum { MOST_FEEDBACK = 10, LONGEST_REMEMBERED = 4096 };
/* Of --timeout, for each answer; the key has all of it. */
static const double ANSWERS_SHARE = 0.25;

typedef struct {
    Command *outer;
    const SheetExercise *exercise;
    Span answer;
    ExerciseMark mark; /* in the answer's own region, until that ends */
    Key key;
    bool solved; /* what goes wrong from now on is the answer's doing */
} Grading;

static void collect(void *context, const Result *result) {
    const Command *command = context;
    Grading *grading = command->argument;
    if (!grading->solved)
        add_to_key(command->program->store, &grading->key, result);
}

static void grade(Command *command) {
    Grading *grading = command->argument;
    ExerciseMark *mark = &grading->mark;
    command->sink = (Sink){collect, command, DIALECT_NONE, .all = true};
    SheetTask task = read_task(command, grading->exercise);
    if (task.answer <= ANSWER_SOLUTIONS) {
        run_task(command, &task);
        grading->key.question = task.text;
        grading->key.asked = task.question;
        grading->key.vague |= command->status == INDUCT_UNKNOWN;
    }
    Selection known = {0};
    if (task.answer == ANSWER_DERIVATION) {
        known = select_for_sheet(command, NULL);
        select_named(&known, task.goal.node, false);
    }
    grading->solved = true;
    command->sink.all = false;
    command->diagnostics->list.count = 0;
    if (task.answer >= ANSWER_PROOF) {
        add_feedback(command->explainer, mark, worded(command->explainer, "a person marks this exercise"));
        return;
    }
    const Options *options = &command->induct->options;
    budget_start(command->region->budget, options->timeout * ANSWERS_SHARE, options->memory);
    const Source *answer = source_part(command->diagnostics, grading->answer);
    if (task.answer == ANSWER_RULES)
        grade_rules(command, task.set, answer, mark);
    else if (task.answer == ANSWER_DERIVATION)
        grade_derivation(command->explainer, &task.goal, &known, answer, mark);
    else
        grade_values(command->explainer, &grading->key, answer, mark);
}

static void keep_feedback(Grading *grading, const char *text, size_t line) {
    Region *region = grading->outer->region;
    PUSH(region, grading->mark.feedback, (Feedback){format_string(region, "%s", text), line});
}

/* A message about any other text than the answer might quote the key. */
static void keep_messages(Grading *grading, const Diagnostics *diagnostics) {
    size_t last = place_of((Span){grading->answer.source, grading->answer.end, grading->answer.end}).line;
    for (size_t i = 0; i < diagnostics->list.count && grading->mark.feedback.count < MOST_FEEDBACK; i++) {
        const Diagnostic *message = &diagnostics->list.items[i];
        const Source *source = message->span.source;
        size_t line = source ? place_of(message->span).line : 0;
        if (!source || strcmp(source->name, grading->answer.source->name) == 0)
            keep_feedback(grading, message->message, line <= last ? line : 0);
    }
}

static void end_grading(Command *command, Stop stop) {
    Grading *grading = command->argument;
    ExerciseMark found = grading->mark;
    grading->mark = (ExerciseMark){stop == STOP_NONE ? found.grade : GRADE_OPEN,
                                   stop == STOP_NONE ? found.points : 0, .most = found.most};
    if (!grading->solved) {
        keep_feedback(grading, "the exercise itself could not be solved; `sheet solutions` says why", 0);
        return;
    }
    keep_messages(grading, command->diagnostics);
    for (size_t i = 0; i < found.feedback.count; i++)
        keep_feedback(grading, found.feedback.items[i].text, 0);
    if (stop != STOP_NONE && stop != STOP_ERROR)
        keep_feedback(grading, "this could not be decided within the limits", 0);
    else if (grading->mark.grade == GRADE_OPEN && grading->mark.feedback.count == 0)
        keep_feedback(grading, "this could not be decided", 0);
}

/* A class gives many answers twice. `known` may be NULL; its marks have no feedback, since that names lines.
 */
static ExerciseMark mark_answer(Command *command, size_t index, const HandedIn *answer, Map *known) {
    const SheetExercise *exercise = &sheet_of(command)->exercises.items[index];
    Grading grading = {command, exercise, answer->text, .mark.most = exercise->points};
    if (answer->doubt || !answer->text.source) {
        grading.mark.grade = answer->doubt ? GRADE_OPEN : GRADE_MISSING;
        keep_feedback(&grading, answer->doubt ? answer->doubt : "there is no answer", answer->line);
        return grading.mark;
    }
    size_t length = answer->text.end - answer->text.start;
    const char *text = known && length <= LONGEST_REMEMBERED
                           ? format_string(command->region, "%zu %.*s", index, (int)length,
                                           answer->text.source->text + answer->text.start)
                           : NULL;
    const ExerciseMark *earlier = text ? names_get(known, text) : NULL;
    if (earlier)
        return *earlier;
    run_apart(command, grade, end_grading, &grading);
    if (text) {
        Region *lasting = &command->induct->loaded->region;
        ExerciseMark bare = {grading.mark.grade, grading.mark.points, .most = grading.mark.most};
        names_put(lasting, known, format_string(lasting, "%s", text),
                  region_copy(lasting, &bare, sizeof bare));
    }
    return grading.mark;
}

/* With no bytes, errno says why. */
static MarksResult mark_file(Command *command, const char *path, const char *bytes, size_t length,
                             Map *known) {
    const char *cause =
        bytes ? NULL : format_string(command->region, "the file cannot be read: %s", strerror(errno));
    const Sheet *sheet = sheet_of(command);
    Text name = as_utf8(command->region, path, strlen(path));
    MarksResult marks = {text_string(&name), .decided = true};
    /* The size of a file is limited, so reading it needs no other limit, and cannot cost it its row. */
    budget_start(command->region->budget, 0, 0);
    HandedIn *answers =
        read_submission(command->region, sheet, marks.file, bytes ? bytes : "", bytes ? length : 0);
    for (size_t i = 0; i < sheet->exercises.count; i++) {
        answers[i].doubt = cause ? cause : answers[i].doubt;
        ExerciseMark mark = mark_answer(command, i, &answers[i], known);
        PUSH(command->region, marks.exercises, mark);
        marks.points += mark.points;
        marks.open += mark.grade == GRADE_OPEN ? mark.most : 0;
        marks.most += mark.most;
        marks.decided &= mark.grade != GRADE_OPEN;
    }
    return marks;
}

void run_mark(Command *command) {
    const Node *path = words_string(&command->words, "the file with the answers");
    words_end(&command->words);
    sheet_of(command);
    size_t length = 0;
    const char *bytes = read_file(command->induct, path->text, &length);
    if (!bytes)
        fail_at(command->diagnostics, path->span, "cannot read %s: %s", path->text, strerror(errno));
    MarksResult marks = mark_file(command, path->text, bytes, length, NULL);
    command->status = !marks.decided              ? INDUCT_UNKNOWN
                      : marks.points < marks.most ? INDUCT_NO
                                                  : INDUCT_ANSWERED;
    sink_send(&command->sink, (Result){.kind = RESULT_MARKS, .marks = marks});
}

static void mark_for_class(Command *command) {
    const char *path = command->argument;
    Loaded *loaded = command->induct->loaded;
    bool first = !loaded->marking, table = command->induct->renderer.style.format == FORMAT_TEXT;
    if (first)
        select_for_sheet(command, NULL);
    size_t length = 0;
    const char *bytes = read_file(command->induct, path, &length);
    int cause = errno;
    MarksResult marks = mark_file(command, path, bytes, length, table ? &loaded->known_marks : NULL);
    if (!bytes) {
        diagnose(command->diagnostics, SEVERITY_ERROR, NO_SPAN, "cannot read %s: %s", marks.file,
                 strerror(cause));
        command->status = INDUCT_ERROR;
    }
    loaded->marking = true;
    if (!table) {
        sink_send(&command->sink, (Result){.kind = RESULT_MARKS, .marks = marks});
        return;
    }
    Text row = text_new(command->region);
    marks_as_csv(&row, &marks, first);
    write_results(command->induct, row.bytes, row.length);
}

InductStatus induct_mark(Induct *induct, const char *path) {
    InductStatus status = induct->loaded ? INDUCT_ANSWERED : induct_load(induct, "", "", 0);
    return status == INDUCT_ANSWERED ? run_command(induct, "--mark", mark_for_class, (void *)path) : status;
}

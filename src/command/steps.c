/* The command that follows steps: `run X [by SET] [up to n]`. */
#include "command/handle.h"

#include "explain/layering.h"
#include "explain/running.h"
#include "notation/notation.h"
#include "syntax/letters.h"

typedef struct {
    Command *command;
    Words words; /* of X */
    Set *set;
    const Node *start;
} Start;

static size_t start_width(const Start *start) {
    Places places = places_of_steps(start->command->program->module, start->set);
    return places.context + places.side;
}

/* X as one value, or as a tuple if a configuration has several places. */
static void read_start(void *context) {
    Start *start = context;
    Words words = start->words;
    words.kind = TEXT_START;
    words.name = start->set->name;
    Node *node = words_expression(&words, NULL, "a configuration to start from");
    if (node->production && is_named(node, NODE_CALL, start->set->name) &&
        node->children.count == start_width(start) && arrow_of(start->command->program->module, start->set)) {
        *node = (Node){NODE_TUPLE, node->height, .span = node->span, .children = node->children};
        node = node->children.count == 1 ? child(node, 0) : node;
    }
    start->start = node;
}

static bool reads_start(Start start, Set *set) {
    Diagnostics quiet = {.region = start.command->region};
    start.words.diagnostics = &quiet;
    start.set = set;
    return attempt(&quiet, read_start, &start);
}

/* 2 for a judgment such as `e → e`, 1 for a set of pairs, and else 0. */
static int fitness(const Program *program, const Set *set) {
    const Arrow *arrow = arrow_of(program->module, set);
    return arrow && arrow->even ? 2 : set->width == 2 && !set->callers && is_name(set->name);
}

/* The main set if it is as fit as any; else the only one. */
static Set *choose_set(const Start *start) {
    const Command *command = start->command;
    const Module *module = command->program->module;
    Sets best = {0};
    int least = 1;
    for (size_t i = 0; i <= module->symbols.count; i++) {
        const Symbol *symbol = i ? module->symbols.items[i - 1] : NULL;
        bool visible =
            symbol && symbol->kind == SYMBOL_SET && names_get(&module->names, symbol->name) == symbol;
        Set *set = i == 0 ? module->own : visible ? symbol->set : NULL;
        int fit = set ? fitness(command->program, set) : 0;
        if (fit < least)
            continue;
        best.count = fit > least ? 0 : best.count;
        least = fit;
        PUSH(command->region, best, set);
    }
    Sets reading = {0};
    for (size_t i = 0; i < best.count; i++)
        if (least == 1 || reads_start(*start, best.items[i]))
            PUSH(command->region, reading, best.items[i]);
    const Sets *choices = reading.count ? &reading : &best;
    for (size_t i = 0; i < choices->count; i++)
        if (choices->items[i] == module->main)
            return module->main;
    if (best.count == 0)
        fail_at(
            command->diagnostics, command->words.span,
            "`run` follows a set of pairs, a function of one argument or a judgment such as `c → c'`; this "
            "file has none, so name a set with `by SET`");
    if (reading.count > 1)
        fail_at(command->diagnostics, command->words.span,
                "say which steps to follow, as in `by %s` or `by %s`", reading.items[0]->name,
                reading.items[1]->name);
    return LAST(*choices);
}

static void read_start_or_explain(Start *start) {
    Diagnostics *diagnostics = start->command->diagnostics;
    const Arrow *arrow = arrow_of(start->command->program->module, start->set);
    bool read = attempt(diagnostics, read_start, start);
    if (read && !(arrow && start_width(start) > 1 && start->start->kind != NODE_TUPLE))
        return;
    if (arrow)
        diagnose(diagnostics, read ? SEVERITY_ERROR : SEVERITY_NOTE, read ? start->start->span : NO_SPAN,
                 "a run of `%s` starts from what stands left of the arrow in `%s`", start->set->name,
                 span_text(diagnostics->region, arrow->configuration->span));
    stop_after_errors(diagnostics);
}

static const Value *start_row(const Start *start) {
    Command *command = start->command;
    size_t width = start_width(start);
    Answers values =
        ask(command->explainer, ask_value(command->program, command->diagnostics, start->start, NULL));
    if (values.count != 1 || are_schematic(command->explainer, values))
        fail_at(command->diagnostics, start->start->span, "a run starts from one value, but this has %s",
                values.count ? "several" : "none");
    if (width > 1 && (kind_of(values.cells[0]) != KIND_TUPLE || size_of(values.cells[0]) != width))
        fail_at(command->diagnostics, start->start->span,
                "`%s` has %zu places, so a run of it starts from a tuple of %zu", start->set->name,
                start->set->width, width);
    return width > 1 ? items_of(values.cells[0]) : values.cells;
}

static void send_run(Command *command) {
    RunResult result = run_result(command->progress);
    command->send_progress = NULL;
    command->status = result.cut ? INDUCT_UNKNOWN : INDUCT_ANSWERED;
    sink_send(&command->sink, (Result){.kind = RESULT_RUN, .run = result});
}

static void run_steps(Command *command) {
    Words *words = &command->words, limit = words_split(words, "up", "to"),
          by = words_split(words, "by", NULL);
    Start start = {command, *words, NULL, NULL};
    words->count = 0;
    if (by.tokens)
        start.set =
            ask_set(command->program, command->diagnostics, words_name(&by, "the name of a set"), by.span);
    if (start.set && start.set->width < 2)
        fail_at(command->diagnostics, by.span,
                "`%s` has only one place, but a step leads from one to another", start.set->name);
    words_end(&by);
    start.set = start.set ? start.set : choose_set(&start);
    read_start_or_explain(&start);
    uint64_t most_steps =
        limit.tokens
            ? ask_number(command, words_expression(&limit, NULL, "a number of steps"), "a number of steps")
            : UINT64_MAX;
    command->progress = run_new(command->explainer, start.set, start_row(&start));
    command->send_progress = send_run;
    run_follow(command->progress, most_steps, limit.tokens || command->sink.all ? UINT64_MAX : LONGEST_RUN);
    send_run(command);
    if (command->status == INDUCT_UNKNOWN && !limit.tokens)
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "`up to n` after the command, or --all, goes further");
}

const CommandEntry STEP_COMMANDS[] = {{"run", run_steps, true}, {0}};

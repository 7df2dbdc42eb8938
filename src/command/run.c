/* The frame around every command: its region, its limits, and what is said when it ends. */
#include "command/tasks.h"

#include "program/fractions.h"
#include "proof/adviser.h"
#include "value/fraction.h"

/* Held back during a command, so that one which has used up the system's memory can still say so. */
enum { RESERVE_BYTES = 96 << 10, SMALL_CHUNK = 8 << 10 };
enum { LEAST_SPARE = 1 << 20 };

void start_limits(Induct *induct) {
    budget_start(&induct->budget, induct->options.timeout, induct->options.memory);
}

/* A slow reader does not use up the command's time. */
static bool write_to(Induct *induct, InductStream stream, const char *bytes, size_t length) {
    double before = budget_elapsed(&induct->budget);
    bool written = length == 0 || induct->write(induct->context, stream, bytes, length);
    induct->budget.started += budget_elapsed(&induct->budget) - before;
    return written;
}

void write_results(void *context, const char *bytes, size_t length) {
    Induct *induct = context;
    if (!write_to(induct, INDUCT_RESULTS, bytes, length) &&
        (!induct->options.persistent || induct->only_listing))
        budget_stop(&induct->budget, STOP_OUTPUT);
}

InductStatus report_exhaustion(Induct *induct) {
    static const char NOTE[] = "note: stopped, since the system has no more memory\n";
    write_to(induct, INDUCT_MESSAGES, NOTE, sizeof NOTE - 1);
    return INDUCT_UNKNOWN;
}

static bool is_limit(Stop stop) {
    return stop != STOP_NONE && stop != STOP_ERROR && stop != STOP_OUTPUT;
}

static const char *size_text(Region *region, size_t bytes) {
    const char *unit = " KMGT";
    for (; unit[1] && bytes >= 1024 && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    return *unit == ' ' ? format_string(region, "%zu bytes", bytes)
                        : format_string(region, "%zu%c", bytes, *unit);
}

const char *limit_text(const Induct *induct, Region *region, Stop stop) {
    switch (stop) {
    case STOP_TIME:
        return format_string(region, "stopped at the time limit of %g s (--timeout lifts it)",
                             induct->options.timeout);
    case STOP_MEMORY:
        return format_string(region, "stopped at the memory limit of %s (--memory lifts it)",
                             size_text(region, induct->options.memory));
    case STOP_EXHAUSTED: return "stopped, since the system has no more memory";
    case STOP_SIZE:
        return format_string(
            region,
            "stopped, since a value would pass the limit of %d bits in an integer, %d in a fraction, or %d "
            "items in a collection",
            MAX_INTEGER_BITS, MAX_FRACTION_BITS, MAX_ITEMS);
    default: return "interrupted";
    }
}

typedef struct {
    Induct *induct;
    Diagnostics *diagnostics;
    Stop stop;
    InductStatus status;
    const Engine *engine;
} Ending;

static void write_ending(void *context) {
    const Ending *ending = context;
    Induct *induct = ending->induct;
    Diagnostics *diagnostics = ending->diagnostics;
    if (is_limit(ending->stop) && ending->stop != STOP_UNDECIDED) {
        diagnose(diagnostics, SEVERITY_NOTE, NO_SPAN, "%s",
                 limit_text(induct, diagnostics->region, ending->stop));
        if (ending->engine)
            engine_explain_limit(ending->engine);
    }
    render_end(&induct->renderer, diagnostics, (int)ending->status);
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        Text text = text_new(diagnostics->region);
        render_message(&text, &diagnostics->list.items[i], &induct->renderer.style);
        if (!write_to(induct, INDUCT_MESSAGES, text.bytes, text.length))
            return;
    }
}

InductStatus conclude_stage(Induct *induct, Diagnostics *diagnostics, Stop stop, InductStatus status,
                            const Engine *engine) {

    induct->interrupted |= stop == STOP_INTERRUPT || stop == STOP_OUTPUT;
    if (stop == STOP_OUTPUT)
        return INDUCT_ERROR;
    Ending ending = {induct, diagnostics, stop,
                     is_limit(stop)       ? INDUCT_UNKNOWN
                     : stop == STOP_ERROR ? INDUCT_ERROR
                                          : status,
                     engine};
    budget_start(&induct->budget, 0, 0);
    induct->budget.next_poll = UINT64_MAX;
    diagnostics->region->chunk_size = SMALL_CHUNK;
    diagnostics->errors = 0;
    Stop last = budget_protect(&induct->budget, write_ending, &ending);
    induct->interrupted |= last == STOP_OUTPUT;
    if (is_limit(last))
        return report_exhaustion(induct);
    return last == STOP_NONE ? ending.status : INDUCT_ERROR;
}

typedef struct {
    Command command;
    const char *text;
    void (*body)(Command *command);
    void *reserve;
} Run;

/* If a limit comes while a result is written, no rule is to blame. */
static void send(void *context, const Result *result) {
    Command *command = context;
    const Rule *growing = command->explainer->engine.growing;
    command->explainer->engine.growing = NULL;
    render_item(&command->induct->renderer, result);
    command->explainer->engine.growing = growing;
}

/* Tables that were kept count towards the memory limit. */
static void take_explainer(Command *command) {
    Induct *induct = command->induct;
    command->explainer = induct->loaded->workspace.kept;
    if (!command->explainer) {
        command->explainer =
            explainer_new(command->program, command->diagnostics, &command->sink, induct->options.bound);
        command->explainer->adviser = &PROVING_ADVISER;
        return;
    }
    command->explainer->sink = &command->sink;
    if (induct->budget.memory_limit)
        induct->budget.memory_limit -= command->region->bytes;
}

static void start(void *context) {
    static const Dialect DIALECTS[] = {
        [FORMAT_TEXT] = DIALECT_TEXT,   [FORMAT_STEPS] = DIALECT_NONE,  [FORMAT_JSON] = DIALECT_TEXT,
        [FORMAT_LATEX] = DIALECT_LATEX, [FORMAT_TYPST] = DIALECT_TYPST, [FORMAT_DOT] = DIALECT_TEXT};
    Run *run = context;
    Command *command = &run->command;
    Renderer *renderer = &command->induct->renderer;
    render_begin(renderer, run->text);
    run->reserve = region_alloc(command->region, RESERVE_BYTES);
    start_limits(command->induct);
    command->sink = (Sink){send, command, DIALECTS[renderer->style.format], .all = renderer->style.all};
    take_explainer(command);
    phrase_add(command->region, &command->question, WORD_NOTATION, run->text ? run->text : "the answer");
    run->body(command);
}

/* What the answers so far may take. It is what is left, and a little more. */
static size_t spare_memory(const Induct *induct) {
    const Budget *budget = &induct->budget;
    size_t left = budget->memory_limit > budget->memory ? budget->memory_limit - budget->memory : 0;
    return budget->memory_limit ? left + induct->options.memory / 8 + LEAST_SPARE : 0;
}

static void send_answers_so_far(void *context) {
    Command *command = context;
    size_t width = command->asked->head.count, left;
    /* Sorting takes a copy of each answer, and two words more. */
    const Budget *budget = command->region->budget;
    size_t room = (budget->memory_limit ? budget->memory_limit - budget->memory : 0) / 3 * 2 /
                  ((width + 2) * sizeof(Value));
    size_t most = command->most_so_far && !command->sink.all ? command->most_so_far : SIZE_MAX;
    Answers found = answers_so_far(command->explainer, room && room < most ? room : most, &left);
    if (!found.count && !command->explainer->streamed)
        return;
    if (command->explained)
        explainer_recover(command->explainer);
    if (found.count)
        command->send_answers(command, found);
    command->question = (Phrase){0};
    phrase_add(command->region, &command->question, WORD_PROSE, "whether there are more");
    if (left)
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN, "%zu more answers were found; %s", left,
                 room && found.count == room ? "there is no memory left to list them" : "--all lists them");
}

static void send_progress(void *context) {
    Command *command = context;
    command->send_progress(command);
}

static void send_unknown(void *context) {
    Command *command = context;
    sink_send(&command->sink, (Result){.kind = RESULT_UNKNOWN, .values.question = command->question});
}

static Stop report_limit(Command *command, Stop stop) {
    Induct *induct = command->induct;
    command->region->chunk_size = SMALL_CHUNK;
    /* Whoever asks for all the answers is willing to wait for them. */
    budget_start(&induct->budget, induct->options.timeout / (command->sink.all ? 1 : 8),
                 spare_memory(induct));
    Engine *engine = &command->explainer->engine;
    Culprit stuck = engine->stuck = culprit_so_far(command->explainer);
    const Rule *growing = engine->growing;
    if (command->send_progress)
        return budget_protect(&induct->budget, send_progress, command) == STOP_OUTPUT ? STOP_OUTPUT : stop;
    if (command->send_answers && command->explainer->answering &&
        budget_protect(&induct->budget, send_answers_so_far, command) == STOP_OUTPUT)
        return STOP_OUTPUT;
    /* Explaining those answers may have taken a search, which is not the one to blame. */
    engine->stuck = stuck;
    engine->growing = growing;
    budget_start(&induct->budget, 0, 0);
    induct->budget.next_poll = UINT64_MAX;
    return budget_protect(&induct->budget, send_unknown, command) == STOP_OUTPUT ? STOP_OUTPUT : stop;
}

static void end_workspace(Loaded *loaded) {
    loaded->workspace.kept = NULL;
    program_end_command(loaded->program);
    store_end_command(&loaded->store);
    region_drop(&loaded->workspace.region);
}

void drop_kept_tables(Loaded *loaded) {
    if (loaded->workspace.kept)
        end_workspace(loaded);
}

static InductStatus run_in_workspace(Induct *induct, const char *text, void (*body)(Command *command),
                                     void *argument) {
    Workspace *workspace = &induct->loaded->workspace;
    workspace->diagnostics = (Diagnostics){.region = &workspace->region};
    induct->renderer.store = &induct->loaded->store;
    if (!workspace->kept) {
        region_init(&workspace->region, &induct->budget);
        store_begin_command(&induct->loaded->store, &workspace->region);
    }
    Run run = {{.induct = induct,
                .program = induct->loaded->program,
                .region = &workspace->region,
                .diagnostics = &workspace->diagnostics,
                .argument = argument},
               text,
               body,
               NULL};
    Command *command = &run.command;
    budget_start(&induct->budget, 0, 0);
    Stop stop = budget_protect(&induct->budget, start, &run);
    induct->only_listing = false;
    if (stop == STOP_OUTPUT && induct->options.persistent)
        stop = STOP_NONE;
    if (run.reserve)
        region_release(command->region, run.reserve, RESERVE_BYTES);
    if (is_limit(stop) && command->question.count)
        stop = report_limit(command, stop);
    InductStatus status = conclude_stage(induct, command->diagnostics, stop, command->status,
                                         command->explainer ? &command->explainer->engine : NULL);
    if (command->keeps_tables)
        workspace->kept = command->explainer;
    else
        end_workspace(induct->loaded);
    return status;
}

typedef struct {
    Command command;
    void (*body)(Command *command);
    void (*ending)(Command *command, Stop stop);
    Stop stop;
} Apart;

static void start_apart(void *context) {
    Apart *apart = context;
    Command *command = &apart->command;
    command->sink.context = command;
    command->explainer =
        explainer_new(command->program, command->diagnostics, &command->sink, command->induct->options.bound);
    command->explainer->adviser = &PROVING_ADVISER;
    start_limits(command->induct);
    apart->body(command);
}

static void end_apart(void *context) {
    Apart *apart = context;
    apart->command.diagnostics->errors = 0;
    apart->ending(&apart->command, apart->stop);
}

static void change_region(Induct *induct, Region *region) {
    program_end_command(induct->loaded->program);
    store_end_command(&induct->loaded->store);
    store_begin_command(&induct->loaded->store, region);
    induct->renderer.nodes = (Map){0};
    induct->only_listing = false;
}

void run_apart(Command *outer, void (*body)(Command *command), void (*ending)(Command *command, Stop stop),
               void *argument) {
    Induct *induct = outer->induct;
    Region region;
    region_init(&region, &induct->budget);
    Apart apart = {{induct, outer->program, &region, &(Diagnostics){.region = &region}, outer->sink,
                    .argument = argument, .apart = true},
                   body,
                   ending,
                   STOP_NONE};
    change_region(induct, &region);
    budget_start(&induct->budget, 0, 0);
    Stop stop = apart.stop = budget_protect(&induct->budget, start_apart, &apart);
    budget_start(&induct->budget, 0, 0);
    if (stop != STOP_INTERRUPT && stop != STOP_OUTPUT && apart.command.explainer)
        stop = budget_protect(&induct->budget, end_apart, &apart);
    change_region(induct, outer->region);
    region_drop(&region);
    if (stop != STOP_NONE)
        budget_stop(&induct->budget, stop);
}

InductStatus run_command(Induct *induct, const char *text, void (*body)(Command *command), void *argument) {
    drop_kept_tables(induct->loaded);
    return run_in_workspace(induct, text, body, argument);
}

InductStatus resume_command(Induct *induct, void (*body)(Command *command), void *argument) {
    const Workspace *workspace = &induct->loaded->workspace;
    if (induct->options.memory && workspace->region.bytes > induct->options.memory / 2)
        drop_kept_tables(induct->loaded);
    return run_in_workspace(induct, NULL, body, argument);
}

/* The life of a handle, and running lines of commands. */
#include "command/handle.h"

#include "base/latex_symbols.h"
#include "notation/names.h"
#include "notation/reader.h"
#include "syntax/letters.h"

#include <stdlib.h>

enum { DEFAULT_SECONDS = 20, DEFAULT_BOUND = 16, DEFAULT_WIDTH = 100 };
#define DEFAULT_MEMORY ((size_t)2 << 30)

static bool keep_going(void *context, const Budget *budget) {
    const Induct *induct = context;
    InductProgress progress = {budget_elapsed(budget), budget->layer, budget->facts, budget->memory};
    return !induct->poll || induct->poll(induct->context, &progress);
}

Induct *induct_new(InductWrite *write, InductRead *read, InductPoll *poll, void *context) {
    Induct *induct = malloc(sizeof *induct);
    if (!induct)
        return NULL;
    *induct =
        (Induct){.write = write,
                 .read = read,
                 .poll = poll,
                 .context = context,
                 .budget = {.keep_going = keep_going, .context = induct},
                 .options = {.timeout = DEFAULT_SECONDS, .memory = DEFAULT_MEMORY, .bound = DEFAULT_BOUND},
                 .renderer = {.style.width = DEFAULT_WIDTH, .write = write_results, .context = induct}};
    region_init(&induct->region, &induct->budget);
    return induct;
}

void induct_free(Induct *induct) {
    if (!induct)
        return;
    free_loaded(induct->loaded);
    region_drop(&induct->region);
    free(induct);
}

/* A line of commands, which outlives each of them. */
typedef struct {
    Region region;
    Diagnostics diagnostics;
    const char *text;
    size_t length;
    const struct Notation *notation;
    Commands commands;
    VECTOR(const char *) texts;
    bool unfinished;
} Line;

static const Source *source_of(Line *line) {
    return source_new(&line->diagnostics, "command", line->text, line->length);
}

static void split_line(void *context) {
    Line *line = context;
    line->commands = split_commands(&line->diagnostics, source_of(line),
                                    notation_reader(&line->region, line->notation, command_name));
    for (size_t i = 0; i < line->commands.count; i++)
        PUSH(&line->region, line->texts, span_text(&line->region, line->commands.items[i].span));
}

static void test_line(void *context) {
    Line *line = context;
    line->unfinished = is_unfinished(&line->diagnostics, source_of(line),
                                     notation_reader(&line->region, line->notation, command_name));
}

static Stop read_line(Induct *induct, Line *line, const char *text, size_t length,
                      void (*read)(void *context)) {
    *line = (Line){.diagnostics.region = &line->region,
                   .text = text,
                   .length = length,
                   .notation = induct->loaded ? induct->loaded->program->module->notation : NULL};
    region_init(&line->region, &induct->budget);
    budget_start(&induct->budget, 0, 0);
    return budget_protect(&induct->budget, read, line);
}

static void run_words(Command *command) {
    command->words = *(const Words *)command->argument;
    command->words.diagnostics = command->diagnostics;
    dispatch(command);
    const Notation *notation = command->program->module->notation;
    if (notation && command->status == INDUCT_NO && command->words.read)
        suggest_variable(notation, command->diagnostics, command->words.read);
}

/* Says, as a command, why the line could not be read. */
static void refuse_line(Command *command) {
    const Line *line = command->argument;
    for (size_t i = 0; i < line->diagnostics.list.count; i++)
        PUSH(command->region, command->diagnostics->list, line->diagnostics.list.items[i]);
    budget_stop(command->region->budget, line->diagnostics.errors       ? STOP_ERROR
                                         : command->induct->interrupted ? STOP_INTERRUPT
                                                                        : STOP_EXHAUSTED);
}

InductStatus induct_run(Induct *induct, const char *commands, size_t length) {
    InductStatus status = induct->loaded ? INDUCT_ANSWERED : induct_load(induct, "", "", 0);
    if (status != INDUCT_ANSWERED)
        return status;
    Line line;
    Stop stop = read_line(induct, &line, commands, length, split_line);
    induct->interrupted = stop == STOP_INTERRUPT;
    if (stop != STOP_NONE)
        status = run_command(induct, NULL, refuse_line, &line);
    for (size_t i = 0; stop == STOP_NONE && i < line.commands.count && !induct->interrupted; i++) {
        InductStatus next = run_command(induct, line.texts.items[i], run_words, &line.commands.items[i]);
        status = next > status ? next : status;
    }
    region_drop(&line.region);
    return status;
}

bool induct_is_unfinished(Induct *induct, const char *commands, size_t length) {
    /* A rule's name may end in any sign, as `R→` does, and a move in one, as `Ra8+` does. */
    if (awaits_rule(induct))
        return false;
    while (awaits_move(induct) && length && strchr("+ \t\r\n", commands[length - 1]))
        length--;
    Line line;
    read_line(induct, &line, commands, length, test_line);
    region_drop(&line.region);
    return line.unfinished;
}

static void send_totals(Command *command) {
    sink_send(&command->sink, (Result){.kind = RESULT_CHECK, .check = command->induct->totals});
}

static void finish_output(void *context) {
    render_finish(context);
}

InductStatus induct_finish(Induct *induct) {
    InductStatus status =
        induct->checked ? run_command(induct, "--check", send_totals, NULL) : INDUCT_ANSWERED;
    induct->checked = false;
    if (induct->loaded) {
        induct->loaded->marking = false;
        induct->loaded->known_marks = (Map){0};
    }
    induct->totals = (CheckResult){0};
    return budget_protect(&induct->budget, finish_output, &induct->renderer) == STOP_NONE ? status
                                                                                          : INDUCT_ERROR;
}

const char *induct_name(const Induct *induct, size_t index) {
    size_t commands = 0;
    while (command_name(commands))
        commands++;
    if (index < commands)
        return command_name(index);
    const Module *module = induct->loaded ? induct->loaded->program->module : NULL;
    index -= commands;
    if (module && !module->notation && index < module->symbols.count)
        return module->symbols.items[index]->name;
    index -= module && !module->notation ? module->symbols.count : 0;
    /* A notation names its forms by their tokens, which nobody can type as a name. */
    for (size_t i = 0; module && module->notation && i < module->symbols.count; i++)
        if (is_name(module->symbols.items[i]->name) && index-- == 0)
            return module->symbols.items[i]->name;
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++)
        if (index-- == 0)
            return builtin->name;
    return NULL;
}

uint32_t induct_symbol(const char *name, size_t length) {
    return latex_code_point(name, length);
}

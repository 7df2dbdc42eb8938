/* The commands that mark a student's work. */
#include "command/tasks.h"

#include "classroom/chain.h"
#include "classroom/compare.h"
#include "classroom/verify.h"
#include "explain/layering.h"
#include "program/fractions.h"

static void run_verify(Command *command) {
    static const InductStatus STATUSES[] = {
        [VERDICT_HOLDS] = INDUCT_ANSWERED, [VERDICT_WRONG] = INDUCT_NO, [VERDICT_UNREADABLE] = INDUCT_ERROR};
    const Node *path = words_string(&command->words, "the file with the derivation");
    Phrase question = command->question;
    Goal goal = words_take(&command->words, "for") ? read_goal(command) : (Goal){0};
    command->question = question;
    words_end(&command->words);
    command->sink.dialect = DIALECT_NONE; /* facts are named as the student must write them */
    const Source *source = read_source(command->induct, command->diagnostics, path->text, path->span);
    Explainer *explainer = command->explainer;
    command->status = STATUSES[(holds_chain(explainer, source) ? verify_chain : verify_derivation)(
        explainer, source, goal.set ? &goal : NULL)];
}

typedef struct {
    Command *command;
    const Source *source;
    Loader *loader;
    void (*body)(Command *command, Explainer *guest, void *context);
    void *context;
    Region lasting;
    Store store;
} Guest;

static void send_for_guest(void *context, const Result *result) {
    Guest *guest = context;
    Renderer *renderer = &guest->command->induct->renderer;
    renderer->store = &guest->store;
    sink_send(&guest->command->sink, *result);
    renderer->store = guest->command->program->store;
}

static void host_guest(void *context) {
    Guest *guest = context;
    Command *command = guest->command;
    Induct *induct = command->induct;
    store_init(&guest->store, &guest->lasting);
    const Program *program =
        load_source(induct, &guest->store, command->diagnostics, guest->source, guest->loader, false);
    store_begin_command(&guest->store, command->region);
    if (program->fractions || command->program->fractions) {
        admit_fractions(program);
        admit_fractions(command->program);
    }
    Sink sink = command->sink;
    sink.send = send_for_guest;
    sink.context = guest;
    guest->body(command, explainer_new(program, command->diagnostics, &sink, induct->options.bound),
                guest->context);
}

void with_guest(Command *command, const Source *source, Loader *loader,
                void (*body)(Command *command, Explainer *guest, void *context), void *context) {
    Induct *induct = command->induct;
    Guest guest = {command, source, loader, body, .context = context};
    region_init(&guest.lasting, &induct->budget);
    Stop stop = budget_protect(&induct->budget, host_guest, &guest);
    induct->renderer.store = command->program->store;
    store_free(&guest.store);
    region_drop(&guest.lasting);
    if (stop != STOP_NONE)
        budget_stop(&induct->budget, stop);
}

typedef struct {
    const Node *path;
    uint64_t last;
} Compared;

static void compare_guest(Command *command, Explainer *student, void *context) {
    static const InductStatus STATUSES[] = {
        [SETS_AGREE] = INDUCT_ANSWERED, [SETS_DIFFER] = INDUCT_NO, [SETS_UNDECIDED] = INDUCT_UNKNOWN};
    const Compared *compared = context;
    command->status =
        STATUSES[compare_programs(command->explainer, student, compared->last, compared->path->span)];
}

static void run_compare(Command *command) {
    Compared compared = {words_string(&command->words, "the rule file to compare"), SOME_LAYERS};
    if (command->words.count)
        compared.last =
            ask_layer_number(command, words_expression(&command->words, NULL, "a layer's number"));
    with_guest(command,
               read_source(command->induct, command->diagnostics, compared.path->text, compared.path->span),
               NULL, compare_guest, &compared);
}

const CommandEntry MARKING_COMMANDS[] = {{"verify", run_verify, false}, {"compare", run_compare, false}, {0}};

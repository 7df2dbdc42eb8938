/* The commands that mark a student's work. */
#include "command/handle.h"

#include "classroom/compare.h"
#include "classroom/verify.h"
#include "explain/layering.h"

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
    command->status = STATUSES[verify_derivation(command->explainer, source, goal.set ? &goal : NULL)];
}

static void run_compare(Command *command) {
    static const InductStatus STATUSES[] = {
        [SETS_AGREE] = INDUCT_ANSWERED, [SETS_DIFFER] = INDUCT_NO, [SETS_UNDECIDED] = INDUCT_UNKNOWN};
    Induct *induct = command->induct;
    const Node *path = words_string(&command->words, "the rule file to compare");
    uint64_t last =
        command->words.count
            ? ask_layer_number(command, words_expression(&command->words, NULL, "a layer's number"))
            : SOME_LAYERS;
    const Source *source = read_source(induct, command->diagnostics, path->text, path->span);
    const Program *program =
        load_source(induct, command->program->store, command->diagnostics, source, false);
    Explainer *student = explainer_new(program, command->diagnostics, &command->sink, induct->options.bound);
    command->status = STATUSES[compare_programs(command->explainer, student, last, path->span)];
}

const CommandEntry MARKING_COMMANDS[] = {{"verify", run_verify, false}, {"compare", run_compare, false}, {0}};

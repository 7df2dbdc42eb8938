/* Which command a line is, and the commands that show layers, candidates and derivations. */
#include "command/handle.h"

#include "explain/candidates.h"
#include "explain/derivation.h"
#include "explain/layering.h"
#include "explain/spelling.h"

Goal read_goal(Command *command) {
    const Node *node = words_expression(&command->words, NULL, "a judgment or a call");
    Goal goal = ask_goal(command->program, command->diagnostics, node);
    command->question = spelt(command->explainer, command->program->module, node);
    return goal;
}

Answers goal_facts(Command *command, const Goal *goal) {
    Answers facts = ask(command->explainer, goal->facts);
    if (facts.count == 0) {
        Phrase phrase = {0};
        phrase_append(command->region, &phrase, command->question);
        phrase_add(command->region, &phrase, WORD_PROSE, " has no derivation");
        say(command->explainer, phrase);
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN,
                 "`why` in place of the command says what stops each rule");
        command->status = INDUCT_NO;
    }
    return facts;
}

Set *read_layers(Command *command, uint64_t *last) {
    Node *number = words_conditions(&command->words, "of");
    if (number && number->children.count > 1)
        fail_at(command->diagnostics, child(number, 1)->span, "one number can come here, and then `of SET`");
    if (number)
        *last = ask_layer_number(command, child(number, 0));
    const Node *name = words_take(&command->words, "of")
                           ? words_expression(&command->words, NULL, "the name of a set")
                           : NULL;
    return ask_set(command->program, command->diagnostics, name, command->words.span);
}

static void run_layers(Command *command) {
    if (words_take(&command->words, "for")) {
        Goal goal = read_goal(command);
        explain_layers_for(command->explainer, goal.set, goal_facts(command, &goal));
        return;
    }
    uint64_t last = SOME_LAYERS;
    Set *set = read_layers(command, &last);
    command->question.count = 0;
    phrase_add(command->region, &command->question, WORD_PROSE, "the next layer");
    explain_layers(command->explainer, set, last);
}

static void run_candidates(Command *command) {
    Goal goal = read_goal(command);
    for (size_t i = 0; i < goal.set->arity; i++)
        if (!goal.known[i])
            fail_at(command->diagnostics, goal.node->span,
                    "K needs every argument; a variable cannot stand in one");
    Answers rows = goal_rows(command->explainer, &goal);
    for (size_t i = 0; i < rows.count; i++)
        explain_candidates(command->explainer, goal.set, answer_row(rows, i));
    if (rows.count == 0)
        fail_at(command->diagnostics, goal.node->span, "an argument here has no value");
}

static void run_derive(Command *command) {
    Goal goal = read_goal(command);
    explain_derivations(command->explainer, goal.set, goal_facts(command, &goal));
}

static const struct {
    const char *name;
    void (*run)(Command *command);
    bool drawn; /* its results suit DOT */
} COMMANDS[] = {
    {"layers", run_layers, true},
    {"candidates", run_candidates, true},
    {"derive", run_derive, true},
};

const char *command_name(size_t index) {
    return index < COUNT_OF(COMMANDS) ? COMMANDS[index].name : NULL;
}

static void expect_format(const Command *command, bool drawn) {
    if (!drawn && command->induct->renderer.style.format == FORMAT_DOT)
        fail_at(command->diagnostics, command->words.span,
                "--format dot draws derivations, layers and candidates; this command can be written as text, "
                "steps, json, latex or typst");
}

void dispatch(Command *command) {
    const char *word = words_command(&command->words);
    const Symbol *symbol = word ? names_get(&command->program->module->names, word) : NULL;
    bool is_value = symbol && symbol->kind != SYMBOL_SET && command->words.count == 1;
    for (size_t i = 0; word && !is_value && i < COUNT_OF(COMMANDS); i++)
        if (words_take(&command->words, COMMANDS[i].name)) {
            expect_format(command, COMMANDS[i].drawn);
            COMMANDS[i].run(command);
            words_end(&command->words);
            return;
        }
    expect_format(command, false);
    run_query(command);
}

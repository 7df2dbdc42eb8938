/* The commands about derivations, and about the rules as a whole. */
#include "command/handle.h"

#include "alphabet/lexicon.h"
#include "explain/ambiguity.h"
#include "explain/counting.h"
#include "explain/enumeration.h"
#include "explain/layering.h"
#include "explain/leftmost.h"
#include "explain/lowest.h"
#include "explain/table.h"
#include "explain/typesetting.h"
#include "program/greatest.h"

#define NO_COUNT "no number of derivations: they need not be finite; `derive` shows one"

/* Says what a limit leaves unknown from now on. */
static void reword_question(Command *command, const char *before) {
    Phrase question = {0};
    phrase_add(command->region, &question, WORD_PROSE, before);
    phrase_append(command->region, &question, command->question);
    command->question = question;
}

static void start_deriving(Command *command) {
    command->induct->only_listing = true;
    if (is_yielding(command->explained->name) && command->induct->renderer.style.format != FORMAT_DOT)
        command->explainer->sink = leftmost_sink(command->explainer);
}

static void derive_lowest(Command *command, Answers facts) {
    start_deriving(command);
    explain_derivations(command->explainer, command->explained, facts);
}

static void derive_all(Command *command, Answers facts) {
    start_deriving(command);
    reword_question(command, "the next derivation of ");
    explain_all_derivations(command->explainer, command->explained, facts);
}

static void run_derive(Command *command) {
    bool all = words_take(&command->words, "all");
    Goal goal = read_goal(command);
    if (all)
        expect_inductive(command->diagnostics, goal.node->span, goal.set, NO_COUNT);
    void (*derive)(Command * command, Answers facts) = all ? derive_all : derive_lowest;
    Answers facts = goal_facts(command, &goal, derive);
    if (facts.count)
        derive(command, facts);
}

/* Each fact that has been found has a derivation. */
static void send_count_so_far(Command *command) {
    size_t found = *(const size_t *)command->progress;
    if (command->explainer->answering)
        answers_so_far(command->explainer, 0, &found);
    sink_send(&command->sink, (Result){.kind = RESULT_UNKNOWN, .values.question = command->question});
    if (found)
        diagnose(command->diagnostics, SEVERITY_NOTE, NO_SPAN, "it is at least %zu", found);
}

static void run_count(Command *command) {
    Goal goal = read_goal(command);
    expect_inductive(command->diagnostics, goal.node->span, goal.set, NO_COUNT);
    Phrase question = command->question;
    reword_question(command, "the number of derivations of ");
    size_t *found = command->progress = NEW(command->region, size_t);
    command->send_progress = send_count_so_far;
    Answers facts = ask(command->explainer, goal.facts);
    explain_count(command->explainer, goal.set, facts, question, found);
    command->status = facts.count ? INDUCT_ANSWERED : INDUCT_NO;
}

static void run_ambiguous(Command *command) {
    bool of_values = words_take(&command->words, "values");
    uint64_t last = SOME_LAYERS;
    Set *set = read_layers(command, &last);
    if (of_values && !set->valued)
        fail_at(command->diagnostics, command->words.span,
                "the elements of `%s` have no values; `ambiguous` alone looks for two derivations",
                set->name);
    explain_ambiguity(command->explainer, set, of_values, last, &command->question);
}

static void run_table(Command *command) {
    Node *expression = words_expression(&command->words, "for", "an expression");
    Node *conditions = words_take(&command->words, "for") ? words_conditions(&command->words, NULL) : NULL;
    if (!conditions)
        fail_at(command->diagnostics, command->words.span,
                "a table needs a range, as in `table N(a) for a in 0..15`");
    if (explain_table(command->explainer, expression, conditions))
        return;
    Phrase phrase = {0};
    phrase_add(command->region, &phrase, WORD_PROSE, "the table is empty");
    say(command->explainer, phrase);
    command->status = INDUCT_NO;
}

static void run_rules(Command *command) {
    const Node *name =
        words_take(&command->words, "of") ? words_name(&command->words, "the name of a set") : NULL;
    words_end(&command->words);
    if (!name) {
        explain_rules(command->explainer);
        return;
    }
    Selection selection = selection_new(command->program, command->region);
    select_rules(&selection, ask_written_set(command->program, command->diagnostics, name, name->span));
    explain_selected_rules(command->explainer, &selection);
}

const CommandEntry DERIVATION_COMMANDS[] = {{"derive", run_derive, true},       {"count", run_count, false},
                                            {"ambiguous", run_ambiguous, true}, {"table", run_table, false},
                                            {"rules", run_rules, false},        {0}};

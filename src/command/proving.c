/* The commands about proofs: `prove` and `induction`. */
#include "command/handle.h"

#include "program/greatest.h"
#include "proof/claims.h"
#include "proof/induction.h"

/* `CLAIM [by induction on X]`. NULL if there are no words. */
static const Node *read_claim_text(Command *command, const Node **subject) {
    command->words.kind = TEXT_CLAIM;
    Words rest = words_split(&command->words, "by", "induction");
    if (rest.tokens && !words_take(&rest, "on"))
        fail_at(command->diagnostics, rest.span, "`on` must come here, as in `by induction on n`");
    *subject = !rest.tokens      ? NULL
               : rest.count == 1 ? words_name(&rest, "a variable or a judgment")
                                 : words_expression(&rest, NULL, "a variable or a judgment");
    return words_conditions(&command->words, NULL);
}

static WrittenClaim written_claim(Command *command, const Node *text) {
    return (WrittenClaim){
        text, ask_in_module(command->program, command->program->module, command->diagnostics, text, true),
        NULL};
}

const Lemma *lemma_named(const Program *program, const char *name) {
    for (size_t i = program->lemmas.count; i-- > 0;)
        if (strcmp(program->lemmas.items[i].name, name) == 0)
            return &program->lemmas.items[i];
    return NULL;
}

/* The lemma whose name is the rest of the words, which it then takes; or NULL. */
static const Lemma *read_lemma(Command *command) {
    const Lemma *lemma = lemma_named(command->program, words_text(&command->words));
    command->words.count = lemma ? 0 : command->words.count;
    return lemma;
}

static void run_prove(Command *command) {
    const Lemma *lemma = read_lemma(command);
    const Node *subject = lemma ? lemma->subject : NULL,
               *text = lemma ? lemma->claim : read_claim_text(command, &subject);
    if (!lemma && text && text->children.count == 1 && child(text, 0)->kind == NODE_NAME &&
        !names_get(&command->program->module->names, child(text, 0)->text))
        fail_at(command->diagnostics, text->span, "there is no lemma `%s`", child(text, 0)->text);
    if (!text)
        fail_at(command->diagnostics, command->words.span,
                "a claim must come here, such as `forall n in Nat: f(n) > 0`, or the name of a lemma");
    WrittenClaim claim =
        lemma ? (WrittenClaim){text, ask_lemma(command->program, command->diagnostics, lemma), lemma}
              : written_claim(command, text);
    Decision decision = decide_claim(command->explainer, claim, subject);
    explain_decision(command->explainer, &decision);
    command->status = decision.verdict == VERDICT_PROVED  ? INDUCT_ANSWERED
                      : decision.verdict == VERDICT_FALSE ? INDUCT_NO
                                                          : INDUCT_UNKNOWN;
}

static void run_induction(Command *command) {
    if (command->words.count > 1)
        words_take(&command->words, "of");
    const Node *subject, *text = read_claim_text(command, &subject), *name = text ? child(text, 0) : NULL;
    if (text && (subject || text->children.count > 1 || is_connective(name) || is_comparison(name) ||
                 name->production)) {
        explain_cases(command->explainer, written_claim(command, text), subject);
        return;
    }
    Set *set = ask_written_set(command->program, command->diagnostics, name, command->words.span);
    expect_inductive(command->diagnostics, command->words.span, set,
                     "no rule induction; to prove a fact by coinduction, give a set that holds it and in "
                     "which each fact follows by a rule from facts of that set, as `derive` does");
    explain_induction(command->explainer, set);
}

const CommandEntry PROOF_COMMANDS[] = {{"induction", run_induction, false}, {"prove", run_prove, false}, {0}};

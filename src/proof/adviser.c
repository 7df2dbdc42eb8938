#include "proof/adviser.h"

#include "proof/counterexample.h"
#include "proof/writer.h"

typedef struct Grounds {
    Prover *prover;
    const Proposition *proof; /* or NULL */
    Assignment counterexample;
} Grounds;

static Advice settle(Explainer *explainer, Grounds grounds, Advice advice) {
    explainer->grounds = region_copy(explainer->region, &grounds, sizeof grounds);
    return advice;
}

static bool is_proved(Prover *prover, Proposition *claim, Effort effort) {
    const Formula *statement = claim->theorem.statement;
    return prove_claim(prover, claim, DEEPEST_HELPERS, effort) && is_valid(prover_theory(prover), statement);
}

static bool is_universal(const void *context, const Part *part) {
    (void)context;
    return part->kind == PART_FORALL || part->kind == PART_NOT;
}

static Advice advise(Explainer *explainer, const Rule *question, Effort effort) {
    Prover *prover = prover_new(explainer, explainer->program->lemmas.count);
    bool universal = question->head.count == 0 && block_has_part(&question->body, is_universal, NULL),
         hopeful = false;
    for (int some = universal; some >= 0; some--) {
        Proposition *claim = state_answer(prover, question, some);
        Trial trial = try_instances(prover, claim->theorem.statement, effort / 8, false);
        const Part *only = question->body.parts.count == 1 ? question->body.parts.items[0] : NULL;
        if (some && trial.refuted && only && only->kind == PART_FORALL &&
            is_confirmed(explainer, (WrittenClaim){only->node, question, NULL}, trial.counterexample, effort))
            return settle(explainer, (Grounds){prover, NULL, trial.counterexample}, ADVICE_NO);
        if (!trial.refuted && is_proved(prover, claim, effort))
            return settle(explainer, (Grounds){prover, claim, {{0}, {0}}}, some ? ADVICE_YES : ADVICE_NO);
        hopeful |= claim->cut_short || (some && !trial.exhaustive);
    }
    return hopeful && effort < PROOF_EFFORT ? ADVICE_LATER : ADVICE_NEVER;
}

const Adviser PROVING_ADVISER = {advise};

bool explain_proved_no(Explainer *explainer, Phrase question) {
    const Grounds *grounds = explainer->grounds;
    if (!grounds || !grounds->proof)
        return false;
    ProofResult result = {VERDICT_PROVED, worded(explainer, "$p has no derivation", question), .lines = {0}};
    Phrase method = write_proof(explainer, grounds->prover, grounds->proof, false, &result);
    result.summary = worded(explainer, "$p has no derivation; this is proved $p", question, method);
    sink_send(explainer->sink, (Result){.kind = RESULT_PROOF, .proof = result});
    return true;
}

Phrase advised_counterexample(const Explainer *explainer) {
    return explainer->grounds ? assignment_phrase(explainer, explainer->grounds->counterexample)
                              : (Phrase){0};
}

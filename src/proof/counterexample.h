/* Counterexamples: the engine confirms each on the claim as it was written, whatever the prover made of that.
 */
#ifndef INDUCT_COUNTEREXAMPLE_H
#define INDUCT_COUNTEREXAMPLE_H

#include "prover/prover.h"

/* A claim as the user wrote it. */
typedef struct {
    const Node *text;
    const Rule *question;
    const Lemma *lemma; /* or NULL */
} WrittenClaim;

/* Whether the claim fails for these values of its statement's variables. */
bool is_confirmed(Explainer *explainer, WrittenClaim claim, Assignment values, Effort effort);
/* `a = 12, b = 8`, for the variables that have names. */
Phrase assignment_phrase(const Explainer *explainer, Assignment values);
/* Sends the verdict, and then the derivations and reasons that make the values a counterexample. */
void explain_counterexample(Explainer *explainer, Prover *prover, Formula *statement, Assignment values,
                            ProofResult result);

#endif

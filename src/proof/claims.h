/* Deciding a claim: a counterexample, a proof, or what is left open. */
#ifndef INDUCT_CLAIMS_H
#define INDUCT_CLAIMS_H

#include "proof/counterexample.h"

typedef struct {
    WrittenClaim written;
    ProofVerdict verdict;
    Prover *prover;
    Proposition *proposition; /* NULL if the claim is too large to be read */
    Formula *statement;       /* the proposition's, out of the search's reach */
    bool evaluated;           /* it has finitely many cases, and the engine has gone through them */
    bool stopped;             /* by the user's limits */
    Trial trial;
} Decision;

/* `subject` is what follows "by induction on", or NULL. An error if the claim has no such thing. */
Decision decide_claim(Explainer *explainer, WrittenClaim claim, const Node *subject);
/* Working out the cases of an open claim may yet prove it, which changes the verdict. */
void explain_decision(Explainer *explainer, Decision *decision);
/* Sends just the cases of its induction. */
void explain_cases(Explainer *explainer, WrittenClaim claim, const Node *subject);

#endif

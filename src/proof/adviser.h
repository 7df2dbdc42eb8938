/* The prover as the adviser of a search that does not end: an invariant or a lemma gives a *no*, a proof a
 * *yes*, and a counterexample to a `forall` a *no*. */
#ifndef INDUCT_PROOF_ADVISER_H
#define INDUCT_PROOF_ADVISER_H

#include "explain/advice.h"

extern const Adviser PROVING_ADVISER;

/* If the last question was settled by a proof that it has no answer, sends that and gives true. */
bool explain_proved_no(Explainer *explainer, Phrase question);
/* If it was settled by a counterexample, its values; else an empty phrase. */
Phrase advised_counterexample(const Explainer *explainer);

#endif

/* Damages an accepted proof as a faulty search would, and sees what the checker says. */
#ifndef INDUCT_DAMAGE_H
#define INDUCT_DAMAGE_H

#include "chance.h"
#include "prover/prover.h"

/* Each fault is planted once, if the proof has a place for it. For each it prints `planted`, the fault's
 * name, and `caught` or what went wrong, with tabs between them.
 *
 * A changed BY_EVIDENCE step may still be right, so it is printed as a problem for the solver, with the label
 * `evident` if the checker has accepted it, and else `doubted`. */
void damage_proof(Prover *prover, const Theorem *theorem, Chance *chance);

#endif

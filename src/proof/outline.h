/* A checked proof as a tree, with just the steps that its end rests on. */
#ifndef INDUCT_PROOF_OUTLINE_H
#define INDUCT_PROOF_OUTLINE_H

#include "prover/prover.h"

typedef VECTOR(const ProofStep *) StepList;

/* Steps in a row. The last one closes the case, leaves it open, or splits it. */
typedef struct ProofPart {
    const ProofStep *opening; /* its BY_CASE, or NULL */
    StepList steps;
    VECTOR(struct ProofPart *) cases;
    size_t first, end; /* among the theorem's steps */
    /* The checker has the goal's denial as a fact throughout. A reader has not, unless told. */
    const ProofStep *supposing; /* the first step that needs it, if others follow */
    const ProofStep *clinching; /* or the last step, if only that needs it */
    bool told;                  /* in a part above it */
    bool absurd;                /* it closes without the denial */
    bool clashes;               /* it is a rule whose conclusion has another shape */
} ProofPart;

/* A split is left out if one of its cases does without what that case assumes. */
ProofPart *outline_of_proof(Theory *theory, const Theorem *theorem);

/* All the steps in it and in its cases, in order. */
void add_all_steps(Region *region, const ProofPart *part, StepList *steps);
bool has_open_case(const ProofPart *part);
/* It ends as soon as the case's equations are taken apart. */
bool is_impossible(const ProofPart *part);

#endif

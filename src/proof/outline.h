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
    bool clashes;      /* it is a rule whose conclusion has another shape */
} ProofPart;

/* A split is left out if one of its cases does without what that case assumes. */
ProofPart *outline_of_proof(Theory *theory, const Theorem *theorem);

/* All the steps in it and in its cases, in order. */
void add_all_steps(Region *region, const ProofPart *part, StepList *steps);
bool has_open_case(const ProofPart *part);
/* It ends as soon as the case's equations are taken apart. */
bool is_impossible(const ProofPart *part);

static inline const Remark *remark_of(const ProofStep *step) {
    static const Remark NOTHING = {0};
    return step->detail ? step->detail : &NOTHING;
}

#endif

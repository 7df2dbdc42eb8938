/* The checker. Nothing becomes valid in a theory but by its rules or by check_theorem, and that trusts only
 * this folder, the values' operations and isl.
 *
 * A proof refutes the negation of its statement. Each step adds a fact to the branch, a split starts one
 * branch for each of its cases, and a branch ends when its facts contradict each other. */
#ifndef INDUCT_CHECKER_CHECKER_H
#define INDUCT_CHECKER_CHECKER_H

#include "checker/laws.h"

/* `from` is a fact of the branch or valid, and `result` is the new fact. */
typedef enum {
    BY_INSTANCE, /* of a `forall`, or a negated `exists`, for `terms` */
    BY_APPLYING, /* likewise, or with no terms; but just the consequence, since the conditions plainly hold */
    BY_NAMING,   /* an `exists`, or a negated `forall`, for new variables in `terms` */
    BY_LAW,      /* `law`, about `with` */
    BY_SIMPLIFYING,
    BY_REWRITING, /* with the equation `with`, in either direction and at any places */
    BY_EVIDENCE,  /* `result` is evident from the facts in `terms` */
    BY_SPLITTING, /* its alternatives; each case follows, as a BY_CASE and steps up to a BY_CLOSING */
    BY_CASE,
    BY_CLOSING,
    BY_LEAVING /* the case stays open */
} Justification;

typedef struct {
    Justification by;
    Law law;
    Formula *from, *with, *result;
    Formulas terms;
    Numbers needs; /* the checker notes 1 + each earlier step whose fact it has read */

    /* Left to the search, and never read here. */
    unsigned purpose;
    const void *detail;
} ProofStep;

typedef VECTOR(ProofStep) ProofSteps;

/* A statement with several ranks is a conjunction of as many claims, which are proved together. */
struct Theorem {
    Formula *statement;
    /* None, or what the induction is on, in each claim's own variables: an F_JUDGE, a number, or a pair of
     * numbers. */
    Formulas ranks;
    Formula *height; /* a free variable for that number */
    ProofSteps steps;
};

/* The facts that a proof starts with: an induction hypothesis for each rank, then the negated goal. None if
 * the theorem is not well formed. */
Formulas opening_of(Theory *theory, const Theorem *theorem);

typedef enum { CHECK_REFUSED, CHECK_UNFINISHED, CHECK_ACCEPTED } CheckOutcome;

/* If it accepts the proof, the statement and each of its claims become valid. The theorem must then last. */
CheckOutcome check_theorem(Theory *theory, Theorem *theorem);
/* For telling a checked proof: whether a step that is no split would also follow from these facts. */
bool follows_on(Branch *branch, const ProofStep *step);

#endif

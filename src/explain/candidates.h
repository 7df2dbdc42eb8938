/* The candidate set K(x): the premises that could have produced x, derivable or not.
 * Results live in the command's region. */
#ifndef INDUCT_CANDIDATES_H
#define INDUCT_CANDIDATES_H

#include "explain/explainer.h"

typedef struct {
    const Rule *rule;
    Premises premises; /* in the order written; their values are left open */
    Value element;     /* of K */
} Candidate;

typedef VECTOR(Candidate *) Candidates;

/* In the order of their elements. Axioms have no premises, so they add no candidate. */
Candidates candidates_of(Explainer *explainer, Set *set, const Value *arguments);
Value candidate_set(Explainer *explainer, Set *set, const Value *arguments);

/* Sends K with each candidate's rule, and whether its premises are derivable. */
void explain_candidates(Explainer *explainer, Set *set, const Value *arguments);

#endif

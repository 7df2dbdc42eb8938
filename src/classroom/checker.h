/* Whether one rule yields one fact from the facts that a step cites. A checker lives in the command's
 * region and serves step after step, so that plans and side conditions are worked out once. */
#ifndef INDUCT_CHECKER_H
#define INDUCT_CHECKER_H

#include "engine/witness.h"
#include "explain/explainer.h"

typedef struct {
    Explainer *explainer;
    Search *search;
    Premises cited; /* no fact twice */
    /* A comprehension, a `forall` and the test of an `if` see the finished sets, which say what must be
     * cited. Where a cited fact is false that would blame the wrong step, so they then see the cited facts.
     */
    bool trusting;
} Checker;

Checker checker_new(Explainer *explainer);
/* Forgets the cited facts. */
void checker_reset(Checker *checker);
void checker_cite(Checker *checker, Premise fact);
bool is_cited(const Checker *checker, Premise fact);

/* The instance of a rule that the cited facts come closest to supporting. */
typedef struct {
    const Value *row;  /* its conclusion; NULL if there is no instance at all */
    Premises premises; /* those that are cited */
    Premises missing;  /* those that are not; one that is hidden does not hold as a whole */
} Support;

/* Whether the rule of a valued set works out the value that the row leaves open, and surely ends. */
bool finds_value(Checker *checker, const Rule *rule, const Value *arguments);
/* If so, the row's value may be NO_VALUE, for any. */
Support find_support(Checker *checker, const Rule *rule, const Value *row);

static inline bool is_supported(const Support *support) {
    return support->row && support->missing.count == 0;
}

/* The dead end that gets furthest; it has no `stop` if the conclusion does not match. */
Witness find_obstacle(Checker *checker, const Rule *rule, const Value *row);

/* Whether `trusting` makes a difference to the rule. */
bool sees_finished_sets(const Rule *rule);

#endif

/* How far a rule, or one of its blocks, gets towards a conclusion that it does not reach. */
#ifndef INDUCT_ATTEMPT_H
#define INDUCT_ATTEMPT_H

#include "explain/inspect.h"

typedef struct {
    const Rule *rule;
    const Plan *plan;
    const Watch *stop; /* the step that failed; `last` if the rule holds with another value */
    Value matched;
    const Value *variables;
    size_t promise; /* the more, the closer it came */
} Attempt;

/* The values are the conclusion's columns, or with a block the rule's variables. */
Attempt best_attempt(Explainer *explainer, const Rule *rule, const Block *block, const Value *values);

/* Whether it stopped at the shape of the conclusion. */
bool is_mismatch(const Attempt *attempt);
/* Whether it stopped because the lower bounds leave no way to split a sum. */
bool is_too_small(const Attempt *attempt);
/* The written parts that it got past, in that order. */
Parts parts_passed(Region *region, const Attempt *attempt);

#endif

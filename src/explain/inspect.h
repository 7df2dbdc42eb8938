/* Looking inside a rule: running it, or one of its blocks, step by step from given values. Values are
 * arrays with one for each column or variable, and NO_VALUE where it is not known. */
#ifndef INDUCT_INSPECT_H
#define INDUCT_INSPECT_H

#include "explain/spelling.h"

/* A watched plan for the request, whose `known` comes from the values. */
const Plan *inspection_plan(Explainer *explainer, PlanRequest request, const Value *values);
void inspect(Explainer *explainer, PlanRequest request, const Value *values,
             bool (*watch)(void *context, const Sighting *sighting), void *context);

typedef VECTOR(const Value *) Bindings;

/* The variables after each of the first `most` ways for a block to hold, in order. */
Bindings block_solutions(Explainer *explainer, const Rule *rule, const Block *block, const Value *variables,
                         size_t most);
const Value *keep_variables(const Explainer *explainer, const Rule *rule, const Value *variables);

/* NO_VALUE if a variable is not known, or if the operation `*cause` has no value. `cause` may be NULL. */
Value expr_value(Store *store, const Expr *expr, const Value *variables, const Expr **cause);
Value *terms_values(const Explainer *explainer, const Exprs *terms, const Value *variables);
bool has_arguments(const Set *set, const Value *row);
/* Whether asking for the row cannot end in the error that nothing fixes a variable. */
bool answers_safely(Explainer *explainer, Set *set, const Value *row);
/* The facts that agree with the known columns of the row. */
Facts facts_like(Explainer *explainer, Set *set, const Value *row);

/* A valued fact's arguments as a call: `N(4)`, `fib(3)`. */
Phrase call_phrase(const Explainer *explainer, const Set *set, const Value *row);
/* Adds a value as an operand, in brackets if it is negative. */
void spell_operand(Spelling *spelling, Value value);

/* A set of rows, each of some set. Gives whether the row was in it already. */
bool visit_row(const Explainer *explainer, Map *visited, const Set *set, const Value *row);

bool has_visited(const Map *visited, const Set *set, const Value *row);

#endif

/* `why` and `trace`, where the rules need logic variables. Results live in the command's region. */
#ifndef INDUCT_SCHEMA_WHY_H
#define INDUCT_SCHEMA_WHY_H

#include "explain/explainer.h"

/* No instance of the row that was asked for holds. Each rule is solved part by part, up to the first that
 * leaves no solution. */
OutlineResult why_no_instance(Explainer *explainer, Set *set, const Value *row);

/* Why the rule gives no instance of the row, whatever its stated premises are; empty if it may give one. */
Phrase why_rule_misfits(Explainer *explainer, const Rule *rule, const Value *row);

/* The goal as rows with logic variables in them. */
Answers goal_patterns(Explainer *explainer, const Goal *goal);

/* The facts of their lowest derivations, each under the one that needs it. */
OutlineResult trace_schemas(Explainer *explainer, Set *set, Answers facts);

#endif

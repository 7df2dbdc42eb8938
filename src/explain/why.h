/* Why a fact does not hold: for each rule that could conclude it, how far the rule got and what stopped
 * it, down to the first cause. Results live in the command's region. */
#ifndef INDUCT_WHY_H
#define INDUCT_WHY_H

#include "explain/explainer.h"

/* The columns that are NO_VALUE are open. Facts that agree with the others are taken not to have the form
 * that was asked for. */
OutlineResult why_not(Explainer *explainer, Set *set, const Value *row);

#endif

/* The principle of rule induction for a set and those that are recursive with it. */
#ifndef INDUCT_INDUCTION_H
#define INDUCT_INDUCTION_H

#include "explain/explainer.h"

void explain_induction(Explainer *explainer, Set *set);

#endif

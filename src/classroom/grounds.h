/* The grounds for a verdict that is already known. If they take too long to find, they are left out. */
#ifndef INDUCT_GROUNDS_H
#define INDUCT_GROUNDS_H

#include "explain/explainer.h"

/* For a fact that holds. */
void send_derivation(Explainer *explainer, Set *set, const Value *row);
/* For one that does not. */
void send_why_not(Explainer *explainer, Set *set, const Value *row);

#endif

/* All derivations of some facts, lowest first. */
#ifndef INDUCT_ENUMERATION_H
#define INDUCT_ENUMERATION_H

#include "explain/explainer.h"

/* Sends each as soon as no lower one can turn up. The facts must hold. */
void explain_all_derivations(Explainer *explainer, Set *set, Answers facts);

#endif

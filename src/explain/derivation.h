/* A lowest derivation, as steps that share their premises. Results live in the command's region. */
#ifndef INDUCT_DERIVATION_H
#define INDUCT_DERIVATION_H

#include "explain/explainer.h"

/* The fact must hold. */
DerivationResult lowest_derivation(Explainer *explainer, Set *set, const Value *row);

/* Sends one for each of the facts. */
void explain_derivations(Explainer *explainer, Set *set, Answers facts);

#endif

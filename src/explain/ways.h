/* The ways in which a rule, or one of its blocks, fails; and which of them came closest. */
#ifndef INDUCT_WAYS_H
#define INDUCT_WAYS_H

#include "engine/witness.h"
#include "explain/explainer.h"

/* For a rule of the set, without a filter. Trying every split tires `blind`, which may be NULL. */
Inquest inquest_into(Explainer *explainer, const Rule *rule, Effort *blind);

/* Moves the most promising of a block's dead ends to the last place, and gives its promise. */
size_t put_best_last(Explainer *explainer, Witness *ways, size_t count);

#endif

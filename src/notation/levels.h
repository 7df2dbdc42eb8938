/* Levels: which form may be an operand of which, without brackets. They only choose among readings that
 * the sorts allow, so `¬ a ≤ b` needs none if `¬a` is no operand of `≤`. */
#ifndef INDUCT_LEVELS_H
#define INDUCT_LEVELS_H

#include "notation/notation.h"

/* Gives each alternative its masks of operator classes. */
void settle_levels(Notation *notation, Diagnostics *diagnostics);

/* By their levels alone, which both must have. */
bool may_be_first(const Production *operand, const Production *form);
bool may_be_last(const Production *operand, const Production *form);

/* Whether the sorts let the two compete for an operand between them, as `-` and `+` do in `-a + b`. */
bool compete(Region *region, const Production *left, const Production *right);

#endif

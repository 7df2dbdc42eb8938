/* The functions that a notation supplies, as operations that the engine can run. */
#ifndef INDUCT_SUPPLIED_H
#define INDUCT_SUPPLIED_H

#include "notation/notation.h"

/* Takes a value, and gives it back if the sort holds it. Only for a sort that sort_holds decides exactly. */
const Native *sort_test(Region *region, const Sort *sort);
/* Likewise if it differs from the term only in bound names. */
const Native *variant_test(Region *region, const Sort *sort, Value term);

/* Whether two readings with these do the same, to any term that both can read. */
bool is_same_native(const Native *a, const Native *b);

#endif

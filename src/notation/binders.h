/* Names in terms: which are free, substitution, and equality up to bound names. A name occurs only where
 * a grammar has it as a member. The sort says how to read a value, and none of this recurses as deep as
 * the value is. */
#ifndef INDUCT_BINDERS_H
#define INDUCT_BINDERS_H

#include "notation/notation.h"

/* A set of strings. */
Value free_names(Store *store, const Sort *sort, Value value);

/* Replaces the free name, where it is a member of `replacing` or of a sort with the same kind of names.
 * A binder that would capture gets primes until it is fresh. */
Value substitute(Store *store, const Sort *sort, Value value, const Sort *replacing, Value name,
                 Value replacement);

bool alpha_equal(Store *store, const Sort *sort, Value a, Value b);

#endif

/* Sentences with values in them. They live in the command's region. */
#ifndef INDUCT_WORDING_H
#define INDUCT_WORDING_H

#include "explain/spelling.h"

/* Prose with $v for a Value, $p for a Phrase, $s for more prose, $n for a size_t, $r for a rule's name,
 * $m for a symbol, and $f for a fact: a Set * and its row. */
Phrase worded(const Explainer *explainer, const char *format, ...);
Phrase value_phrase(const Explainer *explainer, Value value);
/* A valued fact's arguments as a call: `N(4)`, `fib(3)`. */
Phrase call_phrase(const Explainer *explainer, const Set *set, const Value *row);

#endif

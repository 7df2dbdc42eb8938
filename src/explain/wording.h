/* Sentences with values in them, and the outlines that they go into. All in the command's region. */
#ifndef INDUCT_WORDING_H
#define INDUCT_WORDING_H

#include "explain/spelling.h"

/* Prose with $v for a Value, $p for a Phrase, $s for more prose, $n for a size_t, $r for a rule's name,
 * $m for a symbol, and $f for a fact: a Set * and its row. */
Phrase worded(const Explainer *explainer, const char *format, ...);
Phrase value_phrase(const Explainer *explainer, Value value);
/* A valued fact's arguments as a call: `N(4)`, `fib(3)`. */
Phrase call_phrase(const Explainer *explainer, const Set *set, const Value *row);
/* For a message, so with long values cut. */
const char *briefly(const Explainer *explainer, Phrase phrase);
/* The bytes of its text, counted only up to about a hundred. */
size_t written_length(const Explainer *explainer, Value value);

void outline_add(const Explainer *explainer, OutlineResult *outline, size_t depth, Mark mark, Phrase phrase);
void send_outline(const Explainer *explainer, OutlineResult outline);
/* An outline of one line. */
void send_line(const Explainer *explainer, const char *topic, Mark mark, Phrase phrase);

#endif

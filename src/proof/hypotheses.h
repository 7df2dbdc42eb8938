/* The induction hypotheses and the claim of one rule, as syntax in the command's region. */
#ifndef INDUCT_HYPOTHESES_H
#define INDUCT_HYPOTHESES_H

#include "explain/explainer.h"

typedef VECTOR(Node *) NodeList;

typedef struct {
    Diagnostics *diagnostics;
    const Rule *rule;
    const Map *properties; /* from each set of the induction to the name of its property */
    Map taken;             /* the names of the rule's variables, and of those that were made for it */
} Reading;

/* The stem, with the least number after it that makes it a new name; bare if `numbered` is false and it is
 * new. */
const char *fresh_name(Reading *reading, const char *stem, bool numbered);

/* In brackets if it ends in a quantifier, whose body would seem to go on into what follows. */
const Node *as_item(const Reading *reading, const Node *node);

/* One for each premise in a set of the induction, under the conditions that make it a premise. */
NodeList hypotheses_of(Reading *reading);
Node *claim_of(Reading *reading);

#endif

/* What a core rule says, as formulas. Whatever they cannot express becomes an Opaque. */
#ifndef INDUCT_MEANING_H
#define INDUCT_MEANING_H

#include "checker/theory.h"

/* The axiom has no `formula` yet. */
RuleAxiom meaning_of_rule(Theory *theory, const Rule *rule);

/* A question's conditions for all values of its variables, each metavariable in its sort. */
Formula *meaning_of_claim(Theory *theory, const Rule *question);
/* That it has an answer. */
Formula *meaning_of_question(Theory *theory, const Rule *question);

/* An F_EVERY or F_LISTED, with the theory's own variable in place of the first argument. */
Formula *f_over_items(Theory *theory, FormulaKind kind, Kinds kinds, Formula **args, size_t count);

#endif

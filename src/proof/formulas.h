/* The prover's formulas as phrases, in the file's notation, and the names of their variables. */
#ifndef INDUCT_PROOF_FORMULAS_H
#define INDUCT_PROOF_FORMULAS_H

#include "prover/prover.h"

/* Starts zeroed, but for the first two and the branch's theory. */
typedef struct {
    const Explainer *explainer;
    Theory *theory;
    Branch branch;   /* what is known where the formula stands; `not a < b` is `a >= b` only of numbers */
    bool descending; /* inequalities are written with the greater side first */
    Map aliases;     /* from a rule's variable to the term that a case's heading has in its place */
    bool bars;       /* the claim writes a size as `|x|` */
    Map names;       /* by the variables' ids */
    VECTOR(const char *) taken; /* to leave a scope is to shorten this */
    Map stand_ins;              /* from a node to what is written in its place */
} Scribe;

/* Gives the variable the wish, or its own name, or (also for an empty wish) one that suits its sort among the
 * conditions; with primes or a number if that is taken. */
void name_variable(Scribe *scribe, Formula *variable, const char *wish, Formulas conditions);
/* Those that the user has named come first, so that they keep their names. */
void name_variables(Scribe *scribe, Formulas variables, Formulas conditions);
/* Whether it gives a metavariable its sort, which goes without saying. */
bool is_implied_by_name(Scribe *scribe, const Formula *condition);
/* The stem, with primes or a number if it is taken. */
const char *unused_name(Scribe *scribe, const char *stem);
const char *name_of_variable(Scribe *scribe, Formula *variable);

Phrase formula_phrase(Scribe *scribe, Formula *formula);
/* Likewise, but the variables without a sort are left free. */
Phrase statement_phrase(Scribe *scribe, Formula *statement);
/* Whether an inequality is written from right to left. */
bool is_turned(const Scribe *scribe, const Formula *inequality);

bool is_same_phrase(Phrase a, Phrase b);
/* `a, b and c`, or with just commas. */
Phrase listed_phrases(Region *region, const Phrase *phrases, size_t count, const char *last);

#endif

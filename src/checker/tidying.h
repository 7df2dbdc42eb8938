/* From a formula as the core gives it to one that says the same as a person would write it. */
#ifndef INDUCT_TIDYING_H
#define INDUCT_TIDYING_H

#include "checker/theory.h"

/* Puts calls and choices back where they were written. */
void drop_unnamed(Theory *theory, Implication *scope);
/* That some values of its variables meet its conditions. */
Formula *some_instance(Theory *theory, Implication scope);
/* `size([x | x in c, x = y])` is a count. */
Formula *with_counts(void *theory, Formula *formula);
/* The same with its leading quantifiers and conditions gathered into one Implication. No two of them may
 * bind the same variable. */
Formula *f_gathered(Theory *theory, Formula *formula);

#endif

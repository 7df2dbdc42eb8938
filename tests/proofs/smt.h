/* A BY_EVIDENCE step as a problem in SMT-LIB, which has no solution if the step is right. values.smt2 defines
 * its words, and so says anew what arithmetic, comparisons and constructors mean.
 *
 * Other terms are uninterpreted. The problem borrows what the checker knows of kinds, and its laws for
 * sequences, sets and powers of a variable; algebra.c tests those. */
#ifndef INDUCT_SMT_H
#define INDUCT_SMT_H

#include "replay.h"

/* Prints the label, a tab and the problem, on one line. The step stands in the place of the next one, and has
 * its `needs`. */
void print_problem(const char *label, Replay *replay, const ProofStep *step);

#endif

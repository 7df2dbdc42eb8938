/* The steps that a proof gives no more reason for than "by arithmetic": cases over connectives and `if`,
 * equations of constructors and sequences, and what isl decides. No quantifier and no rule is used. */
#ifndef INDUCT_EVIDENT_H
#define INDUCT_EVIDENT_H

#include "checker/branch.h"

/* Whether the formula follows from these facts of the branch, and what the branch can look up. */
bool is_evident(Branch *branch, Formulas facts, Formula *formula);

#endif

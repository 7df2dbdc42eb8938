/* Whether comparisons of polynomials can all hold. isl decides this for integers, with each monomial as a
 * variable of its own; what is known of products is added as further comparisons. */
#ifndef INDUCT_INEQUALITIES_H
#define INDUCT_INEQUALITIES_H

#include "checker/algebra.h"

typedef enum { JUST_ZERO, NOT_BELOW_ZERO, ABOVE_ZERO } Sign;

typedef struct {
    Polynomial polynomial;
    Sign sign;
} Constraint;

typedef VECTOR(Constraint) Constraints;

/* True only if they cannot. False also where that is too hard to find out. */
bool are_contradictory(Branch *branch, Constraints constraints);

#endif

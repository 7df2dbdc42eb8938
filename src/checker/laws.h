/* What holds of the built-in operations. A law is true whatever the variables in it stand for, so each says
 * itself which kinds of values it is about. */
#ifndef INDUCT_LAWS_H
#define INDUCT_LAWS_H

#include "checker/algebra.h"

typedef enum {
    LAW_NAME,       /* a term that has a value is equal to something */
    LAW_LIST_FRONT, /* a list is empty, or has a first item */
    LAW_LIST_BACK,
    LAW_STRING_FRONT,
    LAW_STRING_BACK,
    LAW_OVERLAP,  /* of an equation of joins: one of the first pieces starts with the other */
    LAW_MEMBERS,  /* of an equation or inclusion of sets, and of F_EVERY: what it says of each member */
    LAW_NO_ITEMS, /* of a comprehension, or its sum, and so are the next: an equation for it, with conditions
                   */
    LAW_PARTS
} Law;

/* NULL if the law is not about such a formula. Each time, it is the same formula. */
Formula *law_about(Theory *theory, Law law, Formula *subject);

/* What arithmetic may know of one of its unknowns, given that this has a value. May be plainly true. */
Formula *law_of_unknown(Branch *branch, Formula *unknown);
/* How two powers of one base compare, likewise. */
Formula *law_of_powers(Branch *branch, Formula *a, Formula *b);

#endif

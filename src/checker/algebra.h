/* Computing with terms that have variables. What is given back has the same value as what was given, or lacks
 * one just as that does, wherever the branch holds. No term may have a variable without its quantifier. */
#ifndef INDUCT_ALGEBRA_H
#define INDUCT_ALGEBRA_H

#include "checker/branch.h"

/* A monomial is 1, or a product of *unknowns*: terms that arithmetic cannot take apart. */
typedef struct {
    Formula *monomial;
    Value coefficient; /* never 0 */
} Summand;

typedef VECTOR(Summand) Polynomial;

/* An operation that polynomials take apart, if its value is a number. */
static inline bool is_arithmetic(const Formula *term) {
    return term->kind == F_APPLY && term->data != DO_XOR &&
           has_trait((Operation)term->data, TRAIT_ARITHMETIC);
}

/* polynomial.c */
/* Adds the term, which must have a number as its value, times the factor. */
void add_expanded(Branch *branch, Polynomial *sum, Formula *term, Value factor);
Polynomial difference_of(Branch *branch, Formula *left, Formula *right);
void add_summand(Theory *theory, Polynomial *sum, Formula *monomial, Value coefficient);
Polynomial product_of(Theory *theory, Polynomial a, Polynomial b);
/* In order, and each as often as it is a factor. */
Formulas unknowns_of(Theory *theory, Formula *monomial);
Formula *polynomial_term(Theory *theory, Polynomial polynomial);
/* NO_VALUE unless it has no unknown. */
Value constant_value(Polynomial polynomial);
/* The coefficient of 1. */
Value constant_part(Polynomial polynomial);

/* algebra.c */
/* One form for many terms that are equal. */
Formula *normal_term(Branch *branch, Formula *term);
/* Likewise, but arithmetic on the outside is multiplied out only if that is shorter. */
Formula *tidy_term(Branch *branch, Formula *term);
/* With normal operands, and computed if it is no arithmetic and that can be done. */
Formula *with_normal_operands(Branch *branch, Formula *term);
/* The operands of a `++`, with each item or letter that is written out as a piece of its own. */
Formulas pieces_of(Theory *theory, Formula *sequence);
/* The way back. `kinds` says whether no pieces make a string or a list. */
Formula *joined_pieces(Theory *theory, Formula *const *pieces, size_t count, Kinds kinds);
/* Whether a piece has the length 1. */
bool is_unit(Branch *branch, const Formula *piece);

/* simplify.c */
typedef enum {
    JUST_TERMS,
    BY_ITSELF, /* what must hold is not looked up, so that a fact does not become `true` */
    BY_FACTS
} Simplifying;

Formula *simplified(Branch *branch, Formula *formula, Simplifying how);

static inline bool is_plain_fact(Branch *branch, Formula *formula) {
    return simplified(branch, formula, BY_FACTS)->kind == F_TRUE;
}

#endif

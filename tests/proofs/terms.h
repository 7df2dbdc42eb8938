/* Random terms and formulas about a random world. Most are well typed, and many share their parts. */
#ifndef INDUCT_TERMS_H
#define INDUCT_TERMS_H

#include "chance.h"
#include "world.h"

/* A letter each: integer, any number, exponent, word, list, set, map, tree, or `*` for any of them. */
typedef char Type;

typedef struct {
    Formula *term;
    Type type;
} Typed;

typedef struct {
    World world;
    Chance chance;
    Type theme;
    VECTOR(Typed) variables, made;
    Formula *item; /* the variable of F_EVERY and F_LISTED */
    bool inside;   /* one of those */
} Maker;

/* It gives the world its variables, and a few calls that may lack a value. */
Maker start_making(Theory *theory, uint64_t seed);
Formula *random_term(Maker *maker, Type type, int depth);
Formula *random_atom(Maker *maker, int depth);
Formula *random_formula(Maker *maker, int depth);
/* It or its negation, whichever has this truth. */
Formula *with_truth(Maker *maker, Formula *formula, bool truth);
/* That the term has a value of some kinds, or that it has none: whichever is true. */
Formula *true_kinds(Maker *maker, Formula *term);

#endif

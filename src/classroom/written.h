/* Reading a derivation: as numbered lines, `4. (3, 1)  by R4 from 1, 2, 3`; as an indented tree; or as a tree
 * with bars. A tree's steps are numbered as they are read. The steps live in the command's region. */
#ifndef INDUCT_WRITTEN_H
#define INDUCT_WRITTEN_H

#include "explain/provisos.h"
#include "explain/selection.h"

typedef struct {
    uint32_t number;
    Span span;
} Citation;

typedef struct {
    Citation label; /* its own number */
    Span fact;
    Span rule; /* its name, or NO_SPAN */
    VECTOR(Citation) citations;
    Set *set;            /* NULL if the line could not be read */
    const Value *row;    /* it may have logic variables */
    Provisos conditions; /* on those: what the `where` line of its derivation says */
    bool starts;         /* it is the first of a derivation */
    bool concludes;      /* it may be what its derivation is meant to show */
    bool aside;          /* it is only a side condition that holds; read_steps leaves those out */
} WrittenStep;

typedef VECTOR(WrittenStep) WrittenSteps;

typedef struct {
    WrittenSteps steps;
    bool guessed; /* a tree is so far out of line that a premise may be meant for another bar */
} WrittenDerivation;

/* Premises come before the steps that cite them, unless they go round in a circle or are of a greatest set. A
 * line that cannot be read is reported as an error, and spares the others. A fact may name only the sets and
 * constants that are `known`. That and the goal may be NULL. */
WrittenDerivation read_steps(Explainer *explainer, const Source *source, const Goal *goal,
                             const Selection *known);

/* Equal for rules' names that look alike, or differ only in case. */
const char *loose_name(Region *region, const char *name);

#endif

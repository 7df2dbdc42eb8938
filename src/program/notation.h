/* `show` statements: a pattern, and for each format a text with holes. They live with the program. */
#ifndef INDUCT_NOTATION_H
#define INDUCT_NOTATION_H

#include "program/core.h"

/* A stretch of text, or a hole. */
typedef struct {
    const char *text; /* NULL in a hole */
    uint32_t variable;
    bool bare;    /* `{str(x)}`: a string goes without its quotes */
    bool grouped; /* it is the argument of a LaTeX command, so its braces stay */
} Fragment;

typedef VECTOR(Fragment) Wording;

typedef enum { WORDING_TEXT, WORDING_LATEX, WORDING_TYPST, WORDING_COUNT } WordingKind;

typedef struct Notation {
    const Rule *pattern;                    /* its head is a row of a set, or one term */
    bool call;                              /* it is just the call `f(x)`, without `= w` */
    bool spaced;                            /* its plain text has a space */
    size_t detail;                          /* how much of the pattern is fixed */
    const Wording *wordings[WORDING_COUNT]; /* only the first is always there */
    struct Notation *next; /* for the same set or constructor: less detailed, or written before */
} Notation;

typedef struct {
    Map of_sets, of_constructors;
} Notations;

static inline const Notation *set_notations(const Notations *notations, const Set *set) {
    return pointer_of(map_get(&notations->of_sets, word_of(set)));
}

static inline const Notation *constructor_notations(const Notations *notations, uint32_t constructor) {
    return pointer_of(map_get(&notations->of_constructors, constructor + 1U));
}

#endif

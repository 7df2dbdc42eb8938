/* Holding a student's rules against the key's. Each side is asked for the elements of the other's first
 * layers, so different rules for one set agree. Each program has a store of its own. */
#ifndef INDUCT_COMPARE_H
#define INDUCT_COMPARE_H

#include "explain/explainer.h"

typedef enum { SETS_AGREE, SETS_DIFFER, SETS_UNDECIDED } Agreement;

/* `last` may be SOME_LAYERS. */
Agreement compare_programs(Explainer *key, Explainer *student, uint64_t last, Span place);

typedef struct {
    Agreement agreement;
    const char *reason; /* for the student, in the key's region; NULL if they agree */
} Likeness;

/* For a mark: within a fixed number of steps, and without sending anything. */
Likeness compare_definition(Explainer *key, Explainer *student, Set *wanted);

#endif

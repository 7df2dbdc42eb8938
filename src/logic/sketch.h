/* A derivation in the making: a tree whose leaves may be open goals, with the conditions that still wait on
 * its unknowns. A sketch never changes; each move gives new ones. They live in the command's region. */
#ifndef INDUCT_SKETCH_H
#define INDUCT_SKETCH_H

#include "logic/logic.h"

typedef struct {
    Set *set;
    const Value *row; /* a set in it may hold unknowns */
    const Rule *rule; /* NULL in an open goal, and in one that is `cited` */
    bool cited;       /* another step derives its fact */
    bool growing;     /* it gets more premises once some unknown is decided */
    Numbers premises; /* later steps */
    uint32_t depth;
    Value leaf; /* private */
} SketchStep;

typedef struct {
    VECTOR(SketchStep) steps; /* the conclusion first, and each step before its premises */
    Provisos provisos;
    Values unknowns;    /* those in its facts; each keeps its name from move to move */
    bool has_open_sets; /* some are in a set */

    /* Private. */
    const Schema *schema;
    Values names, reserved;
    size_t spent_names;
} Sketch;

typedef VECTOR(const Sketch *) Sketches;

static inline bool has_value(Values values, Value value) {
    bool found = false;
    for (size_t i = 0; !found && i < values.count; i++)
        found = values.items[i] == value;
    return found;
}

static inline bool is_open_goal(const SketchStep *step) {
    return !step->rule && !step->cited;
}

/* One open goal: the first columns of the schema's row. Each further column has one of the `names`. */
const Sketch *sketch_start(Logic *logic, Set *set, const Schema *goal, Values names);

/* The ways in which a move can be made, in a fixed order. */
typedef struct {
    Sketches sketches;
    bool complete;
} Ways;

/* The rule is given as its probe. */
Ways sketch_apply(Logic *logic, const Sketch *sketch, size_t goal, Set *probe);
/* The goal is taken to be the fact of the other step. */
Ways sketch_cite(Logic *logic, const Sketch *sketch, size_t goal, size_t other);
Ways sketch_fill(Logic *logic, const Sketch *sketch, Value unknown, Value value);
/* One way to meet the conditions that only a search can decide. */
Ways sketch_settle(Logic *logic, const Sketch *sketch);

/* Looks for values that make all the open goals hold at once, and gives the step's fact with them; or NULL.
 * With a limit on the height of the whole tree, only the goals that have unknowns count. */
const Schema *sketch_solve(Logic *logic, const Sketch *sketch, size_t step, uint32_t height, Effort effort,
                           SolverState *state);

#endif

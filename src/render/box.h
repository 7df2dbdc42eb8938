/* The geometry of premises over a bar, in any unit: a terminal's columns or parts of an em. */
#ifndef INDUCT_BOX_H
#define INDUCT_BOX_H

#include <stddef.h>

/* A step with all that stands on it. `fact` and `bar` count from its left edge. */
typedef struct {
    size_t left; /* of that edge, within the box below */
    size_t width;
    size_t fact, fact_width;
    size_t bar, bar_width;
    size_t name_width; /* of what follows the bar */
} Box;

/* Given its fact's and name's widths and the least width of its bar, lays out the box and places
 * those above it. The bar spans their facts and its own, which are centred on each other. */
void box_stack(Box *box, Box *above, size_t count, size_t gap);

#endif

/* The lower bounds that rules imply for integers. A floor says: if this is an integer, it is at
 * least that. NO_FLOOR says nothing, and NO_INTEGERS that it never is one. */
#ifndef INDUCT_FLOORS_H
#define INDUCT_FLOORS_H

#include "program/core.h"

/* Sets the floors of every column. The sets are in the order of their components. */
void find_floors(Region *region, Sets sets);

/* Raises the floors of a rule's variables to what the block implies. */
void raise_floors(Region *region, const Block *block, int64_t *floors, size_t count);
int64_t expr_floor(const Expr *expr, const int64_t *floors);

/* Whether a value is an integer that the floor rules out. */
static inline bool is_below(Value value, int64_t floor) {
    if (is_small(value))
        return small_of(value) < floor;
    return floor != NO_FLOOR && is_integer(value) && value_compare(value, small_value(0)) < 0;
}

#endif

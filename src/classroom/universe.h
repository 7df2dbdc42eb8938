/* All the values of a sort, by size. An integer's size is its absolute value, and a string's its length. A
 * term or a tuple counts one and its parts; a list, set or map one for each entry, and its parts. */
#ifndef INDUCT_UNIVERSE_H
#define INDUCT_UNIVERSE_H

#include "classroom/sorts.h"

/* Starts zeroed, but for the sorting, whose sorts must not change any more. */
typedef struct {
    Sorting *sorting;
    Map stocks;    /* by sort */
    Value letters; /* those that stand in for all letters, once a sort has needed them; else NO_VALUE */
} Universe;

typedef void (*RowVisitor)(void *context, const Value *row);

/* Visits each row with a value of each sort, whose sizes add up to `size`. */
void each_row(Universe *universe, Sort **sorts, size_t width, uint64_t size, RowVisitor visit, void *context);

/* The sizes added up. All rows with a huge integer, or with hundreds of parts, have the same size. */
uint64_t row_size(const Value *row, size_t width);

#endif

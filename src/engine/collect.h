/* What a running comprehension has gathered. Private to engine/. */
#ifndef INDUCT_COLLECT_H
#define INDUCT_COLLECT_H

#include "engine/relation.h"
#include "program/core.h"

typedef struct {
    uint8_t *present; /* for `mex`: which of the first `room` natural numbers have come */
    size_t room;
    Values items;
    size_t tidy_at;    /* a set's repeats are dropped when it has so many items */
    Relation distinct; /* for `size` */
    Values batch;
    int64_t counted; /* more elements, known to be distinct */
} Collector;

/* For FOLD_SIZE, the element may be the items of a tuple that is not built. */
void collect_slowly(Store *store, Collector *collector, Fold fold, const Value *element, size_t width);

static inline void collect(Store *store, Collector *collector, Fold fold, Value element) {
    if (is_small(element) && (uint64_t)small_of(element) < collector->room)
        collector->present[small_of(element)] = 1;
    else
        collect_slowly(store, collector, fold, (Value[]){element}, 1);
}

/* Frees the collector. NO_VALUE where the fold has none. */
Value collected(Store *store, Collector *collector, Fold fold);

#endif

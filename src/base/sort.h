/* Ordering machine words: a stable sort that the budget can interrupt, and a priority queue. */
#ifndef INDUCT_SORT_H
#define INDUCT_SORT_H

#include "base/vector.h"

typedef int (*Comparison)(const void *context, uint64_t a, uint64_t b);

void sort_words(Region *region, uint64_t *words, size_t count, Comparison compare, const void *context);

typedef struct {
    uint64_t priority;
    uint64_t item;
} HeapEntry;

/* items[0] has the least priority. */
typedef VECTOR(HeapEntry) Heap;

void heap_push(Region *region, Heap *heap, uint64_t priority, uint64_t item);
HeapEntry heap_pop(Heap *heap);

#endif

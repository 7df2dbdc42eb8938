#include "base/sort.h"

typedef struct {
    Comparison compare;
    const void *context;
    uint64_t *spare; /* room for the left half of any merge */
    Budget *budget;
} Sorter;

static void insertion_sort(const Sorter *sorter, uint64_t *words, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        size_t at = i;
        for (; at > 0 && sorter->compare(sorter->context, words[at - 1], word) > 0; at--)
            words[at] = words[at - 1];
        words[at] = word;
    }
}

static void merge_sort(const Sorter *sorter, uint64_t *words, size_t count) {
    budget_spend(sorter->budget, count / 2);
    if (count <= 8) {
        insertion_sort(sorter, words, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(sorter, words, half);
    merge_sort(sorter, words + half, count - half);
    if (sorter->compare(sorter->context, words[half - 1], words[half]) <= 0)
        return;
    memcpy(sorter->spare, words, half * sizeof *words);
    size_t left = 0, right = half, out = 0;
    while (left < half && right < count) {
        size_t left_end = budget_piece(sorter->budget, left, half);
        size_t right_end = budget_piece(sorter->budget, right, count);
        while (left < left_end && right < right_end) {
            bool in_order = sorter->compare(sorter->context, sorter->spare[left], words[right]) <= 0;
            words[out++] = in_order ? sorter->spare[left++] : words[right++];
        }
    }
    memcpy(words + out, sorter->spare + left, (half - left) * sizeof *words);
}

void sort_words(Region *region, uint64_t *words, size_t count, Comparison compare, const void *context) {
    size_t spare_size = (count / 2 + 1) * sizeof *words;
    Sorter sorter = {compare, context, region_alloc(region, spare_size), region->budget};
    merge_sort(&sorter, words, count);
    region_release(region, sorter.spare, spare_size);
}

void heap_push(Region *region, Heap *heap, uint64_t priority, uint64_t item) {
    RESERVE(region, *heap, heap->count + 1);
    size_t at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2].priority > priority; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = (HeapEntry){priority, item};
}

HeapEntry heap_pop(Heap *heap) {
    HeapEntry least = heap->items[0];
    HeapEntry last = POP(*heap);
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        if (child + 1 < heap->count && heap->items[child + 1].priority < heap->items[child].priority)
            child++;
        if (last.priority <= heap->items[child].priority)
            break;
        heap->items[at] = heap->items[child];
        at = child;
    }
    heap->items[at] = last;
    return least;
}

#include "value/value.h"

#include "base/sort.h"

enum { ITEMS_PER_STEP = 32 };

static bool is_negative_big(Value value) {
    return object_of(value)->shape >> KIND_BITS;
}

static __attribute__((noinline)) int charge(Budget *budget, size_t items, int order) {
    if (budget)
        budget_spend(budget, items / ITEMS_PER_STEP);
    return order;
}

/* Gives the order, after a comparison that has passed over so many items. */
static inline int settled(Budget *budget, size_t items, bool less) {
    return items < ITEMS_PER_STEP ? (less ? -1 : 1) : charge(budget, items, less ? -1 : 1);
}

static int order_different_integers(Budget *budget, size_t items, Value a, Value b) {
    if (is_small(a))
        return settled(budget, items, !is_negative_big(b));
    bool negative = is_negative_big(a);
    if (is_small(b) || negative != is_negative_big(b))
        return settled(budget, items, negative);
    const Object *x = object_of(a), *y = object_of(b);
    if (x->size != y->size)
        return settled(budget, items, (x->size < y->size) != negative);
    size_t at = x->size - 1;
    while (x->items[at] == y->items[at])
        at--;
    return settled(budget, items + x->size - at, (x->items[at] < y->items[at]) != negative);
}

/* Interning leaves exactly one pair of items to descend into, so this needs no stack. */
int value_order(Budget *budget, Value a, Value b) {
    if (a == b)
        return 0;
    for (size_t items = 0;; items++) {
        if (is_small(a & b))
            return settled(budget, items, (int64_t)a < (int64_t)b);
        Kind kind = kind_of(a);
        if (kind != kind_of(b))
            return settled(budget, items, kind < kind_of(b));
        if (kind == KIND_INTEGER)
            return order_different_integers(budget, items, a, b);
        if (object_of(a)->shape != object_of(b)->shape)
            return settled(budget, items, object_of(a)->shape < object_of(b)->shape);
        if (size_of(a) != size_of(b))
            return settled(budget, items, size_of(a) < size_of(b));
        const Value *x = items_of(a), *y = items_of(b);
        for (; *x == *y; x++, y++)
            items++;
        if (kind == KIND_STRING)
            return settled(budget, items, *x < *y);
        a = *x;
        b = *y;
    }
}

int values_order(Budget *budget, const Value *a, const Value *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return value_order(budget, a[i], b[i]);
    return 0;
}

static int compare_words(const void *context, uint64_t a, uint64_t b) {
    return value_order((Budget *)context, a, b);
}

void values_sort(Region *region, Value *values, size_t count) {
    if (count > 1)
        sort_words(region, values, count, compare_words, region->budget);
}

size_t values_sort_unique(Region *region, Value *values, size_t count) {
    values_sort(region, values, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || values[kept - 1] != values[i])
            values[kept++] = values[i];
    return kept;
}

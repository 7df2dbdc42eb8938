#include "value/value.h"

#include "base/sort.h"

static int sign_of_big(Value value) {
    return object_of(value)->shape >> KIND_BITS ? -1 : 1;
}

static int compare_different_integers(Value a, Value b) {
    if (is_small(a))
        return -sign_of_big(b);
    int sign = sign_of_big(a);
    if (is_small(b) || sign != sign_of_big(b))
        return sign;
    const Object *x = object_of(a), *y = object_of(b);
    if (x->size != y->size)
        return x->size < y->size ? -sign : sign;
    size_t at = x->size - 1;
    while (x->items[at] == y->items[at])
        at--;
    return x->items[at] < y->items[at] ? -sign : sign;
}

/* Interning leaves exactly one pair of items to descend into, so this needs no stack. */
int value_compare(Value a, Value b) {
    while (a != b) {
        if (is_small(a & b))
            return (int64_t)a < (int64_t)b ? -1 : 1;
        Kind kind = kind_of(a);
        if (kind != kind_of(b))
            return kind < kind_of(b) ? -1 : 1;
        if (kind == KIND_INTEGER)
            return compare_different_integers(a, b);
        if (object_of(a)->shape != object_of(b)->shape)
            return object_of(a)->shape < object_of(b)->shape ? -1 : 1;
        if (size_of(a) != size_of(b))
            return size_of(a) < size_of(b) ? -1 : 1;
        const Value *x = items_of(a), *y = items_of(b);
        for (; *x == *y; x++)
            y++;
        if (kind == KIND_STRING)
            return *x < *y ? -1 : 1;
        a = *x;
        b = *y;
    }
    return 0;
}

int values_compare(const Value *a, const Value *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return value_compare(a[i], b[i]);
    return 0;
}

static int compare_words(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    return value_compare(a, b);
}

void values_sort(Region *region, Value *values, size_t count) {
    if (count > 1)
        sort_words(region, values, count, compare_words, NULL);
}

size_t values_sort_unique(Region *region, Value *values, size_t count) {
    values_sort(region, values, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || values[kept - 1] != values[i])
            values[kept++] = values[i];
    return kept;
}

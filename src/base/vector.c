#include "base/vector.h"

void *vector_grow(Region *region, void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = *capacity * 2 > needed ? *capacity * 2 : needed;
    if (grown > SIZE_MAX / 2 / item_size)
        budget_stop(region->budget, STOP_EXHAUSTED);
    items = region_resize(region, items, *capacity * item_size, grown * item_size);
    *capacity = grown;
    return items;
}

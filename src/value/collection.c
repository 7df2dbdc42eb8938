#include "value/collection.h"

#include "base/sort.h"

enum { FEW = 8 }; /* among so few items, looking for the same word beats comparing values */

/* The first of every `stride`th item that is not below the key. */
static size_t position_of(Store *store, const Object *object, size_t stride, Value key) {
    size_t low = 0, high = object->size / stride;
    for (size_t i = 0; high <= FEW && i < high; i++)
        if (object->items[i * stride] == key)
            return i * stride;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (value_order(store->budget, object->items[middle * stride], key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low * stride;
}

Value set_value(Store *store, Value *items, size_t count) {
    return store_object(store, KIND_SET, items, values_sort_unique(store->region, items, count));
}

Value set_merge(Store *store, Value a, Value b, unsigned keep) {
    if (kind_of(a) != KIND_SET || kind_of(b) != KIND_SET)
        return NO_VALUE;
    const Object *left = object_of(a), *right = object_of(b);
    size_t bytes = ((size_t)left->size + right->size) * sizeof(Value), count = 0, i = 0, j = 0;
    Value *items = region_alloc(store->region, bytes);
    budget_spend(store->budget, bytes / 32);
    for (size_t end = 0; i < left->size || j < right->size;) {
        if (i + j >= end)
            end = budget_piece(store->budget, i + j, bytes / sizeof(Value));
        int order = i == left->size    ? 1
                    : j == right->size ? -1
                                       : value_order(store->budget, left->items[i], right->items[j]);
        if (keep & (order < 0 ? KEEP_LEFT : order > 0 ? KEEP_RIGHT : KEEP_BOTH))
            items[count++] = order <= 0 ? left->items[i] : right->items[j];
        i += order <= 0;
        j += order >= 0;
    }
    Value merged = store_object(store, KIND_SET, items, count);
    region_release(store->region, items, bytes);
    return merged;
}

bool set_is_subset(Store *store, Value a, Value b) {
    if (kind_of(a) != KIND_SET || kind_of(b) != KIND_SET)
        return false;
    for (size_t i = 0; i < size_of(a); i++) {
        budget_spend(store->budget, 1);
        if (!collection_contains(store, b, object_of(a)->items[i]))
            return false;
    }
    return true;
}

bool collection_contains(Store *store, Value collection, Value element) {
    if (!is_collection(collection))
        return false;
    const Value *items = items_of(collection);
    size_t size = size_of(collection);
    if (kind_of(collection) == KIND_SET && size > (size_t)4 * FEW) {
        size_t at = position_of(store, object_of(collection), 1, element);
        return at < size && items[at] == element;
    }
    budget_spend(store->budget, size / 16);
    for (size_t i = 0; i < size; i++)
        if (items[i] == element)
            return true;
    return false;
}

typedef struct {
    Budget *budget;
    const Value *items;
} Entries;

static int compare_keys(const void *context, uint64_t a, uint64_t b) {
    const Entries *entries = context;
    return value_order(entries->budget, entries->items[a], entries->items[b]);
}

Value map_value(Store *store, const Value *items, size_t count) {
    size_t entries = count / 2, kept = 0;
    uint64_t *order = NEW_ARRAY(store->region, uint64_t, entries + count);
    Value *sorted = order + entries;
    for (size_t i = 0; i < entries; i++)
        order[i] = 2 * i;
    sort_words(store->region, order, entries, compare_keys, &(Entries){store->budget, items});
    bool clash = false;
    for (size_t i = 0; i < entries; i++) {
        const Value *entry = items + order[i];
        if (kept && sorted[kept - 2] == entry[0]) {
            clash |= sorted[kept - 1] != entry[1];
        } else {
            sorted[kept++] = entry[0];
            sorted[kept++] = entry[1];
        }
    }
    Value map = clash ? NO_VALUE : store_object(store, kept ? KIND_MAP : KIND_SET, sorted, kept);
    region_release(store->region, order, (entries + count) * sizeof *order);
    return map;
}

Value map_look_up(Store *store, Value map, Value key) {
    if (kind_of(map) != KIND_MAP)
        return NO_VALUE;
    const Object *object = object_of(map);
    size_t at = position_of(store, object, 2, key);
    return at < object->size && object->items[at] == key ? object->items[at + 1] : NO_VALUE;
}

Value map_replace(Store *store, Value map, Value key, Value value) {
    if (!is_map(map))
        return NO_VALUE;
    const Object *object = object_of(map);
    size_t at = position_of(store, object, 2, key);
    size_t rest = at < object->size && object->items[at] == key ? at + 2 : at;
    size_t count = at + 2 + (object->size - rest);
    Value *items = region_alloc(store->region, count * sizeof(Value));
    store_copy(store, items, object->items, at);
    items[at] = key;
    items[at + 1] = value;
    store_copy(store, items + at + 2, object->items + rest, object->size - rest);
    Value replaced = store_object(store, KIND_MAP, items, count);
    region_release(store->region, items, count * sizeof(Value));
    return replaced;
}

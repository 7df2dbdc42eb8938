#include "engine/collect.h"

#include "value/collection.h"
#include "value/sequence.h"

enum { FIRST_ROOM = 64, MOST_ROOM = 1 << 16, FIRST_TIDY = 4096 };

static bool note_present(Region *region, Collector *collector, Value element) {
    if (!is_small(element) || (uint64_t)small_of(element) >= MOST_ROOM)
        return false;
    size_t room = collector->room ? collector->room : FIRST_ROOM;
    while (room <= (size_t)small_of(element))
        room *= 2;
    collector->present = region_resize(region, collector->present, collector->room, room);
    memset(collector->present + collector->room, 0, room - collector->room);
    budget_spend(region->budget, (room - collector->room) / FIRST_ROOM);
    collector->room = room;
    collector->present[small_of(element)] = 1;
    return true;
}

void collect_slowly(Store *store, Collector *collector, Fold fold, const Value *element, size_t width) {
    Values *items = &collector->items;
    if (fold == FOLD_SIZE) {
        collector->distinct.width = width;
        if (collector->distinct.count < WORTH_BATCHING)
            relation_add(store->region, &collector->distinct, element);
        else if (batch_row(store->region, &collector->batch, element, width))
            relation_add_batch(store->region, &collector->distinct, &collector->batch);
    } else if ((fold == FOLD_MIN || fold == FOLD_MAX) && items->count) {
        if ((value_order(store->budget, *element, items->items[0]) < 0) == (fold == FOLD_MIN))
            items->items[0] = *element;
    } else if (fold != FOLD_MEX || !note_present(store->region, collector, *element)) {
        PUSH(store->region, *items, *element);
    }
    if (fold != FOLD_LIST && items->count > collector->tidy_at + FIRST_TIDY) {
        items->count = values_sort_unique(store->region, items->items, items->count);
        collector->tidy_at = 4 * items->count;
    }
}

static Value least_absent(Region *region, Collector *collector) {
    size_t least = 0;
    while (least < collector->room && collector->present[least])
        least++;
    Values *large = &collector->items;
    if (least == MOST_ROOM)
        values_sort(region, large->items, large->count);
    for (size_t i = 0; least >= MOST_ROOM && i < large->count; i++)
        least += large->items[i] == small_value((int64_t)least);
    return small_value((int64_t)least);
}

Value collected(Store *store, Collector *collector, Fold fold) {
    Region *region = store->region;
    Values *items = &collector->items;
    if (collector->batch.count)
        relation_add_batch(region, &collector->distinct, &collector->batch);
    Value result = fold == FOLD_SET    ? set_value(store, items->items, items->count)
                   : fold == FOLD_LIST ? sequence_value(store, KIND_LIST, items->items, items->count)
                   : fold == FOLD_MEX  ? least_absent(region, collector)
                   : fold == FOLD_SIZE ? small_value(collector->counted + collector->distinct.count)
                   : items->count      ? items->items[0]
                                       : NO_VALUE;
    RELEASE(region, *items);
    RELEASE(region, collector->batch);
    relation_seal(region, &collector->distinct);
    RELEASE(region, collector->distinct.cells);
    region_release(region, collector->present, collector->room);
    region_release(region, collector, sizeof *collector);
    return result;
}

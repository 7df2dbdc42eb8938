#include "engine/heights.h"

#include "engine/tables.h"

/* Lists of numbers, one for each key, made by counting first and filling after. */
typedef struct {
    uint32_t *starts, *items;
    size_t keys, total;
} Buckets;

static Buckets buckets_new(Region *region, size_t keys) {
    return (Buckets){.starts = NEW_ARRAY(region, uint32_t, keys + 1), .keys = keys};
}

/* Before buckets_lay_out this only counts. */
static void buckets_add(Buckets *buckets, size_t key, size_t item) {
    if (buckets->items)
        buckets->items[--buckets->starts[key]] = (uint32_t)item;
    else
        buckets->starts[key]++;
}

static void buckets_lay_out(Region *region, Buckets *buckets) {
    for (size_t key = 1; key <= buckets->keys; key++)
        buckets->starts[key] += buckets->starts[key - 1];
    buckets->total = buckets->starts[buckets->keys];
    buckets->items = NEW_ARRAY(region, uint32_t, buckets->total + 1);
    budget_spend(region->budget, buckets->total / 4);
}

static void buckets_free(Region *region, Buckets *buckets) {
    region_release(region, buckets->starts, (buckets->keys + 1) * sizeof(uint32_t));
    region_release(region, buckets->items, (buckets->total + 1) * sizeof(uint32_t));
}

static void list_uses(const Graph *graph, Buckets *uses, uint32_t *missing) {
    for (size_t i = graph->settled_instances; i < graph->instances.count; i++)
        for (uint32_t j = 0; j < graph->instances.items[i].count; j++) {
            uint32_t premise = graph_premises(graph, (uint32_t)i)[j];
            if (premise < graph->settled_facts)
                continue;
            buckets_add(uses, premise - graph->settled_facts, i);
            missing[i - graph->settled_instances] += uses->items != NULL;
        }
}

uint64_t instance_height(const Graph *graph, uint32_t number) {
    const Instance *instance = &graph->instances.items[number];
    uint64_t height = 0;
    for (uint32_t i = 0; i < instance->count; i++) {
        uint32_t below = graph->facts.items[graph_premises(graph, number)[i]].height;
        height = below > height ? below : height;
    }
    return height + !is_hidden(instance->rule->set);
}

/* All its premises have their heights. Among equally low instances, that of the first rule wins. */
static void offer(Graph *graph, Heap *ready, uint32_t number) {
    const Instance *instance = &graph->instances.items[number];
    uint64_t height = instance_height(graph, number);
    if (height < NONE && graph->facts.items[instance->conclusion].height == NONE)
        heap_push(graph->region, ready, height << 32 | instance->rule->span.start, number);
}

/* Of two instances of one rule, that with the lesser premises: the choice then owes nothing to the order
 * that they were found in, and a sequent loses the formula that it takes apart. */
static bool is_plainer(const Graph *graph, uint32_t candidate, uint32_t chosen) {
    const Instance *a = &graph->instances.items[candidate], *b = &graph->instances.items[chosen];
    if (a->rule != b->rule || is_hidden(a->rule->set) || a->count != b->count)
        return a->rule == b->rule && !is_hidden(a->rule->set) && a->count < b->count;
    for (uint32_t i = 0; i < a->count; i++) {
        uint32_t first = graph_premises(graph, candidate)[i], second = graph_premises(graph, chosen)[i];
        const Set *set = graph->facts.items[first].set;
        if (first != second)
            return set == graph->facts.items[second].set &&
                   values_compare(graph_row(graph, first), graph_row(graph, second), set->width) < 0;
    }
    return false;
}

/* Knuth's generalisation of Dijkstra's algorithm. */
void find_heights(Graph *graph) {
    Region *region = graph->region;
    size_t first = graph->settled_instances, count = graph->instances.count - first;
    uint32_t *missing = NEW_ARRAY(region, uint32_t, count);
    Buckets uses = buckets_new(region, graph->facts.count - graph->settled_facts);
    list_uses(graph, &uses, missing);
    buckets_lay_out(region, &uses);
    list_uses(graph, &uses, missing);
    for (size_t i = graph->settled_facts; i < graph->facts.count; i++)
        graph->facts.items[i].height = NONE;
    Heap ready = {0};
    for (size_t i = 0; i < count; i++)
        if (!missing[i])
            offer(graph, &ready, (uint32_t)(first + i));
    while (ready.count) {
        HeapEntry lowest = heap_pop(&ready);
        uint32_t number = graph->instances.items[lowest.item].conclusion;
        Fact *fact = &graph->facts.items[number];
        budget_spend(region->budget, 1);
        if (fact->height == lowest.priority >> 32 && is_plainer(graph, (uint32_t)lowest.item, fact->lowest))
            fact->lowest = (uint32_t)lowest.item;
        if (fact->height != NONE)
            continue;
        fact->height = (uint32_t)(lowest.priority >> 32);
        fact->lowest = (uint32_t)lowest.item;
        const uint32_t *start = uses.starts + (number - graph->settled_facts);
        for (uint32_t use = start[0]; use < start[1]; use++)
            if (--missing[uses.items[use] - first] == 0)
                offer(graph, &ready, uses.items[use]);
    }
    RELEASE(region, ready);
    buckets_free(region, &uses);
    region_release(region, missing, count * sizeof *missing);
}

void find_depths(Graph *graph, uint32_t root) {
    Region *region = graph->region;
    const Search *search = graph->search;
    size_t count = search->recorder.tables.count;
    Buckets calls = buckets_new(region, count);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < search->recorder.calls.count; i += 2)
            buckets_add(&calls, search->recorder.calls.items[i], search->recorder.calls.items[i + 1]);
        if (pass == 0)
            buckets_lay_out(region, &calls);
    }
    uint32_t *depths = search->recorder.depths.items;
    memset(depths, 0xFF, count * sizeof *depths);
    Heap nearest = {0};
    heap_push(region, &nearest, depths[root] = 0, root);
    while (nearest.count) {
        HeapEntry entry = heap_pop(&nearest);
        uint32_t depth = (uint32_t)entry.priority + !is_hidden(search->recorder.sets.items[entry.item]);
        budget_spend(region->budget, 1);
        for (uint32_t call = calls.starts[entry.item];
             entry.priority == depths[entry.item] && call < calls.starts[entry.item + 1]; call++)
            if (depth < depths[calls.items[call]])
                heap_push(region, &nearest, depths[calls.items[call]] = depth, calls.items[call]);
    }
    RELEASE(region, nearest);
    buckets_free(region, &calls);
}

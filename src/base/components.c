#include "base/components.h"

enum { UNASSIGNED = -1 };

/* Gabow's path-based method. */
Numbers find_components(Region *region, const Edges *edges) {
    size_t count = edges->starts.count - 1;
    Numbers components = {0}, open = {0}, roots = {0}, path = {0};
    RESERVE(region, components, count);
    RESERVE(region, open, 1);
    RESERVE(region, roots, 1);
    components.count = count;
    uint32_t *entered = NEW_ARRAY(region, uint32_t, 2 * count), *taken = entered + count, clock = 0,
             found = 0;
    for (size_t i = 0; i < count; i++)
        components.items[i] = (uint32_t)UNASSIGNED;
    for (uint32_t first = 0; first < count; first++) {
        if (!entered[first])
            PUSH(region, path, first);
        while (path.count) {
            budget_spend(region->budget, 1);
            uint32_t node = LAST(path);
            if (!entered[node]) {
                entered[node] = ++clock;
                PUSH(region, open, node);
                PUSH(region, roots, node);
            }
            if (edges->starts.items[node] + taken[node] < edges->starts.items[node + 1]) {
                uint32_t next = edges->targets.items[edges->starts.items[node] + taken[node]++];
                if (!entered[next])
                    PUSH(region, path, next);
                else if (components.items[next] == (uint32_t)UNASSIGNED)
                    while (entered[LAST(roots)] > entered[next])
                        roots.count--;
                continue;
            }
            path.count--;
            if (LAST(roots) != node)
                continue;
            roots.count--;
            while (components.items[node] == (uint32_t)UNASSIGNED)
                components.items[POP(open)] = found;
            found++;
        }
    }
    region_release(region, entered, 2 * count * sizeof *entered);
    RELEASE(region, open);
    RELEASE(region, roots);
    RELEASE(region, path);
    return components;
}

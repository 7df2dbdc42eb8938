/* Shortest paths in the graph of derivations. Private to engine/. */
#ifndef INDUCT_HEIGHTS_H
#define INDUCT_HEIGHTS_H

#include "engine/graph.h"

/* Gives each fact that is not settled the height of its lowest recorded derivation. */
void find_heights(Graph *graph);

/* For each recording table, the fewest steps of a derivation between the root table and it, or NONE. */
uint32_t *find_depths(Graph *graph, uint32_t root);

#endif

/* Shortest paths in the graph of derivations. Private to engine/. */
#ifndef INDUCT_HEIGHTS_H
#define INDUCT_HEIGHTS_H

#include "engine/graph.h"

/* By the present heights of its premises; NONE or more if one has none. */
uint64_t instance_height(const Graph *graph, uint32_t number);

/* Gives each fact that is not settled the height of its lowest recorded derivation. */
void find_heights(Graph *graph);

/* Gives each recording table the fewest steps of a derivation between the root table and it, or NONE. */
void find_depths(Graph *graph, uint32_t root);

#endif

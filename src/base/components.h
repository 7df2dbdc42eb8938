/* The strongly connected components of a graph, without recursion. */
#ifndef INDUCT_COMPONENTS_H
#define INDUCT_COMPONENTS_H

#include "base/vector.h"

/* Nodes are numbered from 0. The edges of node n are targets[starts[n]] up to targets[starts[n + 1]]. */
typedef struct {
    Numbers starts, targets;
} Edges;

/* Gives each node's component. An edge never leads to a component with a higher number. */
Numbers find_components(Region *region, const Edges *edges);

#endif

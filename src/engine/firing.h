/* What the parts of the layer driver share. Private to engine/. */
#ifndef INDUCT_FIRING_H
#define INDUCT_FIRING_H

#include "engine/layers.h"
#include "engine/tables.h"

/* A rule, planned to fire on the newest rows of one premise; or on none. */
typedef struct Firing {
    Pile *target;
    const Pile *source; /* of the premise, or NULL */
    Request request;
    const Plan *plan; /* made when it first fires */
} Firing;

static inline Pile *pile_of(const Layers *layers, const Set *set) {
    return pointer_of(map_get(&layers->pile_of, word_of(set)));
}

/* layers.c */
/* False if the layer has grown too large. */
bool fire(Layers *layers, Firing *firing);
void mark_partial(Layers *layers, uint64_t layer, const char *why);

/* instances.c */
/* Takes a report on the target pile: adds its conclusion, now or once its computed premises are there. */
bool take_instance(void *context, const Report *report);
/* Adds the conclusions that were held back. */
void flush_instances(Layers *layers);
/* Adds the conclusions of the instances that have waited for the last layer. */
void release_instances(Layers *layers, Pile *pile);

/* infinite.c */
/* Adds the first members of the families that later layers need. */
void add_members(Layers *layers);
bool is_in_family(Layers *layers, Pile *pile, const Value *row);
/* From now on, the side condition walks only the first elements of its set. */
void truncate_walk(Layers *layers, const Part *part);
const char *explain_truncation(const Layers *layers, const Instruction *walk);

#endif

/* Hash maps in a region, from a word or from a name to a word. A zeroed map is empty.
 * A missing key reads as 0, and nothing is ever removed. */
#ifndef INDUCT_MAP_H
#define INDUCT_MAP_H

#include "base/region.h"

typedef struct {
    uint64_t key; /* never 0 in a used entry */
    uint64_t value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

uint64_t map_get(const Map *map, uint64_t key);
/* The value's place, added if need be. It is good until the next addition. */
uint64_t *map_at(Region *region, Map *map, uint64_t key);

/* Gives its memory back, and leaves it empty. */
void map_release(Region *region, Map *map);

/* A map holds either words or names. A name must live as long as the map. */
void *names_get(const Map *map, const char *name);
void names_put(Region *region, Map *map, const char *name, const void *value);

static inline uint64_t word_of(const void *pointer) {
    return (uintptr_t)pointer;
}

static inline void *pointer_of(uint64_t word) {
    return (void *)(uintptr_t)word;
}

#endif

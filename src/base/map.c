#include "base/map.h"

#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static MapEntry *find(const Map *map, uint64_t key, bool named) {
    const char *name = pointer_of(key);
    size_t at = named ? XXH32(name, strlen(name), 0) : hash_words(0, &key, 1);
    for (;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || entry->key == key || (named && strcmp(pointer_of(entry->key), name) == 0))
            return entry;
    }
}

void map_release(Region *region, Map *map) {
    region_release(region, map->entries, map->capacity * sizeof(MapEntry));
    *map = (Map){0};
}

static uint64_t *place(Region *region, Map *map, uint64_t key, bool named) {
    if (map->count * 3 >= map->capacity * 2) {
        Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 8};
        grown.entries = NEW_ARRAY(region, MapEntry, grown.capacity);
        for (size_t i = 0; i < map->capacity;)
            for (size_t end = budget_piece(region->budget, i, map->capacity); i < end; i++)
                if (map->entries[i].key)
                    *find(&grown, map->entries[i].key, named) = map->entries[i];
        map_release(region, map);
        *map = grown;
    }
    MapEntry *entry = find(map, key, named);
    if (!entry->key) {
        entry->key = key;
        map->count++;
    }
    return &entry->value;
}

uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? find(map, key, false)->value : 0;
}

uint64_t *map_at(Region *region, Map *map, uint64_t key) {
    return place(region, map, key, false);
}

void *names_get(const Map *map, const char *name) {
    return map->count ? pointer_of(find(map, word_of(name), true)->value) : NULL;
}

void names_put(Region *region, Map *map, const char *name, const void *value) {
    *place(region, map, word_of(name), true) = word_of(value);
}

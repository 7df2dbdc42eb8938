/* Memory that is dropped all at once. Everything the library allocates lives in a region, and is
 * charged to its budget; an allocation never returns NULL, it unwinds. Giving a piece back early
 * is optional, and needs the size it was asked for with. */
#ifndef INDUCT_REGION_H
#define INDUCT_REGION_H

#include "base/budget.h"

#include <string.h>

/* Larger pieces are blocks of their own. Test builds make every piece one. */
#ifdef REGION_SEPARATE_PIECES
enum { REGION_SMALL = 0 };
#else
enum { REGION_SMALL = 1024 };
#endif

typedef struct RegionBlock RegionBlock;

typedef struct {
    Budget *budget;
    char *next, *end;
    size_t chunk_size;
    size_t bytes; /* that it has charged to the budget */
    RegionBlock *blocks;
    void *spare[REGION_SMALL / 8 + 1]; /* pieces given back, by size */
} Region;

void region_init(Region *region, Budget *budget);
/* Frees everything. The region is empty again, and usable. */
void region_drop(Region *region);

void *region_alloc_slow(Region *region, size_t size);
void region_release_block(Region *region, void *piece);
void *region_resize(Region *region, void *piece, size_t old_size, size_t new_size);
/* count * size zeroed bytes. */
void *region_array(Region *region, size_t count, size_t size);
void *region_copy(Region *region, const void *bytes, size_t size);
char *region_string(Region *region, const char *bytes, size_t length);

/* Uninitialised, and aligned to 8 bytes. */
static inline void *region_alloc(Region *region, size_t size) {
    if (size > REGION_SMALL || REGION_SMALL == 0)
        return region_alloc_slow(region, size);
    size_t words = size ? (size + 7) / 8 : 1;
    void *piece = region->spare[words];
    if (piece) {
        memcpy(&region->spare[words], piece, sizeof piece);
        return piece;
    }
    if ((size_t)(region->end - region->next) < words * 8)
        return region_alloc_slow(region, words * 8);
    piece = region->next;
    region->next += words * 8;
    return piece;
}

static inline void region_release(Region *region, void *piece, size_t size) {
    if (size > REGION_SMALL) {
        region_release_block(region, piece);
    } else if (size) {
        memcpy(piece, &region->spare[(size + 7) / 8], sizeof piece);
        region->spare[(size + 7) / 8] = piece;
    }
}

#define NEW(region, Type) ((Type *)region_array(region, 1, sizeof(Type)))
#define NEW_ARRAY(region, Type, count) ((Type *)region_array(region, count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif

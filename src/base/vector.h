/* Growing arrays in a region. A zeroed vector is empty; pushing may move its items. */
#ifndef INDUCT_VECTOR_H
#define INDUCT_VECTOR_H

#include "base/region.h"

#define VECTOR(Type)                                                                                         \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

typedef VECTOR(uint32_t) Numbers;

/* Makes room for `needed` items, at least doubling the capacity. */
void *vector_grow(Region *region, void *items, size_t *capacity, size_t needed, size_t item_size);

#define RESERVE(region, vector, needed)                                                                      \
    ((needed) > (vector).capacity                                                                            \
         ? (void)((vector).items = vector_grow(region, (void *)(vector).items, &(vector).capacity, needed,   \
                                               sizeof *(vector).items))                                      \
         : (void)0)

/* The item is evaluated first, so it may itself push to the vector. */
#define PUSH(region, vector, ...)                                                                            \
    do {                                                                                                     \
        __typeof__(*(vector).items) pushed = __VA_ARGS__;                                                    \
        RESERVE(region, vector, (vector).count + 1);                                                         \
        (vector).items[(vector).count++] = pushed;                                                           \
    } while (0)

#define POP(vector) ((vector).items[--(vector).count])
#define LAST(vector) ((vector).items[(vector).count - 1])
#define RELEASE(region, vector)                                                                              \
    (region_release(region, (void *)(vector).items, (vector).capacity * sizeof *(vector).items),             \
     (vector).items = NULL, (vector).count = (vector).capacity = 0)

#endif

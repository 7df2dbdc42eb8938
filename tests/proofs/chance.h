/* A seeded generator (splitmix), so that a failure repeats. C leaves open the order in which arguments are
 * computed, so a statement draws from it at most once. */
#ifndef INDUCT_CHANCE_H
#define INDUCT_CHANCE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Chance;

static inline uint64_t below(Chance *chance, uint64_t bound) {
    uint64_t mixed = chance->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return bound ? (mixed ^ mixed >> 31) % bound : 0;
}

static inline bool one_in(Chance *chance, uint64_t times) {
    return below(chance, times) == 0;
}

#endif

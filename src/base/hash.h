/* Hashing of machine words, for the inner loops. Names are hashed with xxHash in map.c. */
#ifndef INDUCT_HASH_H
#define INDUCT_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_step(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

static inline uint32_t hash_finish(uint64_t hash) {
    return (uint32_t)((hash * 0xD6E8FEB86659FD93U) >> 32);
}

static inline uint32_t hash_words(uint64_t seed, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        seed = hash_step(seed, words[i]);
    return hash_finish(seed);
}

/* For the few words of a row, where a call to memcmp costs more than the loop. */
static inline bool words_equal(const uint64_t *a, const uint64_t *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

#endif

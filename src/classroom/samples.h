/* Small facts of a set to make exercises from, and the chance that picks among them. */
#ifndef INDUCT_SAMPLES_H
#define INDUCT_SAMPLES_H

#include "classroom/allowance.h"

/* The same on every machine. */
static inline size_t pick_below(uint64_t *chance, size_t count) {
    *chance += 0x9E3779B97F4A7C15U;
    return hash_finish(hash_step(hash_step(0, *chance), 1)) % count;
}

/* For each thing that is tried while a quiz is made. What is longer to work out is no exercise. */
#define EXERCISE_ALLOWANCE ((Allowance){.steps = 1 << 20, .forgiving = true})

/* Elements, sorted: those of the first layers, or else of the derivations of the file's assertions, or else
 * of arguments that are guessed. With a goal, those of its derivation. There may be none. */
Values find_samples(Explainer *explainer, Set *set, const Goal *goal);

#endif

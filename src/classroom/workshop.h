/* Where exercises are tried out. Many tries lead nowhere, so each failure frees its memory and leaves the
 * next try less effort. Steps, not seconds, decide: a seed gives the same quiz on every machine. */
#ifndef INDUCT_WORKSHOP_H
#define INDUCT_WORKSHOP_H

#include "explain/explainer.h"

typedef struct {
    Explainer *owner; /* whose region takes what is to be kept */
    Region region;
    Diagnostics diagnostics;
    Explainer *explainer; /* for the tries; it lives in `region` */
    Effort effort;
    uint64_t chance;
} Workshop;

/* Runs the body with a workshop, which is gone afterwards. */
void with_workshop(Explainer *owner, uint64_t seed, void (*body)(Workshop *workshop, void *context),
                   void *context);
/* Frees all that the tries have found. */
void workshop_clear(Workshop *workshop);
/* False after an error in the rules, or if it took too long. */
bool workshop_try(Workshop *workshop, Effort extra, void (*work)(void *context), void *context);
/* A number below `count`, by chance. */
size_t workshop_pick(Workshop *workshop, size_t count);

#endif

/* The name that a misspelt one was probably meant to be. */
#ifndef INDUCT_GUESS_H
#define INDUCT_GUESS_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *name; /* the nearest so far, or NULL while none is near */
    size_t distance;
} Guess;

Guess guess_start(const char *typed);
/* Of equally near names the first wins. The typed name itself is passed over. */
void guess_consider(Guess *guess, const char *name);

#endif

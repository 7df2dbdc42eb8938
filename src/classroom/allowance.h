/* Work that may never end, done so that the command outlives it. */
#ifndef INDUCT_ALLOWANCE_H
#define INDUCT_ALLOWANCE_H

#include "explain/explainer.h"

typedef struct {
    Effort effort;  /* 0 for no limit of its own */
    double share;   /* of the time and memory that the command has left; 0 for all, and then the command
                       stops when they run out */
    bool forgiving; /* an error in the rules also ends just this work, without a word */
} Allowance;

/* False if the work did not finish. The explainer then starts afresh. */
bool within(Explainer *explainer, Allowance allowance, void (*work)(void *context), void *context);
/* Replaces the explainer's searches, which cannot go on once they have been unwound out of. */
void start_afresh(Explainer *explainer);

/* An element's first `places` columns as a row of the set, with NO_VALUE after them; or NULL if it has
 * another form. */
Value *row_from(Explainer *explainer, const Set *set, Value element, size_t places);

#endif

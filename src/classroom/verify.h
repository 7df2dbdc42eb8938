/* Marking a derivation. Each step is judged against the steps that it cites, whether or not those hold,
 * so that only a wrong step is blamed. */
#ifndef INDUCT_VERIFY_H
#define INDUCT_VERIFY_H

#include "classroom/written.h"

typedef enum { VERDICT_HOLDS, VERDICT_WRONG, VERDICT_UNREADABLE } Verdict;

/* Adds an error for each wrong step, and sends the verdict. `goal` is what its conclusion must be, or NULL.
 */
Verdict verify_derivation(Explainer *explainer, const Source *source, const Goal *goal);

typedef struct {
    WrittenSteps steps;
    bool *holds;   /* for each: it follows from the steps that it cites */
    bool reaches;  /* the conclusion is the goal */
    bool doubtful; /* one may seem wrong only for a rule's name that is unknown, or for how it was drawn */
} JudgedSteps;

/* Likewise, and says what it found. `known` is as for read_steps. */
Verdict judge_derivation(Explainer *explainer, const Source *source, const Goal *goal, const Selection *known,
                         JudgedSteps *judged);

#endif

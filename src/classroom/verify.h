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
    bool doubtful; /* one is wrong only since no rule has the name that it gives */
} JudgedSteps;

/* Likewise, and says what it found. */
Verdict judge_derivation(Explainer *explainer, const Source *source, const Goal *goal, JudgedSteps *judged);

#endif

/* Marking the answer to one exercise. */
#ifndef INDUCT_MARKING_H
#define INDUCT_MARKING_H

#include "classroom/exercise.h"

/* Sends the verdict and, for a wrong answer, what is missing or extra and why. Unwinds with an error if the
 * reply is no answer to the exercise at all. */
bool mark_answer(Explainer *explainer, const Exercise *exercise, const Source *reply);

/* Puts each candidate of an answer for the row's K into the solution's order, where its rule states none. Of
 * candidates that differ only in that order, one stands for all. */
Value reordered(Explainer *explainer, Set *set, const Value *row, Value answer);

#endif

/* Marking the answer to one exercise. */
#ifndef INDUCT_MARKING_H
#define INDUCT_MARKING_H

#include "classroom/exercise.h"

/* Sends the verdict and, for a wrong answer, what is missing or extra and why. Unwinds with an error if the
 * reply is no answer to the exercise at all. */
bool mark_answer(Explainer *explainer, const Exercise *exercise, const Source *reply);

#endif

/* A quiz, as a dialogue or as a sheet with its solutions. */
#ifndef INDUCT_QUIZ_H
#define INDUCT_QUIZ_H

#include "classroom/dialogue.h"
#include "classroom/exercise.h"

/* There must be an exercise, and all must be about one set. */
Value quiz_start(const Dialogue *dialogue, Exercises exercises, uint64_t seed);
DialogueStep quiz_step;

void quiz_questions(Explainer *explainer, Exercises exercises, uint64_t seed);
void quiz_solutions(Explainer *explainer, Exercises exercises, uint64_t seed);

#endif

/* Giving one answer of a sheet its points. A mark starts open, and stays so unless the answer is surely right
 * or surely wrong; so whatever unwinds leaves it to a person. Feedback never gives the solution away, and
 * lives in the command's region. */
#ifndef INDUCT_GRADING_H
#define INDUCT_GRADING_H

#include "explain/selection.h"
#include "explain/wording.h"

/* What a task's command has answered, as rows. */
typedef struct {
    const char *question; /* the task, as it was typed */
    const Rule *asked;    /* or NULL */
    VECTOR(const char *) variables;
    Values cells;
    size_t count;
    bool conditions; /* they are solutions, so with no variables yes or no */
    bool ordered;    /* they are the cells of a table */
    bool vague;      /* there is more to them than values, so that no answer can be compared */
} Key;

/* graded_values.c */
/* Adds what one of the command's results says. */
void add_to_key(Store *store, Key *key, const Result *result);
/* Equal, but for bound names. */
bool is_same_answer(const Explainer *explainer, Value a, Value b);
void grade_values(Explainer *explainer, const Key *key, const Source *answer, ExerciseMark *mark);

/* graded_steps.c. The answer may name only what is `known`. Its feedback is also in the explainer's
 * diagnostics. */
void grade_derivation(Explainer *explainer, const Goal *goal, const Selection *known, const Source *answer,
                      ExerciseMark *mark);

/* grading.c */
void add_feedback(const Explainer *explainer, ExerciseMark *mark, Phrase phrase);
/* All points, or none. */
void decide(ExerciseMark *mark, bool right);
/* Runs work whose errors are nobody's fault, and says whether it had none. */
bool try_quietly(Explainer *explainer, void (*work)(void *context), void *context);

#endif

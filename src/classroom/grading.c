#include "classroom/grading.h"

#include "classroom/outline.h"

void add_feedback(const Explainer *explainer, ExerciseMark *mark, Phrase phrase) {
    PUSH(explainer->region, mark->feedback, (Feedback){briefly(explainer, phrase), 0});
}

void decide(ExerciseMark *mark, bool right) {
    mark->grade = right ? GRADE_RIGHT : GRADE_WRONG;
    mark->points = right ? mark->most : 0;
}

bool try_quietly(Explainer *explainer, void (*work)(void *context), void *context) {
    Diagnostics *diagnostics = explainer->diagnostics;
    size_t messages = diagnostics->list.count, errors = diagnostics->errors;
    Stop stop = budget_protect(explainer->region->budget, work, context);
    if (stop != STOP_NONE && stop != STOP_ERROR)
        budget_stop(explainer->region->budget, stop);
    bool clean = stop == STOP_NONE && diagnostics->errors == errors;
    diagnostics->list.count = messages;
    diagnostics->errors = errors;
    return clean;
}

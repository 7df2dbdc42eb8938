/* A search that does not end soon gives a small share of its steps to an adviser, which may know the answer
 * by other means. The search is not disturbed by that, unless the adviser settles it. */
#ifndef INDUCT_ADVICE_H
#define INDUCT_ADVICE_H

#include "explain/explainer.h"

typedef enum {
    ADVICE_LATER, /* with more effort, it may know */
    ADVICE_NEVER,
    ADVICE_NO, /* the question has no answer */
    ADVICE_YES /* it has no variables, and holds */
} Advice;

typedef struct Adviser {
    /* It may leave its reasons in the explainer's `grounds`, and uses none of the explainer's searches. The
     * budget unwinds out of it when the effort is spent. */
    Advice (*advise)(Explainer *explainer, const Rule *question, Effort effort);
} Adviser;

typedef struct {
    Explainer *explainer;
    const Rule *question;
    uint64_t start, spent; /* steps */
    Effort effort;         /* of the next turn */
    bool endless;          /* the question goes through a range that has no end */
    Advice advice;
} Consultation;

/* Whether a `forall` in it goes through a recursive set or a domain, with nothing that looks like a limit. */
bool has_endless_range(const Rule *question);

Consultation start_consultation(Explainer *explainer, const Rule *question);
/* At a point where the search may pause, and has no answer yet. Unwinds with STOP_ADVISED once that is
 * settled. */
void consult(Consultation *consultation, bool stalling);

#endif

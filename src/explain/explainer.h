/* What one command has at hand to find things out and to say them. It lives in the command's region,
 * and its searches are made when they are first needed. */
#ifndef INDUCT_EXPLAINER_H
#define INDUCT_EXPLAINER_H

#include "engine/layers.h"
#include "program/program.h"
#include "result/result.h"

enum { LONGEST_LISTING = 50 }; /* unless the sink wants all */

typedef struct {
    const Program *program;
    Store *store;
    Region *region;
    Diagnostics *diagnostics;
    const Sink *sink;
    Engine engine;

    /* Questions may use K and the layers, which are answered while they run; so they have a search
     * to themselves. */
    Search *asking, *search;
    Graph *graph;
    Map layers, layer_values; /* by set; by set and number */
    Map plans;                /* for K by rule, and for inspections by a hash that is odd */
    uint64_t blind_steps;     /* that `why` has spent on trying every split */
    const Table *question;    /* the one being answered: its answers so far outlive a limit */
} Explainer;

Explainer *explainer_new(const Program *program, Diagnostics *diagnostics, const Sink *sink, uint64_t bound);
/* For everything but questions. */
Search *explainer_search(Explainer *explainer);
Graph *explainer_graph(Explainer *explainer);

/* Rows as wide as a question's head, sorted. */
typedef struct {
    Value *cells;
    size_t count, width;
} Answers;

Answers ask(Explainer *explainer, const Rule *question);
/* The first answer in the order of the question's generators, or NULL. */
const Value *ask_first(Explainer *explainer, const Rule *question);
/* The goal's known columns as rows of its set, with NO_VALUE in the others. More than one row only
 * if a call in the goal has several values. */
Answers goal_rows(Explainer *explainer, const Goal *goal);

static inline const Value *answer_row(Answers answers, size_t row) {
    return answers.cells + row * answers.width;
}

/* How much of a listing of this length is shown. */
static inline size_t listed(const Explainer *explainer, size_t count) {
    return explainer->sink->all || count < LONGEST_LISTING ? count : LONGEST_LISTING;
}

/* Sends one line. */
void say(const Explainer *explainer, Phrase phrase);

#endif

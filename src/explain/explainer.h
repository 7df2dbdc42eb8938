/* What one command has at hand to find things out and to say them. It lives in the command's region,
 * and its searches are made when they are first needed. */
#ifndef INDUCT_EXPLAINER_H
#define INDUCT_EXPLAINER_H

#include "base/sort.h"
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
    const Search *answering;  /* a question, whose answers so far outlive a limit; or NULL */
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

/* The facts that agree with the known columns of the row. */
Facts facts_within(Explainer *explainer, Set *set, const Value *row, Effort effort);

static inline Facts facts_like(Explainer *explainer, Set *set, const Value *row) {
    return facts_within(explainer, set, row, EFFORT_FULL);
}

bool has_arguments(const Set *set, const Value *row);

/* A set of rows, each of some set. Gives whether the row was in it already. */
bool visit_row(const Explainer *explainer, Map *visited, const Set *set, const Value *row);
bool has_visited(const Map *visited, const Set *set, const Value *row);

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

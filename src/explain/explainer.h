/* What one command has at hand to find things out and to say them. It lives in the command's region,
 * and its searches are made when they are first needed. */
#ifndef INDUCT_EXPLAINER_H
#define INDUCT_EXPLAINER_H

#include "base/sort.h"
#include "engine/layers.h"
#include "logic/logic.h"
#include "program/program.h"
#include "result/result.h"

enum { LONGEST_LISTING = 50 }; /* unless the sink wants all */

typedef struct Asking Asking;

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
    Logic *logic;
    Map layers, layer_values;      /* by set; by set and number */
    Asking *answering;             /* a question, whose answers so far outlive a limit; or NULL */
    Culprit culprit;               /* of the last solver that was stuck */
    bool only_printing;            /* the command asks for a K just to print it */
    const struct Adviser *adviser; /* see advice.h; may be NULL */
    const struct Grounds *grounds; /* of the adviser, if it has settled the last question */
    size_t streamed;               /* of the answers to the last question */
} Explainer;

Explainer *explainer_new(const Program *program, Diagnostics *diagnostics, const Sink *sink, uint64_t bound);
/* For everything but questions. */
Search *explainer_search(Explainer *explainer);
Graph *explainer_graph(Explainer *explainer);
Logic *explainer_logic(Explainer *explainer);
/* Makes it usable again after the budget has unwound out of its searches. */
void explainer_recover(Explainer *explainer);

/* Rows as wide as a question's head, sorted. */
typedef struct {
    Value *cells;
    size_t count, width;
    const Schema **schemas; /* for each row, if it took logic variables to find them; else NULL */
} Answers;

/* Whether one has a logic variable, and so stands for many. */
bool are_schematic(Explainer *explainer, Answers answers);
Answers answers_of(Explainer *explainer, Schemas schemas, size_t width);

Answers ask(Explainer *explainer, const Rule *question);

typedef struct {
    void (*take)(void *context, Answers answers);
    void *context;
} Stream;

/* A search with logic variables that seems endless passes its first answers on, and gives only the others. */
Answers ask_streaming(Explainer *explainer, const Rule *question, Stream stream);
/* The facts that match. If a search with logic variables seems endless, just its first, with a note. */
Answers ask_to_explain(Explainer *explainer, const Goal *goal);
/* After a limit has stopped the question: a listing of at most `most`, and how many that leaves out. */
Answers answers_so_far(Explainer *explainer, size_t most, size_t *left);
/* Likewise, why a branch was set aside. */
Culprit culprit_so_far(const Explainer *explainer);
/* The first answer in the order of the question's generators, or NULL. */
const Value *ask_first(Explainer *explainer, const Rule *question);
/* The goal's known columns as rows of its set, with NO_VALUE in the others. More than one row only
 * if a call in the goal has several values. */
Answers goal_rows(Explainer *explainer, const Goal *goal);

/* The facts that agree with the known columns of the row, which may have logic variables. */
Answers answers_within(Explainer *explainer, Set *set, const Value *row, Effort effort, bool *complete);
/* Likewise, without the conditions that they may carry. */
Facts facts_within(Explainer *explainer, Set *set, const Value *row, Effort effort);

/* All of them, for a command that needs ground ones. It gives up if there are others. */
Facts facts_like(Explainer *explainer, Set *set, const Value *row);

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

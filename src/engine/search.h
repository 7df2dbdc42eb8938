/* Tabled search: the driver that answers calls, and runs single rules against its tables. A search
 * lives in one command's region. It is not re-entrant, so a callback that needs answers asks another
 * search; after the budget has unwound out of one, only search_so_far may be used.
 *
 * Rows and variables are arrays of values, with NO_VALUE for what is not known; a row may be NULL if nothing
 * is. A search that needs a variable which nothing fixes gives up; with EFFORT_FULL, that is an error. */
#ifndef INDUCT_SEARCH_H
#define INDUCT_SEARCH_H

#include "engine/effort.h"
#include "engine/relation.h"
#include "plan/plan.h"
#include "value/store.h"

/* A variable that nothing fixes. */
typedef struct {
    const Rule *rule;
    const Variable *variable; /* may be NULL */
} Culprit;

typedef enum {
    GUESSING_NOTHING,
    GUESSING_ATOMS, /* it walks numbers or strings, for a variable that a rule leaves open */
    GUESSING_TERMS  /* or a grammar; or it has set a branch aside */
} Guessing;

typedef struct Search Search;

/* Called now and then while a search guesses. It may unwind. */
typedef struct {
    void (*turn)(void *context, Guessing guessing);
    void *context;
} Rival;

/* Called now and then in any search with EFFORT_FULL. It may unwind. */
typedef struct {
    void (*take)(void *context, const Search *search, bool stalling);
    void *context;
} Pause;

typedef struct Findings Findings;
typedef struct Outing Outing;

/* What all the searches of one command share. */
typedef struct {
    Store *store;
    Diagnostics *diagnostics;
    uint64_t bound;
    const Rule *growing;   /* where most of the recent work went, or NULL */
    Culprit stuck, failed; /* why the running search has set a branch aside; why it has ended in an error */
    Rival rival;
    Pause pause;
    Map blame;
    uint64_t samples;
    /* Answers a PART_HOST, or gives NO_VALUE. */
    Value (*host)(void *context, HostQuestion question, Set *set, const Value *operands);
    void *context;
    Findings *findings;   /* see detour.h */
    const Outing *outing; /* NULL but in a detour */
    Map postponed;        /* see Planner */
    uint64_t reorderings; /* how often that has changed */
} Engine;

/* Adds notes on what may have led the command to a limit. */
void engine_explain_limit(const Engine *engine);
/* Whether some call has been answered without a search of its own; see detour.h. */
bool engine_took_detour(const Engine *engine);
_Noreturn void fail_unfixed(Engine *engine, Culprit culprit);

Search *search_new(Engine *engine);
/* Makes this the only rule of its set, in a search that has not been asked yet. */
void search_stand_in(Search *search, const Rule *rule);
/* Makes it as new, also after the budget has unwound out of it. */
void search_reset(Search *search);

typedef struct {
    Value *cells;
    size_t count;
    bool complete; /* else the search gave up, and there may be more */
} Facts;

/* The rows of a set that agree with `row`, sorted. */
Facts search_facts(Search *search, Set *set, const Value *row, Effort effort);
/* Likewise, but none unless they are complete: sorting an endless list's start may cost far more than the
 * effort. */
Facts search_all_or_none(Search *search, Set *set, const Value *row, Effort effort);
/* Whether that call, and all that it may lead to, neither guesses nor gets stuck. */
bool search_is_plain(Search *search, Set *set, const Value *row);
/* What an interrupted search_facts without a row had found, unsorted. */
Facts search_so_far(const Search *search);

typedef struct {
    Set *set;
    const Value *row;
    bool computed; /* it was not read from a recording table or a layer */
} Premise;

typedef VECTOR(Premise) Premises;
typedef struct Note Note;

/* Fills `premises` anew: in the order written, and each fact of a comprehension once. */
void list_premises(Region *region, const Note *notes, Premises *premises);

/* An instance of a rule, or a dead end on the way to one. Its values are good until the callback returns. */
typedef struct {
    const Rule *rule;
    const Value *values; /* the conclusion, if the plan has one; or with a watch, the variables */
    const Note *notes;
    const Watch *watch;
    Value matched;             /* what the watch's `expr` had to equal */
    const struct Table *table; /* that it is an answer for */
} Report;

/* Giving false ends the run. */
typedef struct {
    bool (*take)(void *context, const Report *report);
    void *context;
} Observer;

/* Reports the instances of one rule. False if it gave up. */
bool search_rule(Search *search, const Request *request, const Value *values, Observer observer,
                 Effort effort);
Outlook search_outlook(Search *search, const Request *request, const Value *values);

/* NO_VALUE if a variable is not known, or if the operation `*cause` has no value. `cause` may be NULL. */
Value search_value(Search *search, const Rule *rule, const Expr *expr, const Value *variables,
                   const Node **cause);

/* Where scans of this set read. Rows count once `new_end` has been moved past them. */
Relation *search_rows(Search *search, const Set *set, Supply supply);

#endif

/* Tabled search: the driver that answers calls, and runs single plans against its tables. A search
 * lives in one command's region. It is not re-entrant, so a callback that needs answers asks another
 * search; after the budget has unwound out of one, only its tables' answers may be read. */
#ifndef INDUCT_SEARCH_H
#define INDUCT_SEARCH_H

#include "base/sort.h"
#include "engine/relation.h"
#include "plan/plan.h"
#include "value/store.h"

/* What all the searches of one command share. */
typedef struct {
    Store *store;
    Diagnostics *diagnostics;
    uint64_t bound;
    const Rule *growing; /* where most of the recent work went, or NULL */
    Map blame;
    uint64_t samples;
    /* Answers a PART_HOST, or gives NO_VALUE. */
    Value (*host)(void *context, HostQuestion question, Set *set, const Value *operands);
    void *context;
} Engine;

/* A call and its answers: the columns that its key leaves out. */
typedef struct {
    struct Open *open; /* NULL once no answer is missing */
    Value *answers;
    uint32_t count;
    uint32_t number; /* among the recording tables */
    Value key[];     /* and then room for one answer */
} Table;

/* The premises of an instance, newest first. */
typedef struct Note {
    const struct Note *next;
    const struct Note *group; /* those of one round of a loop; then there is no row */
    const Part *part;
    bool computed;
    Value row[];
} Note;

typedef struct {
    Set *set;
    const Value *row;
    bool computed;
} Premise;

typedef VECTOR(Premise) Premises;

/* Fills `premises` anew: in the order written, and each fact of a comprehension once. */
void list_premises(Region *region, const Note *notes, Premises *premises);

typedef struct {
    const Rule *rule;
    const Value *row; /* the conclusion, if the plan has one; good until the callback returns */
    const Note *notes;
    const Table *table;
} Report;

/* One step of a watched plan. */
typedef struct {
    const Watch *watch;
    Value matched;          /* or NO_VALUE */
    const Value *variables; /* NO_VALUE where unknown; good until the callback returns */
    const Note *notes;
} Sighting;

/* Any callback may be NULL. One that gives false ends the run. */
typedef struct {
    bool (*report)(void *context, const Report *report);
    bool (*watch)(void *context, const Sighting *sighting);
    void *context;
} Observer;

typedef struct Frame Frame;
typedef VECTOR(Frame *) Frames;
typedef VECTOR(Table *) Tables;

typedef struct {
    Engine *engine;
    Region *region;
    Budget *budget;
    Planner planner;
    Observer observer;
    uint64_t patience; /* a run gives up after so many steps; 0 for never */

    /* What the last run met. */
    const Instruction *cut; /* a walk or a scan that stopped at the bound */
    const Part *overflow;   /* a capped call that is still growing at ENDLESS_FACTS; the run gave up */

    Map relations; /* see search_rows */
    Tables recording;
    Sets recording_sets;      /* the set of each */
    Numbers recording_depths; /* an upper bound on each one's distance from the root */
    /* If not NULL, told of each turn of a recording frame, and of each premise that one notes. True if it
     * has kept the frame for later, or with a note a copy that goes on after that. */
    bool (*defer)(void *context, Frame *frame, const Instruction *note);
    Numbers recorded_calls; /* pairs of their numbers, caller first */

    /* The rest belongs to tables.h. */
    Table *root, *runner;
    bool stopped;
    Frames stack;
    size_t stack_bottom;
    Heap queue;
    bool fair;
    uint64_t deadline, phase_start, phase_end;
    Tables idle;
    size_t idle_bottom;
    uint64_t next_sweep, next_mark, next_blind_mark, marks;
    bool orphans, is_cataloguing;
    Frames stuck; /* at an OP_STUCK, which is an error only once the question turns out to need them */
    uint64_t stuck_since;
    Map sorted;
    Table *batched; /* the table that `batch` holds answers for */
    Values batch;
    Values scratch;
} Search;

enum { ENDLESS_FACTS = 100000 };

Search *search_new(Engine *engine);

/* The table of a call, whose key is the known columns that the mode's pattern has. It is started, but not
 * run. */
Table *search_table(Search *search, Mode *mode, const Value *key);
/* Runs until the table is complete; false if patience ran out first. With patience, it also gives up
 * where it would else end in the error that nothing fixes a variable. */
bool search_complete(Search *search, Table *table);

/* The rows of a set that agree with the known columns of `row`, sorted. If patience runs out, those so far.
 */
typedef struct {
    Value *cells;
    size_t count;
    bool complete;
} Facts;

Facts search_facts(Search *search, Set *set, const bool *known, const Value *row);

/* Runs a plan from plan_rule. False if it was ended before it had tried everything. */
bool search_run(Search *search, const Plan *plan, const Value *inputs, Observer observer);

/* Where a plan's scans of this set read. Rows count once `new_end` has been moved past them. */
Relation *search_rows(Search *search, const Set *set, Rows rows);

/* `even(4)`, `N(3)` or `path(1, _)`, for a message. */
const char *describe_call(Store *store, const Set *set, const char *pattern, const Value *key);

#endif

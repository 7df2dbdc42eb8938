/* Frames, open tables and the agenda. Private to engine/.
 *
 * A frame is a plan's registers and a position. It belongs to the table that it finds answers for,
 * and is either on the agenda or parked at a table that it waits for. A table is complete when its
 * last frame ends, or when it and all that it waits for have only parked frames. */
#ifndef INDUCT_TABLES_H
#define INDUCT_TABLES_H

#include "base/sort.h"
#include "engine/search.h"
#include "plan/routine.h"
#include "program/lower_bounds.h"

/* The pace of a search, in steps. A test build takes turns all the time, so that even a small search
 * splits, waits, sweeps and abandons. */
#ifdef INDUCT_RESTLESS
enum { DEEP_STEPS = 5, FAIR_SHARE = 1, FAIR_STEPS = 2, TURN_COST = 1, THRIFT = 1, LOOK_STEPS = 2 };
#else
enum {
    DEEP_STEPS = 1 << 14,
    FAIR_SHARE = 8, /* the fair phase gets one step for so many */
    FAIR_STEPS = 64,
    TURN_COST = 48, /* of a fair turn, which mostly moves frames about */
    THRIFT = 16,    /* a look at the whole graph waits for so many times its own cost */
    LOOK_STEPS = 4096
};
#endif

enum { ENDLESS_FACTS = 100000 };

/* A call and its answers: the columns that its key leaves out. */
typedef struct Table {
    struct Open *open; /* NULL once no answer is missing */
    Value *answers;
    uint32_t count;
    uint32_t number; /* among the recording tables */
    Value key[];     /* and then room for one answer */
} Table;

/* The premises of an instance, newest first. */
struct Note {
    const Note *next;
    const Note *group; /* those of one round of a loop; then there is no row */
    const Part *part;
    bool computed;
    Value row[];
};

typedef struct Frame Frame;
typedef VECTOR(Frame *) Frames;
typedef VECTOR(Table *) Tables;

struct Frame {
    const Plan *plan;
    Table *table;           /* NULL once the frame is dead; whoever holds it then frees it */
    Frame *previous, *next; /* of the same table */
    Frame *next_waiter;
    uint32_t pc, choice;
    uint32_t rank; /* grows with depth and with every turn, so that taking the least is fair */
    bool parked;
    Value regs[];
};

typedef struct Open {
    const Mode *mode; /* NULL in the table of a single plan */
    Frame *frames;    /* none in a table that was abandoned: it starts again when it is waited for */
    Frame *waiters;
    Relation *rows; /* the answers, once there are several */
    uint64_t mark;
    uint32_t busy;         /* its frames that are not parked */
    uint32_t depth, turns; /* the rank that it started at; its calls, and how often its frames were queued */
    bool stuck;            /* one of its frames is */
    size_t idle_place;     /* 1 + its latest place in the list of idle tables, or 0 */
} Open;

typedef struct {
    uint64_t hash;
    Table *table;
} Entry;

/* See detour.h. */
typedef struct Catalogue Catalogue;
typedef struct Feed Feed;
typedef struct Feeding Feeding;
typedef struct Stalls Stalls;

/* How a mode's calls are answered. It only ever moves down this list. */
typedef enum { WAY_UNTRIED, WAY_DIRECT, WAY_REMEMBERED, WAY_TABLED } Way;

/* See direct.h, and sampling.c for the counts. */
typedef struct {
    Way way;
    int64_t countdown; /* the calls before the next sample */
    Routine routine;
    uint64_t calls, gap, sampled, repeats;
    uint64_t misses; /* lately: calls by the machine that found no table, and left none */
    Map samples;
    struct Sample *innermost; /* that has not returned, if it is of the present run */
} Direct;

/* Whether looking for a call's table costs more than it is likely to save. */
static inline bool is_never_found(const Direct *direct) {
    enum { MANY_MISSES = 32 };
    return direct->misses >= MANY_MISSES && direct->way == WAY_DIRECT;
}

/* The tables of one mode. */
typedef struct {
    Entry *entries;
    size_t count, mask;
    Direct direct;
    Catalogue *catalogues; /* that its calls are looked up in */
    Feed *feed;
    Table *eldest; /* as a rule, the first of its tables that is still open */
    Guessing guessing;
} Directory;

/* What one scan reads. */
typedef struct {
    Relation *relation;
    Index *index;
} Reader;

/* The tables that report their instances, by number. */
typedef struct {
    Tables tables;
    Sets sets;
    Numbers depths; /* an upper bound on each one's distance from the root */
    Numbers calls;  /* pairs of numbers, caller first */
    /* If not NULL, told of each turn of a recording frame, and of each premise that one notes. True if it
     * has kept the frame for later, or with a note a copy that goes on after that. */
    bool (*defer)(void *context, Frame *frame, const Instruction *note);
} Recorder;

struct Search {
    Engine *engine;
    Region *region;
    Budget *budget;
    Planner planner;
    const Search *lender;          /* whose complete tables serve here too; may be NULL */
    VECTOR(Directory) directories; /* by the number of the mode */
    VECTOR(Reader) readers;        /* by the number of the scan */
    Map relations, sorted, rankings;
    Recorder recorder;
    Stalls *stalls;
    Feeding *feeding;
    uint64_t catalogued; /* of the command's findings, so many have been applied */
    Tables pinned;       /* these go on though nothing may wait for them */
    Numbers guessers;    /* the modes that guess, of the first `looked_at` */
    size_t looked_at;
    const Plan *runner_plan; /* of the present run, if that is no call */

    /* The present run. */
    Observer observer;
    Effort effort;
    Table *root, *runner;
    bool stopped;                 /* by the observer */
    const Instruction *truncated; /* a walk or a scan that stopped at the bound */
    const Part *stalled;          /* see part_to_postpone; only once the run has given up */
    const Part *overflow; /* a capped call that is still growing at ENDLESS_FACTS; the run is stopped */

    /* agenda.c, sweep.c and stuck.c */
    Frames stack;
    size_t stack_bottom;
    Heap queue;
    bool fair, orphans;
    uint64_t deadline, phase_start, phase_end;
    Tables idle;
    size_t idle_bottom, idle_glanced;
    uint64_t next_sweep, next_mark, next_blind_mark, marks;
    Frames stuck; /* at an OP_STUCK, which is an error only once the question turns out to need them */

    struct Run *spare_run;
    uint64_t runs;

    Table *batched; /* the table that `batch` holds answers for */
    Values batch;
    Values scratch; /* has room for the operands of any instruction */
};

enum { NEARBY = 8 }; /* probes in a row before a jump */

/* A large directory is slow through the cache alone, so calls that tend to come together lie side by
 * side: those that differ by a little in a last integer, and those that share any other last argument,
 * such as a state. The low half of the hash is the first entry to probe; the high half is the jump
 * that follows a few probes. */
static inline uint64_t hash_key(const Value *key, size_t width) {
    const uint64_t golden = 0x9E3779B97F4A7C15U;
    uint64_t others = 0, last = width ? key[width - 1] : 0;
    for (size_t i = 0; i + 1 < width; i++)
        others = hash_step(others, key[i]);
    if (is_small(last))
        return (((others ^ last / 2 / NEIGHBOURS) * golden >> 32) + last / 2 % NEIGHBOURS) |
               (uint64_t)NEIGHBOURS << 32;
    return (uint32_t)((last * golden >> 32) + (others >> 61)) | ((others ^ last) * golden >> 36 << 36);
}

/* Every entry is reached, since the sequence repeats after an odd distance. */
static inline size_t next_probe(uint64_t hash, size_t at, size_t probes) {
    size_t jump = (size_t)(hash >> 32);
    return at + (jump == NEIGHBOURS ? jump + 1 : probes % NEARBY ? 1 : jump);
}

/* The entry that has the call, or the free one where it belongs. */
static inline Entry *find_entry(const Directory *directory, const Value *key, size_t width, uint64_t hash) {
    for (size_t at = hash, probes = 0;; at = next_probe(hash, at, ++probes)) {
        Entry *entry = &directory->entries[at & directory->mask];
        if (!entry->table || (entry->hash == hash && words_equal(entry->table->key, key, width)))
            return entry;
    }
}

/* search.c. These two plan, and make room for the tables and scans of what is new. */
const Mode *search_mode(Search *search, Set *set, const Value *row, bool recording);
const Plan *search_plan(Search *search, const Request *request, const Value *values);
/* The table of a call, whose key is the known columns that the mode's pattern has. It is started, but not
 * run. */
Table *search_table(Search *search, const Mode *mode, const Value *key);
/* False if it gave up. */
bool search_complete(Search *search, Table *table, Effort effort);
bool search_run(Search *search, const Plan *plan, const Value *inputs, Observer observer, Effort effort);
/* `even(4)`, `N(3)` or `path(1, _)`, for a message. */
const char *describe_call(Store *store, const Mode *mode, const Value *key);

/* tables.c */
Directory new_directory(Region *region);
/* Registers that belong to no table. */
Frame *loose_frame(Region *region, const Plan *plan);
bool is_above_bounds(const Mode *mode, const Value *key);

static inline bool is_in_bounds(const Mode *mode, const Value *key) {
    for (size_t i = 0; i < mode->bounded_width; i++)
        if (mode->lower_bounds[i] != UNBOUNDED && is_below(key[i], mode->lower_bounds[i]))
            return false;
    return !mode->upper_bounds || !is_above_bounds(mode, key);
}

/* The call's table, which is added if need be. */
Table *table_for(Search *search, const Mode *mode, const Value *key);
/* Adds the complete table of a call, unless it has one. `answer` is NULL if there is none. */
void add_result(Search *search, const Mode *mode, const Value *key, const Value *answer);
/* It has no frame yet, but may be complete; NULL if the lower bounds rule the call out. */
Table *add_table(Search *search, const Mode *mode, const Value *key, Entry *entry, uint64_t hash);
Frame *new_frame(Search *search, Table *table, const Plan *plan, const Value *inputs, uint32_t rank);
Frame *copy_frame(Search *search, const Frame *frame);
void free_frame(Search *search, Frame *frame);
/* The frame has tried everything. */
void end_frame(Search *search, Frame *frame);
/* Moves all of the frame's choices since its last fence to a copy, which it gives; the frame itself
 * keeps the earlier ones. NULL if it has no earlier ones. */
Frame *split_frame(Search *search, Frame *frame);
/* Gives false if that completes the table, and so has ended the frame. */
bool add_answer(Search *search, Frame *frame, const Value *answer);
/* Hands over the answers that were held back. It must come before a frame ends or waits. */
void flush_answers(Search *search);
void record_call(Search *search, uint32_t caller, uint32_t callee);
void kill_frames(Search *search, Table *table);
void complete_table(Search *search, Table *table);
/* A complete table with its answers in order. */
Table *sorted_table(Search *search, Table *table, size_t width);

/* agenda.c */
void schedule(Search *search, Frame *frame);
void wake_waiters(Search *search, Open *open);
void note_idle(Search *search, Table *table);
/* The frame's newest choice has run out of answers from an open table. Gives the frame if it has
 * something to go on with, at its `choice`; else NULL. */
Frame *wait_for(Search *search, Frame *frame, Table *table);
/* The frame has used its share of steps. */
void preempt(Search *search, Frame *frame);
/* Runs until the root is complete, the search is stopped, nothing is left, or `until` steps have
 * been counted. True if nothing is left. */
bool run_agenda(Search *search, uint64_t until);
/* Takes every frame off the agenda. */
Frames drain_agenda(Search *search);

/* The newest frame, if the depth-first phase simply goes on with it. */
static inline Frame *take_newest(Search *search) {
    if (search->fair || search->stack.count <= search->stack_bottom + 1 ||
        search->budget->work >= search->deadline || !LAST(search->stack)->table ||
        (search->root && !search->root->open))
        return NULL;
    return POP(search->stack);
}

/* A table whose frames or calls multiply must not crowd out the others, so their ranks grow with their
 * number. */
static inline uint32_t next_rank(const Frame *frame) {
    Open *open = frame->table->open;
    uint32_t least = open->depth + 2 * (uint32_t)(31 - __builtin_clz(++open->turns / 4 + 1));
    return frame->rank > least ? frame->rank : least;
}

static inline bool is_recording(const Open *open) {
    return open->mode && open->mode->recording;
}

/* The table that the choice at `pc` takes answers from, or NULL. */
static inline Table *awaited_at(const Frame *frame, uint32_t pc) {
    const Instruction *choice = &frame->plan->code[pc];
    return choice->op == OP_NEXT_ANSWER ? pointer_of(frame->regs[choice->state + 1]) : NULL;
}

static inline uint32_t choice_before(const Frame *frame, uint32_t choice) {
    return (uint32_t)frame->regs[frame->plan->code[choice].state];
}

/* sweep.c */
/* Completes the cycles that an idle table waits for, if nothing in reach can still run. False if it would
 * have to follow more edges to know; SIZE_MAX allows any number, and puts the next such sweep off. */
bool sweep(Search *search, Table *table, size_t most_edges);
/* Whether the root must wait for a stuck frame whatever else is found. */
bool is_doomed(Search *search);
/* The root, the recording and the pinned tables, and all that they wait for, as far as they are open. */
Tables needed_tables(Search *search);
/* Drops the work of all others. */
void abandon_orphans(Search *search);

/* direct.c */
/* Answers a call that has no table, and gives NULL. Or it gives the table to wait for. */
Table *call_directly(Search *search, const Frame *caller, const Mode *mode, const Value *key, Value *answer,
                     bool *holds);
/* Gives the frame to go on with, or NULL. */
Frame *resume_run(Search *search, Frame *frame);
void drop_run(Search *search, const Plan *plan);
/* Whether the run has gone deeper, by calls that are no smaller, since this was last asked. */
bool has_climbed(const Frame *frame);

static inline bool is_run(const Plan *plan) {
    return plan->code[PLAN_START].op == OP_RESUME;
}

/* guesses.c */
Guessing search_guessing(Search *search);

/* catalogue.c */
/* Whether a catalogue would be made for it, once it has many tables. */
bool may_be_catalogued(const Mode *mode);
/* If a detour has found all the set's layers, gives the first that has the row, or UINT32_MAX. */
bool catalogued_height(Search *search, const Set *set, const Value *row, uint32_t *height);
void consider_catalogue(Search *search, const Mode *mode);
Catalogue *shared_catalogues(const Search *search, const Set *set);
/* Completes an open table; false if no catalogue can. */
bool answer_from_catalogue(Search *search, Table *table);

/* feeding.c. The table is new, and its directory has a feed. */
void feed_table(Search *search, Table *table);

/* reordering.c */
/* A call that holds up the open table, and that another could go before; or NULL. */
const Part *part_to_postpone(const Table *table);
/* After a run has given up: makes the search as new, with another order for what held it up. False if there
 * is none. */
bool reorder_search(Search *search);

/* stalls.c */
/* Compares two calls, in an order that has no endless descent. */
bool is_smaller(const Mode *mode, const Value *key, const Value *other);
/* Between two phases, after so many steps: may take detours, and complete any table by them. */
void look_for_stalls(Search *search, uint64_t steps);
/* Whether most of its steps have neither found facts nor led to smaller calls. */
bool is_stalling(const Search *search);

/* stuck.c */
/* The frame has come to the OP_STUCK at `pc`. Gives it back if it has choices to go on with. */
Frame *set_aside(Search *search, Frame *frame, uint32_t pc);
_Noreturn void fail_stuck(Search *search, const Frame *frame);

/* machine.c. Runs a frame, and those that it calls or returns to, until the deadline or nothing is at hand.
 */
void take_turn(Search *search, Frame *frame);
/* Runs code without calls or choices. Gives the instruction that fails, or NULL. */
const Instruction *run_straight(Search *search, Frame *frame, uint32_t start, const Value *inputs,
                                Value *answer);

#endif

/* Frames, open tables and the agenda. Private to engine/.
 *
 * A frame is a plan's registers and a position. It belongs to the table that it finds answers for,
 * and is either on the agenda or parked at a table that it waits for. A table is complete when its
 * last frame ends, or when it and all that it waits for have only parked frames. */
#ifndef INDUCT_TABLES_H
#define INDUCT_TABLES_H

#include "engine/search.h"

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

enum { GRACE_STEPS = 1 << 23 }; /* for the other branches, once one is stuck */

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
    Mode *mode;    /* NULL in the table of a single plan */
    Frame *frames; /* none in a table that was abandoned: it starts again when it is waited for */
    Frame *waiters;
    Relation *rows; /* the answers, once there are several */
    uint64_t mark;
    uint32_t busy;         /* its frames that are not parked */
    uint32_t depth, turns; /* the rank that it started at; its calls, and how often its frames were queued */
    bool stuck;            /* one of its frames is */
    size_t listed;         /* 1 + its latest place in the list of idle tables, or 0 */
} Open;

typedef struct {
    uint64_t hash;
    Table *table;
} Entry;

typedef struct Directory {
    Entry *entries;
    size_t count, mask;
    Frame *leaf_frame;   /* registers for the rules that need no table */
    Relation *catalogue; /* all of the set, if calls are looked up in that */
} Directory;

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

/* tables.c */
void open_directory(Search *search, Mode *mode);
/* An open table with no frame yet; NULL if the lower bounds rule the call out. */
Table *add_table(Search *search, Mode *mode, const Value *key, Entry *entry, uint64_t hash);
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
    return open->mode && open->mode->purpose == PURPOSE_RECORD;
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
/* Completes the cycles that an idle table waits for, if nothing in reach can still run. */
void sweep(Search *search, Table *table);
/* Drops the work that neither the root nor a recording table waits for. */
void abandon_orphans(Search *search);

/* catalogue.c */
void consider_catalogue(Search *search, Mode *mode);
/* Completes a new table. */
void answer_from_catalogue(Search *search, const Mode *mode, Table *table);

/* stuck.c */
/* The frame has come to the OP_STUCK at `pc`. Gives it back if it has choices to go on with. */
Frame *set_aside(Search *search, Frame *frame, uint32_t pc);
/* If the root still waits for a stuck frame, that is now an error; or, with patience, the end of the run. */
void insist(Search *search);
_Noreturn void fail_stuck(Search *search, const Frame *frame);

/* machine.c. Runs a frame, and those that it calls or returns to, until the deadline or nothing is at hand.
 */
void take_turn(Search *search, Frame *frame);

#endif

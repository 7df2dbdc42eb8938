/* The time and memory that one command may use, and the one way out when it cannot go on.
 * Whatever stops a command unwinds to the nearest budget_protect; regions make that leak-free. */
#ifndef INDUCT_BUDGET_H
#define INDUCT_BUDGET_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    STOP_NONE,
    STOP_ERROR,     /* a diagnostic says what is wrong */
    STOP_UNDECIDED, /* a diagnostic says why the answer is unknown */
    STOP_TIME,
    STOP_MEMORY,    /* the limit was reached */
    STOP_EXHAUSTED, /* the system had no more to give */
    STOP_SIZE,      /* one value would be too large */
    STOP_INTERRUPT,
    STOP_OUTPUT,    /* the host could not write */
    STOP_OVERTAKEN, /* another search has the result; whoever started both catches this */
    STOP_ADVISED    /* likewise, an adviser has; see explain/advice.h */
} Stop;

typedef struct Budget {
    uint64_t work;      /* steps so far; the clock is read only when it passes next_poll */
    uint64_t next_poll; /* UINT64_MAX for never */
    size_t memory;
    size_t memory_limit; /* 0 for none */
    uint64_t freed;      /* bytes given back to malloc, which may still hold their pages */
    double started;
    double time_limit; /* seconds, 0 for none */
    uint64_t layer;    /* for progress reports */
    uint64_t facts;
    bool (*keep_going)(void *context, const struct Budget *budget);
    void *context;
    jmp_buf *handler;
    Stop stop;
} Budget;

/* Starts the clock. The memory limit is for what is allocated from now on. */
void budget_start(Budget *budget, double seconds, size_t bytes);
double budget_elapsed(const Budget *budget);

/* Runs body and says what stopped it. Calls may nest. */
Stop budget_protect(Budget *budget, void (*body)(void *context), void *context);
_Noreturn void budget_stop(Budget *budget, Stop reason);

/* Stops unless this much more memory is allowed. */
void budget_expect(Budget *budget, size_t bytes);
void budget_poll(Budget *budget);

static inline void budget_spend(Budget *budget, uint64_t steps) {
    budget->work += steps;
    if (budget->work >= budget->next_poll)
        budget_poll(budget);
}

/* Between the pieces of one long operation, whose steps are spent already. */
static inline void budget_check(Budget *budget) {
    if (budget->next_poll != UINT64_MAX)
        budget_poll(budget);
}

enum { BUDGET_PIECE = 1 << 18 }; /* the items of a plain loop that make such a piece */

/* Where the piece ends that starts at `done`, in a loop over `count` items. */
static inline size_t budget_piece(Budget *budget, size_t done, size_t count) {
    if (count - done <= BUDGET_PIECE)
        return count;
    budget_check(budget);
    return done + BUDGET_PIECE;
}

#endif

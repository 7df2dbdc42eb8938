#include "base/budget.h"

#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { STEPS_BETWEEN_POLLS = 8192 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void budget_start(Budget *budget, double seconds, size_t bytes) {
    budget->started = now();
    budget->time_limit = seconds;
    budget->memory_limit = bytes && bytes <= SIZE_MAX - budget->memory ? budget->memory + bytes : 0;
    budget->work = budget->layer = budget->facts = 0;
    budget->next_poll = STEPS_BETWEEN_POLLS;
}

double budget_elapsed(const Budget *budget) {
    return now() - budget->started;
}

Stop budget_protect(Budget *budget, void (*body)(void *context), void *context) {
    jmp_buf handler;
    jmp_buf *outer = budget->handler;
    budget->handler = &handler;
    if (setjmp(handler) == 0) {
        body(context);
        budget->stop = STOP_NONE;
    }
    budget->handler = outer;
    return budget->stop;
}

void budget_stop(Budget *budget, Stop reason) {
    budget->stop = reason;
    longjmp(*budget->handler, 1);
}

/* glibc keeps the pages of the holes in its heap until it is told not to. */
static void return_holes(Budget *budget) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    budget->freed = 0;
}

void budget_expect(Budget *budget, size_t bytes) {
    size_t limit = budget->memory_limit;
    if (limit == 0)
        return;
    if (bytes > limit || budget->memory > limit - bytes)
        budget_stop(budget, STOP_MEMORY);
    if (budget->freed > limit - bytes - budget->memory + limit / 16)
        return_holes(budget);
}

void budget_poll(Budget *budget) {
    budget->next_poll = budget->work + STEPS_BETWEEN_POLLS;
    if (budget->time_limit > 0 && budget_elapsed(budget) > budget->time_limit)
        budget_stop(budget, STOP_TIME);
    if (budget->keep_going && !budget->keep_going(budget->context, budget))
        budget_stop(budget, STOP_INTERRUPT);
}

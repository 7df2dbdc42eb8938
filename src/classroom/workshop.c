#include "classroom/workshop.h"

#include "classroom/allowance.h"

typedef struct {
    Workshop workshop;
    void (*body)(Workshop *workshop, void *context);
    void *context;
} Visit;

void workshop_clear(Workshop *workshop) {
    const Explainer *owner = workshop->owner;
    region_drop(&workshop->region);
    workshop->diagnostics = (Diagnostics){.region = &workshop->region};
    workshop->explainer =
        explainer_new(owner->program, &workshop->diagnostics, owner->sink, owner->engine.bound);
}

static void run_body(void *context) {
    Visit *visit = context;
    workshop_clear(&visit->workshop);
    visit->body(&visit->workshop, visit->context);
}

void with_workshop(Explainer *owner, uint64_t seed, void (*body)(Workshop *workshop, void *context),
                   void *context) {
    Budget *budget = owner->region->budget;
    Visit visit = {{.owner = owner, .effort = EFFORT_BRIEF, .chance = hash_step(0, seed)}, body, context};
    region_init(&visit.workshop.region, budget);
    Stop stop = budget_protect(budget, run_body, &visit);
    region_drop(&visit.workshop.region);
    if (stop != STOP_NONE)
        budget_stop(budget, stop);
}

bool workshop_try(Workshop *workshop, Effort extra, void (*work)(void *context), void *context) {
    const Budget *budget = workshop->region.budget;
    uint64_t before = budget->work, steps = workshop->effort + extra;
    bool finished = within(workshop->explainer, (Allowance){steps, 0.2, true}, work, context);
    uint64_t spent = budget->work - before;
    /* What the rules have once needed, they may need again. */
    if (finished && 2 * spent > workshop->effort && extra)
        workshop->effort = 2 * spent;
    if (!finished && spent >= steps)
        workshop->effort = effort_less(workshop->effort);
    if (!finished)
        workshop_clear(workshop);
    return finished;
}

size_t workshop_pick(Workshop *workshop, size_t count) {
    workshop->chance += 0x9E3779B97F4A7C15U;
    return hash_finish(hash_step(hash_step(0, workshop->chance), 1)) % count;
}

#include "classroom/allowance.h"

typedef struct {
    bool (*keep_going)(void *context, const Budget *budget);
    void *context;
    uint64_t last_step;
    bool spent;
} Meter;

static bool is_allowed(void *context, const Budget *budget) {
    Meter *meter = context;
    if (meter->keep_going && !meter->keep_going(meter->context, budget))
        return false;
    meter->spent = budget->work > meter->last_step;
    return !meter->spent;
}

static void take_share(Budget *budget, double share) {
    double elapsed = budget_elapsed(budget);
    if (budget->time_limit > elapsed)
        budget->time_limit = elapsed + share * (budget->time_limit - elapsed);
    if (budget->memory_limit > budget->memory)
        budget->memory_limit =
            budget->memory + (size_t)(share * (double)(budget->memory_limit - budget->memory));
}

static bool is_survived(Stop stop, Allowance allowance) {
    return stop == STOP_SIZE || stop == STOP_UNDECIDED || (stop == STOP_ERROR && allowance.forgiving) ||
           ((stop == STOP_TIME || stop == STOP_MEMORY) && allowance.share > 0);
}

bool within(Explainer *explainer, Allowance allowance, void (*work)(void *context), void *context) {
    Budget *budget = explainer->region->budget, before = *budget;
    Diagnostics *diagnostics = explainer->diagnostics;
    size_t messages = diagnostics->list.count, errors = diagnostics->errors;
    Meter meter = {budget->keep_going, budget->context,
                   effort_end(budget, allowance.effort ? allowance.effort : EFFORT_FULL), false};
    budget->keep_going = is_allowed;
    budget->context = &meter;
    if (allowance.share > 0)
        take_share(budget, allowance.share);
    Stop stop = budget_protect(budget, work, context);
    budget->keep_going = before.keep_going;
    budget->context = before.context;
    budget->time_limit = before.time_limit;
    budget->memory_limit = before.memory_limit;
    budget->layer = 0;
    if (stop == STOP_NONE)
        return true;
    if (!meter.spent && !is_survived(stop, allowance))
        budget_stop(budget, stop);
    diagnostics->list.count = messages;
    diagnostics->errors = errors;
    start_afresh(explainer);
    return false;
}

void start_afresh(Explainer *explainer) {
    const struct Adviser *adviser = explainer->adviser;
    *explainer =
        *explainer_new(explainer->program, explainer->diagnostics, explainer->sink, explainer->engine.bound);
    explainer->engine.context = explainer;
    explainer->adviser = adviser;
}

Value *row_from(Explainer *explainer, const Set *set, Value element, size_t places) {
    if (places != 1 && (kind_of(element) != KIND_TUPLE || size_of(element) != places))
        return NULL;
    return memcpy(NEW_ARRAY(explainer->region, Value, set->width), places == 1 ? &element : items_of(element),
                  places * sizeof(Value));
}

/* Which patterns a set can answer: a greatest fixpoint. A new mode is taken to be answerable; if its
 * plan turns out to get stuck or to be endless, those that use it are planned again. */
#include "plan/compiler.h"

#include "program/lower_bounds.h"

static Mode *find_mode(const Planner *planner, const Set *set, const char *pattern, Purpose purpose) {
    Mode *mode = pointer_of(map_get(&planner->modes, word_of(set)));
    while (mode && (mode->purpose != purpose || strcmp(mode->pattern, pattern) != 0))
        mode = mode->next;
    return mode;
}

Outlook outlook_of(const Planner *planner, const Set *set, const char *pattern, Purpose purpose) {
    const Mode *mode = find_mode(planner, set, pattern, purpose);
    return mode ? mode->outlook : OUTLOOK_FINE;
}

bool can_answer(const Planner *planner, const Set *set, const char *pattern, Purpose purpose) {
    return outlook_of(planner, set, pattern, purpose) != OUTLOOK_STUCK;
}

const char *tabled_pattern(const Planner *planner, const Set *set, char *pattern, Purpose purpose) {
    if (!set->valued || pattern[set->arity] != COLUMN_KNOWN || strchr(pattern, COLUMN_UNKNOWN))
        return pattern;
    pattern[set->arity] = COLUMN_UNKNOWN;
    if (!can_answer(planner, set, pattern, purpose))
        pattern[set->arity] = COLUMN_KNOWN;
    return pattern;
}

static void enqueue(Planner *planner, Mode *mode) {
    if (!mode->queued)
        PUSH(planner->region, planner->queue, mode);
    mode->queued = true;
}

static Mode *new_mode(Planner *planner, Set *set, const char *pattern, Purpose purpose) {
    Mode *mode = NEW(planner->region, Mode);
    *mode = (Mode){.set = set,
                   .pattern = pattern,
                   .purpose = purpose,
                   .lower_bounds = NEW_ARRAY(planner->region, int64_t, 3 * set->width)};
    for (size_t i = 0; pattern[i]; i++) {
        size_t words = pattern[i] == COLUMN_PREFIX ? 3 : pattern[i] == COLUMN_KNOWN;
        for (size_t j = 0; j < words; j++)
            mode->lower_bounds[mode->key_width++] =
                words == 1 && set->lower_bounds ? set->lower_bounds[i] : UNBOUNDED;
        mode->answer_width += pattern[i] != COLUMN_KNOWN;
    }
    return mode;
}

static Mode *mode_for(Planner *planner, Set *set, const char *pattern, Purpose purpose) {
    Mode *mode = find_mode(planner, set, pattern, purpose);
    if (mode)
        return mode;
    mode = new_mode(planner, set, pattern, purpose);
    uint64_t *first = map_at(planner->region, &planner->modes, word_of(set));
    mode->next = pointer_of(*first);
    *first = word_of(mode);
    enqueue(planner, mode);
    return mode;
}

Mode *use_mode(Compiler *compiler, Set *set, const char *pattern, Purpose purpose) {
    if (compiler->dry)
        return new_mode(compiler->planner, set, pattern, purpose);
    Mode *mode = mode_for(compiler->planner, set, pattern, purpose);
    if (compiler->mode && (mode->users.count == 0 || LAST(mode->users) != compiler->mode))
        PUSH(compiler->region, mode->users, compiler->mode);
    return mode;
}

static void settle(Planner *planner) {
    while (planner->queue.count) {
        Mode *mode = POP(planner->queue);
        mode->queued = false;
        compile_mode(planner, mode);
        if (mode->plan.outlook <= mode->outlook)
            continue;
        mode->outlook = mode->plan.outlook;
        planner->refusals++;
        for (size_t i = 0; i < mode->users.count; i++)
            enqueue(planner, mode->users.items[i]);
    }
}

Mode *plan_call(Planner *planner, Set *set, const bool *known, Purpose purpose) {
    for (;;) {
        uint64_t refusals = planner->refusals;
        char *pattern = region_array(planner->region, set->width + 1, 1);
        for (size_t i = 0; i < set->width; i++)
            pattern[i] = known && known[i] ? COLUMN_KNOWN : COLUMN_UNKNOWN;
        Mode *mode = mode_for(planner, set, tabled_pattern(planner, set, pattern, purpose), purpose);
        if (mode->pattern != pattern)
            region_release(planner->region, pattern, set->width + 1);
        settle(planner);
        if (refusals == planner->refusals)
            return mode;
    }
}

const Plan *plan_rule(Planner *planner, const PlanRequest *request) {
    for (;;) {
        uint64_t refusals = planner->refusals;
        Plan plan = compile_request(planner, request);
        settle(planner);
        if (refusals == planner->refusals)
            return region_copy(planner->region, &plan, sizeof plan);
    }
}

#include "explain/attempt.h"

enum {
    MOST_TIES = 64,        /* attempts that got equally far, and are compared by what else holds */
    BLIND_STEPS = 1 << 22, /* that one command may spend on trying every split */
    SIDE_PATIENCE = 1 << 16,
    HELD = 1 << 10 /* a judgment that holds outweighs any number of small steps */
};

typedef struct {
    const Explainer *explainer;
    Attempt base;
    VECTOR(Attempt) furthest;
    size_t ties;
} Watcher;

static bool note_step(void *context, const Sighting *sighting) {
    Watcher *watcher = context;
    size_t step = watcher->furthest.count ? watcher->furthest.items[0].stop->step : 0;
    if (sighting->watch->step < step)
        return true;
    if (sighting->watch->step > step)
        watcher->furthest.count = watcher->ties = 0;
    Attempt attempt = watcher->base;
    attempt.stop = sighting->watch;
    attempt.matched = sighting->matched;
    attempt.variables = keep_variables(watcher->explainer, attempt.rule, sighting->variables);
    /* The first and the last splits are the likeliest. */
    if (watcher->ties++ < MOST_TIES)
        PUSH(watcher->explainer->region, watcher->furthest, attempt);
    else
        watcher->furthest.items[MOST_TIES / 2 + watcher->ties % (MOST_TIES / 2)] = attempt;
    return !sighting->watch->last;
}

static bool is_matching(const Watch *watch) {
    const Part *part = watch->part;
    if (!part)
        return watch->matched != UNKNOWN || (!watch->expr && !watch->last);
    return is_union_element(part);
}

static bool is_open(const Attempt *attempt, const Expr *expr) {
    return expr->kind == EXPR_VARIABLE && !attempt->variables[expr->index];
}

bool is_too_small(const Attempt *attempt) {
    const Expr *sum = attempt->stop->expr;
    return sum && is_apply(sum, DO_ADD) && attempt->matched && is_integer(attempt->matched) &&
           is_open(attempt, operand(sum, 0)) && is_open(attempt, operand(sum, 1));
}

bool is_mismatch(const Attempt *attempt) {
    return !attempt->stop || (is_matching(attempt->stop) && !is_too_small(attempt));
}

static bool has_part(const Parts *parts, const Part *part) {
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i]->node == part->node)
            return true;
    return false;
}

Parts parts_passed(Region *region, const Attempt *attempt) {
    Parts parts = {0};
    const Part *failed = attempt->stop->part;
    for (size_t i = 0; i < attempt->plan->length; i++) {
        const Watch *watch = attempt->plan->code[i].op == OP_WATCH ? attempt->plan->code[i].watch : NULL;
        if (watch && watch->step < attempt->stop->step && watch->part && !is_matching(watch) &&
            !(failed && watch->part->node == failed->node) && !has_part(&parts, watch->part))
            PUSH(region, parts, (Part *)watch->part);
    }
    return parts;
}

static size_t promise_of(Explainer *explainer, const Attempt *attempt, const Block *block) {
    if (is_mismatch(attempt))
        return 0;
    size_t promise = 1 + attempt->stop->step + (attempt->stop->last ? (size_t)HELD * HELD : 0);
    Search *search = explainer_search(explainer);
    search->patience = SIDE_PATIENCE;
    for (size_t i = 0; i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        Value *row =
            part->kind == PART_JUDGE ? terms_values(explainer, &part->terms, attempt->variables) : NULL;
        /* A call that cannot be read backwards is an error, and this one may have been guarded. */
        if (row && has_arguments(part->set, row) && part != attempt->stop->part &&
            part->origin != ORIGIN_CONCLUSION && answers_safely(explainer, part->set, row))
            promise += facts_like(explainer, part->set, row).count ? HELD : 0;
    }
    search->patience = 0;
    return promise + (attempt->stop->part && attempt->stop->part->premise ? HELD / 2 : 0);
}

static Attempt attempt_by(Explainer *explainer, PlanRequest request, const Value *values) {
    Watcher watcher = {
        explainer, {.rule = request.rule, .plan = inspection_plan(explainer, request, values)}, {0}, 0};
    inspect(explainer, request, values, note_step, &watcher);
    Attempt best = watcher.base;
    for (size_t i = 0; i < watcher.furthest.count; i++) {
        Attempt *attempt = &watcher.furthest.items[i];
        attempt->promise =
            promise_of(explainer, attempt, request.block ? request.block : &request.rule->body);
        if (i == 0 || attempt->promise > best.promise)
            best = *attempt;
    }
    RELEASE(explainer->region, watcher.furthest);
    return best;
}

static bool asked_for_prefix(const Attempt *attempt) {
    for (size_t i = 0; attempt->stop && i < attempt->plan->length; i++) {
        const Instruction *at = &attempt->plan->code[i];
        if (at->op == OP_WATCH && at->watch->prefix && at->watch->step <= attempt->stop->step)
            return true;
    }
    return false;
}

Attempt best_attempt(Explainer *explainer, const Rule *rule, const Block *block, const Value *values) {
    PlanRequest request = {.rule = rule, .block = block};
    Attempt attempt = attempt_by(explainer, request, values);
    /* "No prefix fits" names no fact to follow; trying every split does, but takes long on long strings. */
    if (!asked_for_prefix(&attempt) || !(attempt.stop->prefix || is_mismatch(&attempt)) ||
        explainer->blind_steps >= BLIND_STEPS)
        return attempt;
    Search *search = explainer_search(explainer);
    uint64_t before = search->budget->work;
    request.blind = true;
    search->patience = BLIND_STEPS;
    Attempt blind = attempt_by(explainer, request, values);
    explainer->blind_steps += search->budget->work - before;
    search->patience = 0;
    return search->budget->work - before < BLIND_STEPS ? blind : attempt;
}

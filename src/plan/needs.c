/* Bags that do not demand everything. For K, a premise is noted as soon as its arguments are known. It is
 * solved only where another premise's arguments wait for it, and so is a side condition that may not end. */
#include "plan/ordering.h"

enum { RELUCTANCE = 100 }; /* what is only done because it is needed comes after all that surely ends */

typedef struct {
    const bool *known;
    bool *needed;
    bool changed;
} Needs;

static void need(void *context, uint32_t variable) {
    Needs *needs = context;
    if (!needs->known[variable] && !needs->needed[variable])
        needs->needed[variable] = needs->changed = true;
}

static void touch(void *context, uint32_t variable) {
    Needs *needs = context;
    needs->changed |= needs->needed[variable] && !needs->known[variable];
}

bool is_needed(const Ordering *o, const Todo *todo, bool *needed) {
    Needs needs = {.known = o->known};
    needs.needed = needed;
    todo_variables(todo, touch, &needs);
    return needs.changed;
}

static bool is_premise(const Todo *todo) {
    return todo->kind == TODO_TASK && todo->part->premise;
}

bool is_required(const Ordering *o, const Todo *todo) {
    return todo->kind == TODO_TASK ? !todo->task->optional : o->bag->context.demand == DEMAND_ALL;
}

bool *find_needs(const Ordering *o, size_t except) {
    size_t count = o->rule->variables.count;
    Needs needs = {o->known,
                   o->wanted ? region_copy(o->region, o->wanted, count) : NEW_ARRAY(o->region, bool, count),
                   true};
    for (size_t i = 0; i < o->todos.count; i++) {
        const Todo *todo = &o->todos.items[i];
        if (i == except || !is_required(o, todo))
            continue;
        PartKind kind = todo->part->kind;
        for (size_t j = 0; kind == PART_JUDGE && j < todo->part->set->arity; j++)
            expr_variables(term(todo->part, j), need, &needs);
        for (size_t j = 0; j < todo->task->inputs.count; j++)
            need(&needs, todo->task->inputs.items[j]);
        /* Which of a branch's variables its premises need shows only when it is ordered. */
        if (except == SIZE_MAX && (kind == PART_OR || kind == PART_GROUP || kind == PART_IF))
            todo_variables(todo, need, &needs);
    }
    for (needs.changed = true; needs.changed; budget_spend(o->region->budget, o->todos.count)) {
        needs.changed = false;
        for (size_t i = 0; i < o->todos.count; i++) {
            const Todo *todo = &o->todos.items[i];
            if (i != except && !(is_premise(todo) && todo->part->kind == PART_JUDGE) &&
                is_needed(o, todo, needs.needed))
                todo_variables(todo, need, &needs);
        }
    }
    return needs.needed;
}

int rank_by_need(const Ordering *o, const Todo *todo, Cost cost, bool *needs) {
    if (o->bag->context.demand == DEMAND_TESTS)
        return cost <= COST_SIDE ? (int)cost : COST_NEVER;
    if (is_required(o, todo) && (todo->part->kind == PART_JUDGE || cost >= COST_STUCK))
        return (int)cost;
    if (is_required(o, todo))
        return cost >= COST_OPEN ? RELUCTANCE + COST_WALK : COST_GENERATE;
    if (!is_premise(todo) && cost < (todo->kind == TODO_MATCH ? COST_FACTOR : COST_OPEN))
        return (int)cost;
    if (!is_needed(o, todo, needs))
        return COST_NEVER;
    return (int)cost + (cost < COST_STUCK ? RELUCTANCE : 0);
}

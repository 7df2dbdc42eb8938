/* Which choice a run makes first. */
#include "logic/solver.h"

#include "program/fractions.h"
#include "value/fraction.h"

enum { COST_RANGE = 6 };

const Subgoal *computing(const Solver *solver, Term variable) {
    for (const Waiter *waiter = solver->u.cells.items[variable_index(variable)].waiters; waiter;
         waiter = waiter->next) {
        const Subgoal *subgoal = waiter->subgoal;
        ConditionKind kind = subgoal->condition->kind;
        if (subgoal->standing == SUBGOAL_WAITING && (kind == CONDITION_OPERATION || kind == CONDITION_JOIN) &&
            resolved(&solver->u, subgoal->terms[0]) == variable)
            return subgoal;
    }
    return NULL;
}

bool is_blocked(const Solver *solver, const Subgoal *subgoal) {
    const Condition *condition = subgoal->condition;
    const Set *set = condition->kind == CONDITION_CALL ? condition->procedure->set : NULL;
    for (size_t i = 0; set && i < set->arity; i++)
        if (is_free(subgoal->terms[i]) && computing(solver, subgoal->terms[i]))
            return true;
    return false;
}

typedef struct {
    Value least, greatest;
} Limits;

static void narrow(Value *limit, Value value, int sign) {
    if (!*limit || value_compare(value, *limit) * sign > 0)
        *limit = value;
}

/* That is above or below the limit, and passes the test. */
static Value nearest_integer(Store *store, Value limit, Test test, bool above) {
    if (test == TEST_AT_MOST)
        return (above ? number_ceiling : number_floor)(store, limit);
    return integer_add(store, (above ? number_floor : number_ceiling)(store, limit),
                       small_value(above ? 1 : -1));
}

static Limits limits_of(Solver *solver, Term variable) {
    Limits limits = {0};
    for (const Waiter *waiter = solver->u.cells.items[variable_index(variable)].waiters; waiter;
         waiter = waiter->next) {
        const Subgoal *subgoal = waiter->subgoal;
        const Condition *condition = subgoal->condition;
        if (subgoal->standing != SUBGOAL_WAITING)
            continue;
        if (condition->kind == CONDITION_DOMAIN && condition->part->member.domain == DOMAIN_NAT)
            narrow(&limits.least, small_value(0), 1);
        if (condition->kind != CONDITION_TEST || !is_inequality(condition->part))
            continue;
        bool above = subgoal->terms[1] == variable;
        Term other = subgoal->terms[!above];
        if (is_value(other) && is_number(other))
            narrow(above ? &limits.least : &limits.greatest,
                   nearest_integer(solver->store, other, condition->part->test, above), above ? 1 : -1);
    }
    return limits;
}

/* An operand of a known sum is at most what the least value of the other leaves. */
static void limit_by_sum(Solver *solver, const Subgoal *sum, size_t column, Limits *limits) {
    Term other = sum->terms[3 - column];
    Value least = is_free(other) ? limits_of(solver, other).least : NO_VALUE;
    if (least && is_value(sum->terms[0]) && is_integer(sum->terms[0]))
        narrow(&limits->greatest, integer_subtract(solver->store, sum->terms[0], least), -1);
}

static bool gives_fraction(const Solver *solver, const Subgoal *subgoal, Term variable) {
    const Condition *condition = subgoal->condition;
    const Set *set = condition->kind == CONDITION_CALL ? condition->procedure->set : NULL;
    for (size_t i = 0; set && set->sources && i < set->width; i++)
        if (set->sources[i] & SOURCE_OWN && resolved(&solver->u, subgoal->terms[i]) == variable)
            return true;
    return false;
}

/* Between two limits there are then more values than a range has. */
static bool may_become_fraction(const Solver *solver, Term variable) {
    bool may = computing(solver, variable);
    for (const Waiter *waiter = solver->u.cells.items[variable_index(variable)].waiters; waiter;
         waiter = waiter->next) {
        const Condition *condition = waiter->subgoal->condition;
        if (waiter->subgoal->standing != SUBGOAL_WAITING || condition->kind != CONDITION_DOMAIN)
            continue;
        const Membership *member = &condition->part->member;
        if (member->domain != DOMAIN_RAT)
            return false;
        may |= !member->checking;
    }
    for (size_t i = 0; !may && i < solver->postponed.count; i++)
        may = gives_fraction(solver, solver->postponed.items[i], variable);
    return may;
}

/* The waiting conditions may leave a variable only a range of integers. */
static Subgoal *find_range(Solver *solver) {
    for (size_t i = 0; i < solver->waiting.count; i++) {
        const Subgoal *subgoal = solver->waiting.items[i];
        const Condition *condition = subgoal->condition;
        bool sum = condition->kind == CONDITION_OPERATION && condition->formula->operation == DO_ADD;
        if (!sum && (condition->kind != CONDITION_TEST || !is_inequality(condition->part)))
            continue;
        for (size_t j = sum; j < width_of(subgoal); j++) {
            Limits limits = is_free(subgoal->terms[j]) ? limits_of(solver, subgoal->terms[j]) : (Limits){0};
            if (sum && limits.least)
                limit_by_sum(solver, subgoal, j, &limits);
            if (!limits.least || !limits.greatest ||
                (has_fractions(condition->rule) && may_become_fraction(solver, subgoal->terms[j])))
                continue;
            Subgoal *range = new_subgoal(solver, range_condition(&solver->logic->compiler, condition));
            memcpy(range->terms, (Term[]){subgoal->terms[j], limits.least, limits.greatest},
                   3 * sizeof(Term));
            range->cost = COST_RANGE;
            return range;
        }
    }
    return NULL;
}

Subgoal *choose_subgoal(Solver *solver) {
    Subgoals *postponed = &solver->postponed;
    size_t best = 0;
    unsigned least = UINT32_MAX;
    for (size_t i = 0; i < postponed->count; i++) {
        unsigned cost = postponed->items[i]->cost + COST_BLOCKED * is_blocked(solver, postponed->items[i]);
        best = cost < least ? i : best;
        least = cost < least ? cost : least;
    }
    Subgoal *chosen = least >= COST_RANGE && !is_sketching(solver) ? find_range(solver) : NULL;
    if (chosen || !postponed->count)
        return chosen;
    chosen = postponed->items[best];
    chosen->cost = (uint8_t)least;
    memmove((void *)(postponed->items + best), (void *)(postponed->items + best + 1),
            (--postponed->count - best) * sizeof(Subgoal *));
    return chosen;
}

/* The variable that the operation waits for in the end; or NO_VALUE. */
static Term root_cause(Solver *solver, const Subgoal *operation) {
    Term variable = NO_VALUE;
    for (size_t steps = 0; operation && steps < solver->waiting.count; steps++) {
        variable = NO_VALUE;
        for (size_t i = 1; !variable && i < width_of(operation); i++)
            variable = first_free(&solver->u, operation->terms[i]);
        operation = variable ? computing(solver, variable) : NULL;
    }
    return operation ? NO_VALUE : variable;
}

Subgoal *guess_from_given(Solver *solver, const Subgoal *blocked) {
    Term variable = NO_VALUE;
    for (size_t i = 0; !variable && i < width_of(blocked); i++) {
        Term term = resolved(&solver->u, blocked->terms[i]);
        variable = is_free(term) ? root_cause(solver, computing(solver, term)) : NO_VALUE;
    }
    if (!variable || !solver->given_parts || solver->problem.each_way)
        return NULL;
    Subgoal *guess = new_subgoal(solver, element_condition(&solver->logic->compiler, blocked->condition));
    guess->terms[0] = variable;
    guess->terms[1] = solver->given_parts;
    return guess;
}

/* Calls: one that only one clause fits is replaced by that clause's conditions, and any other needs a table.
 */
#include "logic/solver.h"

#include "program/lower_bounds.h"
#include "program/upper_bounds.h"
#include "value/collection.h"

enum { BLIND_STEP = 8 };

static bool is_leaf(const Subgoal *subgoal) {
    return subgoal->height == 0 && !subgoal->condition->procedure->hidden;
}

static Term guide_of(const Subgoal *subgoal) {
    return subgoal->terms[width_of(subgoal)];
}

static bool is_guided(const Solver *solver, const Subgoal *subgoal) {
    return solver->problem.guide && guide_of(subgoal) != UNRECORDED;
}

static bool may_apply(Solver *solver, const Clause *clause, const Subgoal *subgoal) {
    if (is_guided(solver, subgoal))
        return clause == term_pointer(parts_of(guide_of(subgoal))[PROOF_LABEL]);
    Term *slots = empty_slots(solver, clause->slots);
    for (size_t i = 0; i < clause->head.count; i++)
        if (!may_match(&solver->u, clause->head.items[i], slots, subgoal->terms[i]))
            return false;
    for (size_t i = 0; !solver->has_constants && i < clause->conditions.count; i++)
        if (is_refuted(solver, clause->conditions.items[i], slots))
            return false;
    return true;
}

/* The scratch has the premises' proofs after two places that are left for this. The variables of a hidden
 * step are none of the derivation's. */
static bool record_step(Solver *solver, const Subgoal *subgoal, Term label, bool hidden) {
    Term *parts = solver->scratch.items;
    parts[PROOF_LABEL] = label;
    parts[PROOF_ROW] = solver->problem.recording == RECORD_FACTS && !hidden
                           ? live_object(&solver->u, KIND_TUPLE, subgoal->terms, width_of(subgoal))
                           : UNRECORDED;
    return unify(&solver->u, subgoal->proof,
                 live_object(&solver->u, KIND_TUPLE, parts, solver->scratch.count));
}

static void start_proof(Solver *solver) {
    RESERVE(solver->region, solver->scratch, PROOF_PREMISES);
    solver->scratch.count = PROOF_PREMISES;
}

/* Hands the height, the guide and the recording on to the premises among the newest subgoals. */
static bool watch_premises(Solver *solver, const Clause *clause, const Subgoal *subgoal, size_t first) {
    Term guide = guide_of(subgoal);
    start_proof(solver);
    for (size_t i = first; i < solver->ready.count; i++) {
        Subgoal *premise = solver->ready.items[i];
        if (!premise->condition->premise)
            continue;
        premise->height = subgoal->height - (subgoal->height != ANY_HEIGHT && !clause->hidden);
        premise->terms[width_of(premise)] =
            is_guided(solver, subgoal) ? parts_of(guide)[solver->scratch.count] : guide;
        if (subgoal->proof != UNRECORDED)
            PUSH(solver->region, solver->scratch, premise->proof = fresh_term(&solver->u));
    }
    return subgoal->proof == UNRECORDED || record_step(solver, subgoal, pointer_term(clause), clause->hidden);
}

/* An operation whose value is at hand needs no subgoal, and its result no variable. */
static void add_subgoal(Solver *solver, const Condition *condition, Term *slots) {
    Subgoal *subgoal = new_subgoal(solver, condition);
    Term *result =
        condition->kind == CONDITION_OPERATION ? &slots[variable_index(condition->terms.items[0])] : NULL;
    for (size_t i = result != NULL; i < condition->terms.count; i++)
        subgoal->terms[i] = thaw(&solver->u, condition->terms.items[i], slots);
    if (result && !*result && !solver->has_constants &&
        !has_trait(condition->formula->operation, TRAIT_EXPLOSIVE) &&
        (*result = compute(solver, condition->formula, subgoal->terms)))
        return;
    if (result)
        subgoal->terms[0] = thaw(&solver->u, condition->terms.items[0], slots);
    push_subgoal(solver, subgoal);
}

/* The newest subgoals are to run as they are written, but the calls after all else. */
static void put_in_order(Solver *solver, size_t first) {
    size_t count = solver->ready.count - first;
    if (count < 2)
        return;
    Subgoal **subgoals = solver->ready.items + first;
    solver->scratch.count = 0;
    for (int calls = 1; calls >= 0; calls--)
        for (size_t i = count; i-- > 0;)
            if ((subgoals[i]->condition->kind == CONDITION_CALL) == calls)
                PUSH(solver->region, solver->scratch, word_of(subgoals[i]));
    for (size_t i = 0; i < count; i++)
        subgoals[i] = pointer_of(solver->scratch.items[i]);
}

static bool apply_clause(Solver *solver, const Clause *clause, Subgoal *subgoal) {
    Term *slots = empty_slots(solver, clause->slots);
    for (size_t i = 0; i < clause->head.count; i++)
        if (!match(&solver->u, clause->head.items[i], slots, subgoal->terms[i]))
            return false;
    size_t first = solver->ready.count;
    for (size_t i = 0; i < clause->conditions.count; i++)
        add_subgoal(solver, clause->conditions.items[i], slots);
    if (is_watched(subgoal) && !watch_premises(solver, clause, subgoal, first))
        return false;
    put_in_order(solver, first);
    return true;
}

static bool record_leaf(Solver *solver, const Subgoal *subgoal) {
    Term set = pointer_term(subgoal->condition->procedure->set);
    start_proof(solver);
    if (solver->problem.leaves == PREMISES_OPEN)
        PUSH(solver->region, solver->scratch, fresh_term(&solver->u));
    return subgoal->proof == UNRECORDED ||
           record_step(solver, subgoal, tuple_value(solver->store, &set, 1), false);
}

size_t count_resolvents(Solver *solver, const Subgoal *subgoal) {
    return is_leaf(subgoal)
               ? size_of(guide_of(subgoal))
               : compiled(&solver->logic->compiler, subgoal->condition->procedure)->clauses.count;
}

bool take_resolvent(Solver *solver, Subgoal *subgoal, size_t index) {
    const Procedure *procedure = subgoal->condition->procedure;
    if (!is_leaf(subgoal)) {
        const Clause *clause = procedure->clauses.items[index];
        return may_apply(solver, clause, subgoal) && apply_clause(solver, clause, subgoal);
    }
    const Term *cited = parts_of(parts_of(guide_of(subgoal))[index]);
    return term_pointer(cited[0]) == procedure->set && unify_row(solver, subgoal, cited + 1) == STEP_MET &&
           record_leaf(solver, subgoal);
}

void generalise_call(Solver *solver, Subgoal *subgoal) {
    const Procedure *procedure = compiled(&solver->logic->compiler, subgoal->condition->procedure);
    uint32_t growth = 0;
    for (size_t i = 0; procedure->grows && i < procedure->clauses.count; i++)
        if (procedure->clauses.items[i]->growth & ~growth &&
            may_apply(solver, procedure->clauses.items[i], subgoal))
            growth |= procedure->clauses.items[i]->growth;
    for (size_t i = 0; growth && !is_guided(solver, subgoal) && !is_leaf(subgoal); i++, growth >>= 1)
        if (growth & 1 && !is_value(subgoal->terms[i]) && !is_cons(subgoal->terms[i]))
            subgoal->terms[i] = fresh_term(&solver->u);
}

/* Whether a subgoal nearby already asks the same of the variable. */
static bool is_required(const Solver *solver, const Subgoal *subgoal) {
    const Waiter *waiter = solver->u.cells.items[variable_index(subgoal->terms[0])].waiters;
    for (int i = 0; waiter && i < NEAREST_WAITERS; waiter = waiter->next, i++)
        if (waiter->subgoal->standing == SUBGOAL_WAITING &&
            waiter->subgoal->condition->kind == CONDITION_CALL &&
            waiter->subgoal->condition->procedure == subgoal->condition->procedure)
            return true;
    return false;
}

bool is_wrapper(const Procedure *procedure) {
    const Clause *clause = procedure->clauses.count == 1 ? procedure->clauses.items[0] : NULL;
    return clause && is_free(clause->head.items[0]) && clause->conditions.count == 1 &&
           clause->conditions.items[0]->kind == CONDITION_CALL;
}

static Outcome await_member(Solver *solver, Subgoal *subgoal) {
    if (subgoal->condition->procedure->set->finite && !solver->patient)
        return postpone(subgoal, COST_MANY);
    if (is_required(solver, subgoal))
        return STEP_MET;
    wait_on(solver, subgoal, subgoal->terms[0]);
    return STEP_WAITS;
}

/* A recursive set that is asked for all its facts seldom has an end. */
static bool asks_for_all(const Subgoal *subgoal) {
    const Set *set = subgoal->condition->procedure->set;
    bool all = set && set->recursive && !set->finite && subgoal->height == ANY_HEIGHT;
    for (size_t i = 0; all && i < width_of(subgoal); i++)
        all = is_free(subgoal->terms[i]);
    return all;
}

static unsigned call_cost(const Subgoal *subgoal) {
    const Condition *condition = subgoal->condition;
    if (asks_for_all(subgoal))
        return COST_MANY - 1;
    unsigned cost = COST_FEW + (condition->reenters && !condition->descents);
    for (size_t i = 0; i < width_of(subgoal) && cost + 4 < COST_MANY; i++)
        cost += is_free(subgoal->terms[i]) ? 4 : is_open(subgoal->terms[i]) ? 2 : 0;
    return cost;
}

static bool has_values(const Subgoal *subgoal, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_value(subgoal->terms[i]))
            return false;
    return true;
}

static bool is_out_of_bounds(const Subgoal *subgoal, const Set *set) {
    for (size_t i = 0; set && i < set->width; i++)
        if (is_value(subgoal->terms[i]) &&
            ((set->lower_bounds && is_below(subgoal->terms[i], set->lower_bounds[i])) ||
             (set->upper_bounds && is_above(subgoal->terms[i], set->upper_bounds[i]))))
            return true;
    return false;
}

/* Whether replacing it by a clause is likely to end, and not to repeat work. */
static bool may_unfold(Solver *solver, const Subgoal *subgoal) {
    const Condition *condition = subgoal->condition;
    const Set *set = condition->procedure->set;
    if (!set || !set->recursive || set->role == ROLE_LIFTED)
        return true;
    bool blind = true;
    for (uint32_t i = 0, descents = condition->descents; descents; i++, descents >>= 1)
        blind &= !(descents & 1) || is_free(subgoal->terms[i]);
    solver->fuel -= blind && !is_guided(solver, subgoal) ? BLIND_STEP : 1;
    return !solver->shallow && (!condition->reenters || condition->descents || is_guided(solver, subgoal));
}

static Outcome resolve(Solver *solver, Subgoal *subgoal, const Procedure *procedure) {
    const Clause *only = NULL;
    for (size_t i = 0; i < procedure->clauses.count; i++) {
        if (!may_apply(solver, procedure->clauses.items[i], subgoal))
            continue;
        if (only)
            return postpone(subgoal, call_cost(subgoal));
        only = procedure->clauses.items[i];
    }
    budget_spend(solver->region->budget, procedure->clauses.count);
    if (only && (!may_unfold(solver, subgoal) || (is_guided(solver, subgoal) && is_blocked(solver, subgoal))))
        return postpone(subgoal, call_cost(subgoal));
    return met_if(only && apply_clause(solver, only, subgoal));
}

static void require_member(Solver *solver, const Subgoal *like, Term member) {
    Subgoal *subgoal = new_subgoal(solver, like->condition);
    subgoal->terms[0] = member;
    push_subgoal(solver, subgoal);
}

/* A long map is in a `Map(K, V)` if the one that it was made from is, and its newest entry. False if the
 * older one need not be, since it has another value for that key. */
static bool require_newest(Solver *solver, const Subgoal *subgoal, const Procedure *procedure) {
    Term member = subgoal->terms[0];
    const Term *words = object_of(member)->items;
    Term older = words[MAP_OLDER], key = words[MAP_NEWEST_KEY];
    if (size_of(older) == size_of(member) && !(is_open(older) && *checked_mark(older) == procedure))
        return false;
    Term entry[] = {key, resolved(&solver->u, map_look_up(solver->store, stand_in_of(member), key))};
    require_member(solver, subgoal, older);
    require_member(solver, subgoal, live_object(&solver->u, KIND_MAP, entry, 2));
    return true;
}

/* A term that is shared is taken apart once for a grammar. Its own parts cannot lead back to it. */
static Outcome step_membership(Solver *solver, Subgoal *subgoal, const Procedure *procedure) {
    Term member = subgoal->terms[0];
    if (is_wrapper(procedure))
        return resolve(solver, subgoal, procedure);
    if (is_free(member))
        return await_member(solver, subgoal);
    if (is_open(member) && *checked_mark(member) == procedure)
        return STEP_MET;
    bool by_entries = is_open(member) && stand_in_of(member) && procedure->set &&
                      procedure->set->turned.count && procedure->set->role == ROLE_CONTAINER;
    Outcome outcome = by_entries && require_newest(solver, subgoal, procedure)
                          ? STEP_MET
                          : resolve(solver, subgoal, procedure);
    if (is_open(member) && outcome == STEP_MET && !procedure->passes_on)
        *checked_mark(member) = procedure;
    return outcome;
}

static Outcome step_side_condition(Solver *solver, Subgoal *subgoal, const Procedure *procedure) {
    const Set *set = procedure->set;
    bool known = set && has_values(subgoal, set->arity) && !has_constant(solver, subgoal);
    if (known && set->test)
        return met_if(set->test->apply(set->test, solver->store, subgoal->terms));
    Facts facts = known ? ground_facts(solver, subgoal, EFFORT_GLANCE) : (Facts){0};
    if (facts.complete)
        return facts.count > 1 ? postpone(subgoal, COST_FEW)
               : facts.count   ? unify_row(solver, subgoal, facts.cells)
                               : STEP_FAILED;
    if (known && is_ground_solvable(solver, subgoal) && ground_patience(solver, subgoal) > EFFORT_GLANCE)
        return postpone(subgoal, COST_FEW);
    if (procedure->is_grammar)
        return step_membership(solver, subgoal, procedure);
    if (solver->patient && !solver->problem.prying && set && !procedure->hidden && !set->finite &&
        !settle_terms(solver, subgoal, 0, set->arity))
        return wait_for_ground(solver, subgoal, 0, set->arity);
    return resolve(solver, subgoal, procedure);
}

/* Only the ground search decides a greatest set. */
static Outcome step_greatest(Solver *solver, Subgoal *subgoal) {
    if (is_watched(subgoal))
        give_up(solver->logic->engine.diagnostics,
                "a derivation with logic variables cannot rest on the greatest set `%s`",
                subgoal->condition->procedure->set->name);
    settle_terms(solver, subgoal, 0, width_of(subgoal));
    return step_by_search(solver, subgoal);
}

Outcome step_call(Solver *solver, Subgoal *subgoal) {
    const Condition *condition = subgoal->condition;
    if (is_leaf(subgoal))
        return solver->problem.leaves == PREMISES_CITED
                   ? postpone(subgoal, COST_FEW)
                   : met_if(solver->problem.leaves != PREMISES_FAIL && record_leaf(solver, subgoal));
    if (condition->inputs && !settle_terms(solver, subgoal, 0, condition->inputs))
        return wait_for_ground(solver, subgoal, 0, condition->inputs);
    if (solver->problem.leaves == PREMISES_FAIL && is_out_of_bounds(subgoal, condition->procedure->set))
        return STEP_FAILED;
    if (is_greatest(condition->procedure))
        return step_greatest(solver, subgoal);
    const Procedure *procedure = compiled(&solver->logic->compiler, condition->procedure);
    return is_watched(subgoal) ? resolve(solver, subgoal, procedure)
                               : step_side_condition(solver, subgoal, procedure);
}

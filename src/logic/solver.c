/* A solver from its problem to its answers. */
#include "logic/solver.h"

#include "value/schema.h"

static Solver *blank_solver(Logic *logic) {
    Solver *solver = NEW(logic->region, Solver);
    *solver = (Solver){.logic = logic,
                       .store = logic->store,
                       .region = logic->region,
                       .u = {.store = logic->store, .region = logic->region}};
    return solver;
}

Logic *logic_new(const Engine *engine) {
    Region *region = engine->diagnostics->region;
    Logic *logic = NEW(region, Logic);
    *logic = (Logic){.engine = {.store = engine->store,
                                .diagnostics = engine->diagnostics,
                                .bound = engine->bound,
                                .host = engine->host,
                                .context = engine->context},
                     .store = engine->store,
                     .region = region,
                     .compiler = {.store = engine->store, .region = region}};
    logic->spare = blank_solver(logic);
    logic->search = search_new(&logic->engine);
    return logic;
}

void logic_recover(Logic *logic) {
    search_reset(logic->search);
}

void read_row(Solver *solver, const Set *set, const Value *row, Map *variables, Term *terms) {
    Unifier *u = &solver->u;
    for (size_t i = 0; i < set->width; i++)
        terms[i] = !row || !row[i] ? fresh_term(u)
                   : !solver->has_constants && is_schematic(u->store, &row[i], 1)
                       ? read_term(u, row[i], variables)
                       : row[i];
}

/* Each is a tuple of its set and its columns. */
static Term cited_facts(Solver *solver, Map *variables) {
    Premises cited = solver->problem.cited;
    Term *facts = live_memory(&solver->u, (cited.count + 1) * sizeof *facts);
    for (size_t i = 0; i < cited.count; i++) {
        const Set *set = cited.items[i].set;
        Term *parts = live_memory(&solver->u, (set->width + 1) * sizeof *parts);
        parts[0] = pointer_term(set);
        read_row(solver, set, cited.items[i].row, variables, parts + 1);
        facts[i] = live_object(&solver->u, KIND_TUPLE, parts, set->width + 1);
    }
    return live_object(&solver->u, KIND_TUPLE, facts, cited.count);
}

static State first_state(Solver *solver) {
    const Problem *problem = &solver->problem;
    Subgoal *subgoal = new_subgoal(solver, call_of(&solver->logic->compiler, problem->set));
    size_t width = problem->set->width;
    Map variables = {0};
    if (problem->wanted) {
        Term row =
            thaw(&solver->u, state_row(*problem->wanted), empty_slots(solver, problem->wanted->variables));
        memcpy(subgoal->terms, parts_of(row), width * sizeof(Term));
    } else {
        read_row(solver, problem->set, problem->row, &variables, subgoal->terms);
    }
    if (problem->leaves == PREMISES_CITED)
        subgoal->terms[width] = cited_facts(solver, &variables);
    Term row = subgoal_row(solver, subgoal);
    if (problem->guide)
        subgoal->terms[width] = problem->guide->proof;
    subgoal->height = problem->height;
    subgoal->proof = problem->recording ? fresh_term(&solver->u) : UNRECORDED;
    State state = freeze_state(solver, row, subgoal->proof, &subgoal, 1);
    RESERVE(solver->region, solver->names, variables.count);
    solver->names.count = problem->rigid ? variables.count : 0;
    for (const MapEntry *entry = variables.entries;
         solver->names.count && entry < variables.entries + variables.capacity; entry++)
        if (entry->key)
            solver->names.items[solver->u.cells.items[variable_index(entry->value)].number] = entry->key;
    map_release(solver->region, &variables);
    return state;
}

/* A name is one variable in all of them. */
static State joint_state(Solver *solver) {
    Unifier *u = &solver->u;
    Map variables = {0};
    for (size_t at = 0; at < solver->problem.joint.count; at++) {
        const Schema *schema = solver->problem.joint.items[at];
        for (size_t i = 0; i < required_subgoals(*schema); i++) {
            const Term *frozen = frozen_subgoal(*schema, i);
            Subgoal *subgoal = new_subgoal(solver, term_pointer(frozen[SUBGOAL_CONDITION]));
            for (size_t j = 0; j < width_of(subgoal); j++)
                subgoal->terms[j] =
                    read_term(u, shown_term(u, parts_of(frozen[SUBGOAL_ROW])[j], schema->names), &variables);
            push_subgoal(solver, subgoal);
        }
    }
    map_release(solver->region, &variables);
    return freeze_state(solver, tuple_value(solver->store, NULL, 0), UNRECORDED, solver->ready.items,
                        solver->ready.count);
}

static bool has_variable_in_set(Solver *solver, const Set *set, const Value *row) {
    Value inside =
        operation_apply(solver->store, DO_SUBTERMS, &(Value){tuple_value(solver->store, row, set->width)}, 1);
    bool found = false;
    for (size_t i = 0; !found && i < size_of(inside); i++)
        found =
            kind_of(items_of(inside)[i]) == KIND_SET && is_schematic(solver->store, items_of(inside) + i, 1);
    return found;
}

Set *probe_of(Logic *logic, const Rule *rule, Parts parts, Exprs extra) {
    return compile_probe(&logic->compiler, rule, parts, extra);
}

Solver *solver_new(Logic *logic, Problem problem) {
    Solver *solver = blank_solver(logic);
    solver->problem = problem;
    solver->has_constants = problem.rigid && has_variable_in_set(solver, problem.set, problem.row);
    for (size_t i = 0; problem.rigid && i < problem.cited.count; i++)
        solver->has_constants |=
            has_variable_in_set(solver, problem.cited.items[i].set, problem.cited.items[i].row);
    State first = problem.from ? *problem.from : problem.set ? first_state(solver) : joint_state(solver);
    solver->top = inquiry_about(solver, INQUIRY_ANSWERS, first, NULL);
    solver->top->root->patient = problem.patient;
    new_consumer(solver, NULL, solver->top->root, solver->top->root->asked);
    return solver;
}

static void go_on(Solver *solver, uint64_t until) {
    RunEnd end = propagate(solver, until);
    if (end == RUN_PAUSED)
        return;
    if (end == RUN_RESTS)
        end_run(solver);
    if (end == RUN_TOO_DEEP) {
        solver->shallow = true;
        repeat_job(solver);
    }
    solver->owner = NULL;
}

SolverState solver_run(Solver *solver, Effort effort) {
    Budget *budget = solver->region->budget;
    for (uint64_t until = effort_end(budget, effort); budget->work < until; budget_spend(budget, 4)) {
        if (solver->owner)
            go_on(solver, until);
        else if (solver->jobs.count)
            solver->owner = start_job(solver) ? solver->owner : NULL;
        else if (!take_task(solver))
            return solver->top->culprit.rule ? SOLVER_STUCK : SOLVER_FINISHED;
    }
    return SOLVER_UNFINISHED;
}

Schemas solver_answers(const Solver *solver, size_t *next, size_t most) {
    const Call *root = solver->top->root;
    Schemas schemas = {0};
    for (; *next < root->answers.count && schemas.count < most; ++*next)
        if (!root->answers.items[*next]->covered)
            PUSH(solver->region, schemas, &root->answers.items[*next]->state);
    return schemas;
}

bool solver_has_schemas(const Solver *solver) {
    return solver->top->root->schemas.count > 0;
}

Culprit solver_culprit(const Solver *solver) {
    return solver->top->culprit;
}

void solver_release(Solver *solver) {
    Region *region = solver->region;
    for (size_t i = 0; i < solver->calls.count; i++) {
        Call *call = solver->calls.items[i];
        map_release(region, &call->seen);
        map_release(region, &call->ground_rows);
        map_release(region, &call->inquiry->calls);
        RELEASE(region, call->consumers);
        RELEASE(region, call->own);
        RELEASE(region, call->parked);
    }
    unifier_release(&solver->u);
    RELEASE(region, solver->calls);
    RELEASE(region, solver->tasks);
    RELEASE(region, solver->lightest);
    RELEASE(region, solver->nearest);
    RELEASE(region, solver->ready);
    RELEASE(region, solver->waiting);
    map_release(region, &solver->inquiries);
    map_release(region, &solver->given);
}

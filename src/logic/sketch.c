/* A sketch is a state whose row has its proof and its named unknowns. Each goal is a leaf of the proof, with
 * one premise: a variable while it is open, and later the step that derives it, or UNRECORDED if it is cited.
 */
#include "logic/sketch.h"

#include "logic/solver.h"
#include "value/schema.h"

enum { ROW_PROOF, ROW_NAMED, ROW_PARTS };
enum { MOST_WAYS = 1000 };

/* Starts a run of the spare solver, with the sketch's conditions ready. */
static Solver *open_sketch(Logic *logic, const Schema *schema) {
    Solver *solver = logic->spare;
    begin_run(solver, NULL);
    thaw_state(solver, *schema, &solver->row, &solver->proof, &solver->ready);
    return solver;
}

static const Term *live_leaf(Solver *solver, const SketchStep *step) {
    return parts_of(thaw(&solver->u, step->leaf, solver->slots.items));
}

static const Schema *frozen_run(Solver *solver, Term row, Term proof) {
    State state = freeze_state(solver, row, proof, solver->ready.items, solver->ready.count);
    return region_copy(solver->region, &state, sizeof state);
}

typedef struct {
    Term proof;
    uint32_t parent;
} Branch;

static void add_goal(Region *region, Sketch *sketch, Branch branch) {
    const Term *leaf = parts_of(branch.proof);
    SketchStep step = {.set = term_pointer(parts_of(leaf[PROOF_LABEL])[0]),
                       .cited = leaf[PROOF_PREMISES] == UNRECORDED,
                       .leaf = branch.proof};
    if (sketch->steps.count) {
        PUSH(region, sketch->steps.items[branch.parent].premises, (uint32_t)sketch->steps.count);
        step.depth = sketch->steps.items[branch.parent].depth + 1;
    }
    if (!step.cited && !is_free(leaf[PROOF_PREMISES]))
        step.rule = ((const Clause *)term_pointer(parts_of(leaf[PROOF_PREMISES])[PROOF_LABEL]))->rule;
    PUSH(region, sketch->steps, step);
}

/* Without their rows. */
static void list_steps(Region *region, Sketch *sketch, Term proof) {
    VECTOR(Branch) pending = {0};
    PUSH(region, pending, (Branch){proof, 0});
    RESERVE(region, sketch->steps, 1);
    for (; pending.count; budget_spend(region->budget, 1)) {
        Branch branch = POP(pending);
        if (is_free(branch.proof)) {
            sketch->steps.items[branch.parent].growing = true;
            continue;
        }
        if (is_object(parts_of(branch.proof)[PROOF_LABEL])) {
            add_goal(region, sketch, branch);
            if (!LAST(sketch->steps).rule)
                continue;
            branch = (Branch){parts_of(branch.proof)[PROOF_PREMISES], (uint32_t)sketch->steps.count - 1};
        }
        for (size_t i = size_of(branch.proof); i-- > PROOF_PREMISES;)
            PUSH(region, pending, (Branch){parts_of(branch.proof)[i], branch.parent});
    }
    RELEASE(region, pending);
}

static Value next_name(Store *store, const Sketch *sketch, size_t *spent) {
    Value name = nth_logic_variable(store, (*spent)++);
    while (has_value(sketch->reserved, name))
        name = nth_logic_variable(store, (*spent)++);
    return name;
}

/* Whether the subgoal says that its first term, an unknown, is a set with these members. */
static bool makes_set(const Condition *condition, Term result) {
    return condition->kind == CONDITION_OPERATION && is_free(result) &&
           (condition->formula->operation == DO_UNION || condition->formula->operation == DO_SET);
}

/* The unknowns of the live facts, and of the sets that are still to be made, but not those sets. */
static Values find_unknowns(Solver *solver, const Sketch *sketch) {
    Values found = {0}, sets = {0}, unknowns = {0};
    for (size_t i = 0; i < sketch->steps.count; i++)
        add_free_variables(&solver->u, live_leaf(solver, &sketch->steps.items[i])[PROOF_ROW], &found);
    for (size_t i = 0; i < solver->ready.count; i++) {
        const Subgoal *subgoal = solver->ready.items[i];
        if (!width_of(subgoal) || !makes_set(subgoal->condition, subgoal->terms[0]))
            continue;
        PUSH(solver->region, sets, subgoal->terms[0]);
        add_free_variables(&solver->u, subgoal_row(solver, subgoal), &found);
    }
    for (size_t i = 0; i < found.count; i++)
        if (!has_value(sets, found.items[i]) && !has_value(unknowns, found.items[i]))
            PUSH(solver->region, unknowns, found.items[i]);
    return unknowns;
}

/* Gives the state again, with its unknowns in its row. Those that had a name keep it. */
static const Schema *name_unknowns(Logic *logic, Sketch *sketch, const Schema *answer, Values old_names) {
    Solver *solver = open_sketch(logic, answer);
    Term whole = answer->proof == UNRECORDED ? solver->row : solver->proof;
    Term old = parts_of(whole)[ROW_NAMED];
    Values found = find_unknowns(solver, sketch), named = {0};
    for (size_t i = 0; i < old_names.count + found.count; i++) {
        bool is_old = i < old_names.count;
        Term variable = is_old ? parts_of(old)[i] : found.items[i - old_names.count];
        if (!has_value(found, variable) || has_value(named, variable))
            continue;
        PUSH(logic->region, named, variable);
        PUSH(logic->region, sketch->unknowns,
             is_old ? old_names.items[i] : next_name(logic->store, sketch, &sketch->spent_names));
    }
    Term parts[] = {[ROW_PROOF] = parts_of(whole)[ROW_PROOF],
                    [ROW_NAMED] = live_object(&solver->u, KIND_TUPLE, named.items, named.count)};
    return frozen_run(solver, live_object(&solver->u, KIND_TUPLE, parts, ROW_PARTS), UNRECORDED);
}

static Value placed_value(Logic *logic, const Sketch *sketch, const Expr *formula, const Term *terms) {
    if (formula->kind != EXPR_APPLY)
        return formula->kind == EXPR_VALUE
                   ? formula->value
                   : shown_term(&logic->spare->u, terms[formula->index], &sketch->names);
    Value *operands = NEW_ARRAY(logic->region, Value, formula->operands.count);
    for (size_t i = 0; i < formula->operands.count; i++)
        if (!(operands[i] = placed_value(logic, sketch, operand(formula, i), terms)))
            return NO_VALUE;
    return operation_apply(logic->store, formula->operation, operands, formula->operands.count);
}

/* A set cannot hold an unknown, so it is one itself until its members are known. It is shown with them all
 * the same. Marks the conditions that then say nothing more. */
static void place_sets(Logic *logic, Sketch *sketch, bool *placed) {
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < state_subgoals(*sketch->schema); i++) {
            const Term *subgoal = frozen_subgoal(*sketch->schema, i), *terms = parts_of(subgoal[SUBGOAL_ROW]);
            const Condition *condition = term_pointer(subgoal[SUBGOAL_CONDITION]);
            Value *name =
                makes_set(condition, terms[0]) ? &sketch->names.items[variable_index(terms[0])] : NULL;
            Value set = name && is_logic_variable(logic->store, *name)
                            ? placed_value(logic, sketch, condition->formula, terms)
                            : NO_VALUE;
            if (set) {
                *name = set;
                more = placed[i] = sketch->has_open_sets = true;
            }
        }
    }
}

/* A variable that is in no fact has a name only for this once. */
static void name_variables(Logic *logic, Sketch *sketch) {
    Term named = parts_of(state_row(*sketch->schema))[ROW_NAMED];
    size_t count = sketch->schema->variables, spent = sketch->spent_names;
    sketch->names = (Values){NEW_ARRAY(logic->region, Value, count), count, count};
    for (size_t i = 0; i < sketch->unknowns.count; i++)
        sketch->names.items[variable_index(parts_of(named)[i])] = sketch->unknowns.items[i];
    for (size_t i = count; i-- > 0;)
        if (!sketch->names.items[i])
            sketch->names.items[i] = next_name(logic->store, sketch, &spent);
}

static const Sketch *adopt(Logic *logic, const Sketch *before, const Schema *answer) {
    Sketch *sketch = NEW(logic->region, Sketch);
    *sketch = (Sketch){.reserved = before->reserved, .spent_names = before->spent_names};
    Term whole = answer->proof == UNRECORDED ? state_row(*answer) : answer->proof;
    list_steps(logic->region, sketch, parts_of(whole)[ROW_PROOF]);
    Schema named = *name_unknowns(logic, sketch, answer, before->unknowns);
    named.names = &sketch->names;
    sketch->schema = region_copy(logic->region, &named, sizeof named);
    sketch->steps.count = 0;
    list_steps(logic->region, sketch, parts_of(state_row(named))[ROW_PROOF]);
    name_variables(logic, sketch);
    bool *placed = NEW_ARRAY(logic->region, bool, state_subgoals(named));
    place_sets(logic, sketch, placed);
    for (SketchStep *step = sketch->steps.items; step <= &LAST(sketch->steps); step++)
        step->row = items_of(shown_term(&logic->spare->u, parts_of(step->leaf)[PROOF_ROW], &sketch->names));
    Provisos all = schema_provisos(logic, sketch->schema, true);
    for (size_t i = 0; i < all.count; i++)
        if (!placed[i])
            PUSH(logic->region, sketch->provisos, all.items[i]);
    return sketch;
}

const Sketch *sketch_start(Logic *logic, Set *set, const Schema *goal, Values names) {
    Solver *solver = open_sketch(logic, goal);
    Unifier *u = &solver->u;
    const Term *row = parts_of(solver->row);
    Term label = pointer_term(set);
    Term leaf[] = {[PROOF_LABEL] = tuple_value(logic->store, &label, 1),
                   [PROOF_ROW] = live_object(u, KIND_TUPLE, row, set->width),
                   [PROOF_PREMISES] = fresh_term(u)};
    Term parts[] = {[ROW_PROOF] = live_object(u, KIND_TUPLE, leaf, COUNT_OF(leaf)),
                    [ROW_NAMED] = live_object(u, KIND_TUPLE, row + set->width, names.count)};
    return adopt(logic, &(Sketch){.unknowns = names, .reserved = names},
                 frozen_run(solver, live_object(u, KIND_TUPLE, parts, ROW_PARTS), UNRECORDED));
}

/* All that a student can see of it. */
static Value looks_of(Logic *logic, const Sketch *sketch) {
    Values parts = {0};
    for (const SketchStep *step = sketch->steps.items; step <= &LAST(sketch->steps); step++)
        PUSH(logic->region, parts, tuple_value(logic->store, step->row, step->set->width));
    for (size_t i = 0; i < sketch->provisos.count; i++) {
        Values terms = sketch->provisos.items[i].terms;
        PUSH(logic->region, parts, tuple_value(logic->store, terms.items, terms.count));
    }
    return tuple_value(logic->store, parts.items, parts.count);
}

static int by_value(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    return value_compare(a, b);
}

static Ways find_ways(Logic *logic, const Sketch *before, Problem problem, Effort effort) {
    problem.recording = RECORD_FACTS;
    problem.leaves = PREMISES_OPEN;
    problem.each_way = true;
    Solver *solver = solver_new(logic, problem);
    bool finished = solver_run(solver, effort) == SOLVER_FINISHED;
    Schemas answers = solver_answers(solver, &(size_t){0}, MOST_WAYS);
    solver_release(solver);
    Map sketches = {0};
    Values looks = {0};
    for (size_t i = 0; i < answers.count; i++) {
        const Sketch *sketch = adopt(logic, before, answers.items[i]);
        Value look = looks_of(logic, sketch);
        if (!map_get(&sketches, look))
            PUSH(logic->region, looks, look);
        *map_at(logic->region, &sketches, look) = word_of(sketch);
    }
    sort_words(logic->region, looks.items, looks.count, by_value, NULL);
    Ways ways = {.complete = finished && answers.count < MOST_WAYS};
    for (size_t i = 0; i < looks.count; i++)
        PUSH(logic->region, ways.sketches, pointer_of(map_get(&sketches, looks.items[i])));
    return ways;
}

static bool awaits_call(const Sketch *sketch) {
    bool found = false;
    for (size_t i = 0; i < sketch->provisos.count; i++)
        found |=
            sketch->provisos.items[i].kind == PROVISO_FACT && !is_from_grammar(sketch->provisos.items[i].set);
    return found;
}

/* A side condition such as a look-up may be decided by its own rules, although it has unknowns. That is taken
 * only if it leaves nothing to choose. */
static Ways go_on(Logic *logic, const Sketch *before, Solver *solver) {
    Problem problem = {.from = frozen_run(solver, solver->row, UNRECORDED), .patient = true};
    Ways ways = find_ways(logic, before, problem, EFFORT_THOROUGH);
    if (ways.sketches.count != 1 || !awaits_call(ways.sketches.items[0]))
        return ways;
    problem.prying = true;
    Ways pried = find_ways(logic, before, problem, EFFORT_GLANCE);
    return pried.complete && pried.sketches.count <= 1 ? pried : ways;
}

static Subgoal *new_call_for(Solver *solver, Set *set, const Term *leaf) {
    Subgoal *call = new_subgoal(solver, call_of(&solver->logic->compiler, set));
    memcpy(call->terms, parts_of(leaf[PROOF_ROW]), set->width * sizeof(Term));
    return call;
}

Ways sketch_apply(Logic *logic, const Sketch *sketch, size_t goal, Set *probe) {
    Solver *solver = open_sketch(logic, sketch->schema);
    const Term *leaf = live_leaf(solver, &sketch->steps.items[goal]);
    Subgoal *call = new_call_for(solver, probe, leaf);
    push_subgoal(solver, call);
    call->height = 1;
    call->proof = leaf[PROOF_PREMISES];
    return go_on(logic, sketch, solver);
}

Ways sketch_cite(Logic *logic, const Sketch *sketch, size_t goal, size_t other) {
    Solver *solver = open_sketch(logic, sketch->schema);
    const Term *leaf = live_leaf(solver, &sketch->steps.items[goal]);
    bool fits =
        unify(&solver->u, leaf[PROOF_ROW], live_leaf(solver, &sketch->steps.items[other])[PROOF_ROW]) &&
        unify(&solver->u, leaf[PROOF_PREMISES], UNRECORDED);
    return fits ? go_on(logic, sketch, solver) : (Ways){.complete = true};
}

Ways sketch_fill(Logic *logic, const Sketch *sketch, Value unknown, Value value) {
    Solver *solver = open_sketch(logic, sketch->schema);
    Map variables = {0};
    for (size_t i = 0; i < sketch->unknowns.count; i++)
        *map_at(logic->region, &variables, sketch->unknowns.items[i]) =
            parts_of(parts_of(solver->row)[ROW_NAMED])[i];
    bool fits = unify(&solver->u, read_term(&solver->u, unknown, &variables),
                      read_term(&solver->u, value, &variables));
    return fits ? go_on(logic, sketch, solver) : (Ways){.complete = true};
}

/* With its row in the place of a proof, a search is towards a ground fact, and may guess what is in a set. */
static Problem search_from(Solver *solver, Term wanted) {
    return (Problem){.from = frozen_run(solver, tuple_value(solver->store, NULL, 0), wanted), .once = true};
}

Ways sketch_settle(Logic *logic, const Sketch *sketch) {
    Solver *solver = open_sketch(logic, sketch->schema);
    return find_ways(logic, sketch, search_from(solver, solver->row), EFFORT_THOROUGH / 4);
}

const Schema *sketch_solve(Logic *logic, const Sketch *sketch, size_t step, uint32_t height, Effort effort,
                           SolverState *state) {
    Solver *spare = open_sketch(logic, sketch->schema);
    for (size_t i = 0; i < spare->ready.count; i++) {
        spare->ready.items[i]->height = ANY_HEIGHT;
        spare->ready.items[i]->proof = UNRECORDED;
    }
    for (const SketchStep *goal = sketch->steps.items; goal <= &LAST(sketch->steps); goal++) {
        if (!is_open_goal(goal) || (height != ANY_HEIGHT && is_value(parts_of(goal->leaf)[PROOF_ROW])))
            continue;
        Subgoal *call = new_call_for(spare, goal->set, live_leaf(spare, goal));
        call->height = height == ANY_HEIGHT ? height : height > goal->depth ? height - goal->depth : 0;
        push_subgoal(spare, call);
    }
    const SketchStep *wanted = &sketch->steps.items[step];
    Subgoal *fact = new_call_for(spare, wanted->set, live_leaf(spare, wanted));
    Solver *solver = solver_new(logic, search_from(spare, subgoal_row(spare, fact)));
    *state = solver_run(solver, effort);
    Schemas answers = solver_answers(solver, &(size_t){0}, 1);
    solver_release(solver);
    if (answers.count == 0)
        return NULL;
    open_sketch(logic, answers.items[0]);
    return frozen_run(spare, spare->proof, UNRECORDED);
}

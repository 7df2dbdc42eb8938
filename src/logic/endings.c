/* How a run ends. With a choice left, it waits for that. Else its waiting subgoals fall into groups that
 * share no variable. A group that the answer does not mention only needs a witness. The others are handed to
 * the caller, and the root of an inquiry, which has none, walks domains to decide them. */
#include "logic/solver.h"

/* A call whose argument is yet to be computed is asked in all generality, which is a last resort. */
enum { BLOCKED_HANDICAP = 24 };

/* With `chosen`, if there is one, as its first subgoal. */
static State freeze_run(Solver *solver, Subgoal *chosen) {
    Subgoals *all = &solver->ready;
    all->count = 0;
    if (chosen)
        PUSH(solver->region, *all, chosen);
    for (size_t i = 0; i < solver->postponed.count; i++)
        PUSH(solver->region, *all, solver->postponed.items[i]);
    for (size_t i = 0; i < solver->waiting.count; i++)
        if (solver->waiting.items[i] != chosen)
            PUSH(solver->region, *all, solver->waiting.items[i]);
    return freeze_state(solver, solver->row, solver->proof, all->items, all->count);
}

/* A membership of a variable that an undecided subgoal needs, or else NULL. Grammars come first, since a
 * domain may have no member in common with them. */
static Subgoal *find_walk(Solver *solver, Subgoals subgoals, bool any) {
    Map needed = {0};
    for (size_t i = 0; i < subgoals.count; i++) {
        if (!is_undecided(solver, subgoals.items[i]))
            continue;
        gather_variables(solver, subgoal_row(solver, subgoals.items[i]));
        for (size_t j = 0; j < solver->scratch.count; j++)
            *map_at(solver->region, &needed, solver->scratch.items[j]) = 1;
    }
    Subgoal *walk = NULL;
    for (size_t i = 0; i < subgoals.count; i++) {
        Subgoal *subgoal = subgoals.items[i];
        if (is_membership(solver, subgoal) &&
            (any || map_get(&needed, resolved(&solver->u, subgoal->terms[0]))) &&
            (!walk ||
             (walk->condition->kind == CONDITION_DOMAIN && subgoal->condition->kind == CONDITION_CALL)))
            walk = subgoal;
    }
    map_release(solver->region, &needed);
    return walk;
}

/* Whether the answer has one of the term's variables. */
static bool is_shown(Solver *solver, Term term) {
    start_freezing(&solver->u);
    freeze(&solver->u, solver->row);
    gather_variables(solver, term);
    bool shown = false;
    for (size_t i = 0; i < solver->scratch.count; i++)
        shown |= solver->u.cells.items[variable_index(solver->scratch.items[i])].stamp == solver->u.freezing;
    return shown;
}

/* `layer` of a fact with variables is the height at which a schema covers it. False if there is no such
 * question. */
static bool ask_height(Solver *solver, Subgoals subgoals) {
    Subgoal *asking = NULL;
    Subgoals *provisos = &solver->ready;
    provisos->count = 0;
    for (size_t i = 0; i < subgoals.count; i++) {
        Subgoal *subgoal = subgoals.items[i];
        if (!is_undecided(solver, subgoal))
            PUSH(solver->region, *provisos, subgoal);
        else if (subgoal->condition->kind == CONDITION_HOST &&
                 subgoal->condition->part->host.question == HOST_HEIGHT)
            asking = subgoal;
    }
    if (!asking)
        return false;
    Term row = live_object(&solver->u, KIND_TUPLE, asking->terms + 1, width_of(asking));
    State wanted = freeze_state(solver, row, UNRECORDED, provisos->items, provisos->count);
    Lowest lowest = {asking->condition->part->host.set, &wanted, ANY_HEIGHT, .patience = EFFORT_FULL};
    if (seek_lowest(solver->logic, &lowest, EFFORT_FULL) != SOLVER_FINISHED || !lowest.best)
        return false;
    if (is_shown(solver, row) && has_lower_instance(solver->logic, &lowest))
        give_up(solver->logic->engine.diagnostics,
                "an answer has logic variables, and its instances may lie in different layers");
    size_t kept = 0;
    for (size_t i = 0; i < solver->waiting.count; i++)
        if (solver->waiting.items[i] != asking)
            solver->waiting.items[kept++] = solver->waiting.items[i];
    solver->waiting.count = kept;
    if (unify(&solver->u, asking->terms[0], small_value(lowest.height)))
        offer_state(solver, TASK_RESUME, freeze_run(solver, NULL), 0);
    return true;
}

/* A derivation that is found again may have rested on a guess. */
static void guess_again(Solver *solver, const Group *group) {
    Subgoal *guess = NULL;
    for (size_t i = 0; !guess && i < group->subgoals.count; i++)
        guess = guess_from_given(solver, group->subgoals.items[i]);
    if (guess)
        offer_state(solver, TASK_CONSUME, freeze_run(solver, guess), 0);
}

static void decide_group(Solver *solver, const Group *group) {
    if (group->undecided && ask_height(solver, group->subgoals))
        return;
    if (solver->problem.guide)
        guess_again(solver, group);
    Subgoal *walk = solver->patient ? NULL : find_walk(solver, group->subgoals, !group->undecided);
    if (walk)
        offer_state(solver, TASK_CONSUME, freeze_run(solver, walk), 0);
    else
        set_stuck(solver, find_culprit(solver, group->subgoals));
}

/* False if the run cannot go on to an answer now. */
static bool has_witness(Solver *solver, const Group *group) {
    Subgoals subgoals = group->subgoals;
    State question =
        freeze_state(solver, tuple_value(solver->store, NULL, 0), UNRECORDED, subgoals.items, subgoals.count);
    Inquiry *inquiry = inquiry_about(solver, INQUIRY_WITNESS, question, subgoals.items[0]->condition);
    if (!inquiry->finished)
        await_inquiry(solver, inquiry, freeze_run(solver, NULL));
    else if (!inquiry->root->answers.count && inquiry->culprit.rule)
        set_stuck(solver, inquiry->culprit);
    return inquiry->finished && inquiry->root->answers.count;
}

static bool has_watched(const Group *group) {
    for (size_t i = 0; i < group->subgoals.count; i++)
        if (is_watched(group->subgoals.items[i]))
            return true;
    return false;
}

static bool needs_witness(const Solver *solver, const Group *group) {
    bool root = !solver->owner->condition;
    if (solver->owner->inquiry->kind == INQUIRY_WITNESS)
        return false;
    return group->undecided ? root && !group->mentioned : group->doubtful && (root || !group->mentioned);
}

static bool needs_walk(const Solver *solver, const Group *group) {
    if (solver->owner->condition || is_sketching(solver))
        return false;
    if (solver->owner->inquiry->kind == INQUIRY_WITNESS)
        return group->undecided || group->doubtful;
    return group->undecided && group->mentioned &&
           ((!solver->patient && !(solver->problem.lenient && solver->owner == solver->top->root)) ||
            has_watched(group));
}

/* Of the groups that go on waiting: those that are known to be met and that only the proof mentions, or the
 * others. */
static void keep_waiting(Solver *solver, Groups groups, bool witnessed) {
    bool root = !solver->owner->condition;
    for (size_t at = 0; at < groups.count; at++) {
        const Group *group = &groups.items[at];
        bool met = needs_witness(solver, group) || (!group->undecided && !group->doubtful);
        bool kept = (group->mentioned || !met) && witnessed == (root && met && !group->in_row);
        for (size_t i = 0; kept && i < group->subgoals.count; i++)
            PUSH(solver->region, solver->waiting, group->subgoals.items[i]);
    }
}

static void conclude(Solver *solver, Groups groups) {
    const Group *walked = NULL;
    for (size_t at = 0; at < groups.count; at++) {
        const Group *group = &groups.items[at];
        if (needs_witness(solver, group) && !has_witness(solver, group))
            return;
        walked = !walked && needs_walk(solver, group) ? group : walked;
    }
    solver->waiting.count = 0;
    keep_waiting(solver, groups, false);
    State required = freeze_run(solver, NULL), whole = required;
    size_t count = solver->waiting.count;
    keep_waiting(solver, groups, true);
    if (solver->waiting.count > count)
        whole = freeze_run(solver, NULL);
    whole.witnessed = (uint32_t)(state_subgoals(whole) - state_subgoals(required));
    if (walked)
        decide_group(solver, walked);
    else
        offer_state(solver, TASK_ANSWER, whole, 0);
}

/* Towards a ground fact, the parts of the question are tried first for the variable that blocks a call. */
static void try_given(Solver *solver, Subgoal *blocked) {
    Subgoal *guess = (solver->problem.guide || settled(&solver->u, solver->row))
                         ? guess_from_given(solver, blocked)
                         : NULL;
    if (!guess)
        return;
    PUSH(solver->region, solver->postponed, blocked);
    offer_state(solver, TASK_CONSUME, freeze_run(solver, guess), 0);
    solver->postponed.count--;
}

/* What else waits then, waits for the value that is missing. */
static void keep_only_lack(Subgoals *waiting) {
    for (size_t i = 0; i < waiting->count; i++)
        if (waiting->items[i]->condition->kind == CONDITION_LACK) {
            waiting->items[0] = waiting->items[i];
            waiting->count = 1;
        }
}

void end_run(Solver *solver) {
    Subgoal *chosen = choose_subgoal(solver);
    if (chosen && chosen->cost >= COST_BLOCKED)
        try_given(solver, chosen);
    if (chosen && chosen->inquiry) {
        await_inquiry(solver, chosen->inquiry, freeze_run(solver, chosen));
    } else if (chosen) {
        offer_state(solver, TASK_CONSUME, freeze_run(solver, chosen),
                    chosen->cost >= COST_BLOCKED ? BLOCKED_HANDICAP : 0);
    } else {
        keep_only_lack(&solver->waiting);
        Groups groups = solver->waiting.count ? find_groups(solver) : (Groups){0};
        conclude(solver, groups);
        for (size_t i = 0; i < groups.count; i++)
            RELEASE(solver->region, groups.items[i].subgoals);
        RELEASE(solver->region, groups);
    }
}

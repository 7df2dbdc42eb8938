/* Ordering a block for K. A premise is listed as soon as its arguments are known. It is solved only
 * where another premise's arguments wait for it, and so is a side condition that may never end. */
#include "plan/compiler.h"

#include "program/lower_bounds.h"

typedef struct {
    const Compiler *compiler;
    bool *needed;
    bool touched, grew;
} Needs;

static void need(void *context, uint32_t variable) {
    Needs *needs = context;
    if (needs->compiler->places[variable] == UNKNOWN && !needs->needed[variable])
        needs->needed[variable] = needs->grew = true;
}

static void touch(void *context, uint32_t variable) {
    Needs *needs = context;
    needs->touched |= needs->needed[variable] && needs->compiler->places[variable] == UNKNOWN;
}

static bool is_needed(Needs *needs, const Task *task) {
    needs->touched = false;
    task_variables(task, touch, needs);
    return needs->touched;
}

static bool is_premise(const Task *task) {
    return task->kind == TASK_PART && task->part->premise;
}

/* The unknown variables that listing the premises waits for, but for the task at `except`. */
static Needs find_needs(Compiler *compiler, const Tasks *tasks, const bool *wanted, size_t except) {
    Needs needs = {compiler, region_copy(compiler->region, wanted, compiler->rule->variables.count), false,
                   true};
    for (size_t i = 0; i < tasks->count; i++) {
        const Part *part = tasks->items[i].part;
        if (i == except || !tasks->items[i].unlisted)
            continue;
        for (size_t j = 0; part->kind == PART_JUDGE && j < part->set->arity; j++)
            expr_variables(term(part, j), need, &needs);
        for (size_t j = 0; j < part->inputs.count; j++)
            need(&needs, part->inputs.items[j]);
        /* Which of a branch's variables its premises need shows only when it is planned. */
        if (except == SIZE_MAX &&
            (part->kind == PART_OR || part->kind == PART_GROUP || part->kind == PART_IF))
            task_variables(&tasks->items[i], need, &needs);
    }
    for (needs.grew = true; needs.grew;) {
        needs.grew = false;
        for (size_t i = 0; i < tasks->count; i++) {
            const Task *task = &tasks->items[i];
            if (i != except && !(is_premise(task) && task->part->kind == PART_JUDGE) &&
                is_needed(&needs, task))
                task_variables(task, need, &needs);
        }
        budget_spend(compiler->region->budget, tasks->count);
    }
    return needs;
}

static int listing_cost(Compiler *compiler, const Tasks *tasks, size_t position, const bool *wanted) {
    const Part *part = tasks->items[position].part;
    if (part->kind != PART_JUDGE) {
        int cost = compound_cost(compiler, part, find_needs(compiler, tasks, wanted, position).needed);
        return cost >= COST_STUCK ? cost : cost >= COST_OPEN ? COST_SOLVE + COST_WALK : COST_GENERATE;
    }
    for (size_t i = 0; i < part->set->arity; i++)
        if (!is_known(compiler, term(part, i)))
            return COST_NEVER;
    return COST_SIDE + 1;
}

/* The body of a `forall` is listed along with its range, and is not among that block's parts. */
static bool is_decisive(const Compiler *compiler, const Part *part) {
    const Parts *parts = &compiler->context.enclosure->block->parts;
    bool own = false;
    for (size_t i = 0; i < parts->count; i++)
        own |= parts->items[i] == part;
    return compiler->context.decisive || !own;
}

/* A decisive premise below its lower bound is noted all the same, for the candidate to be dropped as a whole.
 */
static void list_judgment(Compiler *compiler, const Part *part) {
    Operand *row = new_operands(compiler, part->terms.count);
    for (size_t i = 0; i < part->terms.count; i++) {
        row[i] = i < part->set->arity ? evaluate(compiler, term(part, i)) : constant(compiler, NO_VALUE);
        if (i < part->set->arity && part->set->lower_bounds && part->set->lower_bounds[i] != UNBOUNDED &&
            !is_decisive(compiler, part)) {
            Instruction *test = emit(compiler, OP_NOT_BELOW);
            test->x = row[i];
            test->lower_bound = part->set->lower_bounds[i];
        }
    }
    emit_note(compiler, part, row, true);
}

static void list(Compiler *compiler, Tasks *tasks, size_t position, const bool *wanted) {
    const Part *part = compiler->part = tasks->items[position].part;
    const bool *needed =
        part->kind == PART_JUDGE ? NULL : find_needs(compiler, tasks, wanted, position).needed;
    tasks->items[position].unlisted = false;
    if (tasks->items[position].solved || (needed && part->kind != PART_COLLECT))
        take_task(tasks, position);
    if (needed)
        run_compound(compiler, tasks, part, needed);
    else
        list_judgment(compiler, part);
}

static void solve(Compiler *compiler, Tasks *tasks, size_t position) {
    Task task = tasks->items[position];
    if (task.unlisted)
        tasks->items[position].solved = true;
    else
        take_task(tasks, position);
    run_task(compiler, tasks, task);
}

static int solving_cost(Compiler *compiler, const Tasks *tasks, const Task *task, Needs *needs) {
    if (task->solved || (task->unlisted && task->part->kind != PART_JUDGE))
        return COST_NEVER;
    int cost = task_cost(compiler, tasks, task);
    if (!is_premise(task) && cost < (task->kind == TASK_MATCH ? COST_FACTOR : COST_OPEN))
        return cost;
    if (cost >= COST_NEVER || !is_needed(needs, task))
        return COST_NEVER;
    /* A loop's rounds come from its range, never from the premises of its body. */
    if (cost < COST_STUCK && is_premise(task) && is_decisive(compiler, task->part) &&
        !compiler->context.decisive)
        return COST_SOLVE + COST_WALK + 1;
    return cost >= COST_STUCK ? cost : COST_SOLVE + cost;
}

bool list_step(Compiler *compiler, Tasks *tasks, const bool *wanted) {
    Needs needs = find_needs(compiler, tasks, wanted, SIZE_MAX);
    size_t best = 0;
    int least = COST_NEVER;
    bool listing = false;
    for (size_t i = 0; i < 2 * tasks->count; i++) {
        const Task *task = &tasks->items[i / 2];
        int cost = i % 2            ? solving_cost(compiler, tasks, task, &needs)
                   : task->unlisted ? listing_cost(compiler, tasks, i / 2, wanted)
                                    : COST_NEVER;
        if (cost < least) {
            least = cost;
            best = i / 2;
            listing = i % 2 == 0;
        }
    }
    if (least == COST_NEVER)
        return false;
    int cost = least < COST_STUCK && least >= COST_SOLVE ? least - COST_SOLVE : least;
    compiler->worst = cost > compiler->worst ? cost : compiler->worst;
    if (listing)
        list(compiler, tasks, best, wanted);
    else
        solve(compiler, tasks, best);
    return true;
}

static void spare(void *context, uint32_t variable) {
    ((bool *)context)[variable] = false;
}

const bool *loop_variables(Compiler *compiler, const Block *range) {
    Needs needs = {compiler, NEW_ARRAY(compiler->region, bool, compiler->rule->variables.count), false,
                   false};
    for (size_t i = 0; i < range->parts.count; i++) {
        const Part *part = range->parts.items[i];
        for (size_t j = 0; part->kind == PART_JUDGE && j < part->set->arity; j++)
            expr_variables(term(part, j), need, &needs);
    }
    for (size_t i = 0; i < range->parts.count; i++) {
        const Part *part = range->parts.items[i];
        if (part->kind == PART_JUDGE && part->premise && part->set->valued)
            expr_variables(LAST(part->terms), spare, needs.needed);
    }
    return needs.needed;
}

typedef struct {
    uint32_t variable;
    size_t count;
} Tally;

static void tally(void *context, uint32_t variable) {
    Tally *occurrences = context;
    occurrences->count += variable == occurrences->variable;
}

static void tally_in_value(void *context, Part *part) {
    if (part->kind == PART_JUDGE && part->set->valued)
        expr_variables(LAST(part->terms), tally, context);
}

bool lists_without_values(const Compiler *compiler, const Part *loop) {
    bool spared = loop->kind == PART_FORALL || loop->kind == PART_COLLECT || loop->kind == PART_REQUIRE;
    for (size_t i = 0; spared && i < loop->inputs.count; i++) {
        Tally all = {loop->inputs.items[i], 0}, in_values = all;
        part_variables(loop, tally, &all);
        if (loop->kind == PART_FORALL)
            block_parts(block_of(loop, 1), tally_in_value, &in_values);
        for (size_t j = 0; loop->kind == PART_COLLECT && j < loop->blocks.count; j++)
            part_variables(LAST(block_of(block_of(loop, j)->element, 0)->parts), tally, &in_values);
        if (loop->kind == PART_REQUIRE)
            part_variables(LAST(block_of(loop, 0)->parts), tally, &in_values);
        spared = compiler->places[all.variable] != UNKNOWN || all.count == in_values.count;
    }
    return spared;
}

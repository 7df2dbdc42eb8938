/* Ordering a block: of all that could be done next, the cheapest is, until nothing is left. */
#include "plan/compiler.h"

int task_cost(Compiler *compiler, const Tasks *tasks, const Task *task) {
    if (task->kind == TASK_MATCH)
        return match_cost(compiler, task->expr, task->opened);
    if (task->kind == TASK_CUT)
        return cut_cost(compiler, tasks, task);
    switch (task->part->kind) {
    case PART_JUDGE: return judgment_cost(compiler, task->part);
    case PART_COMPARE: return comparison_cost(compiler, tasks, task->part);
    case PART_MEMBER: return member_cost(compiler, task->part);
    case PART_HOST: return host_cost(compiler, task->part);
    default: return compound_cost(compiler, task->part, NULL);
    }
}

void run_task(Compiler *compiler, Tasks *tasks, Task task) {
    compiler->part = task.part;
    if (task.kind == TASK_MATCH)
        run_match(compiler, tasks, task);
    else if (task.kind == TASK_CUT)
        run_cut(compiler, tasks, task);
    else if (task.part->kind == PART_JUDGE)
        run_judgment(compiler, tasks, task.part);
    else if (task.part->kind == PART_COMPARE)
        run_comparison(compiler, tasks, task);
    else if (task.part->kind == PART_MEMBER)
        run_member(compiler, tasks, task.part);
    else if (task.part->kind == PART_HOST)
        run_host(compiler, tasks, task.part);
    else
        run_compound(compiler, tasks,
                     is_generator(task.part) ? with_upper_ends(compiler, tasks, task.part) : task.part, NULL);
}

void task_variables(const Task *task, VariableVisitor visit, void *context) {
    if (task->kind == TASK_MATCH)
        expr_variables(task->expr, visit, context);
    for (size_t i = 0; task->kind == TASK_CUT && i < task->count; i++)
        expr_variables(task->pieces[i], visit, context);
    if (task->kind != TASK_PART)
        return;
    if (task->part->blocks.count == 0)
        part_variables(task->part, visit, context);
    for (size_t i = 0; i < task->part->inputs.count; i++)
        visit(context, task->part->inputs.items[i]);
    for (size_t i = 0; i < task->part->shared.count; i++)
        visit(context, task->part->shared.items[i]);
}

Task take_task(Tasks *tasks, size_t position) {
    Task task = tasks->items[position];
    tasks->count--;
    memmove(tasks->items + position, tasks->items + position + 1, (tasks->count - position) * sizeof task);
    return task;
}

void emit_watch(Compiler *compiler, Watch watch) {
    if (!compiler->request.watching || compiler->dry || compiler->dead)
        return;
    watch.step = compiler->steps++;
    watch.places = copy_places(compiler);
    emit(compiler, OP_WATCH)->watch = region_copy(compiler->region, &watch, sizeof watch);
}

static void watch_task(Compiler *compiler, const Tasks *tasks, const Task *task) {
    Watch watch = {
        .part = task->part, .expr = task->expr, .matched = task->kind == TASK_PART ? UNKNOWN : task->value};
    size_t judgment = task->kind == TASK_CUT ? prefix_judgment(compiler, tasks, task) : SIZE_MAX;
    if (judgment != SIZE_MAX) {
        watch.part = tasks->items[judgment].part;
        watch.prefix = true;
    }
    emit_watch(compiler, watch);
}

typedef struct {
    const Compiler *compiler;
    const Variable *found;
} Culprit;

static void suspect(void *context, uint32_t index) {
    Culprit *culprit = context;
    const Variable *variable = &culprit->compiler->rule->variables.items[index];
    if (culprit->compiler->places[index] == UNKNOWN &&
        (!culprit->found || (!culprit->found->name && variable->name)))
        culprit->found = variable;
}

static bool is_probing(const Compiler *compiler) {
    return compiler->request.purpose == PURPOSE_PROBE && !compiler->context.enclosure->outer;
}

typedef struct {
    uint32_t component;
    bool found;
} Recursion;

static void look_for_recursion(void *context, Part *part) {
    Recursion *recursion = context;
    recursion->found |= part->kind == PART_JUDGE && part->set->component == recursion->component;
}

static bool matches_conclusion(const Task *task) {
    return task->kind == TASK_MATCH || task->kind == TASK_CUT ? !task->part : is_union_element(task->part);
}

/* A recursive call waits until the conclusion is matched, if that is finite work: the call of an instance
 * that cannot conclude the goal might never end, or close a cycle that is not there. */
static bool is_premature(Compiler *compiler, const Tasks *tasks, const Task *task, int cost) {
    if (task->kind != TASK_PART || cost < COST_SIDE || cost > COST_CONCLUSION ||
        compiler->context.enclosure->outer)
        return false;
    Part *part = (Part *)task->part;
    Recursion recursion = {compiler->rule->set->component, false};
    block_parts(&(Block){.parts = {&part, 1, 1}}, look_for_recursion, &recursion);
    for (size_t i = 0; recursion.found && i < tasks->count; i++) {
        const Task *other = &tasks->items[i];
        if (matches_conclusion(other) && task_cost(compiler, tasks, other) < COST_FACTOR)
            return true;
    }
    return false;
}

/* False if no task can be done. */
static bool step(Compiler *compiler, Tasks *tasks) {
    size_t best = 0;
    bool probing = is_probing(compiler);
    int least = probing ? COST_SIDE + 1 : COST_NEVER, ceiling = least;
    for (size_t i = 0; i < tasks->count && least > COST_TEST; i++) {
        const Task *task = &tasks->items[i];
        int cost = probing && task->kind == TASK_PART && task->part->premise
                       ? COST_NEVER
                       : task_cost(compiler, tasks, task);
        budget_spend(compiler->region->budget, 1);
        if (cost < least && !is_premature(compiler, tasks, task, cost)) {
            least = cost;
            best = i;
        }
    }
    if (least == ceiling)
        return false;
    if (compiler->request.watching && !compiler->context.enclosure->outer)
        watch_task(compiler, tasks, &tasks->items[best]);
    int worst = least > compiler->worst ? least : compiler->worst;
    run_task(compiler, tasks, take_task(tasks, best));
    /* A part with blocks counts as a whole, not by the steps inside it. */
    if (compiler->worst < COST_STUCK)
        compiler->worst = worst;
    return true;
}

void compile_block(Compiler *compiler, const Block *block, Tasks tasks, const bool *wanted) {
    Context context = compiler->context;
    Enclosure enclosure = {context.enclosure, block};
    compiler->context.enclosure = &enclosure;
    compiler->context.listing = wanted != NULL;
    for (size_t i = 0; i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        PUSH(compiler->region, tasks,
             (Task){.kind = TASK_PART, .part = part, .unlisted = wanted && part->premise});
    }
    while (!compiler->dead && (wanted ? list_step(compiler, &tasks, wanted) : step(compiler, &tasks)))
        continue;
    Culprit culprit = {compiler, NULL};
    bool stuck = false;
    for (size_t i = 0; i < tasks.count && !is_probing(compiler) && !compiler->dead; i++) {
        if (!wanted || tasks.items[i].unlisted) {
            stuck = true;
            task_variables(&tasks.items[i], suspect, &culprit);
        }
    }
    if (stuck)
        emit_stuck(compiler, culprit.found);
    RELEASE(compiler->region, tasks);
    compiler->context = context;
}

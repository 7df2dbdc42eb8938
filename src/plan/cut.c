/* Matching `++`: known pieces are peeled off either end, a judgment says where an unknown piece
 * ends if it can, and only then is every split tried. */
#include "plan/compiler.h"

static bool is_fixed(const Compiler *compiler, const Expr *piece) {
    return is_apply(piece, DO_LIST) || is_known(compiler, piece);
}

static bool is_fixed_behind(const Compiler *compiler, const Task *cut) {
    return !cut->open_end && is_fixed(compiler, cut->pieces[cut->count - 1]);
}

static size_t column_of(const Part *part, const Expr *variable) {
    for (size_t i = 0; i < part->terms.count; i++)
        if (term(part, i)->kind == EXPR_VARIABLE && term(part, i)->index == variable->index)
            return i;
    return SIZE_MAX;
}

size_t prefix_judgment(Compiler *compiler, const Tasks *tasks, const Task *cut) {
    if (compiler->request.blind || cut->count < 2U - cut->open_end || cut->pieces[0]->kind != EXPR_VARIABLE ||
        is_known(compiler, cut->pieces[0]) || is_fixed_behind(compiler, cut))
        return SIZE_MAX;
    /* Side conditions come first here too. */
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < tasks->count; i++) {
        const Task *task = &tasks->items[i];
        if (task->kind != TASK_PART || task->part->kind != PART_JUDGE || reads_rows(compiler, task->part) ||
            (task->part->premise && compiler->context.listing))
            continue;
        size_t column = column_of(task->part, cut->pieces[0]);
        if (column < task->part->set->arity &&
            can_answer(compiler->planner, task->part->set, call_pattern(compiler, task->part, column),
                       PURPOSE_SEARCH) &&
            (best == SIZE_MAX || origin_cost(task->part) < origin_cost(tasks->items[best].part)))
            best = i;
    }
    return best;
}

int cut_cost(Compiler *compiler, const Tasks *tasks, const Task *task) {
    if (task->count == 0)
        return COST_TEST;
    if (is_fixed(compiler, task->pieces[0]))
        return risk(task->pieces[0], COST_TEST);
    if (is_fixed_behind(compiler, task))
        return risk(task->pieces[task->count - 1], COST_TEST);
    if (task->count == 1 && !task->open_end)
        return COST_BIND;
    return prefix_judgment(compiler, tasks, task) != SIZE_MAX ? COST_PREFIX : COST_SPLIT;
}

static Operand upper_end(const Task *cut) {
    return cut->open_end ? cut->limit : cut->high;
}

static Instruction *emit_on_buffer(Compiler *compiler, Opcode op, const Task *cut, Operand high,
                                   size_t results) {
    Instruction *instruction = emit(compiler, op);
    instruction->x = cut->buffer;
    instruction->y = cut->low;
    instruction->z = high;
    instruction->to = new_registers(compiler, results);
    return instruction;
}

/* Gives the position after, or before, the piece. */
static Operand peel(Compiler *compiler, Tasks *tasks, const Task *cut, bool front) {
    const Expr *piece = cut->pieces[front ? 0 : cut->count - 1];
    if (is_apply(piece, DO_LIST)) {
        size_t count = piece->operands.count;
        Instruction *take =
            emit_on_buffer(compiler, front ? OP_TAKE_FRONT : OP_TAKE_BACK, cut, upper_end(cut), 1 + count);
        take->count = (uint32_t)count;
        int32_t position = take->to;
        for (size_t i = 0; i < count; i++)
            add_match(compiler, tasks, operand(piece, i), position + 1 + (int32_t)i);
        return position;
    }
    Operand *known = new_operands(compiler, 1);
    *known = evaluate(compiler, piece);
    Instruction *instruction =
        emit_on_buffer(compiler, front ? OP_PEEL_FRONT : OP_PEEL_BACK, cut, upper_end(cut), 1);
    instruction->operands = known;
    return instruction->to;
}

static void match_slice(Compiler *compiler, Tasks *tasks, const Task *cut, Operand high) {
    add_match(compiler, tasks, cut->pieces[0], emit_on_buffer(compiler, OP_SLICE, cut, high, 1)->to);
}

/* Gives where the first piece ends. */
static Operand ask_prefix(Compiler *compiler, Tasks *tasks, const Task *cut, size_t position) {
    const Part *part = tasks->items[position].part;
    const Expr *variable = cut->pieces[0];
    /* A premise that is noted must still be asked for whole. */
    if (!(part->premise && compiler->context.noting))
        take_task(tasks, position);
    compiler->part = part;
    Mode *mode = use_mode(compiler, part->set, call_pattern(compiler, part, column_of(part, variable)),
                          PURPOSE_SEARCH);
    Operand end = emit_call(compiler, tasks, part, mode, cut, new_operands(compiler, part->terms.count));
    if (!cut->open_end)
        emit_test(compiler, TEST_AT_MOST, end, cut->high);
    bool needed = compiler->rule->variables.items[variable->index].occurrences > 2 || compiler->keep_slices ||
                  !compiler->mode || compiler->context.noting || compiler->context.enclosure->outer;
    if (needed)
        match_slice(compiler, tasks, cut, end);
    return end;
}

/* The first piece becomes a cut of its own, so that the tests on what follows it run before it is sliced. */
static Operand split_blindly(Compiler *compiler, Tasks *tasks, const Task *cut) {
    Task first = *cut;
    first.count = 1;
    first.open_end = false;
    first.high = emit_range(compiler, cut->low, upper_end(cut));
    PUSH(compiler->region, *tasks, first);
    return first.high;
}

void run_cut(Compiler *compiler, Tasks *tasks, Task task) {
    if (task.count == 0) {
        if (task.open_end)
            emit_move(compiler, task.high, task.low);
        else
            emit_test(compiler, TEST_EQUAL, task.low, task.high);
        return;
    }
    bool front = is_fixed(compiler, task.pieces[0]);
    if (!front && is_fixed_behind(compiler, &task)) {
        task.high = peel(compiler, tasks, &task, false);
    } else if (!front && task.count == 1 && !task.open_end) {
        match_slice(compiler, tasks, &task, task.high);
        return;
    } else {
        size_t judgment = prefix_judgment(compiler, tasks, &task);
        task.low = front                  ? peel(compiler, tasks, &task, true)
                   : judgment != SIZE_MAX ? ask_prefix(compiler, tasks, &task, judgment)
                                          : split_blindly(compiler, tasks, &task);
        task.pieces++;
    }
    task.count--;
    PUSH(compiler->region, *tasks, task);
}

/* Reading an expression backwards from its value. */
#include "plan/compiler.h"

#include "program/lower_bounds.h"

enum { SMALL_DIVISOR = 16 };

void add_match(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value) {
    if (expr->kind == EXPR_VARIABLE && !is_known(compiler, expr))
        compiler->places[expr->index] = value;
    else
        PUSH(compiler->region, *tasks,
             (Task){.kind = TASK_MATCH, .part = compiler->part, .expr = expr, .value = value});
}

int64_t floor_of(Compiler *compiler, const Expr *expr) {
    size_t count = compiler->rule->variables.count;
    int64_t *lower_bounds = region_alloc(compiler->region, count * sizeof *lower_bounds);
    for (size_t i = 0; i < count; i++)
        lower_bounds[i] = UNBOUNDED;
    for (const Enclosure *enclosure = compiler->context.enclosure; enclosure; enclosure = enclosure->outer)
        raise_lower_bounds(compiler->region, enclosure->block, lower_bounds, count);
    int64_t lower_bound = lower_bound_of(expr, lower_bounds);
    region_release(compiler->region, lower_bounds, count * sizeof *lower_bounds);
    return lower_bound;
}

/* Whether a union has a written element that is not known. */
static bool has_open_element(const Compiler *compiler, const Expr *expr) {
    if (is_apply(expr, DO_UNION))
        return has_open_element(compiler, operand(expr, 0)) || has_open_element(compiler, operand(expr, 1));
    return is_apply(expr, DO_SET) && !is_known(compiler, expr);
}

static bool is_constructed(const Expr *expr) {
    return is_apply(expr, DO_TERM) || is_apply(expr, DO_TUPLE) || is_apply(expr, DO_LIST);
}

/* A factor that turns out to be 0 leaves the other open. */
static int product_cost(const Expr *factor) {
    if (factor->kind == EXPR_VALUE)
        return factor->value == small_value(0) ? COST_NEVER : COST_BIND;
    return COST_FACTOR;
}

static int binary_cost(Compiler *compiler, const Expr *expr) {
    const Expr *left = operand(expr, 0), *right = operand(expr, 1);

    if (!is_known(compiler, left) && !is_known(compiler, right))
        return expr->operation == DO_ADD && floor_of(compiler, left) != UNBOUNDED &&
                       floor_of(compiler, right) != UNBOUNDED
                   ? COST_SPLIT
                   : COST_NEVER;
    const Expr *known = is_known(compiler, left) ? left : right;
    if (expr->operation == DO_MULTIPLY)
        return risk(known, product_cost(known));
    if (expr->operation == DO_UNION)
        return is_apply(known, DO_SET) || known->kind == EXPR_VALUE ? COST_GENERATE : COST_FACTOR;
    return risk(known, COST_BIND);
}

/* A quotient by it leaves only a few dividends. */
static bool is_small_divisor(const Expr *expr) {
    return is_small(expr->value) && small_of(expr->value) > 0 && small_of(expr->value) <= SMALL_DIVISOR;
}

int match_cost(Compiler *compiler, const Expr *expr, bool opened) {
    if (is_constructed(expr))
        return COST_TEST;
    if (is_known(compiler, expr))
        return risk(expr, COST_TEST);
    if (expr->kind == EXPR_VARIABLE || (!opened && has_open_element(compiler, expr)))
        return COST_BIND;
    switch (expr->operation) {
    case DO_DIVIDE: return is_small_divisor(operand(expr, 1)) ? COST_GENERATE - 1 : COST_NEVER;
    case DO_JOIN:
    case DO_NEGATE: return COST_BIND;
    case DO_ADD:
    case DO_SUBTRACT:
    case DO_MULTIPLY:
    case DO_XOR:
    case DO_UNION: return binary_cost(compiler, expr);
    default: return COST_NEVER;
    }
}

static void unpack(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value) {
    Instruction *instruction = emit(compiler, OP_UNPACK);
    instruction->shape = expr->operation == DO_TERM    ? term_shape(expr->index)
                         : expr->operation == DO_TUPLE ? KIND_TUPLE
                                                       : KIND_LIST;
    instruction->x = value;
    instruction->count = (uint32_t)expr->operands.count;
    int32_t first = instruction->to = new_registers(compiler, expr->operands.count);
    for (size_t i = 0; i < expr->operands.count; i++)
        add_match(compiler, tasks, operand(expr, i), first + (int32_t)i);
}

static void open_sequence(Compiler *compiler, Tasks *tasks, Task task) {
    Instruction *open = emit(compiler, OP_OPEN);
    open->x = task.value;
    int32_t first = open->to = new_registers(compiler, 4);
    PUSH(compiler->region, *tasks,
         (Task){.kind = TASK_CUT,
                .part = task.part,
                .expr = task.expr,
                .value = task.value,
                .pieces = task.expr->operands.items,
                .count = task.expr->operands.count,
                .buffer = first,
                .low = first + 1,
                .high = first + 2,
                .limit = first + 3});
}

/* Each written element of a union is some member of its value. */
static void look_for_elements(Compiler *compiler, Tasks *tasks, const Expr *expr, Expr *set) {
    for (size_t i = 0; is_apply(expr, DO_UNION) && i < 2; i++)
        look_for_elements(compiler, tasks, operand(expr, i), set);
    for (size_t i = 0; is_apply(expr, DO_SET) && i < expr->operands.count; i++) {
        Part *member = NEW(compiler->region, Part);
        *member = (Part){.kind = PART_MEMBER, .member.among = AMONG_COLLECTION, .node = expr->node};
        PUSH(compiler->region, member->terms, operand(expr, i));
        PUSH(compiler->region, member->terms, set);
        PUSH(compiler->region, *tasks, (Task){.kind = TASK_PART, .part = member});
    }
}

Operand emit_choice(Compiler *compiler, Opcode op, Operand x, Operand y, Domain domain) {
    Instruction *instruction = emit(compiler, op);
    instruction->x = x;
    instruction->y = y;
    instruction->domain = domain;
    instruction->capped = compiler->request.purpose == PURPOSE_LAYER && compiler->context.fence == UNKNOWN;
    compiler->walks |= op == OP_WALK && instruction->capped;
    int32_t to = instruction->to = new_registers(compiler, 1);
    emit_twin(compiler, 2);
    return to;
}

static void split_sum(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value) {
    int64_t left = floor_of(compiler, operand(expr, 0)), right = floor_of(compiler, operand(expr, 1));
    if (left == NO_INTEGERS || right == NO_INTEGERS) {
        emit_dead_end(compiler);
        return;
    }
    Operand most = emit_inverse(compiler, DO_SUBTRACT, value, constant(compiler, small_value(right)));
    Operand first = emit_range(compiler, constant(compiler, small_value(left)), most);
    add_match(compiler, tasks, operand(expr, 0), first);
    add_match(compiler, tasks, operand(expr, 1), emit_inverse(compiler, DO_SUBTRACT, value, first));
}

static void undo_binary(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value) {
    size_t side = is_known(compiler, operand(expr, 0)) ? 0 : 1;
    if (!is_known(compiler, operand(expr, side))) {
        split_sum(compiler, tasks, expr, value);
        return;
    }
    Operand known = evaluate(compiler, operand(expr, side)), other;
    if (expr->operation == DO_MULTIPLY || expr->operation == DO_UNION)
        other = emit_choice(compiler, expr->operation == DO_UNION ? OP_SUBSETS : OP_FACTOR, value, known,
                            DOMAIN_INT);
    else if (expr->operation == DO_SUBTRACT)
        other = side == 0 ? emit_inverse(compiler, DO_SUBTRACT, known, value)
                          : emit_inverse(compiler, DO_ADD, value, known);
    else
        other = emit_inverse(compiler, expr->operation == DO_ADD ? DO_SUBTRACT : DO_XOR, value, known);
    add_match(compiler, tasks, operand(expr, 1 - side), other);
}

static void undo_division(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value) {
    Operand least = emit_inverse(compiler, DO_MULTIPLY, value, evaluate(compiler, operand(expr, 1)));
    Operand rest = constant(compiler, small_value(small_of(operand(expr, 1)->value) - 1));
    add_match(compiler, tasks, operand(expr, 0),
              emit_range(compiler, least, emit_inverse(compiler, DO_ADD, least, rest)));
}

void run_match(Compiler *compiler, Tasks *tasks, Task task) {
    const Expr *expr = task.expr;
    if (is_constructed(expr)) {
        unpack(compiler, tasks, expr, task.value);
    } else if (is_known(compiler, expr)) {
        emit_test(compiler, TEST_EQUAL, evaluate(compiler, expr), task.value);
    } else if (expr->kind == EXPR_VARIABLE) {
        add_match(compiler, tasks, expr, task.value);
    } else if (!task.opened && has_open_element(compiler, expr)) {
        Expr *set = NEW(compiler->region, Expr);
        *set = (Expr){.kind = EXPR_OPERAND, .index = (uint32_t)task.value, .node = expr->node};
        look_for_elements(compiler, tasks, expr, set);
        task.opened = compiler->keep_slices = true;
        PUSH(compiler->region, *tasks, task);
    } else if (expr->operation == DO_JOIN) {
        open_sequence(compiler, tasks, task);
    } else if (expr->operation == DO_DIVIDE) {
        undo_division(compiler, tasks, expr, task.value);
    } else if (expr->operation == DO_NEGATE) {
        add_match(compiler, tasks, operand(expr, 0),
                  emit_inverse(compiler, DO_SUBTRACT, constant(compiler, small_value(0)), task.value));
    } else {
        undo_binary(compiler, tasks, expr, task.value);
    }
}

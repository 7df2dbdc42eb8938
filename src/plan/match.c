/* Reading an expression backwards from its value; and comparisons and `in`, which lead to that. */
#include "plan/compiler.h"

#include "program/floors.h"

enum { SMALL_DIVISOR = 16 };

void add_match(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value) {
    if (expr->kind == EXPR_VARIABLE && !is_known(compiler, expr))
        compiler->places[expr->index] = value;
    else
        PUSH(compiler->region, *tasks,
             (Task){.kind = TASK_MATCH, .part = compiler->part, .expr = expr, .value = value});
}

/* The floors of both operands of a sum, from all the blocks around it. */
static bool sum_floors(Compiler *compiler, const Expr *sum, int64_t *left, int64_t *right) {
    size_t count = compiler->rule->variables.count;
    int64_t *floors = region_alloc(compiler->region, count * sizeof *floors);
    for (size_t i = 0; i < count; i++)
        floors[i] = NO_FLOOR;
    for (const Enclosure *enclosure = compiler->context.enclosure; enclosure; enclosure = enclosure->outer)
        raise_floors(compiler->region, enclosure->block, floors, count);
    *left = expr_floor(operand(sum, 0), floors);
    *right = expr_floor(operand(sum, 1), floors);
    region_release(compiler->region, floors, count * sizeof *floors);
    return *left != NO_FLOOR && *right != NO_FLOOR;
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
    int64_t floors[2];
    if (!is_known(compiler, left) && !is_known(compiler, right))
        return expr->operation == DO_ADD && sum_floors(compiler, expr, floors, floors + 1) ? COST_SPLIT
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
        *member = (Part){.kind = PART_MEMBER, .among = AMONG_COLLECTION, .node = expr->node};
        PUSH(compiler->region, member->terms, operand(expr, i));
        PUSH(compiler->region, member->terms, set);
        PUSH(compiler->region, *tasks, (Task){.kind = TASK_PART, .part = member});
    }
}

static Operand emit_choice(Compiler *compiler, Opcode op, Operand x, Operand y, Domain domain) {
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
    int64_t left, right;
    sum_floors(compiler, expr, &left, &right);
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

static bool is_same_variable(const Expr *a, const Expr *b) {
    return a->kind == EXPR_VARIABLE && b->kind == EXPR_VARIABLE && a->index == b->index;
}

static bool is_ordering(const Part *part) {
    return part->kind == PART_COMPARE && (part->test == TEST_LESS || part->test == TEST_AT_MOST);
}

/* For `x < n` with n known: the `x in Nat` or `m < x` that makes it a range. */
static const Part *lower_end(const Compiler *compiler, const Tasks *tasks, const Part *upper) {
    if (!is_ordering(upper) || !is_known(compiler, term(upper, 1)))
        return NULL;
    const Part *found = NULL;
    for (size_t i = 0; i < tasks->count; i++) {
        const Part *part = tasks->items[i].kind == TASK_PART ? tasks->items[i].part : upper;
        if (is_ordering(part) && is_same_variable(term(part, 1), term(upper, 0)) &&
            is_known(compiler, term(part, 0)))
            return part;
        if (part->kind == PART_MEMBER && part->among == AMONG_DOMAIN && part->domain == DOMAIN_NAT &&
            is_same_variable(term(part, 0), term(upper, 0)))
            found = part;
    }
    return found;
}

int comparison_cost(Compiler *compiler, const Tasks *tasks, const Part *part) {
    bool left = is_known(compiler, term(part, 0)), right = is_known(compiler, term(part, 1));
    if (left && right)
        return risk(term(part, 0), risk(term(part, 1), COST_TEST));
    if (part->test == TEST_EQUAL && (left || right))
        return risk(term(part, right), COST_BIND);
    /* Late, since the range may be far larger than what a generator would give. */
    return lower_end(compiler, tasks, part) ? COST_FACTOR : COST_NEVER;
}

void run_comparison(Compiler *compiler, Tasks *tasks, Task task) {
    const Part *part = task.part;
    bool left = is_known(compiler, term(part, 0)), right = is_known(compiler, term(part, 1));
    if (left && right) {
        Operand first = evaluate(compiler, term(part, 0));
        emit_test(compiler, part->test, first, evaluate(compiler, term(part, 1)));
    } else if (part->test == TEST_EQUAL) {
        add_match(compiler, tasks, term(part, left), evaluate(compiler, term(part, right)));
    } else {
        const Part *lower = lower_end(compiler, tasks, part);
        Operand low = lower->kind == PART_MEMBER ? constant(compiler, small_value(0))
                                                 : evaluate(compiler, term(lower, 0));
        add_match(compiler, tasks, term(part, 0),
                  emit_range(compiler, low, evaluate(compiler, term(part, 1))));
        PUSH(compiler->region, *tasks, task);
    }
}

int member_cost(const Compiler *compiler, const Part *part) {
    int cost = part->among == AMONG_DOMAIN ? COST_WALK : COST_GENERATE;
    if (is_known(compiler, term(part, 0)))
        cost = risk(term(part, 0), COST_TEST);
    else if (part->checking)
        return COST_NEVER;
    for (size_t i = 1; i < part->terms.count; i++)
        cost = is_known(compiler, term(part, i)) ? risk(term(part, i), cost) : COST_NEVER;
    return cost;
}

void emit_each(Compiler *compiler, Tasks *tasks, const Expr *element, Operand collection) {
    const Expr *first = is_apply(element, DO_TUPLE) ? operand(element, 0) : NULL;
    Operand lead =
        first && first->kind != EXPR_APPLY && is_known(compiler, first) ? evaluate(compiler, first) : UNKNOWN;
    Instruction *each = emit(compiler, OP_EACH);
    each->x = collection;
    each->y = lead;
    each->count = (uint32_t)element->operands.count;
    int32_t item = each->to = new_registers(compiler, 1);
    emit_twin(compiler, 3);
    add_match(compiler, tasks, element, item);
}

static void test_member(Compiler *compiler, const Part *part, Operand first, Operand second) {
    Operand element = evaluate(compiler, term(part, 0));
    if (part->among == AMONG_COLLECTION) {
        emit_test(compiler, TEST_IN, element, first);
    } else if (part->among == AMONG_RANGE) {
        emit_test(compiler, TEST_AT_MOST, first, element);
        LAST(compiler->code).inverse = true;
        emit_test(compiler, TEST_AT_MOST, element, second);
        LAST(compiler->code).inverse = true;
    } else {
        Instruction *test = emit(compiler, part->among == AMONG_DOMAIN ? OP_IN_DOMAIN : OP_IS_COLLECTION);
        test->domain = part->domain;
        test->x = element;
        test->y = first;
    }
}

void run_member(Compiler *compiler, Tasks *tasks, const Part *part) {
    Operand first = part->terms.count > 1 ? evaluate(compiler, term(part, 1)) : constant(compiler, NO_VALUE);
    Operand second = part->terms.count > 2 ? evaluate(compiler, term(part, 2)) : UNKNOWN;
    if (is_known(compiler, term(part, 0)))
        test_member(compiler, part, first, second);
    else if (part->among == AMONG_COLLECTION)
        emit_each(compiler, tasks, term(part, 0), first);
    else if (part->among == AMONG_RANGE)
        add_match(compiler, tasks, term(part, 0), emit_range(compiler, first, second));
    else
        add_match(compiler, tasks, term(part, 0), emit_choice(compiler, OP_WALK, first, first, part->domain));
}

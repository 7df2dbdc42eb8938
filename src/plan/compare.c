/* Comparisons and `in`: tests if all is known, and else ways to fix a variable. */
#include "plan/compiler.h"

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
        if (part->kind == PART_MEMBER && part->member.among == AMONG_DOMAIN &&
            part->member.domain == DOMAIN_NAT && is_same_variable(term(part, 0), term(upper, 0)))
            found = part;
    }
    return found;
}

static bool has_floor(Compiler *compiler, const Expr *expr) {
    int64_t lower_bound = floor_of(compiler, expr);
    return lower_bound != UNBOUNDED && lower_bound != NO_INTEGERS;
}

/* Fixing a call's value would not end its search, as fixing its argument may. */
static bool is_an_argument(const Tasks *tasks, const Expr *variable) {
    for (size_t i = 0; i < tasks->count; i++) {
        const Part *part = tasks->items[i].part;
        for (size_t j = 0;
             tasks->items[i].kind == TASK_PART && part->kind == PART_JUDGE && j < part->set->arity; j++)
            if (is_same_variable(term(part, j), variable))
                return true;
    }
    return false;
}

int comparison_cost(Compiler *compiler, const Tasks *tasks, const Part *part) {
    bool left = is_known(compiler, term(part, 0)), right = is_known(compiler, term(part, 1));
    if (left && right)
        return risk(term(part, 0), risk(term(part, 1), COST_TEST));
    if (part->test == TEST_EQUAL && (left || right))
        return risk(term(part, right), COST_BIND);
    /* Late, since the range may be far larger than what a generator would give. */
    if (lower_end(compiler, tasks, part) || (part->test == TEST_SUBSET && right))
        return COST_FACTOR;
    return is_ordering(part) && right && is_an_argument(tasks, term(part, 0)) &&
                   has_floor(compiler, term(part, 0))
               ? COST_BOUNDED
               : COST_NEVER;
}

void run_comparison(Compiler *compiler, Tasks *tasks, Task task) {
    const Part *part = task.part;
    bool left = is_known(compiler, term(part, 0)), right = is_known(compiler, term(part, 1));
    if (left && right) {
        Operand first = evaluate(compiler, term(part, 0));
        emit_test(compiler, part->test, first, evaluate(compiler, term(part, 1)));
    } else if (part->test == TEST_EQUAL) {
        add_match(compiler, tasks, term(part, left), evaluate(compiler, term(part, right)));
    } else if (part->test == TEST_SUBSET) {
        Operand set = evaluate(compiler, term(part, 1));
        add_match(compiler, tasks, term(part, 0), emit_choice(compiler, OP_SUBSETS, set, set, DOMAIN_INT));
    } else {
        const Part *lower = lower_end(compiler, tasks, part);
        Operand low = lower && lower->kind == PART_COMPARE
                          ? evaluate(compiler, term(lower, 0))
                          : constant(compiler, small_value(lower ? 0 : floor_of(compiler, term(part, 0))));
        add_match(compiler, tasks, term(part, 0),
                  emit_range(compiler, low, evaluate(compiler, term(part, 1))));
        PUSH(compiler->region, *tasks, task);
    }
}

int member_cost(const Compiler *compiler, const Part *part) {
    int cost = part->member.among == AMONG_DOMAIN ? COST_WALK : COST_GENERATE;
    if (is_known(compiler, term(part, 0)))
        cost = risk(term(part, 0), COST_TEST);
    else if (part->member.checking)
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
    if (part->member.among == AMONG_COLLECTION) {
        emit_test(compiler, TEST_IN, element, first);
    } else if (part->member.among == AMONG_RANGE) {
        emit_test(compiler, TEST_AT_MOST, first, element);
        LAST(compiler->code).inverse = true;
        emit_test(compiler, TEST_AT_MOST, element, second);
        LAST(compiler->code).inverse = true;
    } else {
        Instruction *test =
            emit(compiler, part->member.among == AMONG_DOMAIN ? OP_IN_DOMAIN : OP_IS_COLLECTION);
        test->domain = part->member.domain;
        test->x = element;
        test->y = first;
    }
}

/* `w in words("ab", n)` needs no list of them. */
static void test_word(Compiler *compiler, const Part *part) {
    const Expr *words = term(part, 1);
    Operand letters = evaluate(compiler, operand(words, 0)), longest = evaluate(compiler, operand(words, 1));
    Part domain = {.member = {AMONG_DOMAIN, DOMAIN_WORDS, false}, .terms = part->terms};
    test_member(compiler, &domain, letters, UNKNOWN);
    Expr size = {
        .kind = EXPR_APPLY, .operation = DO_SIZE, .operands = {part->terms.items, 1, 1}, .node = part->node};
    emit_test(compiler, TEST_AT_MOST, evaluate(compiler, &size), longest);
}

void run_member(Compiler *compiler, Tasks *tasks, const Part *part) {
    if (part->member.among == AMONG_COLLECTION && is_apply(term(part, 1), DO_WORDS) &&
        is_known(compiler, term(part, 0))) {
        test_word(compiler, part);
        return;
    }
    Operand first = part->terms.count > 1 ? evaluate(compiler, term(part, 1)) : constant(compiler, NO_VALUE);
    Operand second = part->terms.count > 2 ? evaluate(compiler, term(part, 2)) : UNKNOWN;
    if (is_known(compiler, term(part, 0)))
        test_member(compiler, part, first, second);
    else if (part->member.among == AMONG_COLLECTION)
        emit_each(compiler, tasks, term(part, 0), first);
    else if (part->member.among == AMONG_RANGE)
        add_match(compiler, tasks, term(part, 0), emit_range(compiler, first, second));
    else
        add_match(compiler, tasks, term(part, 0),
                  emit_choice(compiler, OP_WALK, first, first, part->member.domain));
}

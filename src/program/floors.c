#include "program/floors.h"

enum {
    PASSES = 3,     /* over a block, so that a bound can travel through a few comparisons */
    MOST_FALLS = 8, /* after so many, a floor is taken to keep falling */
    NARROWINGS = 3
};

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Floors stay small integers, so that no sum of two overflows. */
static int64_t clamped(int64_t number) {
    return number < SMALL_MIN ? NO_FLOOR : lesser(number, SMALL_MAX);
}

static int64_t floor_sum(int64_t a, int64_t b) {
    if (a == NO_INTEGERS || b == NO_INTEGERS)
        return NO_INTEGERS;
    return a == NO_FLOOR || b == NO_FLOOR ? NO_FLOOR : clamped(a + b);
}

static int64_t floor_product(int64_t a, int64_t b) {
    int64_t product;
    if (a == NO_INTEGERS || b == NO_INTEGERS)
        return NO_INTEGERS;
    if (a < 0 || b < 0)
        return NO_FLOOR;
    return __builtin_mul_overflow(a, b, &product) ? SMALL_MAX : clamped(product);
}

static int64_t value_floor(Value value) {
    if (!is_integer(value))
        return NO_INTEGERS;
    return is_small(value) ? small_of(value) : is_below(value, 0) ? NO_FLOOR : SMALL_MAX;
}

static bool is_small_literal(const Expr *expr) {
    return expr->kind == EXPR_VALUE && is_small(expr->value);
}

int64_t expr_floor(const Expr *expr, const int64_t *floors) {
    if (expr->kind != EXPR_APPLY)
        return expr->kind == EXPR_VALUE ? value_floor(expr->value) : floors[expr->index];
    switch (expr->operation) {
    case DO_ADD: return floor_sum(expr_floor(operand(expr, 0), floors), expr_floor(operand(expr, 1), floors));
    case DO_MULTIPLY:
        return floor_product(expr_floor(operand(expr, 0), floors), expr_floor(operand(expr, 1), floors));
    case DO_SUBTRACT:
        return is_small_literal(operand(expr, 1))
                   ? floor_sum(expr_floor(operand(expr, 0), floors), -small_of(operand(expr, 1)->value))
                   : NO_FLOOR;
    case DO_JOIN:
    case DO_UNION:
    case DO_TUPLE:
    case DO_LIST:
    case DO_SET:
    case DO_MAP:
    case DO_TERM:
    case DO_STR: return NO_INTEGERS;
    default: return NO_FLOOR;
    }
}

/* The expression is at least `floor`: passes that on to its variable, through an added constant, and
 * through whatever is subtracted, since a = (a - b) + b. */
static void constrain(const Expr *expr, int64_t floor, int64_t *floors) {
    while (floor != NO_FLOOR && (is_apply(expr, DO_ADD) || is_apply(expr, DO_SUBTRACT))) {
        size_t other = expr->operation == DO_SUBTRACT || is_small_literal(operand(expr, 1));
        if (expr->operation == DO_SUBTRACT)
            floor = floor_sum(floor, expr_floor(operand(expr, 1), floors));
        else if (is_small_literal(operand(expr, other)))
            floor = floor_sum(floor, -small_of(operand(expr, other)->value));
        else
            return;
        expr = operand(expr, 1 - other);
    }
    if (expr->kind == EXPR_VARIABLE && floor > floors[expr->index])
        floors[expr->index] = floor;
}

static int64_t member_floor(const Part *part, const int64_t *floors) {
    if (part->among == AMONG_DOMAIN)
        return part->domain == DOMAIN_NAT ? 0 : part->domain == DOMAIN_INT ? NO_FLOOR : NO_INTEGERS;
    if (part->among != AMONG_COLLECTION)
        return part->among == AMONG_RANGE ? expr_floor(term(part, 1), floors) : NO_FLOOR;
    const Expr *source = term(part, 1);
    int64_t floor = NO_INTEGERS;
    if (source->kind == EXPR_VALUE && is_collection(source->value)) {
        for (size_t i = 0; i < size_of(source->value); i++)
            floor = lesser(floor, value_floor(items_of(source->value)[i]));
        return floor;
    }
    if (!is_apply(source, DO_SET) && !is_apply(source, DO_LIST))
        return NO_FLOOR;
    for (size_t i = 0; i < source->operands.count; i++)
        floor = lesser(floor, expr_floor(operand(source, i), floors));
    return floor;
}

static void raise_once(Region *region, const Block *block, int64_t *floors, size_t count);

/* What holds after a choice of branches is the least that any of them implies. */
static void raise_by_branches(Region *region, const Part *part, int64_t *floors, size_t count) {
    int64_t *least = NULL;
    for (size_t i = part->kind == PART_IF; i < part->blocks.count; i++) {
        int64_t *branch = region_copy(region, floors, count * sizeof *floors);
        if (part->kind == PART_IF && i == 1)
            raise_once(region, block_of(part, 0), branch, count);
        raise_once(region, block_of(part, i), branch, count);
        for (size_t j = 0; least && j < count; j++)
            branch[j] = lesser(branch[j], least[j]);
        region_release(region, least, least ? count * sizeof *least : 0);
        least = branch;
        budget_spend(region->budget, count / 8);
    }
    for (size_t j = 0; least && j < count; j++)
        floors[j] = least[j];
    region_release(region, least, count * sizeof *least);
}

static void raise_once(Region *region, const Block *block, int64_t *floors, size_t count) {
    budget_spend(region->budget, block->parts.count);
    for (size_t i = 0; i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        if (part->kind == PART_JUDGE && part->set->floors) {
            for (size_t j = 0; j < part->terms.count; j++)
                constrain(term(part, j), part->set->floors[j], floors);
        } else if (part->kind == PART_MEMBER) {
            constrain(term(part, 0), member_floor(part, floors), floors);
        } else if (part->kind == PART_COMPARE && part->test != TEST_UNEQUAL && part->test <= TEST_AT_MOST) {
            constrain(term(part, 1), floor_sum(expr_floor(term(part, 0), floors), part->test == TEST_LESS),
                      floors);
            if (part->test == TEST_EQUAL)
                constrain(term(part, 0), expr_floor(term(part, 1), floors), floors);
        } else if (part->kind == PART_GROUP || part->kind == PART_REQUIRE) {
            raise_once(region, block_of(part, 0), floors, count);
        } else if (part->kind == PART_OR || part->kind == PART_IF) {
            raise_by_branches(region, part, floors, count);
        }
    }
}

void raise_floors(Region *region, const Block *block, int64_t *floors, size_t count) {
    for (int pass = 0; pass < PASSES; pass++)
        raise_once(region, block, floors, count);
}

/* What the set's rules imply for each column, given the floors so far. */
static void implied_floors(Region *region, const Set *set, int64_t *columns) {
    for (size_t i = 0; i < set->width; i++)
        columns[i] = NO_INTEGERS;
    for (size_t i = 0; i < set->rules.count; i++) {
        const Rule *rule = set->rules.items[i];
        size_t count = rule->variables.count;
        int64_t *floors = region_alloc(region, count * sizeof *floors);
        for (size_t j = 0; j < count; j++)
            floors[j] = NO_FLOOR;
        raise_floors(region, &rule->body, floors, count);
        for (size_t j = 0; j < set->width; j++)
            columns[j] = lesser(columns[j], expr_floor(rule->head.items[j], floors));
        region_release(region, floors, (count ? count : 1) * sizeof *floors);
    }
}

/* Floors start at the top and fall until the rules keep them. One that keeps falling is dropped,
 * and may then be won back from what the rules say without it. */
static void settle_component(Region *region, Set **sets, size_t count) {
    size_t columns = 0;
    for (size_t i = 0; i < count; i++) {
        sets[i]->floors = NEW_ARRAY(region, int64_t, sets[i]->width);
        for (size_t j = 0; j < sets[i]->width; j++)
            sets[i]->floors[j] = NO_INTEGERS;
        columns += sets[i]->width;
    }
    int64_t *implied = NEW_ARRAY(region, int64_t, columns);
    unsigned *falls = NEW_ARRAY(region, unsigned, columns);
    for (bool fell = true; fell;) {
        fell = false;
        for (size_t i = 0, at = 0; i < count; i++) {
            implied_floors(region, sets[i], implied);
            for (size_t j = 0; j < sets[i]->width; j++, at++)
                if (implied[j] < sets[i]->floors[j]) {
                    sets[i]->floors[j] = ++falls[at] > MOST_FALLS ? NO_FLOOR : implied[j];
                    fell = sets[i]->recursive;
                }
        }
    }
    for (int round = 0; sets[0]->recursive && round < NARROWINGS; round++)
        for (size_t i = 0; i < count; i++) {
            implied_floors(region, sets[i], implied);
            memcpy(sets[i]->floors, implied, sets[i]->width * sizeof *implied);
        }
}

void find_floors(Region *region, Sets sets) {
    for (size_t first = 0, end = 0; first < sets.count; first = end) {
        while (end < sets.count && sets.items[end]->component == sets.items[first]->component)
            end++;
        settle_component(region, sets.items + first, end - first);
    }
}

/* `forall` and comprehensions: for each solution of a range, a body that must hold. */
#include "plan/ordering.h"

/* Of a comprehension that is only counted: its element, if that is a variable or a tuple of variables and
 * values, and so cannot lack a value. */
static Expr *plain_element(const Part *part, const Bag *range) {
    const Parts *parts = &range->body->block->parts;
    if (part->fold != FOLD_SIZE || part->blocks.count > 1 || parts->count > 1)
        return NULL;
    Expr *element = term(parts->items[0], 1);
    bool plain = element->kind == EXPR_VARIABLE || is_apply(element, DO_TUPLE);
    for (size_t i = 0; plain && i < element->operands.count; i++)
        plain = operand(element, i)->kind != EXPR_APPLY;
    return plain ? element : NULL;
}

typedef struct {
    const bool *known;
    const Expr *element;
    bool all;
} Coverage;

static void check_covered(void *context, uint32_t index) {
    Coverage *coverage = context;
    Expr variable = {.kind = EXPR_VARIABLE, .index = index};
    bool covered = coverage->known[index] || is_same_variable(coverage->element, &variable);
    for (size_t i = 0; i < coverage->element->operands.count; i++)
        covered |= is_same_variable(operand(coverage->element, i), &variable);
    coverage->all &= covered;
}

/* Whether no two solutions of the range give one element. A list may repeat an item, and two branches may
 * agree. */
static bool never_repeats(const Ordering *o, const Bag *range, const Expr *element) {
    Coverage coverage = {o->known, element, true};
    for (size_t i = 0; i < range->tasks.count; i++) {
        const Part *part = range->tasks.items[i]->part;
        coverage.all &= part->kind == PART_NOT || part->kind == PART_JUDGE || part->kind == PART_COMPARE ||
                        (part->kind == PART_MEMBER && part->member.among != AMONG_COLLECTION);
        todo_variables(&(Todo){.kind = TODO_TASK, .part = part}, check_covered, &coverage);
    }
    return coverage.all;
}

static void require_body(Ordering *round, const Part *loop) {
    const Bag *bag = round->bag->body;
    Ordering body = enter(round, bag);
    if (loop->kind == PART_FORALL && bag->context.demand == DEMAND_ALL) {
        Ordering test = order_test(round, bag);
        add_scope(&body, STEP_ONCE, &test);
    } else {
        order_bag(&body);
    }
    add_scope(round, STEP_REQUIRE, &body);
}

static Ordering order_rounds(const Ordering *o, const Task *loop, const Bag *range, Expr *collector) {
    const Part *part = loop->part;
    Ordering round = enter(o, range);
    round.sorted = loop->noted || (part->kind == PART_COLLECT ? part->fold == FOLD_LIST : o->sorted);
    order_bag(&round);
    /* `size` needs neither the set nor, often, its elements. */
    Expr *plain = collector ? plain_element(part, range) : NULL;
    bool unbuilt = plain && plain->kind == EXPR_APPLY && is_known(&round, plain);
    if (range->body && !unbuilt)
        require_body(&round, part);
    if (loop->noted)
        add_action(&round, OP_KEEP, 0, (Exprs){0});
    if (!collector) {
        add_dead_end(&round);
        return round;
    }
    Exprs inputs = EXPRS(&round, collector);
    for (size_t i = 0; i < (unbuilt ? plain->operands.count : 1); i++)
        PUSH(o->region, inputs, unbuilt ? operand(plain, i) : term(range->block->element, 0));
    Step *yield = add_action(&round, OP_YIELD, 0, inputs);
    yield->action.fold = part->fold;
    yield->action.distinct = plain && never_repeats(o, range, plain);
    return round;
}

Expr *order_loop(Ordering *o, const Task *task) {
    bool collects = task->part->kind == PART_COLLECT && task->bags.items[0]->context.demand == DEMAND_ALL;
    Expr *collector = collects ? result(add_action(o, OP_COLLECT, 1, (Exprs){0}), 0) : NULL;
    Step *loop = add_step(o, STEP_LOOP);
    loop->noted = task->noted;
    for (size_t i = 0; i < task->bags.count; i++) {
        Ordering round = order_rounds(o, task, task->bags.items[i], collector);
        PUSH(o->region, loop->branches, round.steps);
        spend(o, round.cost);
    }
    if (!collects)
        return NULL;
    Step *collected = add_action(o, OP_COLLECTED, 1, EXPRS(o, collector));
    collected->action.fold = task->part->fold;
    return result(collected, 0);
}

/* The only variable of a list comprehension's condition that is not known, or UINT32_MAX. */
static uint32_t only_unknown(const Ordering *o, const Generator *generator) {
    uint32_t found = UINT32_MAX;
    for (size_t i = 0; i < generator->variables.count; i++) {
        uint32_t index = generator->variables.items[i];
        if (o->known[index] || index == found)
            continue;
        if (found != UINT32_MAX)
            return UINT32_MAX;
        found = index;
    }
    return generator->anonymous ? UINT32_MAX : found;
}

static bool counts_up(const Block *block) {
    const Part *part = block->parts.count == 1 ? block->parts.items[0] : NULL;
    if (part && part->kind == PART_MEMBER)
        return part->member.among == AMONG_DOMAIN && part->member.domain == DOMAIN_NAT &&
               term(part, 0)->kind == EXPR_VARIABLE;
    bool plain = part && part->kind == PART_JUDGE && !part->set->finite;
    for (size_t i = 0; plain && i < part->terms.count; i++)
        plain = term(part, i)->kind != EXPR_APPLY;
    return plain;
}

static bool is_range(const Block *block) {
    bool range = true;
    for (size_t i = 0; range && i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        range = is_inequality(part) || (part->kind == PART_MEMBER && part->member.among == AMONG_RANGE &&
                                        term(part, 0)->kind == EXPR_VARIABLE);
    }
    return range;
}

/* Generators run in the order written, so `[n | even(n), n in 1..10]` would never end. But a range counts up
 * just as a judgment generates, so it may take the judgment's place. */
const Task *with_upper_ends(Ordering *o, const Task *generator) {
    uint32_t index = only_unknown(o, generator->part->generator);
    if (index == UINT32_MAX || !counts_up(block_of(generator->part, 0)))
        return generator;
    Bag *bag = region_copy(o->region, generator->bags.items[0], sizeof *bag);
    bag->tasks.items = NULL;
    bag->tasks.count = bag->tasks.capacity = 0;
    PUSH(o->region, bag->tasks, generator->bags.items[0]->tasks.items[0]);
    for (size_t i = 0; i < o->todos.count;) {
        const Task *later = o->todos.items[i].task;
        if (!later || !is_generator(later->part) || only_unknown(o, later->part->generator) != index ||
            !is_range(block_of(later->part, 0))) {
            i++;
            continue;
        }
        for (size_t j = 0; j < later->bags.items[0]->tasks.count; j++)
            PUSH(o->region, bag->tasks, later->bags.items[0]->tasks.items[j]);
        take_todo(o, i);
    }
    Task *joined = region_copy(o->region, generator, sizeof *generator);
    joined->bags.items = region_copy(o->region, (const void *)&bag, sizeof(Bag *));
    return joined;
}

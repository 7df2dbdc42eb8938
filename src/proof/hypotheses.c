#include "proof/hypotheses.h"

static Region *region_of(const Reading *reading) {
    return reading->diagnostics->region;
}

const char *fresh_name(Reading *reading, const char *stem, bool numbered) {
    const char *name = numbered ? NULL : stem;
    /* Each stem keeps its last number under a key that is no name. */
    const char *counter = format_string(region_of(reading), "%s#", stem);
    size_t number = word_of(names_get(&reading->taken, counter));
    while (!name || names_get(&reading->taken, name) || names_get(&reading->rule->module->names, name))
        name = format_string(region_of(reading), "%s%zu", stem, ++number);
    names_put(region_of(reading), &reading->taken, counter, pointer_of(number));
    names_put(region_of(reading), &reading->taken, name, name);
    return name;
}

/* The nodes that are made here share their children with the rule, and never change them. */
static Node *joined(const Reading *reading, NodeKind kind, const Node *first, const Node *second) {
    return node_new(reading->diagnostics, kind, first->span, (Node *)first, (Node *)second);
}

static Node *named(const Reading *reading, NodeKind kind, const char *name, const Node *argument) {
    return node_add(reading->diagnostics, node_text(reading->diagnostics, kind, reading->rule->span, name),
                    (Node *)argument);
}

static const Node *bracketed(const Reading *reading, const Node *node) {
    Node *copy = region_copy(region_of(reading), node, sizeof *node);
    copy->bracketed = true;
    return copy;
}

const Node *as_item(const Reading *reading, const Node *node) {
    const Node *last = node;
    while (!last->bracketed && is_connective(last) && last->kind != NODE_FORALL && last->kind != NODE_EXISTS)
        last = LAST(last->children);
    return is_connective(last) && !last->bracketed ? bracketed(reading, node) : node;
}

static const Node *as_operand(const Reading *reading, const Node *node) {
    bool loose = (is_connective(node) && node->kind != NODE_NOT) || node->kind == NODE_IF;
    return loose ? bracketed(reading, node) : as_item(reading, node);
}

static const Node *negation(const Reading *reading, const Node *test) {
    return joined(reading, NODE_NOT, test->kind == NODE_CALL ? test : bracketed(reading, test), NULL);
}

static const char *property_name(const Reading *reading, const Set *set) {
    return pointer_of(map_get(reading->properties, word_of(set)));
}

/* An element that is written as one value has given its node to all of its columns. */
static Node *property(const Reading *reading, const Set *set, Exprs row) {
    Node *call = named(reading, NODE_CALL, property_name(reading, set), NULL);
    for (size_t i = 0; i < row.count; i++)
        if (i == 0 || row.items[i]->node != row.items[0]->node)
            node_add(reading->diagnostics, call, (Node *)row.items[i]->node);
    return call;
}

Node *claim_of(Reading *reading) {
    return property(reading, reading->rule->set, reading->rule->head);
}

/* A quantifier's own colon must not be taken for the end of the range that it stands in. */
static const Node *as_range(const Reading *reading, const Node *range) {
    if (range->kind != NODE_ALL)
        return range;
    Node *all = node_new(reading->diagnostics, NODE_ALL, range->span, NULL, NULL);
    for (size_t i = 0; i < range->children.count; i++)
        node_add(reading->diagnostics, all, (Node *)as_item(reading, child(range, i)));
    return all;
}

/* Puts `guard implies` or `forall guard:` before each formula from `first` on. */
static void restrict_formulas(const Reading *reading, NodeList *formulas, size_t first, NodeKind kind,
                              const Node *guard) {
    for (size_t i = first; i < formulas->count; i++)
        formulas->items[i] =
            kind == NODE_FORALL
                ? joined(reading, kind, as_range(reading, guard), formulas->items[i])
                : joined(reading, kind, as_operand(reading, guard), as_operand(reading, formulas->items[i]));
}

/* The condition and the formulas from `first` on, which it takes. */
static const Node *conjunction(const Reading *reading, const Node *condition, NodeList *formulas,
                               size_t first) {
    const Node *all = as_operand(reading, condition);
    if (condition->kind == NODE_AND) {
        Node *opened = region_copy(region_of(reading), condition, sizeof *opened);
        opened->bracketed = false;
        all = as_item(reading, opened);
    }
    for (size_t i = first; i < formulas->count; i++)
        all = joined(reading, NODE_AND, all, as_operand(reading, formulas->items[i]));
    formulas->count = first;
    return all;
}

/* What a grammar's `List(S)`, `Set(S)`, `Map(K, V)` or `S` says of an element. */
static void read_container(Reading *reading, const Node *element, const Node *container, NodeList *formulas) {
    const Symbol *symbol =
        container->kind == NODE_NAME ? names_get(&reading->rule->module->names, container->text) : NULL;
    if (symbol && symbol->set && property_name(reading, symbol->set))
        PUSH(region_of(reading), *formulas,
             named(reading, NODE_CALL, property_name(reading, symbol->set), element));
    if (container->kind != NODE_CALL || is_named(container, NODE_CALL, "words"))
        return;
    size_t first = formulas->count;
    bool map = container->children.count == 2;
    const Node *item = named(reading, NODE_NAME, fresh_name(reading, map ? "k" : "y", false), NULL);
    read_container(reading, item, child(container, 0), formulas);
    if (map)
        read_container(reading, joined(reading, NODE_LOOK_UP, element, item), child(container, 1), formulas);
    restrict_formulas(
        reading, formulas, first, NODE_FORALL,
        joined(reading, NODE_IN, item, map ? named(reading, NODE_CALL, "keys", element) : element));
}

static void read_block(Reading *reading, const Block *block, NodeList *formulas);

/* The operands of a tree of one operator, from left to right. */
static void flatten(const Reading *reading, const Node *node, NodeKind kind, NodeList *operands) {
    if (node->kind != kind) {
        PUSH(region_of(reading), *operands, (Node *)node);
        return;
    }
    flatten(reading, child(node, 0), kind, operands);
    flatten(reading, child(node, 1), kind, operands);
}

static void read_branches(Reading *reading, const Part *part, const Node *test, NodeList *formulas) {
    size_t first = formulas->count;
    read_block(reading, block_of(part, 0), formulas);
    read_block(reading, block_of(part, 1), formulas);
    restrict_formulas(reading, formulas, first, NODE_IMPLIES, test);
    first = formulas->count;
    read_block(reading, block_of(part, 2), formulas);
    restrict_formulas(reading, formulas, first, NODE_IMPLIES, negation(reading, test));
}

/* Several sides may hold, but only the one that the instance took is known to have lower derivations. */
static void read_alternatives(Reading *reading, const Part *part, NodeList *formulas) {
    NodeList sides = {0};
    flatten(reading, part->node, NODE_OR, &sides);
    const Node *any = NULL;
    bool gained = false;
    for (size_t i = 0, first = formulas->count; i < part->blocks.count; i++) {
        read_block(reading, block_of(part, i), formulas);
        gained |= formulas->count > first;
        const Node *side = conjunction(reading, sides.items[i], formulas, first);
        side = side->kind == NODE_AND ? bracketed(reading, side) : side;
        any = any ? joined(reading, NODE_OR, any, side) : side;
    }
    if (gained)
        PUSH(region_of(reading), *formulas, (Node *)any);
}

static void read_clauses(Reading *reading, const Part *part, NodeList *formulas) {
    NodeList clauses = {0};
    flatten(reading, part->node->kind == NODE_CALL ? child(part->node, 0) : part->node, NODE_UNION, &clauses);
    for (size_t i = 0; i < part->blocks.count; i++) {
        size_t first = formulas->count;
        read_block(reading, block_of(part, i), formulas);
        restrict_formulas(reading, formulas, first, NODE_FORALL, child(clauses.items[i], 1));
    }
}

/* In a list comprehension, a group for the generator stands around the condition's own, with the same node.
 */
static void read_group(Reading *reading, const Part *part, NodeList *formulas) {
    const Node *node = part->node;
    const Parts *inner = &block_of(part, 0)->parts;
    size_t first = formulas->count;
    bool own = inner->count != 1 || inner->items[0]->node != node;
    if (own && node->kind == NODE_IFF) {
        for (size_t side = 0; side < 2; side++)
            read_branches(reading, inner->items[side], child(node, side), formulas);
        return;
    }
    read_block(reading, block_of(part, 0), formulas);
    if (own && node->kind == NODE_EXISTS && formulas->count > first)
        PUSH(region_of(reading), *formulas,
             joined(reading, NODE_EXISTS, child(node, 0),
                    conjunction(reading, child(node, 1), formulas, first)));
}

static void read_judgment(Reading *reading, const Part *part, NodeList *formulas) {
    if (part->set->role == ROLE_CONTAINER)
        read_container(reading, term(part, 0)->node, child(part->node, 1), formulas);
    else if (is_hidden(part->set))
        read_block(reading, &part->set->rules.items[0]->body, formulas);
    else if (property_name(reading, part->set))
        PUSH(region_of(reading), *formulas, property(reading, part->set, part->terms));
}

static void read_part(Reading *reading, const Part *part, NodeList *formulas) {
    size_t first = formulas->count;
    switch (part->kind) {
    case PART_JUDGE: read_judgment(reading, part, formulas); break;
    case PART_IF: read_branches(reading, part, child(part->node, 0), formulas); break;
    case PART_OR: read_alternatives(reading, part, formulas); break;
    case PART_COLLECT: read_clauses(reading, part, formulas); break;
    case PART_GROUP: read_group(reading, part, formulas); break;
    default:
        for (size_t i = 0; i < part->blocks.count; i++)
            read_block(reading, block_of(part, i), formulas);
        if (part->kind == PART_FORALL)
            restrict_formulas(reading, formulas, first, NODE_FORALL, child(part->node, 0));
    }
}

static void read_block(Reading *reading, const Block *block, NodeList *formulas) {
    if (block->element && block->element->premise)
        read_part(reading, block->element, formulas);
    for (size_t i = 0; i < block->parts.count; i++)
        if (block->parts.items[i]->premise)
            read_part(reading, block->parts.items[i], formulas);
}

/* The statement of a grammar's alternative is made up, so it is none of those in the file; nor is that of a
 * closure. */
static bool is_alternative(const Rule *rule) {
    const Statements *written = &rule->module->statements;
    return !rule->set->base &&
           word_of(rule->statement) - word_of(written->items) >= written->count * sizeof(Statement);
}

NodeList hypotheses_of(Reading *reading) {
    NodeList formulas = {0};
    const Node *members = reading->rule->statement->premises;
    if (!is_alternative(reading->rule))
        read_block(reading, &reading->rule->body, &formulas);
    else
        for (size_t i = 0; members && i < members->children.count; i++)
            read_container(reading, child(child(members, i), 0), child(child(members, i), 1), &formulas);
    return formulas;
}

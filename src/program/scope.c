/* Variables and their scopes, and the blocks that parts are added to. */
#include "program/instances.h"
#include "program/sorts.h"

Lowering lowering_start(const Program *program, Module *module, Diagnostics *diagnostics, Span span) {
    Rule *rule = NEW(diagnostics->region, Rule);
    rule->span = span;
    rule->module = module;
    return (Lowering){.program = program,
                      .module = module,
                      .diagnostics = diagnostics,
                      .region = diagnostics->region,
                      .rule = rule,
                      .block = &rule->body};
}

Rule *lowering_finish(Lowering *lowering, Set *set, Exprs head) {
    Rule *rule = lowering->rule;
    /* Nothing could fix a variable that only ever stands right of `in`, so it is a misspelt set. */
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        if (variable->mentions && variable->mentions == variable->containing)
            fail_unknown(lowering, variable->node, WANT_SET);
    }
    add_sort_checks(lowering);
    rule->set = set;
    rule->head = head;
    rule_share_variables(lowering->region, rule);
    PUSH(lowering->region, set->rules, rule);
    return rule;
}

static uint32_t new_variable(Lowering *lowering, const char *name, const Node *node) {
    PUSH(lowering->region, lowering->rule->variables, (Variable){.name = name, .node = node});
    return (uint32_t)lowering->rule->variables.count - 1;
}

uint32_t visible_variable(const Lowering *lowering, const char *name) {
    for (const Scope *scope = lowering->scope; scope; scope = scope->outer)
        if (names_get(&scope->names, name))
            return (uint32_t)word_of(names_get(&scope->names, name));
    return 0;
}

static void declare(Lowering *lowering, const Node *name) {
    uint32_t variable = new_variable(lowering, name->text, name);
    names_put(lowering->region, &lowering->scope->names, name->text, pointer_of(variable + 1));
    note_sort(lowering, variable);
}

static bool has_name(const Lowering *lowering, const Node *node) {
    return is_variable(lowering, node) && !node->passed && strcmp(node->text, "_") != 0;
}

void scope_variables(Lowering *lowering, const Node *node, Numbers *variables) {
    if (!node || opens_scope(node) || is_container_domain(lowering, node))
        return;
    if ((node->kind == NODE_IN || node->kind == NODE_NOT_IN) &&
        (is_any(lowering, child(node, 1)) || is_rat(lowering, child(node, 1)))) {
        scope_variables(lowering, child(node, 0), variables);
        return;
    }
    if (has_name(lowering, node)) {
        if (!visible_variable(lowering, node->text))
            declare(lowering, node);
        if (variables)
            PUSH(lowering->region, *variables, visible_variable(lowering, node->text) - 1);
    }
    for (size_t i = 0; i < node->children.count; i++)
        scope_variables(lowering, child(node, i), variables);
}

void scope_open(Lowering *lowering, const Node *first, const Node *second, const Node *third) {
    Scope *scope = NEW(lowering->region, Scope);
    scope->outer = lowering->scope;
    scope->block = lowering->block;
    lowering->scope = scope;
    scope_variables(lowering, first, NULL);
    scope_variables(lowering, second, NULL);
    scope_variables(lowering, third, NULL);
}

void scope_open_quantifier(Lowering *lowering, const Node *quantifier) {
    scope_open(lowering, NULL, NULL, NULL);
    Nodes range = conjuncts(lowering, child(quantifier, 0));
    for (size_t i = 0; i < range.count; i++) {
        const Node *left = range.items[i]->kind == NODE_IN ? child(range.items[i], 0) : NULL;
        if (left && has_name(lowering, left) && !names_get(&lowering->scope->names, left->text))
            declare(lowering, left);
    }
    scope_variables(lowering, child(quantifier, 0), NULL);
    scope_variables(lowering, child(quantifier, 1), NULL);
}

void scope_close(Lowering *lowering) {
    lowering->scope = lowering->scope->outer;
}

Expr *variable_expr(Lowering *lowering, uint32_t variable, const Node *node) {
    Expr *expr = NEW(lowering->region, Expr);
    *expr = (Expr){.kind = EXPR_VARIABLE, .index = variable, .node = node};
    return expr;
}

void mention_as_container(Lowering *lowering, const Node *name) {
    if (has_name(lowering, name))
        lowering->rule->variables.items[visible_variable(lowering, name->text) - 1].containing++;
}

Expr *named_variable(Lowering *lowering, const Node *name) {
    uint32_t found = visible_variable(lowering, name->text);
    if (!found)
        return fresh_variable(lowering, name);
    lowering->rule->variables.items[found - 1].mentions++;
    return variable_expr(lowering, found - 1, name);
}

Expr *fresh_variable(Lowering *lowering, const Node *node) {
    return variable_expr(lowering, new_variable(lowering, NULL, node), node);
}

Part *part_new(Lowering *lowering, PartKind kind, const Node *node) {
    Part *part = NEW(lowering->region, Part);
    *part = (Part){.kind = kind, .origin = lowering->origin, .node = node};
    return part;
}

Part *part_add(Lowering *lowering, Part *part) {
    part->order = lowering->order++;
    PUSH(lowering->region, lowering->block->parts, part);
    return part;
}

void add_term(Lowering *lowering, Part *part, Expr *expr) {
    PUSH(lowering->region, part->terms, expr);
}

Part *add_comparison(Lowering *lowering, Test test, Expr *left, Expr *right, const Node *node) {
    if (left->kind == EXPR_VALUE && right->kind == EXPR_VALUE && test_misuse(test, left->value, right->value))
        fail_at(lowering->diagnostics, node->span, "%s", test_misuse(test, left->value, right->value));
    Part *part = part_new(lowering, PART_COMPARE, node);
    part->test = test;
    add_term(lowering, part, left);
    add_term(lowering, part, right);
    return part_add(lowering, part);
}

Part *add_judgment(Lowering *lowering, Set *set, Exprs row, const Node *node) {
    Part *part = part_new(lowering, PART_JUDGE, node);
    part->set = lowering->generic ? set : expect_facts(lowering, set, node->span);
    part->terms = row;
    return part_add(lowering, part);
}

Block *block_open(Lowering *lowering, Part *part) {
    if (++lowering->depth > MAX_BLOCK_DEPTH)
        fail_at(lowering->diagnostics, part->node->span,
                "conditions and comprehensions nest deeper here than the limit of %d; split this into "
                "several rules",
                MAX_BLOCK_DEPTH);
    Block *outer = lowering->block;
    lowering->block = NEW(lowering->region, Block);
    PUSH(lowering->region, part->blocks, lowering->block);
    return outer;
}

void block_close(Lowering *lowering, Block *outer) {
    lowering->depth--;
    lowering->block = outer;
}

/* Rules and constants. */
#include "program/lower.h"

static bool concludes_call(const Lowering *lowering, const Node *node) {
    const Symbol *symbol = find_symbol(lowering, node);
    return node->kind == NODE_CALL && !(symbol && symbol->kind == SYMBOL_CONSTRUCTOR);
}

Conclusion read_conclusion(const Lowering *lowering, const Node *node) {
    if (is_connective(node) || (node->kind == NODE_IF && is_condition(lowering, node)))
        fail_at(lowering->diagnostics, node->span,
                "a conclusion is one judgment, without `%s`; give each its own rule, and put conditions "
                "after `where`",
                operator_spelling(node->kind));
    if (node->kind == NODE_IN && child(node, 1)->kind == NODE_NAME && !is_comparison(child(node, 0)))
        return (Conclusion){.name = is_named(child(node, 1), NODE_NAME, "D") ? NULL : child(node, 1),
                            .element = child(node, 0)};
    if (node->kind == NODE_EQUAL && concludes_call(lowering, child(node, 0))) {
        const Node *call = child(node, 0);
        return (Conclusion){
            .name = is_named(call, NODE_CALL, "N") ? NULL : call, .arguments = call, .value = child(node, 1)};
    }
    if (node->kind == NODE_EQUAL && child(node, 0)->kind == NODE_NAME)
        fail_at(lowering->diagnostics, node->span, "a constant is defined with `let`: `let %s = ...`",
                child(node, 0)->text);
    if (is_comparison(node))
        fail_at(lowering->diagnostics, node->span,
                "a comparison is no conclusion; name the relation, as in `less(x, y)` or `f(x) = w`, or test "
                "it with `assert`");
    if (concludes_call(lowering, node))
        return (Conclusion){.name = node, .arguments = node};
    return (Conclusion){.element = node};
}

static Exprs lower_head(Lowering *lowering, Set *set, Conclusion conclusion) {
    if (conclusion.element)
        return lower_element(lowering, set, conclusion.element);
    Exprs head = lower_children(lowering, conclusion.arguments);
    if (conclusion.value)
        PUSH(lowering->region, head, lower_value(lowering, conclusion.value));
    return head;
}

Rule *lower_rule(const Program *program, Module *module, Diagnostics *diagnostics,
                 const Statement *statement) {
    Lowering lowering = lowering_start(program, module, diagnostics, statement->span);
    Conclusion conclusion = read_conclusion(&lowering, statement->body);
    Set *set = conclusion.name ? find_set(&lowering, conclusion.name) : module->own;
    scope_open(&lowering, statement->premises, statement->body, statement->where);
    lowering.origin = ORIGIN_ABOVE;
    lowering.stating = true;
    lower_conditions(&lowering, statement->premises);
    lowering.stating = false;
    lowering.origin = ORIGIN_CONCLUSION;
    Exprs head = lower_head(&lowering, set, conclusion);
    lowering.origin = ORIGIN_WHERE;
    lower_conditions(&lowering, statement->where);
    Rule *rule = lowering_finish(&lowering, set, head);
    rule->statement = statement;
    rule->name = statement->name ? statement->name->text
                                 : format_string(lowering.region, "%s.%zu", set->name, set->rules.count);
    PUSH(lowering.region, module->rules, rule);
    return rule;
}

static void lower_constant(const Program *program, Diagnostics *diagnostics, const Symbol *symbol) {
    Lowering lowering = lowering_start(program, symbol->module, diagnostics, symbol->let->span);
    lowering.origin = ORIGIN_CONCLUSION;
    scope_open(&lowering, symbol->let->body, NULL, NULL);
    if (lowering.rule->variables.count)
        fail_unknown(&lowering, lowering.rule->variables.items[0].node, "constant");
    Exprs head = {0};
    PUSH(lowering.region, head, lower_value(&lowering, symbol->let->body));
    Rule *rule = lowering_finish(&lowering, symbol->set, head);
    rule->statement = symbol->let;
    rule->name = symbol->name;
}

/* A constant on the way to being lowered, and the names in it that are still to be looked at. */
typedef struct {
    Symbol *symbol;
    VECTOR(const Node *) nodes;
} Visit;

static Visit visit_constant(Region *region, Symbol *symbol) {
    Visit visit = {symbol, {0}};
    symbol->visited = true;
    symbol->lowering = true;
    PUSH(region, visit.nodes, symbol->let->body);
    return visit;
}

void lower_constants(const Program *program, Diagnostics *diagnostics, Symbol *first) {
    Region *region = diagnostics->region;
    VECTOR(Visit) path = {0};
    if (!first->visited)
        PUSH(region, path, visit_constant(region, first));
    while (path.count) {
        Visit *visit = &LAST(path);
        if (visit->nodes.count == 0) {
            Symbol *symbol = POP(path).symbol;
            symbol->lowering = false;
            lower_constant(program, diagnostics, symbol);
            continue;
        }
        const Node *node = POP(visit->nodes);
        for (size_t i = 0; i < node->children.count; i++)
            PUSH(region, visit->nodes, child(node, i));
        Symbol *used = node->kind == NODE_NAME ? names_get(&first->module->names, node->text) : NULL;
        if (used && used->lowering && diagnostics->errors == 0)
            fail_at(diagnostics, node->span,
                    "the constant `%s` is defined by itself; a recursion needs a rule", used->name);
        if (used && used->kind == SYMBOL_CONSTANT && !used->visited)
            PUSH(region, path, visit_constant(region, used));
    }
}

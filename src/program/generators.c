/* Comprehensions and quantifiers that do not range over what they seem to. */
#include "program/warnings.h"

static void collect_names(const Lowering *lowering, const Node *node, Map *names) {
    if (node->kind == NODE_NAME)
        names_put(lowering->region, names, node->text, node);
    for (size_t i = 0; i < node->children.count; i++)
        collect_names(lowering, child(node, i), names);
}

static void warn_about_constant(const Lowering *lowering, const Node *name) {
    const Symbol *symbol = constant_named(lowering, name);
    warn(lowering->diagnostics, name->span,
         "`%s` is a %s%s, so this only tests its one value; to range over values, choose another name",
         name->text, symbol->kind == SYMBOL_CONSTANT ? "constant" : "constructor",
         symbol->module ? format_string(lowering->region, " (%s)", line_of(lowering, symbol->span)) : "");
}

/* `k in S` is a fair test. It reads as a generator if it opens a binder, if S is a range or a domain,
 * or if the body (an element, a claim or a conclusion) speaks of k too. */
static void warn_about_generators(Lowering *lowering, const Node *conditions, const Node *body, bool binder) {
    Map in_body = {0};
    collect_names(lowering, body, &in_body);
    Nodes links = conjuncts(lowering, conditions);
    for (size_t i = 0; i < links.count; i++) {
        if (links.items[i]->kind != NODE_IN)
            continue;
        const Node *left = child(links.items[i], 0), *right = child(links.items[i], 1);
        bool walked = right->kind == NODE_RANGE || (!symbol_of(lowering, right) && is_grammar_domain(right));
        if (constant_named(lowering, left) &&
            (walked || (binder && i == 0) || names_get(&in_body, left->text)))
            warn_about_constant(lowering, left);
        for (size_t j = 0; binder && left->kind == NODE_TUPLE && j < left->children.count; j++) {
            const Symbol *symbol = constant_named(lowering, child(left, j));
            if (symbol && symbol->kind == SYMBOL_CONSTANT && names_get(&in_body, symbol->name))
                warn_about_constant(lowering, child(left, j));
        }
    }
}

void warn_about_conditions(Lowering *lowering, const Node *conditions, const Node *conclusion) {
    warn_about_generators(lowering, conditions, conclusion, false);
}

/* Whether it has `_`, or a variable that belongs to the innermost scope. */
static bool has_own_variable(const Lowering *lowering, const Node *node) {
    bool found = node->kind == NODE_NAME &&
                 (strcmp(node->text, "_") == 0 || names_get(&lowering->scope->names, node->text));
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = has_own_variable(lowering, child(node, i));
    return found;
}

/* The places that the condition would fill, if it were a generator. */
static Nodes generated_places(const Lowering *lowering, const Node *condition) {
    const Node *left = condition->kind == NODE_IN ? child(condition, 0) : NULL;
    const Node *several = condition->kind == NODE_CALL       ? condition
                          : left && left->kind == NODE_TUPLE ? left
                                                             : NULL;
    Nodes places = {0};
    for (size_t i = 0; several && i < several->children.count; i++)
        PUSH(lowering->region, places, child(several, i));
    if (left && !several)
        PUSH(lowering->region, places, left);
    return places;
}

static void warn_about_test(const Lowering *lowering, const Node *name) {
    if (constant_named(lowering, name))
        warn_about_constant(lowering, name);
    else
        warn(
            lowering->diagnostics, name->span,
            "`%s` also occurs outside, so it is fixed there and this only tests its one value; to range over "
            "values, give the inner one another name",
            name->text);
}

/* A test is fair beside a generator. It is doubted if the binder has none, or if it is `x in S` and gives
 * the body its x. */
static void warn_about_tests(Lowering *lowering, const Node *conditions, const Node *body) {
    Map in_body = {0};
    collect_names(lowering, body, &in_body);
    Nodes links = conjuncts(lowering, conditions);
    bool generates = has_own_variable(lowering, conditions);
    for (size_t i = 0; i < links.count; i++) {
        const Node *link = links.items[i], *doubted = NULL;
        bool member = link->kind == NODE_IN && child(link, 0)->kind == NODE_NAME;
        if (has_own_variable(lowering, link) || (generates && !member))
            continue;
        Nodes places = generated_places(lowering, link);
        for (size_t j = 0; j < places.count; j++) {
            const Node *place = places.items[j];
            bool fixed = place->kind == NODE_NAME && (visible_variable(lowering, place->text) ||
                                                      (!generates && constant_named(lowering, place)));
            if (fixed && (names_get(&in_body, place->text) || (member && !generates)))
                doubted = place;
        }
        if (doubted) {
            warn_about_test(lowering, doubted);
            return;
        }
    }
}

static bool is_merging_total(const Lowering *lowering, const Node *node) {
    return (is_named(node, NODE_CALL, "sum") || is_named(node, NODE_CALL, "nimsum")) &&
           !symbol_of(lowering, node) && child(node, 0)->kind == NODE_SET_OF;
}

static bool is_comprehension(const Node *node) {
    return node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF;
}

/* `[x | p(x)] ++ rest` adds x or nothing, on purpose. */
static bool adds_to_rest(const Node *node) {
    if (node->kind != NODE_JOIN && node->kind != NODE_UNION && node->kind != NODE_MINUS)
        return false;
    const Node *rest = child(node, is_comprehension(child(node, 0)));
    return rest->kind == NODE_NAME || rest->kind == NODE_CALL || adds_to_rest(rest);
}

static void visit(Lowering *lowering, const Node *node, bool optional) {
    if (!node || !has_room(lowering->diagnostics))
        return;
    if (is_merging_total(lowering, node))
        warn(lowering->diagnostics, child(node, 0)->span,
             "equal values merge in a set, so `%s` counts each only once; write a list, [... | ...], to "
             "count all",
             node->text);
    bool quantifier = node->kind == NODE_FORALL || node->kind == NODE_EXISTS;
    Scope *around = lowering->scope;
    if (quantifier)
        scope_open_quantifier(lowering, node);
    else if (is_comprehension(node) || node->kind == NODE_NOT)
        scope_open(lowering, child(node, 0), LAST(node->children), NULL);
    if (quantifier || is_comprehension(node)) {
        const Node *conditions = child(node, !quantifier), *body = child(node, quantifier);
        warn_about_generators(lowering, conditions, body, true);
        if (!optional && !(quantifier && has_own_variable(lowering, conditions)))
            warn_about_tests(lowering, conditions, body);
    }
    for (size_t i = 0; i < node->children.count; i++)
        visit(lowering, child(node, i), is_comprehension(child(node, i)) && adds_to_rest(node));
    lowering->scope = around;
}

void warn_about_binders(Lowering *lowering, const Node *node) {
    visit(lowering, node, false);
}

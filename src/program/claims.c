/* In a rule, the m of `forall n in Nat: n + m = m + n` would stand for some value. In a claim it stands for
 * all. */
#include "program/lower.h"

typedef struct Bound {
    Map names;
    const Node *scope;

    const struct Bound *outer;
} Bound;

static bool is_bound(const Bound *bound, const char *name) {
    return bound && (names_get(&bound->names, name) || is_bound(bound->outer, name));
}

static void bind_names(Lowering *lowering, const Node *node, Bound *bound) {
    if (node->kind == NODE_NAME)
        names_put(lowering->region, &bound->names, node->text, node);
    for (size_t i = 0; !opens_scope(node) && i < node->children.count; i++)
        bind_names(lowering, child(node, i), bound);
}

/* `f(x) = v` names the value, as in a rule; but where it is assumed, it speaks of every such v. */
static void free_names(Lowering *lowering, const Node *node, Bound *bound, bool assumed) {
    if (opens_scope(node) || is_container_domain(lowering, node))
        return;
    if (node->kind == NODE_NAME && !is_bound(bound, node->text))
        scope_variables(lowering, node, NULL);
    for (size_t side = 0; node->kind == NODE_EQUAL && !assumed && side < 2; side++)
        if (child(node, side)->kind == NODE_CALL && find_set(lowering, child(node, side)) &&
            child(node, 1 - side)->kind == NODE_NAME) {
            const Node *name = child(node, 1 - side);
            free_names(lowering, child(node, side), bound, assumed);
            if (!is_bound(bound, name->text) && is_variable(lowering, name) &&
                mentions(bound->scope, name->text) == 1)
                diagnose(lowering->diagnostics, SEVERITY_WARNING, name->span,
                         "`%s` occurs only here, so this just says that there is a value; write `_` for that",
                         name->text);

            bind_names(lowering, name, bound);
        }
    bool everything = (node->kind == NODE_IN || node->kind == NODE_NOT_IN) &&
                      (is_any(lowering, child(node, 1)) || is_rat(lowering, child(node, 1)));
    for (size_t i = 0; i < (everything ? 1 : node->children.count); i++)
        free_names(lowering, child(node, i), bound,
                   assumed || node->kind == NODE_IFF ||
                       (i == 0 && (node->kind == NODE_IMPLIES || node->kind == NODE_IF)));
}

static void read_claim(Lowering *lowering, const Node *node, const Bound *outer) {
    Bound bound = {.scope = outer ? outer->scope : node, .outer = outer};
    if (node->kind == NODE_FORALL) {
        bind_names(lowering, child(node, 0), &bound);
        free_names(lowering, child(node, 1), &bound, false);
    }
    bool last = node->kind == NODE_FORALL || node->kind == NODE_IMPLIES || node->kind == NODE_IF;
    for (size_t i = last;
         (last || node->kind == NODE_ALL || node->kind == NODE_AND || node->kind == NODE_OR) &&
         i < node->children.count;
         i++)
        read_claim(lowering, child(node, i), &bound);
}

void free_variables_of_claim(Lowering *lowering, const Node *claim) {
    read_claim(lowering, claim, NULL);
}

#include "syntax/tree.h"

Node *node_new(Diagnostics *diagnostics, NodeKind kind, Span span, Node *first, Node *second) {
    budget_spend(diagnostics->region->budget, 1);
    Node *node = NEW(diagnostics->region, Node);
    node->kind = kind;
    node->span = span;
    return node_add(diagnostics, node_add(diagnostics, node, first), second);
}

Node *node_text(Diagnostics *diagnostics, NodeKind kind, Span span, const char *text) {
    Node *node = node_new(diagnostics, kind, span, NULL, NULL);
    node->text = text;
    node->length = strlen(text);
    return node;
}

Node *node_add(Diagnostics *diagnostics, Node *parent, Node *last) {
    if (!last)
        return parent;
    if (last->height >= MAX_TREE_HEIGHT)
        fail_at(diagnostics, last->span,
                "operators nest deeper here than the limit of %d; name a part with `let`", MAX_TREE_HEIGHT);
    if (last->height >= parent->height)
        parent->height = last->height + 1;
    if (last->span.end > parent->span.end)
        parent->span.end = last->span.end;
    PUSH(diagnostics->region, parent->children, last);
    return parent;
}

bool stand_apart(const Node *first, const Node *second, bool gaps) {
    const char *text = first->span.source->text, *gap = text + first->span.end;
    gap += strspn(gap, " \t");
    return first->span.end < second->span.start &&
           (*gap == ';' || (gaps && gap == text + second->span.start));
}

const char *operator_spelling(NodeKind kind) {
    static const char *const SPELLINGS[] = {
        [NODE_IF] = "if",         [NODE_FORALL] = "forall", [NODE_EXISTS] = "exists",
        [NODE_NOT] = "not",       [NODE_NEGATE] = "-",      [NODE_IMPLIES] = "implies",
        [NODE_IFF] = "iff",       [NODE_OR] = "or",         [NODE_AND] = "and",
        [NODE_EQUAL] = "=",       [NODE_UNEQUAL] = "!=",    [NODE_LESS] = "<",
        [NODE_AT_MOST] = "<=",    [NODE_GREATER] = ">",     [NODE_AT_LEAST] = ">=",
        [NODE_DIVIDES] = "|",     [NODE_NOT_DIVIDES] = "∤", [NODE_CONGRUENT] = "≡",
        [NODE_INCONGRUENT] = "≢", [NODE_IN] = "in",         [NODE_NOT_IN] = "not in",
        [NODE_SUBSET] = "subset", [NODE_UNION] = "union",   [NODE_MINUS] = "minus",
        [NODE_INTER] = "inter",   [NODE_JOIN] = "++",       [NODE_RANGE] = "..",
        [NODE_XOR] = "xor",       [NODE_ADD] = "+",         [NODE_SUBTRACT] = "-",
        [NODE_MULTIPLY] = "*",    [NODE_DIVIDE] = "div",    [NODE_MODULO] = "mod",
        [NODE_POWER] = "^",       [NODE_FRACTION] = "/"};
    return SPELLINGS[kind];
}

size_t mentions(const Node *node, const char *name) {
    size_t count = node && name && is_named(node, NODE_NAME, name);
    for (size_t i = 0; node && i < node->children.count; i++)
        count += mentions(child(node, i), name);
    return count;
}

#include "explain/spelling.h"

#include "value/integer.h"
#include "value/sequence.h"

static void add_columns(Region *region, Phrase *phrase, const Value *row, size_t count, bool bracketed) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0 || bracketed)
            phrase_add(region, phrase, WORD_SYMBOL, i > 0 ? ", " : "(");
        if (row[i])
            phrase_value(region, phrase, row[i]);
        else
            phrase_add(region, phrase, WORD_VARIABLE, "_");
    }
    if (bracketed && count > 0)
        phrase_add(region, phrase, WORD_SYMBOL, ")");
}

ShownFact show_fact(const Explainer *explainer, const Set *set, const Value *row) {
    Region *region = explainer->region;
    row = region_copy(region, row, set->width * sizeof *row);
    ShownFact fact = {.set = set->name,
                      .arguments = row,
                      .arity = set->arity,
                      .value = set->valued ? row[set->arity] : NO_VALUE};
    RESERVE(region, fact.phrase, 2 * set->width + 3);
    if (set->own) {
        add_columns(region, &fact.phrase, row, set->width, set->width > 1);
        return fact;
    }
    phrase_add(region, &fact.phrase, WORD_NAME, set->name);
    add_columns(region, &fact.phrase, row, set->arity, true);
    if (fact.value) {
        phrase_add(region, &fact.phrase, WORD_SYMBOL, " = ");
        phrase_value(region, &fact.phrase, fact.value);
    }
    return fact;
}

static void symbol(Spelling *spelling, const char *text) {
    phrase_add(spelling->explainer->region, &spelling->phrase, WORD_SYMBOL, text);
}

/* The children with `between` them, or with `->` and `between` in turn. */
static void spell_children(Spelling *spelling, const Node *node, const char *open, const char *between,
                           const char *close) {
    if (*open)
        symbol(spelling, open);
    for (size_t i = 0; i < node->children.count; i++) {
        if (i > 0)
            symbol(spelling, node->kind == NODE_MAP && i % 2 ? " -> " : between);
        spell(spelling, child(node, i));
    }
    if (*close)
        symbol(spelling, close);
}

static void spell_name(Spelling *spelling, const Node *node) {
    static const char *const BUILT_IN[] = {"Nat", "Int", "String", "Any", "D"};
    const Symbol *known = names_get(&spelling->module->names, node->text);
    bool named = known || node->kind == NODE_CALL;
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        named |= strcmp(node->text, BUILT_IN[i]) == 0;
    WordKind kind = known && known->kind == SYMBOL_CONSTRUCTOR ? WORD_CONSTRUCTOR
                    : named                                    ? WORD_NAME
                                                               : WORD_VARIABLE;
    phrase_add(spelling->explainer->region, &spelling->phrase, kind, node->text);
    if (node->kind == NODE_CALL)
        spell_children(spelling, node, "(", ", ", ")");
}

/* The children, with a symbol before each, and one at the end if there are more symbols than children. */
static void spell_between(Spelling *spelling, const Node *node, const char *const symbols[4]) {
    for (size_t i = 0; i <= node->children.count; i++) {
        if (symbols[i] && *symbols[i])
            symbol(spelling, symbols[i]);
        if (i < node->children.count)
            spell(spelling, child(node, i));
    }
}

static void spell_bare(Spelling *spelling, const Node *node) {
    static const char *const MIXFIX[NODE_IMPLIES][4] = {[NODE_SET_OF] = {"{", " | ", "}"},
                                                        [NODE_LIST_OF] = {"[", " | ", "]"},
                                                        [NODE_LOOK_UP] = {"", "[", "]"},
                                                        [NODE_REPLACE] = {"", "[", " -> ", "]"},
                                                        [NODE_IF] = {"if ", " then ", " else "},
                                                        [NODE_FORALL] = {"forall ", ": "},
                                                        [NODE_EXISTS] = {"exists ", ": "},
                                                        [NODE_NOT] = {"not "},
                                                        [NODE_NEGATE] = {"-"}};
    Store *store = spelling->explainer->store;
    Region *region = spelling->explainer->region;
    switch (node->kind) {
    case NODE_NAME:
    case NODE_CALL: spell_name(spelling, node); break;
    case NODE_NUMBER: phrase_value(region, &spelling->phrase, integer_parse(store, node->text)); break;
    case NODE_STRING:
        phrase_value(region, &spelling->phrase, string_value(store, node->text, node->length));
        break;
    case NODE_HASH: phrase_value(region, &spelling->phrase, HASH_VALUE); break;
    case NODE_TUPLE: spell_children(spelling, node, "(", ", ", ")"); break;
    case NODE_LIST: spell_children(spelling, node, "[", ", ", "]"); break;
    case NODE_SET:
    case NODE_MAP: spell_children(spelling, node, "{", ", ", "}"); break;
    case NODE_ALL: spell_children(spelling, node, "", ", ", ""); break;
    case NODE_ROW: spell_children(spelling, node, "", " ", ""); break;
    case NODE_RANGE:
    case NODE_POWER: spell_children(spelling, node, "", operator_spelling(node->kind), ""); break;
    default:
        if (node->kind < NODE_IMPLIES)
            spell_between(spelling, node, MIXFIX[node->kind]);
        else
            spell_children(spelling, node, "", format_string(region, " %s ", operator_spelling(node->kind)),
                           "");
    }
}

void spell(Spelling *spelling, const Node *node) {
    if (spelling->replace && spelling->replace(spelling, node))
        return;
    if (node->bracketed)
        symbol(spelling, "(");
    spell_bare(spelling, node);
    if (node->bracketed)
        symbol(spelling, ")");
}

Phrase spelt(const Explainer *explainer, const Module *module, const Node *node) {
    Spelling spelling = {.explainer = explainer, .module = module};
    spell(&spelling, node);
    return spelling.phrase;
}

/* A conclusion as an element of its set. */
static void spell_element(Spelling *spelling, const Rule *rule) {
    const Node *node = rule->statement->body;
    if (node->kind == NODE_IN) {
        spell(spelling, child(node, 0));
    } else if (node->kind == NODE_EQUAL) {
        spell_children(spelling, child(node, 0), "(", ", ", ", ");
        spell(spelling, child(node, 1));
        symbol(spelling, ")");
    } else if (!rule->set->own) {
        spell_children(spelling, node, rule->set->width > 1 ? "(" : "", ", ",
                       rule->set->width > 1 ? ")" : "");
    } else {
        spell(spelling, node);
    }
}

ShownFamily show_family(const Explainer *explainer, const Rule *family) {
    Spelling spelling = {.explainer = explainer, .module = family->module};
    const Node *conditions[] = {family->statement->premises, family->statement->where};
    symbol(&spelling, "{");
    spell_element(&spelling, family);
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (conditions[i])
            spell_children(&spelling, conditions[i], i > 0 && conditions[0] ? ", " : " | ", ", ", "");
    symbol(&spelling, "}");
    return (ShownFamily){family->set->name, family->name, spelling.phrase};
}

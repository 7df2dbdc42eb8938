/* Texts that have a reading, but hardly the one that was meant: the base language has taken over what looks
 * like the notation. */
#include "notation/chart.h"

#include "notation/sorts.h"

#include "parser.h"

/* The sort that a metavariable, a constant, a term or a declared function surely has; else NULL. */
static const Sort *declared_sort(const Notation *notation, const Node *node) {
    if (node->production && node->production->form)
        return node->production->sort;
    if (node->kind != NODE_NAME && node->kind != NODE_CALL)
        return NULL;
    const Definition *definition = find_definition(notation, node->text);
    if (node->kind == NODE_CALL)
        return definition && (definition->judgment || definition->term) ? definition->value : NULL;
    if (definition && (definition->is_set || !definition->callable))
        return definition->is_set ? NULL : definition->value;
    const Metavariable *metavariable = find_metavariable(&notation->metavariables, node->text);
    return metavariable ? metavariable->sort : NULL;
}

static bool is_closed_grammar(const Sort *sort) {
    return sort && sort->kind == SORT_GRAMMAR && !sort->open;
}

static bool holds_collections(const Sort *sort) {
    return member_of_kind(sort, SORT_SET) || member_of_kind(sort, SORT_LIST) ||
           member_of_kind(sort, SORT_MAP);
}

/* The token `∈` or `in`, if a judgment has it before a hole of this sort; else NULL. */
static const char *declared_membership(const Notation *notation, const Sort *sort) {
    for (size_t i = 0; i < notation->definition_list.count; i++) {
        const Production *judgment = notation->definition_list.items[i]->judgment;
        for (size_t j = 1; judgment && j < judgment->items.count; j++) {
            const Item *item = &judgment->items.items[j];
            const Keyword *before = item[-1].keyword;
            if (is_hole(item) && before && sorts_overlap(notation, sort, item->sort) &&
                (strcmp(before->text, "∈") == 0 || strcmp(before->text, "in") == 0))
                return before->text;
        }
    }
    return NULL;
}

static void check_collection(const Chart *chart, const Node *whole, const Node *operand) {
    const Sort *sort = declared_sort(chart->notation, operand);
    if (!is_closed_grammar(sort) || holds_collections(sort))
        return;
    Region *region = chart->diagnostics->region;
    bool membership = whole->kind == NODE_IN || whole->kind == NODE_NOT_IN;
    const char *token = membership ? declared_membership(chart->notation, sort) : NULL;
    fail_at(chart->diagnostics, operand->span, "`%s` is a term of %s, and `%s` needs a set or a list; %s",
            span_text(region, operand->span), sort->name, operator_spelling(whole->kind),
            !token ? "declare a judgment for this and give it rules, or use a sort such as `Set(...)`"
                   : format_string(region, "for the declared judgment, write `%s%s %s %s`",
                                   whole->kind == NODE_NOT_IN ? "not " : "",
                                   span_text(region, child(whole, 0)->span), token,
                                   span_text(region, operand->span)));
}

void check_operands(const Chart *chart, const Node *node) {
    budget_spend(chart->region->budget, 1);
    for (size_t i = 0; i < node->children.count; i++) {
        if (node->kind >= (i ? NODE_IN : NODE_SUBSET) && node->kind <= NODE_INTER)
            check_collection(chart, node, child(node, i));
        check_operands(chart, child(node, i));
    }
}

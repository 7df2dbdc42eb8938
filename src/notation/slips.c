/* Texts that have a reading, but hardly the one that was meant. In most, the base language has taken over
 * what looks like the notation. */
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
    return sort->kind == SORT_GRAMMAR && !sort->open;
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
    if (!sort || !is_closed_grammar(sort) || holds_collections(sort))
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

static bool is_arithmetic(const Node *node) {
    return node->kind == NODE_NEGATE || node->kind >= NODE_XOR;
}

static bool has_operator(const Sort *sort, const char *text) {
    for (size_t i = 0; i < sort->forms.count; i++) {
        const Production *form = sort->forms.items[i];
        const Keyword *second =
            opens_left(form) && form->items.count > 1 ? form->items.items[1].keyword : NULL;
        if (second && opens_right(form) && strcmp(second->text, text) == 0)
            return true;
    }
    return false;
}

/* Whether its terms are written like arithmetic, so that one more operator looks like one more form. */
static bool has_arithmetic_form(const Sort *sort) {
    static const char *const OPERATORS[] = {"+", "-", "−", "*", "×", "·", "/", "÷", "^"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
        found |= has_operator(sort, OPERATORS[i]);
    return found;
}

static const char *operator_of(const Node *node) {
    return node->kind == NODE_NEGATE ? "-" : operator_spelling(node->kind);
}

/* With `v ::= n | true`, `v1 + v2` is a sum; but not as the subject of a judgment about all such terms. */
static void check_number(const Chart *chart, const Node *whole, const Node *operand, bool subject) {
    const Sort *sort = operand->kind == NODE_NAME ? declared_sort(chart->notation, operand) : NULL;
    if (!sort || !is_closed_grammar(sort) || sort->forms.count == 0)
        return;
    if (has_only_terms(sort) || has_arithmetic_form(sort) || (subject && sort->widest == sort))
        fail_at(chart->diagnostics, whole->span,
                has_operator(sort, operator_of(whole))
                    ? "`%s` is arithmetic here, not the form of %s, but `%s` is a term; use metavariables "
                      "for numbers"
                    : "`%s` is not in %s, and `%s` is a term; add the operator to the grammar, or use "
                      "metavariables for numbers",
                operator_of(whole), sort->name, operand->text);
}

/* A form such as `λx. e`, with a dot after a name; or NULL. */
static const Production *seeming_binder(const Sort *sort) {
    for (size_t i = 0; i < sort->forms.count; i++) {
        const Production *form = sort->forms.items[i];
        bool named = false;
        for (size_t j = 1; j + 1 < form->items.count && !opens_left(form); j++) {
            const Item *item = &form->items.items[j];
            named |= is_hole(item) && item->sort->kind == SORT_STRINGS;
            if (named && item->keyword && strcmp(item->keyword->text, ".") == 0)
                return form;
        }
    }
    return NULL;
}

static void check_substitution(const Chart *chart, const Node *node) {
    const Production *supplied = node->production;
    if (!supplied || !supplied->native || !supplied->sort || supplied->sort->has_binders)
        return;
    const Production *form = seeming_binder(supplied->sort);
    if (form)
        diagnose(chart->diagnostics, SEVERITY_WARNING, node->span,
                 "no alternative of %s has `bind`, so this replaces bound names too; if `%s` binds a name, "
                 "declare it with something like `[bind x in e]`",
                 supplied->sort->name, form_text(chart->region, form));
}

static bool has_only_numerals(const Node *node) {
    bool only = node->kind == NODE_NUMBER || is_arithmetic(node);
    for (size_t i = 0; only && i < node->children.count; i++)
        only = has_only_numerals(child(node, i));
    return only;
}

static bool is_signed_numeral(const Node *node) {
    return node->kind == NODE_NEGATE && child(node, 0)->kind == NODE_NUMBER;
}

/* The outermost operator that is no form of the sort, or NULL. */
static const Node *foreign_operator(const Sort *sort, const Node *node) {
    if ((sort->fractions && is_tight_fraction(node)) || is_signed_numeral(node))
        return NULL;
    if (is_arithmetic(node) && !has_operator(sort, operator_of(node)))
        return node;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = foreign_operator(sort, child(node, i));
    return found;
}

/* `2 * 3`, typed for a grammar that has numerals but no `*`. */
static void check_numerals(const Chart *chart, const Node *node, const Sort *sort) {
    bool computed = sort->forms.count && is_arithmetic(node) && has_only_numerals(node);
    const Node *foreign = computed ? foreign_operator(sort, node) : NULL;
    if (!foreign)
        return;
    const char *name = sort->forms.items[0]->sort->name;
    if (has_arithmetic_form(sort))
        fail_at(chart->diagnostics, node->span,
                "`%s` is not in %s; add it to the grammar, or write the number that you mean",
                operator_of(foreign), name);
    diagnose(chart->diagnostics, SEVERITY_WARNING, node->span,
             "`%s` is not in %s, so this is worked out as a number", operator_of(foreign), name);
}

static bool is_infix_form(const Node *node, const char *text) {
    const Production *form = node->production;
    const Keyword *sign =
        form && form->makes == MAKES_TERM && form->items.count == 3 ? form->items.items[1].keyword : NULL;
    return sign && strcmp(sign->text, text) == 0;
}

/* Where the grammar has `∧`, `a = b ∧ c = d` is a chain around the term `b ∧ c`. */
static void check_chain(const Chart *chart, const Node *node) {
    const Node *first = child(node, 0);
    if (!is_comparison(first) || first->bracketed || first->production || child(first, 1)->bracketed)
        return;
    const Node *middle = child(first, 1);
    bool both = is_infix_form(middle, "∧");
    if (both || is_infix_form(middle, "∨"))
        diagnose(chart->diagnostics, SEVERITY_WARNING, middle->span,
                 "this is one term of %s, in a chain of two comparisons; to join them, write `%s`",
                 middle->production->sort->name, both ? "and" : "or");
}

/* In `b = (n1 ≥ n2)`, the grammar's `≥` comes before the comparison. */
static void check_built(const Chart *chart, const Node *variable, const Node *term) {
    const Production *form = term->production;
    const Sort *sort = variable->kind == NODE_NAME && !variable->production && !chart->names
                           ? declared_sort(chart->notation, variable)
                           : NULL;
    if (!sort || sort->open || !form || form->makes != MAKES_TERM || form_in(sort, form->form->constructor))
        return;
    diagnose(chart->diagnostics, SEVERITY_WARNING, term->span,
             "this builds a term of %s, so it never equals `%s`, which is in %s%s", form->sort->name,
             variable->text, sort->name,
             sort->integers || !opens_left(form) || !term->bracketed
                 ? ""
                 : "; for the value of a test, write `if ... then true else false`");
}

/* No hole reads `1 + 2 * 3` if only `+` is a form, so `e = 1 + 2 * 3` has fallen to the base language. */
static void check_equation(const Chart *chart, const Node *node) {
    for (size_t i = 0; i < 2; i++) {
        const Sort *sort = declared_sort(chart->notation, child(node, 1 - i));
        if (sort && has_arithmetic_form(sort))
            check_numerals(chart, child(node, i), sort);
        if (sort && sort->integers && !sort->open && sort->forms.count == 0 &&
            is_infix_form(child(node, i), "/"))
            diagnose(chart->diagnostics, SEVERITY_WARNING, child(node, i)->span,
                     "`/` builds a term here, which is never a number; divide with `div`, or use "
                     "metavariables for Rat");
        else if (node->kind == NODE_EQUAL)
            check_built(chart, child(node, 1 - i), child(node, i));
    }
}

static void check_node(const Chart *chart, const Node *node, bool subject) {
    budget_spend(chart->region->budget, 1);
    check_substitution(chart, node);
    if (is_comparison(node) && !node->production)
        check_chain(chart, node);
    if ((node->kind == NODE_EQUAL || node->kind == NODE_UNEQUAL) && !node->production)
        check_equation(chart, node);
    const Definition *called = node->kind == NODE_CALL ? find_definition(chart->notation, node->text) : NULL;
    for (size_t i = 0; i < node->children.count; i++) {
        if (node->kind >= (i ? NODE_IN : NODE_SUBSET) && node->kind <= NODE_INTER)
            check_collection(chart, node, child(node, i));
        if (is_arithmetic(node))
            check_number(chart, node, child(node, i), subject);
        check_node(chart, child(node, i), called && called->judgment);
    }
}

void check_operands(const Chart *chart, const Node *conditions) {
    check_node(chart, conditions, false);
}

static void check_hole(const Chart *chart, const State *state) {
    if (state->production->reach == REACH_OPERATOR && state->node)
        check_numerals(chart, state->node, state->want->sort);
}

/* The sort of the term that a condition starts with, if it is a judgment with a hole there; else NULL. */
static const Sort *leading_sort(const State *state) {
    while (state->production->makes == MAKES_UNIT)
        state = state->link.child;
    if (state->production->makes != MAKES_JUDGMENT)
        return NULL;
    while (state->link.previous->link.previous)
        state = state->link.previous;
    const State *first = state->link.child;
    if (!first || first->want->start == first->end)
        return NULL;
    const Sort *sort = first->want->sort;
    sort = sort->kind == SORT_SET || sort->kind == SORT_LIST ? sort->parts[0] : sort;
    return sort->kind == SORT_GRAMMAR ? sort : NULL;
}

/* `¬p ⊢ q` looks as if it were about the formula ¬p. */
static void check_negation(const Chart *chart, const State *state) {
    const Production *production = state->production;
    if (production->items.count != 2 || production->items.items[0].type != TOKEN_NOT)
        return;
    Span span = chart->lexemes[state->want->start].token->span;
    const Sort *sort = leading_sort(state->link.child);
    if (sort && strcmp(span_text(chart->region, span), "not") != 0)
        fail_at(chart->diagnostics, span,
                "`¬` is not in %s; add it to the grammar or, to deny the whole judgment, write `not`",
                sort->name);
}

/* A part of the reading, and the nearest term or judgment around it; or NULL. */
typedef struct {
    const State *state;
    const Production *around;
} Part;

typedef VECTOR(Part) Parts;

/* The whole comes first, and the rest in the order of the text. */
static Parts parts_of(const Chart *chart, const State *whole) {
    Parts parts = {0}, pending = {0};
    PUSH(chart->region, pending, (Part){whole, NULL});
    while (pending.count) {
        Part part = POP(pending);
        const Production *production = part.state->production;
        bool declared = production->makes == MAKES_TERM || production->makes == MAKES_JUDGMENT ||
                        production->makes == MAKES_FUNCTION;
        PUSH(chart->region, parts, part);
        for (const Link *link = &part.state->link; link->previous; link = &link->previous->link)
            if (link->child)
                PUSH(chart->region, pending, (Part){link->child, declared ? production : part.around});
    }
    return parts;
}

/* How the words of a command are used. */
typedef struct {
    Map marked, repeated;
    Map outside; /* of all terms and judgments, as in `t = bool` */
    bool binds;  /* it has a quantifier or a comprehension */
} Usage;

static Usage usage_of(const Chart *chart, Parts parts) {
    Usage usage = {0};
    Map seen = {0};
    for (const Lexeme *lexeme = chart->lexemes; lexeme < chart->lexemes + chart->count; lexeme++) {
        usage.binds |= lexeme->type == '|' || is_of_class(lexeme->type, CLASS_QUANTIFIER);
        if (lexeme->type != TOKEN_NAME)
            continue;
        const char *word = lexeme->token->text;
        if (lexeme->marked)
            names_put(chart->region, &usage.marked, word, lexeme);
        names_put(chart->region, names_get(&seen, word) ? &usage.repeated : &seen, word, lexeme);
    }
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        const Lexeme *lexeme = &chart->lexemes[part->state->want->start];
        if (!part->around && part->state->production->makes == MAKES_LEAF && lexeme->type == TOKEN_NAME)
            names_put(chart->region, &usage.outside, lexeme->token->text, lexeme);
    }
    return usage;
}

/* A word that nothing declares, such as `int` for a type, is more often a slip than a variable. */
static void check_word(const Chart *chart, const Usage *usage, Part part) {
    const Sort *sort = part.state->want->sort;
    const Lexeme *lexeme = &chart->lexemes[part.state->want->start];
    if (!part.around || part.state->production->makes != MAKES_LEAF || sort->open ||
        sort->kind == SORT_SKELETON || leaf_in(chart, sort, lexeme).kind != LEAF_VARIABLE)
        return;
    const char *word = lexeme->token->text;
    if (lexeme->metavariable || lexeme->bound || strcmp(word, "_") == 0 || names_get(&usage->marked, word) ||
        names_get(&usage->outside, word) || (usage->binds && names_get(&usage->repeated, word)))
        return;
    if (usage->marked.count || part.around->makes == MAKES_TERM)
        fail_at(chart->diagnostics, lexeme->token->span,
                "`%s` is no member of %s; a variable is written `?%s`", word, sort->name, word);
    if (sort->kind == SORT_GRAMMAR)
        diagnose(chart->diagnostics, SEVERITY_WARNING, lexeme->token->span,
                 "`%s` is no member of %s, so it is taken for a variable; if it is one, write `?%s`", word,
                 sort->name, word);
}

void check_reading(const Chart *chart, const State *whole) {
    Parts parts = parts_of(chart, whole);
    Usage usage = chart->names ? usage_of(chart, parts) : (Usage){0};
    for (size_t i = 1; i < parts.count; i++) {
        check_negation(chart, parts.items[i].state);
        check_hole(chart, parts.items[i].state);
        if (chart->names)
            check_word(chart, &usage, parts.items[i]);
    }
}

/* The last place of a judgment, if that is a metavariable which the rule has nowhere else; or NULL. */
static const Node *lone_result(const Notation *notation, const Statement *rule, const Node *node) {
    if (node->kind != NODE_EQUAL || !node->production || node->production->makes != MAKES_JUDGMENT)
        return NULL;
    const Node *result = child(node, 1);
    if (result->kind != NODE_NAME || result->production || find_definition(notation, result->text) ||
        !find_metavariable(&notation->metavariables, result->text))
        return NULL;
    const char *name = result->text;
    return mentions(rule->premises, name) + mentions(rule->body, name) + mentions(rule->where, name) == 1
               ? result
               : NULL;
}

void check_result(const Notation *notation, Diagnostics *diagnostics, const Statement *rule) {
    const Node *result = lone_result(notation, rule, rule->body), *unused = NULL,
               *lists[] = {rule->premises, rule->where};
    for (size_t i = 0; result && i < COUNT_OF(lists); i++)
        for (size_t j = 0; !unused && lists[i] && j < lists[i]->children.count; j++) {
            budget_spend(diagnostics->region->budget, lists[i]->children.count);
            unused = lone_result(notation, rule, child(lists[i], j));
        }
    if (unused)
        diagnose(
            diagnostics, SEVERITY_WARNING, result->span,
            "nothing else in this rule mentions `%s`, so it may be anything, while `%s` goes unused; is a "
            "side condition missing?",
            result->text, unused->text);
}

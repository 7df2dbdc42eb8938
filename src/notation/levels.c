#include "notation/levels.h"

#include "notation/sorts.h"

static bool is_prefix(const Production *form) {
    return !opens_left(form) && opens_right(form);
}

bool may_be_first(const Production *operand, const Production *form) {
    bool leans_left = form->lean == LEAN_LEFT || !opens_right(form);
    return operand->level > form->level ||
           (operand->level == form->level && leans_left && !is_prefix(operand));
}

bool may_be_last(const Production *operand, const Production *form) {
    return operand->level > form->level ||
           (operand->level == form->level && (form->lean == LEAN_RIGHT || is_prefix(form)));
}

static const Sort *edge_sort(const Production *form, bool right) {
    if (!(right ? opens_right(form) : opens_left(form)))
        return NULL;
    return right ? LAST(form->items).sort : form->items.items[0].sort;
}

/* Whether a member of the sort can start, or end, with a term of this form. */
static bool has_at_edge(Region *region, const Sort *sort, const Form *form, bool right) {
    VECTOR(const Sort *) seen = {0};
    PUSH(region, seen, sort);
    bool found = false;
    for (size_t next = 0; !found && next < seen.count; next++) {
        const Productions *forms = &seen.items[next]->forms;
        budget_spend(region->budget, forms->count);
        found = seen.items[next]->open;
        for (size_t i = 0; !found && i < forms->count; i++) {
            const Sort *edge = edge_sort(forms->items[i], right);
            found = forms->items[i]->form == form;
            for (size_t j = 0; edge && j < seen.count; j++)
                edge = seen.items[j] == edge ? NULL : edge;
            if (edge)
                PUSH(region, seen, edge);
        }
    }
    RELEASE(region, seen);
    return found;
}

bool compete(Region *region, const Production *left, const Production *right) {
    return opens_right(left) && opens_left(right) &&
           has_at_edge(region, edge_sort(right, false), left->form, true) &&
           has_at_edge(region, edge_sort(left, true), right->form, false);
}

static bool is_same_class(const Production *a, const Production *b) {
    return a->level == b->level && a->lean == b->lean && opens_right(a) == opens_right(b) &&
           a->sort == b->sort && edge_sort(a, false) == edge_sort(b, false);
}

/* Forms that no level tells apart share a class, and `models` has one of each. */
static void classify(Diagnostics *diagnostics, Productions *models, Production *form) {
    size_t index = 0;
    while (index < models->count && !is_same_class(models->items[index], form))
        index++;
    if (index == MAX_OPERATOR_CLASSES)
        fail_at(diagnostics, form->span, "the grammars have more levels of operators than the limit of %d",
                MAX_OPERATOR_CLASSES);
    if (index == models->count)
        PUSH(diagnostics->region, *models, form);
    form->operator_class = (uint64_t)1 << index;
}

static void set_reaches(Production *form) {
    for (size_t i = 0; i < form->items.count; i++) {
        Item *item = &form->items.items[i];
        bool enclosed = i > 0 && i + 1 < form->items.count && !is_hole(item - 1) && !is_hole(item + 1);
        if (is_hole(item) && !enclosed && item->sort->kind == SORT_GRAMMAR)
            item->reach = REACH_FORM;
    }
}

void settle_levels(Notation *notation, Diagnostics *diagnostics) {
    Productions models = {0}, levelled = {0};
    for (size_t i = 0; i < notation->forms.count; i++) {
        for (size_t j = 0; j < notation->forms.items[i]->productions.count; j++) {
            Production *form = notation->forms.items[i]->productions.items[j];
            set_reaches(form);
            if (form->levelled)
                PUSH(notation->region, levelled, form);
            if (form->levelled && opens_left(form))
                classify(diagnostics, &models, form);
        }
    }
    for (size_t i = 0; i < levelled.count; i++) {
        Production *left = levelled.items[i];
        uint64_t settled = 0;
        for (size_t j = 0; j < levelled.count; j++) {
            const Production *right = levelled.items[j];
            if (!(right->operator_class & ~settled) || !compete(notation->region, left, right))
                continue;
            settled |= right->operator_class;
            left->blocks |= may_be_first(left, right) ? 0 : right->operator_class;
            left->forbids |= may_be_last(right, left) ? 0 : right->operator_class;
        }
    }
}

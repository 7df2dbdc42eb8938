/* The lexicographic path order, for choosing the direction of an equation. */
#include "prover/attempt.h"

/* A rule whose recursion passes on a growing argument, which a plainer function can do without. */
static bool accumulates(Prover *prover, Set *set) {
    const Axioms *axioms = axioms_of(prover->theory, set);
    for (size_t i = 0; i < axioms->rules.count; i++) {
        const RuleAxiom *rule = &axioms->rules.items[i];
        const Formula *value = LAST(rule->head);
        for (size_t j = 0; value->kind == F_CALL && set_of_formula(value) == set && j < value->count; j++)
            if (rule->head.items[j]->kind == F_BOUND && value->args[j]->count &&
                occurs_in(rule->head.items[j], value->args[j]))
                return true;
    }
    return false;
}

static uint64_t calling_depth(Prover *prover, Set *set);

static uint64_t deepest_callee(Prover *prover, const Formula *formula, const Set *caller) {
    bool other = formula->kind == F_CALL && set_of_formula(formula)->component != caller->component;
    uint64_t depth = other ? calling_depth(prover, set_of_formula(formula)) : 0;
    for (size_t i = 0; (formula->with & WITH_CALL) && i < formula->count; i++) {
        uint64_t inner = deepest_callee(prover, formula->args[i], caller);
        depth = inner > depth ? inner : depth;
    }
    return depth;
}

static uint64_t calling_depth(Prover *prover, Set *set) {
    Study *study = study_of(prover, set);
    const Axioms *axioms = study->depth ? NULL : axioms_of(prover->theory, set);
    for (size_t i = 0; axioms && i < axioms->rules.count; i++) {
        uint64_t depth = 1 + deepest_callee(prover, axioms->rules.items[i].formula, set);
        study->depth = depth > study->depth ? depth : study->depth;
    }
    return study->depth;
}

static uint64_t precedence_of(Prover *prover, const Formula *term) {
    enum { FIELD = 16, WIDEST = 255 };
    if (term->kind == F_VALUE || is_constructed(term))
        return term->count > 0;
    if (term->kind != F_CALL)
        return applies(term, DO_ADD) || applies(term, DO_SUBTRACT) || applies(term, DO_JOIN) ? 2
               : is_arithmetic(term)                                                         ? 3
                                                                                             : 4;
    Set *set = set_of_formula(term);
    uint64_t rank = (uint64_t)accumulates(prover, set) << FIELD | calling_depth(prover, set);
    return ((rank << FIELD | (WIDEST - (term->count & WIDEST))) << FIELD | (set->index & UINT16_MAX)) + 5;
}

bool is_simpler_term(Prover *prover, const Formula *a, const Formula *b) {
    budget_spend(prover->region->budget, 1);
    if (a == b || b->count == 0 || binder_count(a) || binder_count(b))
        return a != b && a->value && (b->count || b->kind == F_CALL);
    if (a->kind == F_BOUND || a->kind == F_FREE)
        return occurs_in(a, b);
    for (size_t i = 0; i < b->count; i++)
        if (b->args[i] == a || is_simpler_term(prover, a, b->args[i]))
            return true;
    size_t first = 0;
    while (is_same_symbol(a, b) && a->args[first] == b->args[first])
        first++;
    bool simpler = is_same_symbol(a, b) ? is_simpler_term(prover, a->args[first], b->args[first])
                                        : precedence_of(prover, a) < precedence_of(prover, b);
    for (size_t i = 0; simpler && i < a->count; i++)
        simpler = is_simpler_term(prover, a->args[i], b);
    return simpler;
}

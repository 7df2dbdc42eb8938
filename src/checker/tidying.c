#include "checker/tidying.h"

static void remove_at(Formulas *formulas, size_t at) {
    memmove((void *)(formulas->items + at), (void *)(formulas->items + at + 1),
            (--formulas->count - at) * sizeof(Formula *));
}

/* The variable that no user named and that the condition defines, or NULL. */
static Formula *defined_variable(const Implication *scope, const Formula *condition) {
    for (size_t side = 0; condition->kind == F_EQUAL && side < 2; side++) {
        Formula *variable = condition->args[1 - side];
        if (variable->kind == F_BOUND && !variable_name(variable) &&
            has_formula(scope->variables, variable) && !occurs_in(variable, condition->args[side]))
            return variable;
    }
    return NULL;
}

void drop_unnamed(Theory *theory, Implication *scope) {
    Formulas *conditions = &scope->conditions;
    for (size_t at = 0; at < conditions->count; at++) {
        Formula *equation = conditions->items[at], *variable = defined_variable(scope, equation);
        if (!variable)
            continue;
        Formula *term = equation->args[equation->args[0] == variable];
        bool needed = term->kind == F_BOUND || term->value;
        for (size_t i = 0; i < conditions->count; i++) {
            needed |= i != at && is_needed_in(variable, conditions->items[i]);
            conditions->items[i] = f_with(theory, conditions->items[i], variable, term);
        }
        scope->goal = scope->goal ? f_with(theory, scope->goal, variable, term) : NULL;
        for (size_t i = 0; i < scope->variables.count; i++)
            if (scope->variables.items[i] == variable)
                remove_at(&scope->variables, i);
        if (needed)
            remove_at(conditions, at--);
    }
}

Formula *some_instance(Theory *theory, Implication scope) {
    drop_unnamed(theory, &scope);
    return f_quantifier(theory, F_EXISTS, scope.variables,
                        f_junction(theory, F_AND, scope.conditions.items, scope.conditions.count));
}

Formula *with_counts(void *theory, Formula *formula) {
    formula = f_mapped(theory, formula, with_counts, theory);
    const Formula *listed =
        applies(formula, DO_SIZE) || applies(formula, DO_MEASURE) ? formula->args[0] : NULL;
    const Formula *test = listed && listed->kind == F_LISTED ? listed->args[1] : NULL;
    if (!test || test->kind != F_EQUAL || (listed->args[2]->kind != F_BOUND && !listed->args[2]->value))
        return formula;
    Formula *item = listed->args[0], *counted = test->args[test->args[0] == item];
    bool plain = test->args[test->args[0] != item] == item && counted != item &&
                 (counted->kind == F_BOUND || counted->value);
    return plain ? f_of(theory, F_COUNT, 0, last_of(listed), counted) : formula;
}

static void gather_condition(Theory *theory, Implication *all, Formula *condition) {
    for (size_t i = 0; condition->kind == F_EXISTS && i < binder_count(condition); i++)
        PUSH(theory->region, all->variables, condition->args[i]);
    if (condition->kind == F_EXISTS)
        gather_condition(theory, all, last_of(condition));
    for (size_t i = 0; condition->kind == F_AND && i < condition->count; i++)
        gather_condition(theory, all, condition->args[i]);
    if (condition->kind != F_EXISTS && condition->kind != F_AND)
        PUSH(theory->region, all->conditions, condition);
}

Formula *f_gathered(Theory *theory, Formula *formula) {
    Implication all = {.goal = formula};
    for (; formula->kind == F_FORALL || formula->kind == F_IMPLIES || formula->kind == F_NOT;
         formula = all.goal) {
        for (size_t i = 0; i < binder_count(formula); i++)
            PUSH(theory->region, all.variables, formula->args[i]);
        if (formula->kind != F_FORALL)
            gather_condition(theory, &all, formula->args[0]);
        all.goal = formula->kind == F_NOT ? f_truth(theory, false) : last_of(formula);
    }
    return f_implication(theory, all);
}

#include "checker/theory.h"

#include "base/hash.h"
#include "value/sequence.h"

enum { FEW_ARGUMENTS = 8, MAKING_COST = 4 };

static Value written_value(Theory *theory, const Formula *formula) {
    if (!is_constructed(formula))
        return formula->kind == F_VALUE ? formula->data : NO_VALUE;
    for (size_t i = 0; i < formula->count; i++)
        if (!formula->args[i]->value)
            return NO_VALUE;
    Values items = {0};
    RESERVE(theory->region, items, formula->count + 1);
    for (; items.count < formula->count; items.count++)
        items.items[items.count] = formula->args[items.count]->value;
    Value value =
        formula->kind == F_TERM
            ? store_object(theory->store, term_shape((uint32_t)formula->data), items.items, items.count)
            : operation_apply(theory->store, (Operation)formula->data, items.items, items.count);
    RELEASE(theory->region, items);
    return value;
}

static Formula *new_formula(Theory *theory, FormulaKind kind, uint64_t data, Formula *const *args,
                            size_t count) {
    static const uint16_t OWN[F_EXISTS + 1] = {[F_FREE] = WITH_FREE,
                                               [F_BOUND] = WITH_BOUND,
                                               [F_CALL] = WITH_CALL,
                                               [F_IF] = WITH_IF,
                                               [F_RANKED] = WITH_RANK};
    Formula *formula = region_alloc(theory->region, sizeof(Formula) + count * sizeof(Formula *));
    *formula = (Formula){kind, ++theory->made, (uint32_t)count, 1, 1, OWN[kind], data, NO_VALUE};
    for (size_t i = 0; i < count; i++) {
        formula->args[i] = args[i];
        formula->size += args[i]->size;
        formula->with |= args[i]->with;
        formula->depth = args[i]->depth < formula->depth ? formula->depth : args[i]->depth + 1;
        if (formula->size > MAX_FORMULA_SIZE || formula->depth > MAX_FORMULA_DEPTH)
            budget_stop(theory->region->budget, STOP_SIZE);
    }
    formula->value = written_value(theory, formula);
    return formula;
}

Formula *f_make(Theory *theory, FormulaKind kind, uint64_t data, Formula *const *args, size_t count) {
    uint64_t hash = hash_step(kind, data);
    for (size_t i = 0; i < count; i++)
        hash = hash_step(hash, args[i]->id);
    budget_spend(theory->region->budget, MAKING_COST);
    for (;; hash++) {
        Formula *old = pointer_of(map_get(&theory->formulas, hash | 1ULL << 63));
        if (!old)
            break;
        bool same = old->kind == kind && old->data == data && old->count == count;
        for (size_t i = 0; same && i < count; i++)
            same = old->args[i] == args[i];
        if (same)
            return old;
    }
    Formula *formula = new_formula(theory, kind, data, args, count);
    *map_at(theory->region, &theory->formulas, hash | 1ULL << 63) = word_of(formula);
    return formula;
}

Formula *f_of(Theory *theory, FormulaKind kind, uint64_t data, Formula *first, Formula *second) {
    return f_make(theory, kind, data, (Formula *[]){first, second}, second ? 2 : first != NULL);
}

Formula *f_variable(Theory *theory, FormulaKind kind, const char *name) {
    return new_formula(theory, kind, word_of(name), NULL, 0);
}

static Formula *written_out(Theory *theory, Value value, size_t depth) {
    Kind kind = kind_of(value);
    if (kind != KIND_TERM && kind != KIND_TUPLE && kind != KIND_LIST)
        return f_make(theory, F_VALUE, value, NULL, 0);
    Formulas items = {0};
    for (size_t i = 0, size = 0; i < size_of(value); i++) {
        if (depth > MAX_FORMULA_DEPTH || size > MAX_FORMULA_SIZE)
            budget_stop(theory->region->budget, STOP_SIZE);
        PUSH(theory->region, items, written_out(theory, item_at(value, i), depth + 1));
        size += LAST(items)->size;
    }
    Formula *formula =
        kind == KIND_TERM
            ? f_make(theory, F_TERM, constructor_of(value), items.items, items.count)
            : f_make(theory, F_APPLY, kind == KIND_LIST ? DO_LIST : DO_TUPLE, items.items, items.count);
    RELEASE(theory->region, items);
    return formula;
}

Formula *f_value(Theory *theory, Value value) {
    return written_out(theory, value, 0);
}

Formula *f_number(Theory *theory, int64_t number) {
    return f_value(theory, small_value(number));
}

Formula *f_truth(Theory *theory, bool truth) {
    return f_make(theory, truth ? F_TRUE : F_FALSE, 0, NULL, 0);
}

Formula *f_not(Theory *theory, Formula *formula) {
    if (formula->kind == F_TRUE || formula->kind == F_FALSE)
        return f_truth(theory, formula->kind == F_FALSE);
    return formula->kind == F_NOT ? formula->args[0] : f_of(theory, F_NOT, 0, formula, NULL);
}

Formula *f_equal(Theory *theory, Formula *left, Formula *right) {
    return f_of(theory, F_EQUAL, 0, left, right);
}

Formula *f_kind(Theory *theory, Kinds kinds, Formula *term) {
    return f_of(theory, F_KIND, kinds, term, NULL);
}

Formula *f_apply(Theory *theory, Operation operation, Formula *first, Formula *second) {
    return f_of(theory, F_APPLY, operation, first, second);
}

Formula *f_if(Theory *theory, Formula *test, Formula *then, Formula *otherwise) {
    return f_make(theory, F_IF, 0, (Formula *[]){test, then, otherwise}, 3);
}

Formula *f_junction(Theory *theory, FormulaKind kind, Formula *const *args, size_t count) {
    FormulaKind neutral = kind == F_AND ? F_TRUE : F_FALSE, deciding = kind == F_AND ? F_FALSE : F_TRUE;
    for (size_t i = 0; i < count; i++)
        if (args[i]->kind == deciding)
            return args[i];
    Formulas kept = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; args[i]->kind == kind && j < args[i]->count; j++)
            add_new_formula(theory, &kept, args[i]->args[j]);
        if (args[i]->kind != kind && args[i]->kind != neutral)
            add_new_formula(theory, &kept, args[i]);
    }
    Formula *whole = kept.count == 1 ? kept.items[0]
                                     : f_make(theory, kept.count ? kind : neutral, 0, kept.items, kept.count);
    RELEASE(theory->region, kept);
    return whole;
}

Formula *f_and(Theory *theory, Formula *first, Formula *second) {
    return f_junction(theory, F_AND, (Formula *[]){first, second}, 2);
}

Formula *f_or(Theory *theory, Formula *first, Formula *second) {
    return f_junction(theory, F_OR, (Formula *[]){first, second}, 2);
}

Formula *f_implies(Theory *theory, Formula *condition, Formula *consequence) {
    if (condition->kind == F_FALSE)
        return f_truth(theory, true);
    return condition->kind == F_TRUE || consequence->kind == F_TRUE
               ? consequence
               : f_of(theory, F_IMPLIES, 0, condition, consequence);
}

Formula *f_quantifier(Theory *theory, FormulaKind kind, Formulas variables, Formula *body) {
    if (variables.count == 0)
        return body;
    Formulas args = {0};
    for (size_t i = 0; i <= variables.count; i++)
        PUSH(theory->region, args, i < variables.count ? variables.items[i] : body);
    Formula *whole = f_make(theory, kind, 0, args.items, args.count);
    RELEASE(theory->region, args);
    return whole;
}

void add_conjuncts_of(Theory *theory, Formula *formula, Formulas *conjuncts) {
    for (size_t i = 0; formula->kind == F_AND && i < formula->count; i++)
        add_conjuncts_of(theory, formula->args[i], conjuncts);
    if (formula->kind != F_AND && formula->kind != F_TRUE)
        PUSH(theory->region, *conjuncts, formula);
}

Implication implication_of(Theory *theory, Formula *formula) {
    Implication parts = {.goal = formula->kind == F_FORALL ? last_of(formula) : formula};
    for (size_t i = 0; formula->kind == F_FORALL && i < binder_count(formula); i++)
        PUSH(theory->region, parts.variables, formula->args[i]);
    if (parts.goal->kind == F_IMPLIES) {
        add_conjuncts_of(theory, parts.goal->args[0], &parts.conditions);
        parts.goal = parts.goal->args[1];
    }
    return parts;
}

Formula *f_implication(Theory *theory, Implication implication) {
    Formula *condition =
        f_junction(theory, F_AND, implication.conditions.items, implication.conditions.count);
    return f_quantifier(theory, F_FORALL, implication.variables,
                        f_implies(theory, condition, implication.goal));
}

Formula *f_mapped(Theory *theory, Formula *formula, FormulaChange change, void *context) {
    Formula *few[FEW_ARGUMENTS];
    size_t bytes = formula->count > FEW_ARGUMENTS ? formula->count * sizeof(Formula *) : 0;
    Formula **args = bytes ? region_alloc(theory->region, bytes) : few;
    bool changed = false;
    for (size_t i = 0; i < formula->count; i++) {
        args[i] = i < binder_count(formula) ? formula->args[i] : change(context, formula->args[i]);
        changed |= args[i] != formula->args[i];
    }
    Formula *result = changed ? f_make(theory, formula->kind, formula->data, args, formula->count) : formula;
    if (bytes)
        region_release(theory->region, (void *)args, bytes);
    return result;
}

typedef struct {
    Theory *theory;
    Formula *const *from, *const *to;
    size_t count;
    uint16_t with; /* what all of `from` have */
} Replacing;

static Formula *replace_in(void *context, Formula *formula);

/* Whatever is replaced has no bound variable, or is one. */
static Formula *replace_under_binder(const Replacing *outer, Formula *formula) {
    Theory *theory = outer->theory;
    size_t bytes = outer->count * sizeof(Formula *);
    Formula **to = region_copy(theory->region, (const void *)outer->to, bytes);
    for (size_t i = 0; i < outer->count; i++)
        for (size_t j = 0; j < binder_count(formula); j++)
            to[i] = outer->from[i] == formula->args[j] ? NULL : to[i];
    Replacing inner = {theory, outer->from, to, outer->count, outer->with};
    Formulas args = {0};
    for (size_t i = 0; i < formula->count; i++)
        PUSH(theory->region, args,
             i < binder_count(formula)    ? formula->args[i]
             : i >= first_needed(formula) ? replace_in((void *)outer, formula->args[i])
                                          : replace_in(&inner, formula->args[i]));
    Formula *result = f_make(theory, formula->kind, formula->data, args.items, args.count);
    RELEASE(theory->region, args);
    region_release(theory->region, (void *)to, bytes);
    return result;
}

static Formula *replace_in(void *context, Formula *formula) {
    const Replacing *replacing = context;
    if ((formula->with & replacing->with) != replacing->with)
        return formula;
    budget_spend(replacing->theory->region->budget, 1);
    for (size_t i = 0; i < replacing->count; i++)
        if (formula == replacing->from[i] && replacing->to[i])
            return replacing->to[i];
    return binder_count(formula) ? replace_under_binder(replacing, formula)
                                 : f_mapped(replacing->theory, formula, replace_in, context);
}

Formula *f_replaced(Theory *theory, Formula *formula, Formula *const *from, Formula *const *to,
                    size_t count) {
    Replacing replacing = {theory, from, to, count, UINT16_MAX};
    for (size_t i = 0; i < count; i++)
        replacing.with &= from[i]->with;
    return count ? replace_in(&replacing, formula) : formula;
}

Formula *f_with(Theory *theory, Formula *formula, Formula *from, Formula *to) {
    return f_replaced(theory, formula, &from, &to, 1);
}

Formula *f_instance(Theory *theory, Formula *quantifier, Formula *const *terms) {
    return f_replaced(theory, last_of(quantifier), quantifier->args, terms, binder_count(quantifier));
}

bool occurs_in(const Formula *part, const Formula *formula) {
    if (part->size >= formula->size || (part->with & ~formula->with))
        return part == formula;
    for (size_t i = 0; i < formula->count; i++)
        if (occurs_in(part, formula->args[i]))
            return true;
    return false;
}

bool is_needed_in(const Formula *part, const Formula *formula) {
    bool found = part == formula;
    for (size_t i = first_needed(formula); !found && i < formula->count; i++)
        found = is_needed_in(part, formula->args[i]);
    return found;
}

typedef struct Binders {
    const Formula *formula;
    const struct Binders *outer;
} Binders;

static bool is_closed_within(const Formula *formula, const Binders *around) {
    if (!(formula->with & WITH_BOUND))
        return true;
    for (const Binders *at = around; formula->kind == F_BOUND && at; at = at->outer)
        for (size_t i = 0; i < binder_count(at->formula); i++)
            if (at->formula->args[i] == formula)
                return true;
    bool closed = formula->kind != F_BOUND;
    for (size_t i = 0; closed && i < formula->count; i++)
        closed = i < binder_count(formula)
                     ? formula->args[i]->kind == F_BOUND
                     : is_closed_within(formula->args[i],
                                        i < first_needed(formula) ? &(Binders){formula, around} : around);
    return closed;
}

bool is_closed_formula(const Formula *formula) {
    return is_closed_within(formula, NULL);
}

bool has_formula(Formulas formulas, const Formula *formula) {
    for (size_t i = 0; i < formulas.count; i++)
        if (formulas.items[i] == formula)
            return true;
    return false;
}

void add_new_formula(Theory *theory, Formulas *formulas, Formula *formula) {
    budget_spend(theory->region->budget, formulas->count / 8);
    if (!has_formula(*formulas, formula))
        PUSH(theory->region, *formulas, formula);
}

void add_variables_of(Theory *theory, Formula *formula, Formulas *variables) {
    if (formula->kind == F_FREE)
        add_new_formula(theory, variables, formula);
    for (size_t i = 0; (formula->with & WITH_FREE) && i < formula->count; i++)
        add_variables_of(theory, formula->args[i], variables);
}

size_t occurrences_in(const Formula *term, const Formula *formula) {
    size_t count = term == formula;
    for (size_t i = 0; term->size < formula->size && i < formula->count; i++)
        count += occurrences_in(term, formula->args[i]);
    return count;
}

Formulas room_for_formulas(Theory *theory, size_t count) {
    Formulas formulas = {0};
    RESERVE(theory->region, formulas, count + 1);
    return formulas;
}

#include "checker/meaning.h"

enum { MOST_RULES_OF_SET = 200 };

Theory *theory_new(const Program *program, Region *region) {
    Theory *theory = NEW(region, Theory);
    *theory = (Theory){.program = program, .store = program->store, .region = region};
    return theory;
}

static Axioms *known_axioms(const Theory *theory, const Set *set) {
    return pointer_of(map_get(&theory->sets, word_of(set)));
}

bool is_function(const Theory *theory, const Set *set) {
    return known_axioms(theory, set) && known_axioms(theory, set)->function;
}

Formula *stated_judgment(Theory *theory, Formula *judgment) {
    if (!is_function(theory, set_of_formula(judgment)))
        return judgment;
    return f_equal(theory, f_make(theory, F_CALL, judgment->data, judgment->args, judgment->count - 1),
                   last_of(judgment));
}

typedef struct {
    Region *region;
    Sets sets;
} Fellows;

static void note_fellow(void *context, Part *part) {
    Fellows *fellows = context;
    bool known = part->kind != PART_JUDGE || part->set->component != fellows->sets.items[0]->component;
    budget_spend(fellows->region->budget, 1 + fellows->sets.count / 8);
    for (size_t i = 0; !known && i < fellows->sets.count; i++)
        known = fellows->sets.items[i] == part->set;
    if (!known)
        PUSH(fellows->region, fellows->sets, part->set);
}

static Sets component_of(Region *region, Set *set) {
    Fellows fellows = {region, {0}};
    Sets written = {0};
    PUSH(region, fellows.sets, set);
    for (size_t i = 0; i < fellows.sets.count; i++) {
        Set *next = fellows.sets.items[i];
        for (size_t j = 0; j < next->rules.count; j++)
            block_parts(&next->rules.items[j]->body, note_fellow, &fellows);
        if (!is_hidden(next))
            PUSH(region, written, next);
    }
    return written;
}

static bool is_recursion(const Formula *formula, const Set *set) {
    return (formula->kind == F_JUDGE || formula->kind == F_CALL) &&
           set_of_formula(formula)->component == set->component;
}

/* Whether the formula asks the set's component; with `anywhere` false, only where more facts may hurt. */
static bool recurses(const Formula *formula, const Set *set, bool anywhere) {
    bool found = anywhere && is_recursion(formula, set);
    for (size_t i = 0; !found && i < formula->count; i++) {
        bool tested = formula->kind == F_NOT || formula->kind == F_IFF || formula->kind == F_LISTED ||
                      (i == 0 && (formula->kind == F_IMPLIES || formula->kind == F_IF));
        found = recurses(formula->args[i], set, anywhere || tested);
    }
    return found;
}

static bool is_readable(const Set *set) {
    return set->rules.count <= MOST_RULES_OF_SET && !is_hidden(set);
}

static Formula *conditions_of(Theory *theory, const RuleAxiom *rule) {
    return f_junction(theory, F_AND, rule->parts.conditions.items, rule->parts.conditions.count);
}

/* Those of the whole component are made together, before any of its sets can be a function. */
static void start_component(Theory *theory, Set *set) {
    Sets component = component_of(theory->region, set);
    bool circular = false;
    for (size_t i = 0; i < component.count; i++)
        for (size_t j = 0; is_readable(component.items[i]) && j < component.items[i]->rules.count; j++) {
            RuleAxiom rule = meaning_of_rule(theory, component.items[i]->rules.items[j]);
            circular |=
                recurses(conditions_of(theory, &rule), set, false) || recurses(rule.parts.goal, set, false);
        }
    for (size_t i = 0; i < component.count; i++) {
        Axioms axioms = {.set = component.items[i], .component = component, .circular = circular};
        if (!known_axioms(theory, axioms.set))
            *map_at(theory->region, &theory->sets, word_of(axioms.set)) =
                word_of(region_copy(theory->region, &axioms, sizeof axioms));
    }
}

typedef struct {
    Theory *theory;
    const Set *set;
} Concluding;

static Formula *ranked(Theory *theory, bool strictly, Formula *judgment) {
    return f_of(theory, F_RANKED, strictly, judgment, NULL);
}

static Formula *lower_call(Theory *theory, Formula *call, Formula *value) {
    Formulas row = {0};
    for (size_t i = 0; i <= call->count; i++)
        PUSH(theory->region, row, i < call->count ? call->args[i] : value);
    return ranked(theory, true, f_make(theory, F_JUDGE, call->data, row.items, row.count));
}

/* That each call of the component which the atom or term needs is a premise. */
static Formula *lower_calls(const Concluding *concluding, Formula *formula, Formula *value) {
    Theory *theory = concluding->theory;
    if (formula->kind == F_IF)
        return f_and(theory,
                     f_implies(theory, formula->args[0], lower_calls(concluding, formula->args[1], NULL)),
                     f_implies(theory, f_not(theory, formula->args[0]),
                               lower_calls(concluding, formula->args[2], NULL)));
    Formula *all = f_truth(theory, true);
    for (size_t i = first_needed(formula); i < formula->count; i++)
        all = f_and(theory, all,
                    lower_calls(concluding, formula->args[i],
                                formula->kind == F_EQUAL && !i ? formula->args[1] : NULL));
    return formula->kind == F_CALL && is_recursion(formula, concluding->set)
               ? f_and(theory, all, lower_call(theory, formula, value ? value : formula))
               : all;
}

static Formula *with_lower_premises(void *context, Formula *formula) {
    const Concluding *concluding = context;
    Theory *theory = concluding->theory;
    if (formula->kind == F_IMPLIES)
        return f_implies(theory, formula->args[0], with_lower_premises(context, formula->args[1]));
    if (formula->kind == F_AND || formula->kind == F_OR || formula->kind >= F_FORALL)
        return f_mapped(theory, formula, with_lower_premises, context);
    if (!is_atomic(formula))
        return formula;
    Formula *calls = lower_calls(concluding, formula, NULL);
    if (formula->kind == F_EVERY)
        formula = f_make(
            theory, F_EVERY, formula->data,
            (Formula *[]){formula->args[0], with_lower_premises(context, formula->args[1]), formula->args[2]},
            3);
    return f_and(theory, is_recursion(formula, concluding->set) ? ranked(theory, true, formula) : formula,
                 calls);
}

static Formula *as_axiom(Theory *theory, Formula *formula) {
    *map_at(theory->region, &theory->valid, formula->id) = AXIOM;
    return formula;
}

static Formula *inversion_of(Theory *theory, const Axioms *axioms, bool by_rank) {
    Formulas row = {0}, ways = {0};
    for (size_t i = 0; i < axioms->set->width; i++)
        PUSH(theory->region, row, f_variable(theory, F_BOUND, NULL));
    for (size_t i = 0; i < axioms->rules.count; i++) {
        const RuleAxiom *rule = &axioms->rules.items[i];
        Formula *way = f_truth(theory, true);
        for (size_t j = 0; j < row.count; j++)
            way = f_and(theory, way, f_equal(theory, row.items[j], rule->head.items[j]));
        way = f_and(theory, way, conditions_of(theory, rule));
        way = by_rank ? with_lower_premises(&(Concluding){theory, axioms->set}, way) : way;
        PUSH(theory->region, ways, f_quantifier(theory, F_EXISTS, rule->parts.variables, way));
    }
    Formula *judgment = f_make(theory, F_JUDGE, word_of(axioms->set), row.items, row.count);
    Formula *fact = by_rank ? ranked(theory, false, judgment) : stated_judgment(theory, judgment);
    return as_axiom(theory, f_quantifier(theory, F_FORALL, row,
                                         f_of(theory, F_IMPLIES, 0, fact,
                                              f_make(theory, F_OR, 0, ways.items, ways.count))));
}

static void translate_rules(Theory *theory, Axioms *axioms) {
    axioms->translated = theory->functions + 1;
    axioms->rules.count = axioms->rules.capacity = 0;
    axioms->rules.items = NULL;
    for (size_t i = 0; i < axioms->set->rules.count; i++) {
        RuleAxiom rule = meaning_of_rule(theory, axioms->set->rules.items[i]);
        Formula *condition = conditions_of(theory, &rule);
        for (size_t j = 0; j < rule.head.count; j++)
            if (rule.head.items[j]->kind != F_BOUND && !rule.head.items[j]->value)
                condition = f_and(theory, condition, f_kind(theory, IS_VALUE, rule.head.items[j]));
        rule.parts.goal = stated_judgment(theory, rule.parts.goal);
        rule.formula = as_axiom(theory, f_quantifier(theory, F_FORALL, rule.parts.variables,
                                                     f_implies(theory, condition, rule.parts.goal)));
        PUSH(theory->region, axioms->rules, rule);
    }
    axioms->inversion = inversion_of(theory, axioms, false);
    axioms->ranked_inversion = axioms->set->greatest ? NULL : inversion_of(theory, axioms, true);
}

Axioms *axioms_of(Theory *theory, Set *set) {
    if (!known_axioms(theory, set))
        start_component(theory, set);
    Axioms *axioms = known_axioms(theory, set);
    if (!axioms->circular && is_readable(set) && axioms->translated != theory->functions + 1)
        translate_rules(theory, axioms);
    return axioms;
}

Formula *uniqueness_of(Theory *theory, Set *set) {
    Axioms *axioms = axioms_of(theory, set);
    if (axioms->uniqueness)
        return axioms->uniqueness;
    Implication claim = {0};
    for (size_t i = 0; i <= set->width; i++)
        PUSH(theory->region, claim.variables, f_variable(theory, F_BOUND, NULL));
    Formula **values = claim.variables.items + set->width - 1;
    Formula *judgment = f_make(theory, F_JUDGE, word_of(set), claim.variables.items, set->width);
    PUSH(theory->region, claim.conditions, judgment);
    PUSH(theory->region, claim.conditions, f_with(theory, judgment, values[0], values[1]));
    claim.goal = f_equal(theory, values[0], values[1]);
    return axioms->uniqueness = f_implication(theory, claim);
}

bool admit_function(Theory *theory, Set *set) {
    if (!is_valid(theory, uniqueness_of(theory, set)))
        return false;
    theory->functions++;
    return known_axioms(theory, set)->function = true;
}

typedef struct {
    Theory *theory;
    const Set *set;
    Potential potential;
    Formula *conclusion; /* its potential */
} Descending;

static Formula *potential_of(Theory *theory, Potential potential, const Formula *judgment) {
    Formula *sum = f_number(theory, 0);
    for (size_t i = 0; i < judgment->count && i < 64; i++)
        if (potential.columns >> i & 1)
            sum = f_apply(theory, DO_ADD, sum,
                          potential.by_size ? f_of(theory, F_NODES, 0, judgment->args[i], NULL)
                                            : judgment->args[i]);
    return sum;
}

static Formula *has_values(Theory *theory, const Formula *judgment) {
    Formula *all = f_truth(theory, true);
    for (size_t i = 0; i < judgment->count; i++)
        all = f_and(theory, all, f_kind(theory, IS_VALUE, judgment->args[i]));
    return all;
}

/* A fact is only asked for where the conditions beside it hold that are not about the component. */
static Formula *descends(const Descending *descending, const Formula *formula) {
    Theory *theory = descending->theory;
    Formula *all = f_truth(theory, true), *beside = all;
    for (size_t i = binder_count(formula); i < formula->count; i++) {
        Formula *part = formula->args[i];
        bool guards = formula->kind == F_AND || (formula->kind == F_IMPLIES && i == 0);
        if (recurses(part, descending->set, true))
            all = f_and(theory, all, descends(descending, part));
        else if (guards)
            beside = f_and(theory, beside, part);
    }
    if (is_recursion(formula, descending->set)) {
        Formula *next = f_apply(theory, DO_ADD, potential_of(theory, descending->potential, formula),
                                f_number(theory, 1));
        Formula *lower =
            f_and(theory, f_of(theory, F_AT_MOST, 0, f_number(theory, 0), descending->conclusion),
                  f_of(theory, F_AT_MOST, 0, next, descending->conclusion));
        all = f_and(theory, all, f_implies(theory, has_values(theory, formula), lower));
    }
    Formulas variables = {(Formula **)formula->args, binder_count(formula), 0};
    return f_quantifier(theory, F_FORALL, variables, f_implies(theory, beside, all));
}

Formula *descent_of(Theory *theory, Set *set, Potential potential) {
    Axioms *axioms = axioms_of(theory, set);
    uint64_t key = (potential.columns << 1 | potential.by_size) + 1;
    if (map_get(&axioms->descents, key))
        return pointer_of(map_get(&axioms->descents, key));
    Formula *all = f_truth(theory, true);
    for (size_t i = 0; i < axioms->component.count; i++) {
        const Set *fellow = axioms->component.items[i];
        if (is_function(theory, fellow) || potential.columns >> 62)
            return f_truth(theory, false);
        for (size_t j = 0; is_readable(fellow) && j < fellow->rules.count; j++) {
            RuleAxiom rule = meaning_of_rule(theory, fellow->rules.items[j]);
            Descending descending = {theory, set, potential,
                                     potential_of(theory, potential, rule.parts.goal)};
            Formula *values = has_values(theory, rule.parts.goal);
            Formula *asked = descends(&descending, f_and(theory, conditions_of(theory, &rule), values));
            all = f_and(theory, all, f_quantifier(theory, F_FORALL, rule.parts.variables, asked));
        }
    }
    *map_at(theory->region, &axioms->descents, key) = word_of(all);
    return all;
}

bool admit_descent(Theory *theory, Set *set, Potential potential) {
    if (!is_valid(theory, descent_of(theory, set, potential)))
        return false;
    Sets component = axioms_of(theory, set)->component;
    for (size_t i = 0; i < component.count; i++)
        known_axioms(theory, component.items[i])->circular = false;
    return true;
}

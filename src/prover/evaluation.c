/* The value of a term, and the truth of a formula, once the variables have values. */
#include "prover/samples.h"

#include "base/hash.h"
#include "value/domain.h"
#include "value/sequence.h"

enum { INNER_COST = 4, FEW_OPERANDS = 8, LONGEST_WALK = 1 << 16, LARGEST_EXPONENT = 1 << 16 };

typedef struct {
    Explainer *explainer;
    Set *set;
    const Value *row;
    Effort effort;
    Facts facts;
} Enquiry;

static void enquire(void *context) {
    Enquiry *enquiry = context;
    enquiry->facts =
        search_facts(explainer_search(enquiry->explainer), enquiry->set, enquiry->row, enquiry->effort);
}

/* An error in the rules, or a value that is too large, only leaves this one call undecided. */
static Facts ask_engine(Prover *prover, Set *set, const Value *row) {
    Sampler *sampler = prover->sampler;
    Diagnostics *diagnostics = prover->explainer->diagnostics;
    size_t messages = diagnostics->list.count, errors = diagnostics->errors;
    uint64_t failures = map_get(&sampler->patience, word_of(set));
    Effort effort = failures < 16 ? sampler->effort >> failures : 0;
    Enquiry enquiry = {prover->explainer, set, row, effort > EFFORT_LEAST ? effort : EFFORT_LEAST, {0}};
    Stop stop = budget_protect(prover->region->budget, enquire, &enquiry);
    if (stop != STOP_NONE && stop != STOP_ERROR && stop != STOP_UNDECIDED && stop != STOP_SIZE)
        budget_stop(prover->region->budget, stop);
    if (stop != STOP_NONE)
        explainer_recover(prover->explainer);
    diagnostics->list.count = messages;
    diagnostics->errors = errors;
    if (!enquiry.facts.complete)
        *map_at(prover->region, &sampler->patience, word_of(set)) = failures + 1;
    return enquiry.facts;
}

Facts known_facts(Prover *prover, Set *set, const Value *row) {
    uint64_t key = hash_step(0, word_of(set));
    for (size_t i = 0; i < set->width; i++)
        key = hash_step(key, row[i]);
    const Facts *known = pointer_of(map_get(&prover->sampler->answers, key | 1));
    if (!known) {
        Facts facts = ask_engine(prover, set, row);
        budget_spend(prover->region->budget, 40);
        known = region_copy(prover->region, &facts, sizeof facts);
        *map_at(prover->region, &prover->sampler->answers, key | 1) = word_of(known);
    }
    return *known;
}

/* NULL if only a command can answer it. */
static Set *opaque_set(Prover *prover, const Opaque *opaque) {
    Set *set = pointer_of(map_get(&prover->sampler->lifted, word_of(opaque)));
    if (set || has_part(opaque->part, asks_host, NULL))
        return set;
    Block block = {.shared = opaque->variables, .has_premises = opaque->part->premise};
    PUSH(prover->region, block.parts, (Part *)opaque->part);
    set = block_lift(prover->region, opaque->rule, &block, opaque->part)->set;
    *map_at(prover->region, &prover->sampler->lifted, word_of(opaque)) = word_of(set);
    return set;
}

/* For a term, the operands have room for one more. */
static Value first_answer(Prover *prover, const Formula *formula, Value *operands) {
    bool opaque = formula->kind == F_OPAQUE || formula->kind == F_OPAQUE_VALUE;
    if (!formula->data)
        return NO_VALUE;
    Set *set = opaque ? opaque_set(prover, pointer_of(formula->data)) : set_of_formula(formula);
    operands[formula->count] = NO_VALUE;
    Facts facts = set ? known_facts(prover, set, operands) : (Facts){0};
    prover->sampler->unsure |= !facts.complete && facts.count == 0;
    return facts.count == 0 ? NO_VALUE : is_term(formula) ? facts.cells[formula->count] : HASH_VALUE;
}

static int64_t count_nodes(Budget *budget, Value value, uint64_t which, int depth) {
    Kind kind = kind_of(value);
    if (kind < KIND_TERM || kind > KIND_LIST)
        return kind == KIND_STRING && !which ? (int64_t)size_of(value) : 0;
    if (depth > MAX_FORMULA_DEPTH)
        budget_stop(budget, STOP_SIZE);
    int64_t count = which               ? kind == KIND_TERM && constructor_of(value) + 1 == which
                    : kind == KIND_LIST ? (int64_t)size_of(value)
                                        : 1;
    for (size_t i = 0; i < size_of(value); i++, budget_spend(budget, 1))
        count += count_nodes(budget, item_at(value, i), which, depth + 1);
    return count;
}

/* Whether the operation would take too long for a sample. */
static bool is_too_large(const Formula *term, const Value *operands) {
    if (applies(term, DO_RANGE) && is_number(operands[0]) && is_number(operands[1]))
        return !is_small(operands[0] & operands[1]) ||
               small_of(operands[1]) - small_of(operands[0]) > LONGEST_WALK;
    return applies(term, DO_WORDS) ||
           (applies(term, DO_POWER) && (value_compare(operands[1], small_value(LARGEST_EXPONENT)) > 0 ||
                                        (is_object(operands[0]) && size_of(operands[0]) > FEW_OPERANDS)));
}

Value apply_symbol(Prover *prover, const Formula *term, Value *operands) {
    Store *store = prover->theory->store;
    int64_t count = 0;
    switch (term->kind) {
    case F_TERM: return store_object(store, term_shape((uint32_t)term->data), operands, term->count);
    case F_NODES: return small_value(count_nodes(store->budget, operands[0], term->data, 0));
    case F_COUNT:
        for (size_t i = 0; is_collection(operands[0]) && i < size_of(operands[0]); i++)
            count += item_at(operands[0], i) == operands[1];
        return is_collection(operands[0]) ? small_value(count) : NO_VALUE;
    case F_APPLY:
        prover->sampler->unsure |= is_too_large(term, operands);
        return is_too_large(term, operands)
                   ? NO_VALUE
                   : operation_apply(store, (Operation)term->data, operands, term->count);
    default: return first_answer(prover, term, operands);
    }
}

/* An F_LISTED; or an F_EVERY, which gives some value if it holds. */
static Value over_items(Prover *prover, Formula *formula) {
    Store *store = prover->theory->store;
    bool listing = formula->kind == F_LISTED;
    Value whole = evaluate_term(prover, last_of(formula)), outer = value_now(prover, formula->args[0]);
    bool fits = whole && (value_kinds(whole) & (listing ? IS_COLLECTION : formula->data));
    Values items = {0};
    for (size_t i = 0; fits && i < size_of(whole); i++) {
        assign_value(prover, formula->args[0],
                     kind_of(whole) == KIND_STRING ? sequence_part(store, whole, i, i + 1)
                                                   : item_at(whole, i));
        bool passes = evaluate_formula(prover, formula->args[1]);
        if (listing && passes)
            PUSH(prover->region, items, evaluate_term(prover, formula->args[2]));
        fits = listing ? !passes || LAST(items) : passes;
    }
    assign_value(prover, formula->args[0], outer);
    Value list = fits ? sequence_value(store, KIND_LIST, items.items, items.count) : NO_VALUE;
    RELEASE(prover->region, items);
    return list;
}

static Value of_atom(Prover *prover, const Formula *atom, Value *operands) {
    static const Test TESTS[] = {
        [F_EQUAL] = TEST_EQUAL,     [F_UNEQUAL] = TEST_UNEQUAL, [F_LESS] = TEST_LESS,
        [F_AT_MOST] = TEST_AT_MOST, [F_IN] = TEST_IN,           [F_SUBSET] = TEST_SUBSET};
    if (atom->kind == F_JUDGE || atom->kind == F_OPAQUE)
        return first_answer(prover, atom, operands);
    bool holds = atom->kind == F_KIND
                     ? value_kinds(operands[0]) & atom->data
                     : test_holds(prover->theory->store, TESTS[atom->kind], operands[0], operands[1]);
    return holds ? HASH_VALUE : NO_VALUE;
}

/* An atom has some value if it holds. */
Value evaluate_term(Prover *prover, Formula *term) {
    budget_spend(prover->region->budget, 2);
    if (term->value || term->kind <= F_BOUND)
        return term->value ? term->value : value_now(prover, term);
    if (term->kind == F_IF)
        return evaluate_term(prover, term->args[evaluate_formula(prover, term->args[0]) ? 1 : 2]);
    if (binder_count(term))
        return over_items(prover, term);
    Value few[FEW_OPERANDS] = {0};
    size_t bytes = term->count < FEW_OPERANDS ? 0 : (term->count + 1) * sizeof(Value), done = 0;
    Value *operands = bytes ? region_alloc(prover->region, bytes) : few;
    while (done < term->count && (operands[done] = evaluate_term(prover, term->args[done])))
        done++;
    Value value = done < term->count ? NO_VALUE
                  : is_term(term)    ? apply_symbol(prover, term, operands)
                                     : of_atom(prover, term, operands);
    if (bytes)
        region_release(prover->region, operands, bytes);
    return value;
}

static bool is_counterexample(Walk *walk) {
    Sampler *sampler = walk->prover->sampler;
    bool unsure = sampler->unsure;
    sampler->unsure = false;
    bool fails = !evaluate_formula(walk->prover, walk->context) && !sampler->unsure;
    walk->choices += sampler->unsure;
    sampler->unsure = unsure;
    return fails;
}

/* Whether a `forall` has a counterexample, or an `exists` a witness. */
static bool has_decisive_instance(Prover *prover, Formula *quantifier) {
    Implication parts = implication_of(
        prover->theory, quantifier->kind == F_FORALL ? quantifier : f_truth(prover->theory, false));
    for (size_t i = 0; quantifier->kind == F_EXISTS && i < binder_count(quantifier); i++)
        PUSH(prover->region, parts.variables, quantifier->args[i]);
    if (quantifier->kind == F_EXISTS)
        add_conjuncts_of(prover->theory, last_of(quantifier), &parts.conditions);
    Values outer = {0};
    for (size_t i = 0; i < parts.variables.count; i++) {
        PUSH(prover->region, outer, value_now(prover, parts.variables.items[i]));
        assign_value(prover, parts.variables.items[i], NO_VALUE);
    }
    Walk walk = {prover,           parts.variables,
                 parts.conditions, is_counterexample,
                 parts.goal,       .until = effort_end(prover->region->budget, prover->sampler->effort)};
    bool found = walk_instances(&walk, INNER_COST);
    prover->sampler->unsure |= !found && walk.choices;
    for (size_t i = 0; i < parts.variables.count; i++)
        assign_value(prover, parts.variables.items[i], outer.items[i]);
    RELEASE(prover->region, outer);
    RELEASE(prover->region, parts.variables);
    RELEASE(prover->region, parts.conditions);
    return found;
}

bool evaluate_formula(Prover *prover, Formula *formula) {
    Formula **args = formula->args;
    switch (formula->kind) {
    case F_TRUE:
    case F_FALSE: return formula->kind == F_TRUE;
    case F_RANKED: return evaluate_formula(prover, args[0]);
    case F_NOT: return !evaluate_formula(prover, args[0]);
    case F_IMPLIES: return !evaluate_formula(prover, args[0]) || evaluate_formula(prover, args[1]);
    case F_IFF: return evaluate_formula(prover, args[0]) == evaluate_formula(prover, args[1]);
    case F_FORALL:
    case F_EXISTS: return has_decisive_instance(prover, formula) == (formula->kind == F_EXISTS);
    case F_AND:
    case F_OR:
        for (size_t i = 0; i < formula->count; i++)
            if (evaluate_formula(prover, args[i]) == (formula->kind == F_OR))
                return formula->kind == F_OR;
        return formula->kind == F_AND;
    default: return evaluate_term(prover, formula);
    }
}

bool holds_for(Prover *prover, Formula *formula, Formulas variables, const Value *values) {
    for (size_t i = 0; i < variables.count; i++)
        assign_value(prover, variables.items[i], values[i]);
    prover->sampler->unsure = false;
    bool holds = evaluate_formula(prover, formula);
    for (size_t i = 0; i < variables.count; i++)
        assign_value(prover, variables.items[i], NO_VALUE);
    return holds;
}

Value value_under(Prover *prover, Formula *term, Assignment assignment) {
    prover->sampler->unsure = false;
    for (size_t i = 0; i < assignment.variables.count; i++)
        assign_value(prover, assignment.variables.items[i], assignment.values.items[i]);
    Value value = is_term(term)                    ? evaluate_term(prover, term)
                  : evaluate_formula(prover, term) ? HASH_VALUE
                                                   : NO_VALUE;
    for (size_t i = 0; i < assignment.variables.count; i++)
        assign_value(prover, assignment.variables.items[i], NO_VALUE);
    return value;
}

bool was_unsure(const Prover *prover) {
    return prover->sampler->unsure;
}

/* Finding the equation that a case lacks. A part of the goal is cut down to a pattern such as
 * `rev(append(x, y))`, and small terms are tried on sample values until one agrees with it. */
#include "prover/samples.h"

#include "base/hash.h"

enum {
    SAMPLES = 16,
    STOCK = 48,
    LARGEST_TERM = 7,
    MOST_TERMS = 2500,
    MOST_VARIABLES = 4,
    MOST_PATTERNS = 24,
    WIDEST_SYMBOL = 3
};

typedef struct Sampled {
    Formula *term;
    Value values[SAMPLES];
    uintptr_t family;     /* of its values */
    struct Sampled *same; /* a later one with the same values */
} Sampled;

typedef VECTOR(Sampled *) SampledTerms;

/* The terms over some variables, with one for each row of values in `by_size`. */
typedef struct {
    Formulas symbols;
    SampledTerms by_size[LARGEST_TERM + 1];
    Map by_values;
    size_t done, count; /* sizes, and terms */
} Bank;

static uintptr_t family_of_type(ValueType *type) {
    Kinds kinds = type_root(type)->kinds;
    return kinds & IS_TERM     ? word_of(type_root(type))
           : kinds & IS_NUMBER ? IS_NUMBER
           : kinds & IS_STRING ? IS_STRING
                               : kinds & IS_LIST;
}

static uintptr_t family_of_value(Prover *prover, Value value) {
    if (kind_of(value) != KIND_TERM)
        return family_of_type(&(ValueType){.kinds = value_kinds(value)});
    return family_of_type(constructor_types(prover, constructor_of(value))[size_of(value)]);
}

static uint64_t values_key(const Value *values) {
    uint64_t key = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        key = hash_step(key, values[i]);
    return key | 1;
}

static void add_term(Prover *prover, Bank *bank, Formula *term, const Value *values) {
    Sampled *sampled = NEW(prover->region, Sampled);
    *sampled = (Sampled){term, .family = family_of_value(prover, values[0])};
    memcpy(sampled->values, values, sizeof sampled->values);
    Sampled *first = pointer_of(map_get(&bank->by_values, values_key(values)));
    while (first && first->same)
        first = first->same;
    if (first) {
        first->same = sampled;
        return;
    }
    *map_at(prover->region, &bank->by_values, values_key(values)) = word_of(sampled);
    PUSH(prover->region, bank->by_size[term->size], sampled);
    bank->count++;
}

static bool takes(Prover *prover, const Formula *symbol, size_t place, Sampled *const *operands) {
    uintptr_t family = operands[place]->family;
    if (symbol->kind != F_APPLY) {
        uintptr_t wanted =
            family_of_type(symbol->kind == F_CALL ? column_type(prover, set_of_formula(symbol), place)
                                                  : constructor_types(prover, (uint32_t)symbol->data)[place]);
        return wanted ? family == wanted : operands[place]->term->kind == F_FREE;
    }
    if (applies(symbol, DO_LIST))
        return family != IS_LIST && operands[place]->term->kind == F_FREE;
    return is_arithmetic(symbol)
               ? family == IS_NUMBER
               : (family == IS_LIST || family == IS_STRING) && family == operands[0]->family;
}

static void add_applications(Prover *prover, Bank *bank, const Formula *symbol, Sampled **operands,
                             size_t place, size_t size) {
    for (size_t own = place + 1 == symbol->count ? size : 1; place < symbol->count && own <= size; own++)
        for (size_t i = 0;
             own && i < bank->by_size[own].count && bank->count < MOST_TERMS && !is_out_of_effort(prover);
             i++) {
            operands[place] = bank->by_size[own].items[i];
            budget_spend(prover->region->budget, 2);
            if (takes(prover, symbol, place, operands))
                add_applications(prover, bank, symbol, operands, place + 1, size - own);
        }
    if (place < symbol->count || size)
        return;
    Value values[SAMPLES];
    Formula *args[WIDEST_SYMBOL];
    for (size_t i = 0; i < SAMPLES; i++) {
        Value given[WIDEST_SYMBOL + 1] = {0};
        for (size_t j = 0; j < symbol->count; j++) {
            given[j] = operands[j]->values[i];
            args[j] = operands[j]->term;
        }
        budget_spend(prover->region->budget, 6);
        if (!(values[i] = symbol->value ? symbol->value : apply_symbol(prover, symbol, given)))
            return;
    }
    add_term(prover, bank, f_make(prover->theory, symbol->kind, symbol->data, args, symbol->count), values);
}

static void add_symbol(Prover *prover, Bank *bank, FormulaKind kind, uint64_t data, size_t count) {
    Formula *hole = prover->sampler->hole;
    if (count <= WIDEST_SYMBOL)
        add_new_formula(prover->theory, &bank->symbols,
                        f_make(prover->theory, kind, data, (Formula *[]){hole, hole, hole}, count));
}

static void add_symbols_for(Prover *prover, Bank *bank, ValueType *type) {
    type = type_root(type);
    for (size_t i = 0; i < type->constructors.count; i++)
        add_symbol(prover, bank, F_TERM, type->constructors.items[i],
                   prover->theory->store->constructors.items[type->constructors.items[i]].arity);
    if (type->kinds & IS_SEQUENCE)
        add_symbol(prover, bank, F_APPLY, DO_JOIN, 2);
    for (size_t count = 0; (type->kinds & IS_LIST) && count < 2; count++)
        add_symbol(prover, bank, F_APPLY, DO_LIST, count);
}

static Bank *new_bank(Prover *prover, Formulas variables) {
    Bank *bank = NEW(prover->region, Bank);
    bool numbers = false, sequences = false;
    for (size_t i = 0; i < variables.count; i++) {
        add_term(prover, bank, variables.items[i],
                 pointer_of(map_get(&prover->stand_ins, word_of(variables.items[i]))));
        add_symbols_for(prover, bank, type_of(prover, variables.items[i]));
        sequences |= type_of(prover, variables.items[i])->kinds & IS_SEQUENCE;
    }
    for (size_t i = 0; i < prover->functions.count; i++) {
        Set *set = prover->functions.items[i];
        if (signatures_of(prover, set).count == 0)
            continue;
        add_symbol(prover, bank, F_CALL, word_of(set), set->arity);
        add_symbols_for(prover, bank, column_type(prover, set, set->arity));
        numbers |= column_type(prover, set, set->arity)->kinds & IS_NUMBER;
    }
    for (int64_t i = 0; numbers && i < 2; i++) {
        add_symbol(prover, bank, F_VALUE, small_value(i), 0);
        add_symbol(prover, bank, F_APPLY, i ? DO_MULTIPLY : DO_ADD, 2);
    }
    if (sequences)
        add_symbol(prover, bank, F_APPLY, DO_SIZE, 1);
    if (sequences)
        add_symbol(prover, bank, F_APPLY, DO_REVERSE, 1);
    return bank;
}

/* A term that has the pattern's values, and is simpler; or NULL. */
static Formula *simpler_equal(Prover *prover, Formula *pattern, Formulas variables) {
    uint64_t key = 1;
    Value values[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        for (size_t j = 0; j < variables.count; j++)
            assign_value(
                prover, variables.items[j],
                ((const Value *)pointer_of(map_get(&prover->stand_ins, word_of(variables.items[j]))))[i]);
        values[i] = evaluate_term(prover, pattern);
        for (size_t j = 0; j < variables.count; j++)
            assign_value(prover, variables.items[j], NO_VALUE);
        if (!values[i])
            return NULL;
    }
    for (size_t i = 0; i < variables.count; i++)
        key += 2 * hash_step(0, variables.items[i]->id);
    Bank *bank = pointer_of(map_get(&prover->banks, key));
    bank = bank ? bank : new_bank(prover, variables);
    *map_at(prover->region, &prover->banks, key) = word_of(bank);
    for (;;) {
        for (const Sampled *same = pointer_of(map_get(&bank->by_values, values_key(values))); same;
             same = same->same)
            if (is_simpler_term(prover, same->term, pattern))
                return same->term;
        if (bank->done >= LARGEST_TERM || bank->done >= pattern->size + 2 || is_out_of_effort(prover))
            return NULL;
        bank->done++;
        for (size_t i = 0; i < bank->symbols.count; i++)
            add_applications(prover, bank, bank->symbols.items[i], (Sampled *[WIDEST_SYMBOL]){0}, 0,
                             bank->done - 1);
    }
}

typedef struct {
    Attempt *attempt;
    bool sharing; /* equal terms get one variable */
    Formulas terms, variables, sorts;
} Cutting;

/* The next variable of the term's sort. It has sample values, unless the sort has none. */
static Formula *stand_in(Cutting *cutting, Formula *term) {
    Prover *prover = cutting->attempt->prover;
    Formula *sort = sort_of_term(cutting->attempt, term, prover->sampler->hole);
    uint64_t key = (uint64_t)sort->id * 2 * MOST_PATTERNS + 1;
    for (size_t i = 0; i < cutting->terms.count; i++) {
        if (cutting->sharing && cutting->terms.items[i] == term)
            return cutting->variables.items[i];
        key += 2 * (cutting->sorts.items[i] == sort);
    }
    Formula *variable = pointer_of(map_get(&prover->stand_ins, key));
    if (!variable) {
        variable = f_variable(prover->theory, F_FREE, NULL);
        *map_at(prover->region, &prover->stand_ins, key) = word_of(variable);
        Formulas conditions = {0};
        add_conjuncts_of(prover->theory, f_with(prover->theory, sort, prover->sampler->hole, variable),
                         &conditions);
        Values stock = sample_rows(prover, (Formulas){&variable, 1, 0}, conditions, STOCK, false);
        Value *values = NEW_ARRAY(prover->region, Value, SAMPLES);
        size_t spread = stock.count && kind_of(stock.items[0]) <= KIND_TERM &&
                                value_weight(stock.items[stock.count / 2]) > 8
                            ? 6
                            : stock.count;
        for (size_t i = 0; i < SAMPLES; i++)
            values[i] = stock.count ? stock.items[hash_finish(hash_step(key, i)) % spread] : HASH_VALUE;
        *map_at(prover->region, &prover->stand_ins, word_of(variable)) = word_of(values);
    }
    PUSH(prover->region, cutting->terms, term);
    PUSH(prover->region, cutting->variables, variable);
    PUSH(prover->region, cutting->sorts, sort);
    return variable;
}

static Formula *cut_operand(void *cutting, Formula *term) {
    return term->count == 0 && term->value && is_small(term->value) ? term : stand_in(cutting, term);
}

/* The call, with the outermost operation of the chosen operands kept and variables under that. */
static Formula *cut_down(Cutting *cutting, Formula *call, unsigned kept) {
    Theory *theory = cutting->attempt->theory;
    Formula *args[WIDEST_SYMBOL];
    for (size_t i = 0; i < call->count; i++) {
        Formula *operand = call->args[i];
        if (kept >> i & 1 && (operand->kind == F_FREE || binder_count(operand) || operand->kind == F_IF))
            return NULL;
        args[i] =
            kept >> i & 1 ? f_mapped(theory, operand, cut_operand, cutting) : stand_in(cutting, operand);
    }
    return cutting->variables.count <= MOST_VARIABLES
               ? f_make(theory, call->kind, call->data, args, call->count)
               : NULL;
}

static bool try_pattern(Attempt *attempt, Formula *call, unsigned kept, bool sharing, int helpers) {
    Prover *prover = attempt->prover;
    Theory *theory = attempt->theory;
    Cutting cutting = {attempt, sharing, {0}, {0}, {0}};
    Formula *pattern = cut_down(&cutting, call, kept);
    if (!pattern || cutting.variables.count == 0)
        return false;
    Formula *statement = pointer_of(map_get(&prover->discoveries, pattern->id));
    if (!statement) {
        Formula *simpler = simpler_equal(prover, pattern, cutting.variables);
        Formulas conditions = {0};
        for (size_t i = 0; i < cutting.variables.count; i++)
            add_conjuncts_of(
                theory,
                f_with(theory, cutting.sorts.items[i], prover->sampler->hole, cutting.variables.items[i]),
                &conditions);
        statement = simpler
                        ? closure_of(theory, conditions, f_equal(theory, pattern, simpler), &(Formulas){0})
                        : f_truth(theory, false);
        statement = simpler && seems_true(prover, statement) ? statement : f_truth(theory, false);
        *map_at(prover->region, &prover->discoveries, pattern->id) =
            is_out_of_effort(prover) ? 0 : word_of(statement);
    }
    return statement->kind != F_FALSE &&
           proposition_for(prover, statement, RESULT_IS_HELPER)->kind == RESULT_IS_HELPER &&
           adopt_helper(prover, statement, RESULT_IS_HELPER, helpers);
}

bool discover_lemma(Attempt *attempt, int helpers) {
    Formulas terms = {0};
    add_subterms(attempt->theory, attempt->goal, &terms);
    learn_types(attempt);
    size_t tried = 0;
    for (size_t i = 0; i < terms.count; i++) {
        Formula *call = terms.items[i];
        bool wanted = (call->kind == F_CALL || ((applies(call, DO_SIZE) || applies(call, DO_REVERSE)) &&
                                                call->args[0]->kind == F_CALL)) &&
                      call->count <= WIDEST_SYMBOL && is_surely(&attempt->branch, call, IS_VALUE);
        for (unsigned way = 0;
             wanted && way < 2U << call->count && tried < MOST_PATTERNS && !is_out_of_effort(attempt->prover);
             way++, tried += way % 2)
            if (try_pattern(attempt, call, way & ((1U << call->count) - 1), way >> call->count, helpers))
                return true;
    }
    return false;
}

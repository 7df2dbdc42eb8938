/* Guessing invariants from a set's first facts: equations, remainders and bounds, for sums of what can be
 * counted in them. What is guessed is then proved like any other helper. */
#include "prover/samples.h"

#include "checker/evident.h"

#include <stdlib.h>

enum {
    ROWS = 240,
    MOST_FEATURES = 10,
    MOST_GUESSES = 8,
    MOST_AIMED = 4,
    FEW_VALUES = 3,
    LARGEST_MODULUS = 12,
    LARGEST = 1 << 30
};

/* A set's facts, as numbers. */
typedef struct {
    Prover *prover;
    Implication claim;
    Formulas features;
    VECTOR(int64_t) numbers; /* a row for each fact */
    size_t rows;
    const int64_t *target; /* a row that is to be excluded, with LARGEST for what it leaves open; or NULL */
    int64_t weights[MOST_FEATURES];
    Formulas guesses;
    Branch branch; /* in which the features are integers */
} Census;

static void add_feature(Census *census, Formula *feature) {
    if (census->features.count < MOST_FEATURES)
        PUSH(census->prover->region, census->features, feature);
    branch_add(&census->branch,
               f_kind(census->prover->theory, feature->kind == F_BOUND ? IS_INTEGER : IS_NATURAL, feature));
}

static void add_features(Census *census, Formula *column, ValueType *type, bool of_terms) {
    Theory *theory = census->prover->theory;
    if (type->kinds == IS_INTEGER)
        add_feature(census, column);
    if (type->kinds == IS_STRING || type->kinds == IS_LIST)
        add_feature(census, f_apply(theory, DO_SIZE, column, NULL));
    for (size_t i = 0; type->kinds == IS_STRING && i < type->letters.count; i++)
        add_feature(census, f_of(theory, F_COUNT, 0, f_apply(theory, DO_CHARS, column, NULL),
                                 f_value(theory, type->letters.items[i])));
    for (size_t i = 0; of_terms && i < type->constructors.count; i++)
        add_feature(census, f_of(theory, F_NODES, type->constructors.items[i] + 1U, column, NULL));
}

/* Adds a row, and says whether each feature is a small number in it. */
static bool add_numbers_of(Census *census, const Value *values) {
    Prover *prover = census->prover;
    Formulas variables = census->claim.variables;
    bool small = true;
    for (size_t i = 0; i < variables.count; i++)
        assign_value(prover, variables.items[i], values[i]);
    for (size_t i = 0; i < census->features.count; i++) {
        Value value = evaluate_term(prover, census->features.items[i]);
        bool fits = is_small(value) && llabs(small_of(value)) < LARGEST;
        PUSH(prover->region, census->numbers, fits ? small_of(value) : LARGEST);
        small &= fits;
    }
    for (size_t i = 0; i < variables.count; i++)
        assign_value(prover, variables.items[i], NO_VALUE);
    return small;
}

static Census take_census(Prover *prover, Set *set, bool of_terms) {
    Census census = {prover, about_facts_of(prover, set), .branch.theory = prover->theory};
    for (size_t i = 0; i < set->width; i++)
        add_features(&census, census.claim.variables.items[i], column_type(prover, set, i), of_terms);
    Values rows = census.features.count
                      ? sample_rows(prover, census.claim.variables, census.claim.conditions, ROWS, false)
                      : (Values){0};
    for (size_t at = 0; at < rows.count; at += set->width)
        census.numbers.count =
            (census.rows += add_numbers_of(&census, rows.items + at)) * census.features.count;
    return census;
}

static int64_t weighted(const Census *census, const int64_t *row) {
    int64_t sum = 0;
    for (size_t i = 0; i < census->features.count; i++) {
        if (census->weights[i] && row[i] == LARGEST)
            return INT64_MAX;
        sum += census->weights[i] * row[i];
    }
    return sum;
}

static int64_t sum_in(const Census *census, size_t row) {
    return weighted(census, census->numbers.items + row * census->features.count);
}

/* The features whose weights have this sign, and a constant. */
static Formula *side_of(const Census *census, int sign, int64_t constant) {
    Theory *theory = census->prover->theory;
    Polynomial side = {0};
    for (size_t i = 0; i < census->features.count; i++)
        add_summand(theory, &side, census->features.items[i],
                    small_value(sign == 0                       ? census->weights[i]
                                : census->weights[i] * sign > 0 ? llabs(census->weights[i])
                                                                : 0));
    add_summand(theory, &side, f_number(theory, 1), small_value(constant));
    return polynomial_term(theory, side);
}

static Formula *remainder_of(const Census *census, int64_t modulus) {
    return f_apply(census->prover->theory, DO_MODULO, side_of(census, 0, 0),
                   f_number(census->prover->theory, modulus));
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static int64_t residue(int64_t number, int64_t modulus) {
    return (number % modulus + modulus) % modulus;
}

static void guess(Census *census, Formula *invariant, bool excludes) {
    if (census->target ? !excludes || census->guesses.count >= MOST_AIMED
                       : census->guesses.count >= MOST_GUESSES)
        return;
    if (!is_evident(&census->branch, census->target ? (Formulas){0} : census->guesses, invariant))
        PUSH(census->prover->region, census->guesses, invariant);
}

/* A few values with gaps, or the remainders that never come. */
static void guess_gaps(Census *census, int64_t aim) {
    Theory *theory = census->prover->theory;
    Values values = {0};
    for (size_t row = 0; row < census->rows && values.count <= FEW_VALUES; row++) {
        PUSH(census->prover->region, values, small_value(sum_in(census, row)));
        values.count = values_sort_unique(census->prover->region, values.items, values.count);
    }
    if (!census->target && values.count <= FEW_VALUES && census->rows > 4 * FEW_VALUES &&
        small_of(LAST(values)) - small_of(values.items[0]) >= (int64_t)values.count)
        guess(census,
              f_of(theory, F_IN, 0, side_of(census, 0, 0),
                   f_value(theory, operation_apply(theory->store, DO_SET, values.items, values.count))),
              false);
    for (int64_t modulus = 3; census->target && values.count > FEW_VALUES && modulus <= LARGEST_MODULUS;
         modulus++) {
        uint64_t seen = 0;
        for (size_t row = 0; row < census->rows; row++)
            seen |= 1U << residue(sum_in(census, row), modulus);
        Formula *never = f_truth(theory, true);
        for (int64_t rest = 0; rest < modulus; rest++)
            never = seen >> rest & 1 ? never
                                     : f_and(theory, never,
                                             f_of(theory, F_UNEQUAL, 0, remainder_of(census, modulus),
                                                  f_number(theory, rest)));
        if (!(seen >> residue(aim, modulus) & 1)) {
            guess(census, never, true);
            return;
        }
    }
}

typedef enum { FOR_EQUATIONS, FOR_GAPS, FOR_REMAINDERS, FOR_BOUNDS } Looking;

/* A bound is believed if the first half of the facts reaches it already. */
static void guess_for_weights(Census *census, Looking looking) {
    Theory *theory = census->prover->theory;
    int64_t first = sum_in(census, 0), step = 0,
            aim = census->target ? weighted(census, census->target) : first;
    int64_t least[2] = {first, first}, most[2] = {first, first};
    if (aim == INT64_MAX)
        return;
    for (size_t row = 0; row < census->rows && (step != 1 || looking == FOR_BOUNDS); row++) {
        int64_t sum = sum_in(census, row);
        step = common_divisor(step, llabs(sum - first));
        for (size_t half = row >= (census->rows + 1) / 2; half < 2; half++) {
            least[half] = sum < least[half] ? sum : least[half];
            most[half] = sum > most[half] ? sum : most[half];
        }
        budget_spend(census->prover->region->budget, 2);
    }
    if (looking == FOR_EQUATIONS && step == 0)
        guess(
            census,
            f_equal(theory,
                    side_of(census, 1, first < 0 && side_of(census, -1, 0)->value == NO_VALUE ? -first : 0),
                    side_of(census, -1, first < 0 && side_of(census, -1, 0)->value == NO_VALUE ? 0 : first)),
            aim != first);
    if (looking == FOR_REMAINDERS && step > 1)
        guess(census, f_equal(theory, remainder_of(census, step), f_number(theory, residue(first, step))),
              (aim - first) % step);
    if (looking == FOR_GAPS && step && (step == 1 || !census->target))
        guess_gaps(census, aim);
    if (looking == FOR_BOUNDS && step && least[0] == least[1])
        guess(census, f_of(theory, F_AT_MOST, 0, side_of(census, -1, least[1]), side_of(census, 1, 0)),
              aim < least[1]);
    if (looking == FOR_BOUNDS && step && most[0] == most[1])
        guess(census, f_of(theory, F_AT_MOST, 0, side_of(census, 1, 0), side_of(census, -1, most[1])),
              aim > most[1]);
}

/* All weights from this feature on whose absolute values add up to `total`, with `room` of them other than 0.
 */
static void choose_weights(Census *census, Looking looking, size_t feature, int64_t total, int room,
                           int64_t divisor) {
    if (total == 0 && divisor == 1)
        guess_for_weights(census, looking);
    for (size_t i = feature; total && room && i < census->features.count; i++)
        for (int64_t weight = divisor ? -total : 1; weight <= total; weight++) {

            census->weights[i] = weight;
            if (weight)
                choose_weights(census, looking, i + 1, total - llabs(weight), room - 1,
                               common_divisor(divisor, llabs(weight)));
            census->weights[i] = 0;
        }
}

static void make_guesses(Census *census) {
    size_t count = census->features.count;
    int64_t widest = count <= 2 ? 24 : count <= 4 ? 8 : 5;
    for (Looking looking = FOR_EQUATIONS; census->rows && looking <= FOR_BOUNDS; looking++) {
        int64_t most = looking == FOR_BOUNDS ? (census->target ? 5 : 2)
                       : looking == FOR_GAPS ? (census->target ? 2 : 1)
                                             : widest;
        for (int64_t total = 1; total <= most; total++)
            choose_weights(census, looking, 0, total, 4, 0);
    }
}

static Formula *invariant_statement(const Census *census, Formula *goal) {
    return f_implication(census->prover->theory,
                         (Implication){census->claim.variables, census->claim.conditions, goal});
}

/* A guess may need another, or several may need each other. */
static bool prove_guesses(Census *census) {
    Prover *prover = census->prover;
    bool found = false;
    Formulas left = {0};
    for (size_t i = 0; i < census->guesses.count && !(found && census->target); i++)
        if (adopt_helper(prover, invariant_statement(census, census->guesses.items[i]), RESULT_IS_INVARIANT,
                         0))
            found = true;
        else
            PUSH(prover->region, left, census->guesses.items[i]);
    for (size_t i = 0; found && !census->target && i < left.count; i++) {
        Formula *statement = invariant_statement(census, left.items[i]);
        proposition_for(prover, statement, RESULT_IS_INVARIANT)->tried = 0;
        adopt_helper(prover, statement, RESULT_IS_INVARIANT, 0);
    }
    return found ||
           (left.count > 1 && adopt_helper(prover,
                                           invariant_statement(census, f_junction(prover->theory, F_AND,
                                                                                  left.items, left.count)),
                                           RESULT_IS_INVARIANT, 0));
}

/* Sets that are recursive with each other are surveyed together: with all guesses, or with just the
 * equations. */
static bool survey_together(Prover *prover, Sets component, bool of_terms) {
    Theory *theory = prover->theory;
    Formula *statements[2] = {f_truth(theory, true), f_truth(theory, true)};
    for (size_t i = 0; i < component.count; i++) {
        Census census = take_census(prover, component.items[i], of_terms);
        make_guesses(&census);
        for (size_t all = 0; all < 2; all++) {
            Formula *goal = f_truth(theory, true);
            for (size_t j = 0; j < census.guesses.count; j++)
                goal = all || census.guesses.items[j]->kind == F_EQUAL
                           ? f_and(theory, goal, census.guesses.items[j])
                           : goal;
            statements[all] = goal->kind == F_TRUE
                                  ? statements[all]
                                  : f_and(theory, statements[all], invariant_statement(&census, goal));
        }
    }
    bool found = false;
    for (size_t all = 0; all < 2; all++)
        found |=
            statements[all]->kind != F_TRUE && adopt_helper(prover, statements[all], RESULT_IS_INVARIANT, 0);
    return found;
}

/* It is done once, so it must not depend on how much effort the case at hand has left. */
static bool survey(Prover *prover, Set *set, bool of_terms) {
    Sets component = axioms_of(prover->theory, set)->component;
    if (study_of(prover, set)->surveyed)
        return false;
    for (size_t i = 0; i < component.count; i++)
        study_of(prover, component.items[i])->surveyed = true;
    Loan loan = borrow_effort(prover, 8 * EFFORT_BRIEF);
    bool found = false;
    if (component.count > 1) {
        found = survey_together(prover, component, of_terms);
    } else {
        Census census = take_census(prover, set, of_terms);
        make_guesses(&census);
        found = prove_guesses(&census);
    }
    end_loan(prover, loan);
    return found;
}

/* An invariant that the written-out columns of the judgment break. */
static bool exclude(Prover *prover, Formula *judgment) {
    Set *set = set_of_formula(judgment);
    Value *values = NEW_ARRAY(prover->region, Value, set->width + 1);
    bool written = false;
    for (size_t i = 0; i < set->width; i++)
        written |= (values[i] = judgment->args[i]->value) != NO_VALUE;
    if (!written || (*map_at(prover->region, &prover->discoveries, judgment->id))++)
        return false;
    Census census = take_census(prover, set, true);
    add_numbers_of(&census, values);
    census.target = census.numbers.items + census.rows * census.features.count;
    make_guesses(&census);
    if (census.guesses.count == 0 || prove_guesses(&census))
        return census.guesses.count;
    if (!survey(prover, set, true))
        return false;
    for (size_t i = 0; i < census.guesses.count; i++)
        proposition_for(prover, invariant_statement(&census, census.guesses.items[i]), RESULT_IS_INVARIANT)
            ->tried = 0;
    prove_guesses(&census);
    return true;
}

bool find_invariants(Attempt *attempt) {
    Prover *prover = attempt->prover;
    Formulas terms = {0};
    bool found = false;
    for (size_t i = 0; !found && i < attempt->hypotheses.count; i++) {
        Formula *fact = attempt->hypotheses.items[i].formula,
                *judgment = is_sorting(fact) ? NULL : judgment_in(attempt->theory, fact);
        bool sought = judgment && attempt->goal->kind == F_FALSE && fact->kind != F_RANKED;
        found = judgment && set_of_formula(judgment)->recursive &&
                ((sought && exclude(prover, judgment)) || survey(prover, set_of_formula(judgment), false));
    }
    add_subterms(attempt->theory, attempt->goal, &terms);
    for (size_t i = 0; !found && i < terms.count; i++)
        found = terms.items[i]->kind == F_CALL && is_surely(&attempt->branch, terms.items[i], IS_NUMBER) &&
                survey(prover, set_of_formula(terms.items[i]), false);
    RELEASE(attempt->region, terms);
    return found;
}

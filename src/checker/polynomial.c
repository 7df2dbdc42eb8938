#include "checker/algebra.h"

#include "value/fraction.h"

#include <stdlib.h>

enum { MOST_SUMMANDS = 400, HIGHEST_POWER = 16, LARGEST_FACTORED = 1000, LARGEST_SHIFT = 256 };

#define ZERO small_value(0)
#define ONE small_value(1)

static bool is_one(const Formula *monomial) {
    return monomial->value == ONE;
}

/* Higher degrees first, and then as they were made. */
static bool precedes(const Formula *a, const Formula *b) {
    size_t degrees[2] = {0, 0};
    const Formula *sides[] = {a, b};
    for (size_t i = 0; i < 2; i++)
        for (const Formula *rest = sides[i]; rest && !is_one(rest); degrees[i]++)
            rest = applies(rest, DO_MULTIPLY) ? rest->args[0] : NULL;
    return degrees[0] != degrees[1] ? degrees[0] > degrees[1] : a->id < b->id;
}

void add_summand(Theory *theory, Polynomial *sum, Formula *monomial, Value coefficient) {
    size_t at = 0;
    while (at < sum->count && precedes(sum->items[at].monomial, monomial))
        at++;
    budget_spend(theory->region->budget, 1 + at);
    if (at == sum->count || sum->items[at].monomial != monomial) {
        if (sum->count > MOST_SUMMANDS)
            budget_stop(theory->region->budget, STOP_SIZE);
        PUSH(theory->region, *sum, (Summand){0});
        memmove(sum->items + at + 1, sum->items + at, (sum->count - 1 - at) * sizeof(Summand));
        sum->items[at] = (Summand){monomial, ZERO};
    }
    sum->items[at].coefficient = number_add(theory->store, sum->items[at].coefficient, coefficient);
    if (sum->items[at].coefficient == ZERO)
        memmove(sum->items + at, sum->items + at + 1, (--sum->count - at) * sizeof(Summand));
}

Formulas unknowns_of(Theory *theory, Formula *monomial) {
    Formulas unknowns =
        applies(monomial, DO_MULTIPLY) ? unknowns_of(theory, monomial->args[0]) : (Formulas){0};
    if (!is_one(monomial))
        PUSH(theory->region, unknowns, applies(monomial, DO_MULTIPLY) ? monomial->args[1] : monomial);
    return unknowns;
}

static Formula *monomial_product(Theory *theory, Formula *a, Formula *b) {
    if (is_one(a) || is_one(b))
        return is_one(a) ? b : a;
    if (applies(b, DO_MULTIPLY))
        return monomial_product(theory, monomial_product(theory, a, b->args[0]), b->args[1]);
    bool several = applies(a, DO_MULTIPLY);
    Formula *last = several ? a->args[1] : a;
    if (last->id <= b->id)
        return f_apply(theory, DO_MULTIPLY, a, b);
    return f_apply(theory, DO_MULTIPLY, several ? monomial_product(theory, a->args[0], b) : b, last);
}

Polynomial product_of(Theory *theory, Polynomial a, Polynomial b) {
    Polynomial product = {0};
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            add_summand(theory, &product, monomial_product(theory, a.items[i].monomial, b.items[j].monomial),
                        number_multiply(theory->store, a.items[i].coefficient, b.items[j].coefficient));
    return product;
}

Value constant_part(Polynomial polynomial) {
    return polynomial.count && is_one(LAST(polynomial).monomial) ? LAST(polynomial).coefficient : ZERO;
}

Value constant_value(Polynomial polynomial) {
    return polynomial.count == 0 || is_one(polynomial.items[0].monomial) ? constant_part(polynomial)
                                                                         : NO_VALUE;
}

static Formula *monomial_term(Theory *theory, Formula *monomial, Value coefficient) {
    Formulas unknowns = unknowns_of(theory, monomial);
    Value above = numerator_of(coefficient), below = denominator_of(coefficient);
    Formula *term =
        above == ONE && unknowns.count ? NULL : f_value(theory, unknowns.count ? above : coefficient);
    for (size_t i = 0, end = 0; i < unknowns.count; i = end) {
        while (end < unknowns.count && unknowns.items[end] == unknowns.items[i])
            end++;
        Formula *factor =
            end - i > 1 ? f_apply(theory, DO_POWER, unknowns.items[i], f_number(theory, (int64_t)(end - i)))
                        : unknowns.items[i];
        term = term ? f_apply(theory, DO_MULTIPLY, term, factor) : factor;
    }
    term = below != ONE && unknowns.count ? f_apply(theory, DO_FRACTION, term, f_value(theory, below)) : term;
    RELEASE(theory->region, unknowns);
    return term;
}

/* What is added comes before what is subtracted. */
Formula *polynomial_term(Theory *theory, Polynomial polynomial) {
    Formula *sum = NULL;
    for (int subtracting = 0; subtracting < 2; subtracting++)
        for (size_t i = 0; i < polynomial.count; i++) {
            Summand summand = polynomial.items[i];
            if (is_negative(summand.coefficient) != subtracting)
                continue;
            bool flipped = subtracting && (sum || !is_one(summand.monomial));
            Formula *term = monomial_term(theory, summand.monomial,
                                          flipped ? number_subtract(theory->store, ZERO, summand.coefficient)
                                                  : summand.coefficient);
            sum = sum       ? f_apply(theory, subtracting ? DO_SUBTRACT : DO_ADD, sum, term)
                  : flipped ? f_apply(theory, DO_NEGATE, term, NULL)
                            : term;
        }
    return sum ? sum : f_number(theory, 0);
}

static Polynomial expanded(Branch *branch, Formula *term) {
    Polynomial polynomial = {0};
    add_expanded(branch, &polynomial, term, ONE);
    return polynomial;
}

static Polynomial single(Theory *theory, Formula *monomial, Value coefficient) {
    Polynomial polynomial = {0};
    add_summand(theory, &polynomial, monomial, coefficient);
    return polynomial;
}

/* Releases `more`. */
static void add_times(Theory *theory, Polynomial *sum, Polynomial more, Value factor) {
    for (size_t i = 0; i < more.count; i++)
        add_summand(theory, sum, more.items[i].monomial,
                    number_multiply(theory->store, more.items[i].coefficient, factor));
    RELEASE(theory->region, more);
}

/* Releases both. */
static Polynomial multiplied(Theory *theory, Polynomial a, Polynomial b) {
    Polynomial product = product_of(theory, a, b);
    RELEASE(theory->region, a);
    RELEASE(theory->region, b);
    return product;
}

static Polynomial times_power(Theory *theory, Polynomial product, Polynomial base, int64_t exponent) {
    for (int64_t i = 0; i < exponent; i++) {
        Polynomial next = product_of(theory, product, base);
        RELEASE(theory->region, product);
        product = next;
    }
    return product;
}

static bool is_between(Value value, int64_t low, int64_t high) {
    return is_small(value) && low <= small_of(value) && small_of(value) <= high;
}

/* A base to the power of a monomial. A small one is split into primes, so that 4^n is the square of 2^n. */
static Polynomial unknown_power(Theory *theory, Formula *base, Formula *monomial) {
    Formula *exponent = monomial_term(theory, monomial, ONE), *power = f_number(theory, 1);
    if (!base->value || !is_between(base->value, 1, LARGEST_FACTORED))
        return single(theory, f_apply(theory, DO_POWER, base, exponent), ONE);
    for (int64_t rest = small_of(base->value), prime = 2; rest > 1; prime++)
        for (; rest % prime == 0; rest /= prime)
            power =
                monomial_product(theory, power, f_apply(theory, DO_POWER, f_number(theory, prime), exponent));
    return single(theory, power, ONE);
}

/* The exponent is taken apart only into natural numbers, since no other power has a value. */
static Polynomial expanded_power(Branch *branch, Formula *term) {
    Theory *theory = branch->theory;
    Polynomial base = expanded(branch, term->args[0]), exponent = expanded(branch, term->args[1]);
    Value number = constant_value(base), shift = constant_part(exponent);
    bool numeric = number && number != ZERO;
    bool plain =
        numeric ? is_between(shift, -LARGEST_SHIFT, LARGEST_SHIFT) : is_between(shift, 0, HIGHEST_POWER);
    size_t count = exponent.count - (shift != ZERO);
    for (size_t i = 0; i < count; i++)
        plain &= is_between(exponent.items[i].coefficient, 1, HIGHEST_POWER) &&
                 is_surely(branch, exponent.items[i].monomial, IS_NATURAL);
    Formula *whole = polynomial_term(theory, base);
    if (!plain)
        return single(theory, f_apply(theory, DO_POWER, whole, polynomial_term(theory, exponent)), ONE);
    Value scale = numeric ? number_power(theory->store, number, small_value(llabs(small_of(shift)))) : ONE;
    Polynomial power = single(theory, f_number(theory, 1),
                              is_negative(shift) ? number_fraction(theory->store, ONE, scale) : scale);
    power = times_power(theory, power, base, numeric ? 0 : small_of(shift));
    Formulas factors =
        base.count == 1 && !number ? unknowns_of(theory, base.items[0].monomial) : (Formulas){0};
    if (factors.count == 0 || base.items[0].coefficient != ONE)
        PUSH(theory->region, factors, factors.count ? f_value(theory, base.items[0].coefficient) : whole);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < factors.count; j++)
            power = times_power(theory, power,
                                unknown_power(theory, factors.items[j], exponent.items[i].monomial),
                                small_of(exponent.items[i].coefficient));
    return power;
}

/* Whole multiples of a constant divisor come out of a quotient, and drop out of a remainder. */
static Polynomial expanded_division(Branch *branch, Formula *term) {
    Theory *theory = branch->theory;
    Polynomial dividend = expanded(branch, term->args[0]), rest = {0}, whole = {0};
    Formula *divisor = normal_term(branch, term->args[1]);
    bool constant = divisor->value && is_between(divisor->value, 1, SMALL_MAX);
    Operation operation = applies(term, DO_RESIDUE) && !(kinds_of(branch, divisor) & IS_ZERO)
                              ? DO_MODULO
                              : (Operation)term->data;
    for (size_t i = 0; i < dividend.count; i++) {
        Summand summand = dividend.items[i];
        int64_t times =
            constant && is_small(summand.coefficient) && is_surely(branch, summand.monomial, IS_INTEGER)
                ? small_of(summand.coefficient) / small_of(divisor->value)
                : 0;
        add_summand(theory, &whole, summand.monomial, small_value(operation == DO_DIVIDE ? times : 0));
        add_summand(theory, &rest, summand.monomial,
                    times ? small_value(small_of(summand.coefficient) % small_of(divisor->value))
                          : summand.coefficient);
    }
    Value known =
        divisor->value && constant_value(rest)
            ? operation_apply(theory->store, operation, (Value[]){constant_value(rest), divisor->value}, 2)
            : NO_VALUE;
    add_summand(theory, &whole,
                known ? f_number(theory, 1)
                      : f_apply(theory, operation, polynomial_term(theory, rest), divisor),
                known ? known : ONE);
    return whole;
}

static Polynomial expanded_fraction(Branch *branch, Formula *term) {
    Theory *theory = branch->theory;
    Formula *below = normal_term(branch, term->args[1]), *one = f_number(theory, 1);
    Value inverse = below->value && is_number(below->value)
                        ? number_fraction(theory->store, ONE, below->value)
                        : NO_VALUE;
    return multiplied(theory, expanded(branch, term->args[0]),
                      inverse ? single(theory, one, inverse)
                              : single(theory, f_apply(theory, DO_FRACTION, one, below), ONE));
}

static Formula *measuring(Theory *theory, const Formula *measure, Formula *value) {
    return f_of(theory, measure->kind, measure->data, value,
                measure->kind == F_COUNT ? measure->args[1] : NULL);
}

/* What one item of a list, or one part of a term or tuple, adds to a measure. */
static Formula *item_measure(Theory *theory, const Formula *measure, Formula *item, bool listed) {
    if (measure->kind == F_COUNT)
        return f_if(theory, f_equal(theory, item, measure->args[1]), f_number(theory, 1),
                    f_number(theory, 0));
    if (measure->kind == F_NODES)
        return f_apply(theory, DO_ADD, measuring(theory, measure, item),
                       f_number(theory, listed && !measure->data));
    return applies(measure, DO_SUM) ? item : f_number(theory, 1);
}

/* Sizes, counts and sums add up over the parts of a value. */
static void add_measure(Branch *branch, Polynomial *sum, const Formula *measure, Formula *value,
                        Value factor) {
    Theory *theory = branch->theory;
    bool nodes = measure->kind == F_NODES, size = applies(measure, DO_SIZE),
         string = is_surely(branch, value, IS_STRING);
    if (nodes && (string || (value->value && !is_constructed(value)))) {
        if (string && !measure->data)
            add_measure(branch, sum, f_apply(theory, DO_SIZE, value, NULL), value, factor);
    } else if (applies(value, DO_JOIN) || applies(value, DO_REVERSE) || (applies(value, DO_CHARS) && size)) {
        for (size_t i = 0; i < value->count; i++)
            add_measure(branch, sum, measure, value->args[i], factor);
    } else if (applies(value, DO_POWER) && is_surely(branch, value->args[0], IS_SEQUENCE) &&
               !applies(measure, DO_SUM)) {
        add_expanded(branch, sum,
                     f_apply(theory, DO_MULTIPLY, value->args[1], measuring(theory, measure, value->args[0])),
                     factor);
    } else if (applies(value, DO_LIST) || (is_constructed(value) && (nodes || size))) {
        for (size_t i = 0; i < value->count; i++)
            add_expanded(branch, sum, item_measure(theory, measure, value->args[i], applies(value, DO_LIST)),
                         factor);
        bool counts = measure->data ? value->kind == F_TERM && value->data + 1 == measure->data
                                    : !applies(value, DO_LIST);
        add_summand(theory, sum, f_number(theory, 1), nodes && counts ? factor : ZERO);
    } else if (size && is_surely(branch, value, IS_LETTER)) {
        add_summand(theory, sum, f_number(theory, 1), factor);
    } else {
        Value known =
            value->value && measure->kind == F_APPLY
                ? operation_apply(theory->store, (Operation)measure->data, &(Value){value->value}, 1)
                : NO_VALUE;
        add_summand(theory, sum, known ? f_number(theory, 1) : measuring(theory, measure, value),
                    known ? number_multiply(theory->store, known, factor) : factor);
    }
}

static void add_unknown(Branch *branch, Polynomial *sum, Formula *term, Value factor) {
    Theory *theory = branch->theory;
    Formula *tidy = with_normal_operands(branch, term);
    if (applies(tidy, DO_MEASURE) && is_surely(branch, tidy->args[0], IS_NUMBER))
        tidy = f_apply(theory, DO_ABS, tidy->args[0], NULL);
    else if (applies(tidy, DO_MEASURE) && is_surely(branch, tidy->args[0], IS_SIZED))
        tidy = f_apply(theory, DO_SIZE, tidy->args[0], NULL);
    if (tidy->kind == F_COUNT || tidy->kind == F_NODES || applies(tidy, DO_SIZE) || applies(tidy, DO_SUM))
        add_measure(branch, sum, tidy, tidy->args[0], factor);
    else if (is_arithmetic(tidy) || (tidy->value && is_number(tidy->value)))
        add_expanded(branch, sum, tidy, factor);
    else
        add_summand(theory, sum, tidy, factor);
}

void add_expanded(Branch *branch, Polynomial *sum, Formula *term, Value factor) {
    Theory *theory = branch->theory;
    Formula **args = term->args;
    if (term->value && is_number(term->value)) {
        add_summand(theory, sum, f_number(theory, 1), number_multiply(theory->store, term->value, factor));
    } else if (applies(term, DO_ADD) || applies(term, DO_SUBTRACT) || applies(term, DO_NEGATE)) {
        if (term->count == 2)
            add_expanded(branch, sum, args[0], factor);
        add_expanded(branch, sum, last_of(term),
                     applies(term, DO_ADD) ? factor : number_subtract(theory->store, ZERO, factor));
    } else if (applies(term, DO_MULTIPLY)) {
        Polynomial left = expanded(branch, args[0]);
        add_times(theory, sum, multiplied(theory, left, expanded(branch, args[1])), factor);
    } else if (is_arithmetic(term)) {
        add_times(theory, sum,
                  applies(term, DO_POWER)      ? expanded_power(branch, term)
                  : applies(term, DO_FRACTION) ? expanded_fraction(branch, term)
                                               : expanded_division(branch, term),
                  factor);
    } else {
        add_unknown(branch, sum, term, factor);
    }
}

Polynomial difference_of(Branch *branch, Formula *left, Formula *right) {
    Polynomial difference = expanded(branch, left);
    add_expanded(branch, &difference, right, small_value(-1));
    return difference;
}

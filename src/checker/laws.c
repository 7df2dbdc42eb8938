#include "checker/laws.h"

static Formula *some(Theory *theory, Formula *first, Formula *second, Formula *body) {
    return f_quantifier(theory, F_EXISTS, (Formulas){(Formula *[]){first, second}, second ? 2 : 1, 0}, body);
}

static Formula *all(Theory *theory, Formula *variable, Formula *body) {
    return f_of(theory, F_FORALL, 0, variable, body);
}

static Formula *at_most(Theory *theory, Formula *low, Formula *high) {
    return f_of(theory, F_AT_MOST, 0, low, high);
}

static Formula *less(Theory *theory, Formula *low, Formula *high) {
    return f_of(theory, F_LESS, 0, low, high);
}

static Formula *member(Theory *theory, Formula *item, Formula *collection) {
    return f_of(theory, F_IN, 0, item, collection);
}

static Formula *ends_law(Theory *theory, Formula *sequence, Kinds kinds, bool front) {
    Formula *item = f_variable(theory, F_BOUND, NULL), *rest = f_variable(theory, F_BOUND, NULL);
    Formula *unit = kinds == IS_LIST ? f_apply(theory, DO_LIST, item, NULL) : item;
    Formula *longer =
        f_equal(theory, sequence, f_apply(theory, DO_JOIN, front ? unit : rest, front ? rest : unit));
    longer = f_and(theory, longer, f_kind(theory, kinds, rest));
    longer = kinds == IS_LIST ? longer : f_and(theory, longer, f_kind(theory, IS_LETTER, item));
    return f_implies(theory, f_kind(theory, kinds, sequence),
                     f_or(theory, f_equal(theory, sequence, joined_pieces(theory, NULL, 0, kinds)),
                          some(theory, item, rest, longer)));
}

static Formula *overlap_law(Theory *theory, Formula *equation) {
    if (equation->kind != F_EQUAL || !applies(equation->args[0], DO_JOIN) ||
        !applies(equation->args[1], DO_JOIN))
        return NULL;
    Formula *rest = f_variable(theory, F_BOUND, NULL), *ways = f_truth(theory, false);
    for (size_t side = 0; side < 2; side++) {
        Formula *longer = f_apply(theory, DO_JOIN, equation->args[1 - side]->args[0], rest);
        ways = f_or(theory, ways,
                    some(theory, rest, NULL, f_equal(theory, equation->args[side]->args[0], longer)));
    }
    return f_implies(theory, equation, ways);
}

static Formula *members_law(Theory *theory, Formula *atom) {
    Formula *item = f_variable(theory, F_BOUND, NULL), **args = atom->args;
    if (atom->kind == F_EVERY) {
        Formula *whole = args[2], *key = item;
        item = applies(whole, DO_VALUES) ? f_apply(theory, DO_LOOK_UP, whole->args[0], key) : item;
        Formula *among = item != key ? f_kind(theory, IS_VALUE, item)
                         : atom->data == IS_STRING
                             ? member(theory, item, f_apply(theory, DO_CHARS, whole, NULL))
                             : member(theory, item, whole);
        return f_implies(theory, atom,
                         all(theory, key, f_implies(theory, among, f_with(theory, args[1], args[0], item))));
    }
    if (atom->kind != F_EQUAL && atom->kind != F_SUBSET)
        return NULL;
    Formula *each = f_of(theory, atom->kind == F_EQUAL ? F_IFF : F_IMPLIES, 0, member(theory, item, args[0]),
                         member(theory, item, args[1]));
    return f_implies(theory, f_and(theory, f_kind(theory, IS_SET, args[0]), f_kind(theory, IS_SET, args[1])),
                     f_of(theory, F_IFF, 0, atom, all(theory, item, each)));
}

/* The same comprehension, or sum of one, over another source. */
static Formula *over(Theory *theory, Formula *subject, Formula *source) {
    if (applies(subject, DO_SUM))
        return f_apply(theory, DO_SUM,
                       subject->args[0]->kind == F_LISTED ? over(theory, subject->args[0], source) : source,
                       NULL);
    return f_make(theory, F_LISTED, 0,
                  (Formula *[]){subject->args[0], subject->args[1], subject->args[2], source}, 4);
}

/* What one item of the source adds to it. */
static Formula *share_of(Theory *theory, Formula *subject, Formula *item) {
    bool sum = applies(subject, DO_SUM);
    const Formula *listed = sum ? subject->args[0] : subject;
    if (listed->kind != F_LISTED)
        return item;
    Formula *test = f_with(theory, listed->args[1], listed->args[0], item);
    Formula *element = f_with(theory, listed->args[2], listed->args[0], item);
    element = sum ? element : f_apply(theory, DO_LIST, element, NULL);
    return test->kind == F_TRUE ? element
                                : f_if(theory, test, element,
                                       sum ? f_number(theory, 0) : f_apply(theory, DO_LIST, NULL, NULL));
}

static Formula *items_law(Theory *theory, Law law, Formula *subject) {
    bool sum = applies(subject, DO_SUM);
    Formula *listed = sum ? subject->args[0] : subject,
            *source = listed->kind == F_LISTED ? last_of(listed) : listed;
    Formula *value = sum ? f_number(theory, 0) : f_apply(theory, DO_LIST, NULL, NULL),
            *condition = f_kind(theory, IS_LIST, source);
    Operation together = sum ? DO_ADD : DO_JOIN;
    if (!sum && listed->kind != F_LISTED)
        return NULL;
    if (source->kind == F_VALUE && kind_of(source->value) == KIND_SET) {
        source = f_value(theory, operation_apply(theory->store, DO_TO_LIST, &(Value){source->value}, 1));
        condition = f_truth(theory, true);
    }
    if (applies(source, DO_RANGE)) {
        Formula *low = source->args[0], *high = source->args[1];
        Formula *shorter =
            f_apply(theory, DO_RANGE, low, f_apply(theory, DO_SUBTRACT, high, f_number(theory, 1)));
        condition = law == LAW_NO_ITEMS
                        ? less(theory, high, low)
                        : f_and(theory, f_kind(theory, IS_INTEGER, high), at_most(theory, low, high));
        value = law == LAW_NO_ITEMS ? value
                                    : f_apply(theory, together, over(theory, subject, shorter),
                                              share_of(theory, subject, high));
    } else if (law == LAW_PARTS && (applies(source, DO_LIST) || applies(source, DO_JOIN))) {
        for (size_t i = 0; i < source->count; i++) {
            Formula *more = (applies(source, DO_LIST) ? share_of : over)(theory, subject, source->args[i]);
            value = i || source->count == 1 ? f_apply(theory, together, value, more) : more;
        }
    } else {
        return NULL;
    }
    return f_implies(theory, f_and(theory, condition, f_kind(theory, IS_VALUE, value)),
                     f_equal(theory, subject, value));
}

static Formula *new_law(Theory *theory, Law law, Formula *subject) {
    if (is_term(subject) != (law != LAW_OVERLAP && law != LAW_MEMBERS))
        return NULL;
    Formula *name = f_variable(theory, F_BOUND, NULL);
    switch (law) {
    case LAW_NAME:
        return f_implies(theory, f_kind(theory, IS_VALUE, subject),
                         some(theory, name, NULL, f_equal(theory, name, subject)));
    case LAW_LIST_FRONT:
    case LAW_LIST_BACK: return ends_law(theory, subject, IS_LIST, law == LAW_LIST_FRONT);
    case LAW_STRING_FRONT:
    case LAW_STRING_BACK: return ends_law(theory, subject, IS_STRING, law == LAW_STRING_FRONT);
    case LAW_OVERLAP: return overlap_law(theory, subject);
    case LAW_MEMBERS: return members_law(theory, subject);
    default: return items_law(theory, law, subject);
    }
}

Formula *law_about(Theory *theory, Law law, Formula *subject) {
    uint64_t key = (uint64_t)subject->id * (LAW_PARTS + 1) + law;
    Formula *known = pointer_of(map_get(&theory->laws, key));
    if (known || !is_closed_formula(subject))
        return known;
    known = new_law(theory, law, subject);
    *map_at(theory->region, &theory->laws, key) = word_of(known);
    return known;
}

/* The divisor is not 0. */
static Formula *division_law(Theory *theory, Formula *dividend, Formula *divisor) {
    Formula *multiple = f_apply(theory, DO_MULTIPLY, divisor, f_apply(theory, DO_DIVIDE, dividend, divisor));
    Formula *rest = f_apply(theory, DO_SUBTRACT, dividend, multiple), *zero = f_number(theory, 0);
    return f_or(theory, f_and(theory, at_most(theory, zero, rest), less(theory, rest, divisor)),
                f_and(theory, less(theory, divisor, zero),
                      f_and(theory, less(theory, divisor, rest), at_most(theory, rest, zero))));
}

static Formula *remainder_law(Theory *theory, Formula *unknown) {
    Formula *dividend = unknown->args[0], *divisor = unknown->args[1],
            *none = f_equal(theory, divisor, f_number(theory, 0));
    Formula *multiple = f_apply(theory, DO_MULTIPLY, divisor, f_apply(theory, DO_DIVIDE, dividend, divisor));
    Formula *proper = f_equal(theory, unknown, f_apply(theory, DO_SUBTRACT, dividend, multiple));
    return applies(unknown, DO_MODULO)
               ? proper
               : f_or(theory, proper, f_and(theory, none, f_equal(theory, unknown, dividend)));
}

/* `1 / x` has the sign of x. */
static Formula *inverse_law(Theory *theory, Formula *inverse) {
    Formula *zero = f_number(theory, 0), *below = inverse->args[1];
    return f_or(theory, f_and(theory, less(theory, zero, below), less(theory, zero, inverse)),
                f_and(theory, less(theory, below, zero), less(theory, inverse, zero)));
}

static Formula *extreme_law(Theory *theory, Formula *unknown, Formula *const *candidates, size_t count) {
    Formula *bounds = f_truth(theory, true), *one = f_truth(theory, false);
    for (size_t i = 0; i < count; i++) {
        bounds = f_and(theory, bounds,
                       applies(unknown, DO_MIN) ? at_most(theory, unknown, candidates[i])
                                                : at_most(theory, candidates[i], unknown));
        one = f_or(theory, one, f_equal(theory, unknown, candidates[i]));
    }
    return f_and(theory, bounds, one);
}

static Formula *power_law(Branch *branch, Formula *power) {
    Theory *theory = branch->theory;
    Formula *base = power->args[0], *exponent = power->args[1], *one = f_number(theory, 1),
            *zero = f_number(theory, 0);
    if (base->value == small_value(-1)) {
        Formula *odd = f_apply(theory, DO_MODULO, exponent, f_number(theory, 2));
        return f_equal(theory, f_apply(theory, DO_ADD, power, odd), f_apply(theory, DO_SUBTRACT, one, odd));
    }
    /* Bernoulli's inequality, for a constant base. */
    Formula *line = f_apply(theory, DO_ADD, one,
                            f_apply(theory, DO_MULTIPLY, exponent, f_apply(theory, DO_SUBTRACT, base, one)));
    if (base->value && is_surely(branch, base, IS_POSITIVE))
        return at_most(theory, line, power);
    return f_implies(theory, at_most(theory, zero, base), at_most(theory, zero, power));
}

static Formula *size_law(Branch *branch, Formula *size) {
    Theory *theory = branch->theory;
    Formula *whole = size->args[0], *law = f_truth(theory, true), *sum = f_number(theory, 0);
    if (applies(whole, DO_SET))
        return f_and(theory, at_most(theory, f_number(theory, whole->count > 0), size),
                     at_most(theory, size, f_number(theory, whole->count)));
    bool uniting = applies(whole, DO_UNION);
    if (!uniting && !applies(whole, DO_INTER) && !applies(whole, DO_MINUS) && !applies(whole, DO_TO_SET) &&
        whole->kind != F_LISTED)
        return law;
    for (size_t i = first_needed(whole); i < whole->count - applies(whole, DO_MINUS); i++) {
        Formula *part = f_apply(theory, DO_SIZE, whole->args[i], NULL);
        bool same = whole->kind == F_LISTED && whole->args[1]->kind == F_TRUE;
        law = f_and(theory, law,
                    same      ? f_equal(theory, size, part)
                    : uniting ? at_most(theory, part, size)
                              : at_most(theory, size, part));
        sum = f_apply(theory, DO_ADD, sum, part);
    }
    return uniting ? f_and(theory, law, at_most(theory, size, sum)) : law;
}

Formula *law_of_unknown(Branch *branch, Formula *unknown) {
    Theory *theory = branch->theory;
    Formula **args = unknown->args;
    if (unknown->kind == F_IF)
        return f_or(theory, f_and(theory, args[0], f_equal(theory, unknown, args[1])),
                    f_and(theory, f_not(theory, args[0]), f_equal(theory, unknown, args[2])));
    if (unknown->kind == F_COUNT)
        return at_most(theory, unknown, f_apply(theory, DO_SIZE, args[0], NULL));
    bool numbers = unknown->count > 1;
    switch (unknown->kind == F_APPLY ? (Operation)unknown->data : OPERATION_COUNT) {
    case DO_DIVIDE: return division_law(theory, args[0], args[1]);
    case DO_MODULO:
    case DO_RESIDUE: return remainder_law(theory, unknown);
    case DO_FRACTION: return inverse_law(theory, unknown);
    case DO_POWER: return power_law(branch, unknown);
    case DO_SIZE: return size_law(branch, unknown);
    case DO_ABS:
        return extreme_law(theory, unknown, (Formula *[]){args[0], f_apply(theory, DO_NEGATE, args[0], NULL)},
                           2);
    case DO_MIN:
    case DO_MAX:
        for (size_t i = 0; i < unknown->count; i++)
            numbers &= is_surely(branch, args[i], IS_NUMBER);
        return numbers ? extreme_law(theory, unknown, args, unknown->count) : f_truth(theory, true);
    default: return f_truth(theory, true);
    }
}

Formula *law_of_powers(Branch *branch, Formula *a, Formula *b) {
    Theory *theory = branch->theory;
    Formula *base = a->args[0];
    if (base != b->args[0] || !is_surely(branch, base, IS_POSITIVE))
        return f_truth(theory, true);
    Formula *law = f_and(theory, f_equal(theory, a->args[1], b->args[1]), f_equal(theory, a, b));
    for (int turned = 0; turned < 2; turned++) {
        Formula *low = turned ? b : a, *high = turned ? a : b;
        law = f_or(theory, law,
                   f_and(theory, less(theory, low->args[1], high->args[1]),
                         at_most(theory, f_apply(theory, DO_MULTIPLY, base, low), high)));
    }
    return law;
}

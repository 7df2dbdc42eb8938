/* Formulas with the same truth, wherever the branch holds. Nothing under a quantifier is touched. */
#include "checker/algebra.h"

#include "value/fraction.h"

static Formula *junction_of(Branch *branch, FormulaKind kind, Formulas parts, Simplifying how) {
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] = simplified(branch, parts.items[i], how);
    Formula *whole = f_junction(branch->theory, kind, parts.items, parts.count);
    RELEASE(branch->theory->region, parts);
    return whole;
}

static bool is_built_from(const Formula *whole, const Formula *part) {
    bool found = false;
    for (size_t i = 0; !found && is_constructed(whole) && i < whole->count; i++)
        found = whole->args[i] == part || is_built_from(whole->args[i], part);
    return found;
}

/* The sides cannot be equal, whether or not they have values. */
static bool clash(Branch *branch, const Formula *a, const Formula *b) {
    if (a->value && b->value)
        return a != b;
    if (!is_constructed(a) || !is_constructed(b))
        return !(kinds_of(branch, a) & kinds_of(branch, b) & IS_VALUE) || is_built_from(a, b) ||
               is_built_from(b, a);
    return !is_same_symbol(a, b);
}

/* Takes a piece off one end of both sides, if they must be equal; their equation goes to `parts`. */
static bool cancel(Branch *branch, Formulas sides[2], bool front, Formulas *parts) {
    if (sides[0].count == 0 || sides[1].count == 0)
        return false;
    Formula *a = front ? sides[0].items[0] : LAST(sides[0]), *b = front ? sides[1].items[0] : LAST(sides[1]);
    if (a != b && !(is_unit(branch, a) && is_unit(branch, b)))
        return false;
    if (a != b)
        PUSH(branch->theory->region, *parts, f_equal(branch->theory, a, b));
    for (size_t i = 0; i < 2; i++) {
        sides[i].items += front;
        sides[i].count--;
    }
    return true;
}

/* Of two strings, or two lists, of which one is joined. */
static Formula *equal_sequences(Branch *branch, Formula *equation, Kinds kinds, Simplifying how) {
    Theory *theory = branch->theory;
    Formulas sides[] = {pieces_of(theory, equation->args[0]), pieces_of(theory, equation->args[1])},
             parts = {0};
    size_t before = sides[0].count;
    while (cancel(branch, sides, true, &parts) || cancel(branch, sides, false, &parts))
        continue;
    if (sides[0].count && sides[1].count) {
        if (sides[0].count == before)
            return equation;
        PUSH(theory->region, parts,
             f_equal(theory, joined_pieces(theory, sides[0].items, sides[0].count, kinds),
                     joined_pieces(theory, sides[1].items, sides[1].count, kinds)));
    }
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; sides[1 - side].count == 0 && i < sides[side].count; i++)
            PUSH(theory->region, parts,
                 f_equal(theory, sides[side].items[i], joined_pieces(theory, NULL, 0, kinds)));
    return junction_of(branch, F_AND, parts, how);
}

/* 1 if the difference is surely positive, 0 if it is surely not negative, or else -1. */
static int evident_sign(Branch *branch, Polynomial difference) {
    int sign = 0;
    for (size_t i = 0; i < difference.count; i++) {
        Kinds kinds = kinds_of(branch, difference.items[i].monomial);
        if (is_negative(difference.items[i].coefficient) || (kinds & ~IS_NATURAL))
            return -1;
        sign |= kinds == IS_POSITIVE;
    }
    return sign;
}

static Formula *compared_numbers(Branch *branch, Formula *atom, Simplifying how) {
    Theory *theory = branch->theory;
    Polynomial up = difference_of(branch, atom->args[1], atom->args[0]);
    int rising = -1, falling = -1;
    if (how == BY_FACTS || constant_value(up)) {
        rising = evident_sign(branch, up);
        for (size_t i = 0; i < up.count; i++)
            up.items[i].coefficient = number_subtract(theory->store, small_value(0), up.items[i].coefficient);
        falling = evident_sign(branch, up);
    }
    RELEASE(theory->region, up);
    bool holds = atom->kind == F_EQUAL ? rising == 0 && falling == 0 : rising >= (atom->kind == F_LESS);
    bool fails = atom->kind == F_EQUAL ? rising > 0 || falling > 0 : falling >= (atom->kind == F_AT_MOST);
    return holds || fails ? f_truth(theory, holds) : atom;
}

static Formula *simplified_equation(Branch *branch, Formula *atom, Simplifying how) {
    Theory *theory = branch->theory;
    Formula *a = atom->args[0], *b = atom->args[1];
    Kinds kinds = kinds_of(branch, a) | kinds_of(branch, b);
    if (clash(branch, a, b))
        return f_truth(theory, false);
    if (a == b && !(kinds & IS_MISSING) && (how == BY_FACTS || !(a->with & WITH_CALL)))
        return f_truth(theory, true);
    if (is_constructed(a) && is_constructed(b)) {
        Formulas parts = {0};
        for (size_t i = 0; i < a->count; i++)
            PUSH(theory->region, parts, f_equal(theory, a->args[i], b->args[i]));
        return junction_of(branch, F_AND, parts, how);
    }
    if (a == b)
        return atom;
    if (!(kinds & ~IS_NUMBER))
        return compared_numbers(branch, atom, how);
    bool joined = applies(a, DO_JOIN) || applies(b, DO_JOIN);
    return joined && (!(kinds & ~IS_STRING) || kinds == IS_LIST) ? equal_sequences(branch, atom, kinds, how)
                                                                 : atom;
}

/* Both sides have values, and the right one is a collection. */
static Formula *simplified_membership(Branch *branch, Formula *atom, Simplifying how) {
    Theory *theory = branch->theory;
    Formula *item = atom->args[0], *among = atom->args[1];
    if (item->value && among->value)
        return f_truth(theory, test_holds(theory->store, TEST_IN, item->value, among->value));
    Formulas parts = {0};
    bool listed = applies(among, DO_LIST) || applies(among, DO_SET);
    if (applies(among, DO_RANGE)) {
        PUSH(theory->region, parts, f_kind(theory, IS_INTEGER, item));
        PUSH(theory->region, parts, f_of(theory, F_AT_MOST, 0, among->args[0], item));
        PUSH(theory->region, parts, f_of(theory, F_AT_MOST, 0, item, among->args[1]));
        return junction_of(branch, F_AND, parts, how);
    }
    if (applies(among, DO_KEYS) && applies(among->args[0], DO_REPLACE)) {
        PUSH(theory->region, parts, f_equal(theory, item, among->args[0]->args[1]));
        PUSH(theory->region, parts,
             f_of(theory, F_IN, 0, item, f_apply(theory, DO_KEYS, among->args[0]->args[0], NULL)));
        return junction_of(branch, F_OR, parts, how);
    }
    bool all = applies(among, DO_INTER) || applies(among, DO_MINUS);
    if (!listed && !all && !applies(among, DO_JOIN) && !applies(among, DO_UNION) &&
        !applies(among, DO_REVERSE) && !applies(among, DO_SORT) && !applies(among, DO_TO_SET) &&
        !applies(among, DO_TO_LIST))
        return among->value && size_of(among->value) == 0 ? f_truth(theory, false) : atom;
    for (size_t i = 0; i < among->count; i++) {
        Formula *part = f_of(theory, listed ? F_EQUAL : F_IN, 0, item, among->args[i]);
        PUSH(theory->region, parts, i && applies(among, DO_MINUS) ? f_not(theory, part) : part);
    }
    return junction_of(branch, all ? F_AND : F_OR, parts, how);
}

static Formula *every_of(Theory *theory, const Formula *atom, Formula *value) {
    return f_make(theory, F_EVERY, atom->data, (Formula *[]){atom->args[0], atom->args[1], value}, 3);
}

static Formula *item_test(Theory *theory, const Formula *atom, Formula *item) {
    return f_with(theory, atom->args[1], atom->args[0], item);
}

/* What is enough for it, if the value is a power, or the keys or values of a changed map; else NULL. */
static Formula *enough_for_every(Theory *theory, const Formula *atom) {
    Formula *value = last_of(atom), *inner = value->count ? value->args[0] : value;
    if (applies(value, DO_POWER) || applies(value, DO_MINUS) || applies(value, DO_INTER))
        return every_of(theory, atom, inner);
    if ((!applies(value, DO_KEYS) && !applies(value, DO_VALUES)) || !applies(inner, DO_REPLACE))
        return NULL;
    return f_and(theory, item_test(theory, atom, inner->args[applies(value, DO_KEYS) ? 1 : 2]),
                 every_of(theory, atom, f_apply(theory, (Operation)value->data, inner->args[0], NULL)));
}

/* The value is of the right kind. */
static Formula *simplified_every(Branch *branch, Formula *atom, Simplifying how) {
    Theory *theory = branch->theory;
    Formula *value = last_of(atom), *enough = how == BY_FACTS ? enough_for_every(theory, atom) : NULL;
    if (enough && is_plain_fact(branch, enough))
        return f_truth(theory, true);
    if (is_surely(branch, value, IS_LETTER))
        return simplified(branch, item_test(theory, atom, value), how);
    Formulas parts = {0};
    if (applies(value, DO_LIST) || applies(value, DO_SET))
        for (size_t i = 0; i < value->count; i++)
            PUSH(theory->region, parts, item_test(theory, atom, value->args[i]));
    else if (applies(value, DO_JOIN) || applies(value, DO_UNION) || applies(value, DO_REVERSE))
        for (size_t i = 0; i < value->count; i++)
            PUSH(theory->region, parts, every_of(theory, atom, value->args[i]));
    else if (!value->value)
        return atom;
    Formula *items =
        value->kind != F_VALUE
            ? NULL
            : normal_term(branch, f_apply(theory, atom->data == IS_SET ? DO_TO_LIST : DO_CHARS, value, NULL));
    if (items && !applies(items, DO_LIST))
        return atom;
    for (size_t i = 0; items && i < items->count; i++)
        PUSH(theory->region, parts, item_test(theory, atom, items->args[i]));
    return junction_of(branch, F_AND, parts, how);
}

static Formula *tidy_atom(Branch *branch, Formula *atom) {
    Formulas args = {0};
    bool compares = atom->kind != F_JUDGE && atom->kind != F_OPAQUE;
    for (size_t i = 0; i < atom->count; i++)
        PUSH(branch->theory->region, args,
             i < first_needed(atom) ? atom->args[i]
                                    : (compares ? tidy_term : normal_term)(branch, atom->args[i]));
    atom = f_make(branch->theory, atom->kind, atom->data, args.items, args.count);
    RELEASE(branch->theory->region, args);
    return atom;
}

static Formula *simplified_atom(Branch *branch, Formula *atom, Simplifying how) {
    Theory *theory = branch->theory;
    Kinds last = 0, all = 0;
    for (size_t i = first_needed(atom); i < atom->count; i++) {
        all |= last = kinds_of(branch, atom->args[i]);
        if (!(last & IS_VALUE))
            return f_truth(theory, false);
    }
    Formula **args = atom->args;
    Kinds wanted = (Kinds)atom->data & IS_VALUE;
    switch (atom->kind) {
    case F_EQUAL: return simplified_equation(branch, atom, how);
    case F_UNEQUAL:
        return all & IS_MISSING ? atom
                                : f_not(theory, simplified(branch, f_equal(theory, args[0], args[1]), how));
    case F_LESS:
    case F_AT_MOST:
        if (!(last & IS_NUMBER) || !(kinds_of(branch, args[0]) & IS_NUMBER))
            return f_truth(theory, false);
        return all & ~IS_NUMBER ? atom : compared_numbers(branch, atom, how);
    case F_IN:
        if (!(last & IS_COLLECTION))
            return f_truth(theory, false);
        return (all & IS_MISSING) || (last & ~IS_COLLECTION) ? atom
                                                             : simplified_membership(branch, atom, how);
    case F_SUBSET:
        return args[0]->value && args[1]->value
                   ? f_truth(theory, test_holds(theory->store, TEST_SUBSET, args[0]->value, args[1]->value))
                   : atom;
    case F_KIND:
        return !(last & wanted) || (!(last & ~wanted) && (how == BY_FACTS || args[0]->value))
                   ? f_truth(theory, last & wanted)
                   : atom;
    case F_EVERY:
        return !(last & wanted) ? f_truth(theory, false)
               : last & ~wanted ? atom
                                : simplified_every(branch, atom, how);
    default: return atom;
    }
}

static Formula *looked_up(Branch *branch, Formula *formula, Simplifying how) {
    if (how != BY_FACTS || branch_has(branch, formula))
        return how == BY_FACTS ? f_truth(branch->theory, true) : formula;
    return branch_has(branch, f_not(branch->theory, formula)) ? f_truth(branch->theory, false) : formula;
}

static Formula *simplified_conditional(Branch *branch, Formula *formula, Simplifying how) {
    Theory *theory = branch->theory;
    Simplifying inner = how == JUST_TERMS ? how : BY_FACTS;
    Formula *a = simplified(branch, formula->args[0], inner);
    Formula *b = simplified(branch, formula->args[1], a->kind == F_TRUE ? how : inner);
    if (a->kind == F_TRUE)
        return b;
    if (b->kind == F_FALSE || (formula->kind == F_IFF && b->kind == F_TRUE))
        return b->kind == F_TRUE ? a : f_not(theory, a);
    if (a == b && how != JUST_TERMS)
        return f_truth(theory, true);
    if (formula->kind == F_IMPLIES)
        return f_implies(theory, a, b);
    return a->kind == F_FALSE ? f_not(theory, b) : f_of(theory, F_IFF, 0, a, b);
}

Formula *simplified(Branch *branch, Formula *formula, Simplifying how) {
    Theory *theory = branch->theory;
    if (formula->kind == F_NOT) {
        Formula *denied = formula->args[0];
        /* What a fact denies is known to fail, and so is each operand of a disjunction. */
        if (how == BY_ITSELF && (denied->kind == F_OR || denied->kind == F_IMPLIES))
            return junction_of(branch, F_AND, consequences_of(theory, formula), how);
        return f_not(theory, simplified(branch, denied, how));
    }
    formula = looked_up(branch, formula, how);
    if (formula->kind == F_AND || formula->kind == F_OR) {
        Formulas parts = {0};
        for (size_t i = 0; i < formula->count; i++)
            PUSH(theory->region, parts, formula->args[i]);
        return junction_of(branch, formula->kind, parts,
                           how == BY_ITSELF && formula->kind == F_OR ? BY_FACTS : how);
    }
    if (formula->kind == F_IMPLIES || formula->kind == F_IFF)
        return simplified_conditional(branch, formula, how);
    if (formula->kind == F_RANKED)
        return looked_up(
            branch, f_of(theory, F_RANKED, formula->data, tidy_atom(branch, formula->args[0]), NULL), how);
    if (!is_atomic(formula))
        return formula;
    Formula *tidy = tidy_atom(branch, formula);
    tidy = tidy == formula ? tidy : looked_up(branch, tidy, how);
    return how == JUST_TERMS || !is_atomic(tidy) ? tidy : simplified_atom(branch, tidy, how);
}

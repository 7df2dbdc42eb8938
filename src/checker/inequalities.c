#include "checker/inequalities.h"

#include "value/fraction.h"

#include <isl/ctx.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

enum {
    MOST_MONOMIALS = 80,
    MOST_CONSTRAINTS = 240,
    MOST_PIVOTS = 20000,
    MOST_WORDS = 8,
    CALL_COST = 2000,
    CELL_COST = 60
};

#define ONE small_value(1)

typedef struct {
    Branch *branch;
    Constraints constraints; /* each with whole coefficients; none that is strict has only integers */
    Formulas monomials;      /* 1 is the first */
} System;

static bool is_integral(Branch *branch, Polynomial polynomial) {
    for (size_t i = 0; i < polynomial.count; i++)
        if (!is_surely(branch, polynomial.items[i].monomial, IS_INTEGER))
            return false;
    return true;
}

static Polynomial monomial_polynomial(Theory *theory, Formula *monomial, int64_t coefficient) {
    Polynomial polynomial = {0};
    add_summand(theory, &polynomial, monomial, small_value(coefficient));
    return polynomial;
}

static void add_constraint(System *system, Polynomial given, Sign sign);

static void add_sign(System *system, Formula *monomial) {
    Theory *theory = system->branch->theory;
    Formulas unknowns = unknowns_of(theory, monomial);
    bool square = true;
    for (size_t i = 0; i < unknowns.count; i++) {
        bool paired = i + 1 < unknowns.count && unknowns.items[i] == unknowns.items[i + 1];
        square &= paired || is_surely(system->branch, unknowns.items[i], IS_NATURAL);
        i += paired;
    }
    Kinds kinds = kinds_of(system->branch, monomial) & IS_NUMBER;
    Sign sign = kinds & IS_ZERO ? NOT_BELOW_ZERO : ABOVE_ZERO;
    if (square || !(kinds & ~IS_NATURAL))
        add_constraint(system, monomial_polynomial(theory, monomial, 1), sign);
    if (!(kinds & (IS_POSITIVE | IS_FRACTION)))
        add_constraint(system, monomial_polynomial(theory, monomial, -1), sign);
    for (size_t i = 0; unknowns.count > 1 && i < unknowns.count; i++)
        if (!has_formula(system->monomials, unknowns.items[i])) {
            PUSH(theory->region, system->monomials, unknowns.items[i]);
            add_sign(system, unknowns.items[i]);
        }
    RELEASE(theory->region, unknowns);
}

/* To leave one out is always safe. */
static void add_constraint(System *system, Polynomial given, Sign sign) {
    Theory *theory = system->branch->theory;
    Value scale = ONE;
    for (size_t i = 0; i < given.count; i++)
        scale = integer_multiply(
            theory->store, scale,
            denominator_of(number_multiply(theory->store, scale, given.items[i].coefficient)));
    Polynomial whole = {0};
    for (size_t i = 0; i < given.count; i++)
        add_summand(theory, &whole, given.items[i].monomial,
                    number_multiply(theory->store, scale, given.items[i].coefficient));
    if (sign == ABOVE_ZERO && is_integral(system->branch, whole)) {
        add_summand(theory, &whole, system->monomials.items[0], small_value(-1));
        sign = NOT_BELOW_ZERO;
    }
    bool fits = system->constraints.count < MOST_CONSTRAINTS &&
                system->monomials.count + whole.count < MOST_MONOMIALS;
    for (size_t i = 0; i < whole.count; i++)
        fits &= is_small(whole.items[i].coefficient) || size_of(whole.items[i].coefficient) <= MOST_WORDS;
    if (fits)
        PUSH(theory->region, system->constraints, (Constraint){whole, sign});
    for (size_t i = 0; fits && i < whole.count; i++)
        if (!has_formula(system->monomials, whole.items[i].monomial)) {
            PUSH(theory->region, system->monomials, whole.items[i].monomial);
            add_sign(system, whole.items[i].monomial);
        }
}

static isl_val *isl_integer(isl_ctx *context, Value value) {
    uint64_t magnitude =
        is_small(value) ? (uint64_t)(small_of(value) < 0 ? -small_of(value) : small_of(value)) : 0;
    isl_val *number = is_small(value)
                          ? isl_val_int_from_chunks(context, 1, sizeof magnitude, &magnitude)
                          : isl_val_int_from_chunks(context, size_of(value), sizeof(Value), items_of(value));
    return is_negative(value) ? isl_val_neg(number) : number;
}

/* Column 0 has isl's constants, and the others the monomials. For fractions, all monomials are taken times a
 * common denominator, so the monomial 1 is any positive integer, and `> 0` is `>= 1`. */
static isl_mat *matrix_of(isl_ctx *context, const System *system, const bool *taken, bool equations,
                          bool integers) {
    unsigned rows = 0, columns = (unsigned)system->monomials.count + 1;
    for (size_t i = 0; i < system->constraints.count; i++)
        rows += taken[i] && (system->constraints.items[i].sign == JUST_ZERO) == equations;
    isl_mat *matrix = isl_mat_alloc(context, rows, columns);
    for (int i = 0, row = 0; i < (int)system->constraints.count; i++) {
        Constraint constraint = system->constraints.items[i];
        if (!taken[i] || (constraint.sign == JUST_ZERO) != equations)
            continue;
        for (int column = 0; column < (int)columns; column++)
            matrix = isl_mat_set_element_si(matrix, row, column,
                                            column == 0 && constraint.sign == ABOVE_ZERO ? -1 : 0);
        for (size_t j = 0; j < constraint.polynomial.count; j++) {
            int column = 1;
            while (system->monomials.items[column - 1] != constraint.polynomial.items[j].monomial)
                column++;
            matrix =
                isl_mat_set_element_val(matrix, row, column == 1 && integers ? 0 : column,
                                        isl_integer(context, constraint.polynomial.items[j].coefficient));
        }
        row++;
    }
    return matrix;
}

/* The budget cannot unwind out of isl, so nothing here spends from it while isl has memory. */
static bool has_no_solution(System *system, bool integers) {
    Theory *theory = system->branch->theory;
    size_t count = system->constraints.count;
    Polynomial one = monomial_polynomial(theory, system->monomials.items[0], 1);
    PUSH(theory->region, system->constraints, (Constraint){one, ABOVE_ZERO});
    bool *taken = NEW_ARRAY(theory->region, bool, count + 1);
    for (size_t i = 0; i <= count; i++)
        taken[i] = !integers || (system->constraints.items[i].sign != ABOVE_ZERO &&
                                 is_integral(system->branch, system->constraints.items[i].polynomial));
    budget_spend(theory->region->budget, CALL_COST + CELL_COST * count * system->monomials.count);
    isl_ctx *context = isl_ctx_alloc();
    if (!context)
        budget_stop(theory->region->budget, STOP_EXHAUSTED);
    isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
    isl_mat *equations = matrix_of(context, system, taken, true, integers),
            *inequalities = matrix_of(context, system, taken, false, integers);
    isl_ctx_set_max_operations(context, MOST_PIVOTS + count * system->monomials.count);
    isl_basic_set *solutions = isl_basic_set_from_constraint_matrices(
        isl_space_set_alloc(context, 0, (unsigned)system->monomials.count), equations, inequalities,
        isl_dim_cst, isl_dim_set, isl_dim_param, isl_dim_div);
    bool empty = isl_basic_set_is_empty(solutions) == isl_bool_true;
    isl_basic_set_free(solutions);
    isl_ctx_free(context);
    region_release(theory->region, taken, count + 1);
    RELEASE(theory->region, one);
    system->constraints.count = count;
    return empty;
}

static bool is_unsolvable(System *system) {
    bool integral = true;
    for (size_t i = 0; i < system->monomials.count; i++)
        integral &= is_surely(system->branch, system->monomials.items[i], IS_INTEGER);
    return has_no_solution(system, true) || (!integral && has_no_solution(system, false));
}

static size_t new_monomials(Formulas known, Polynomial polynomial) {
    size_t count = 0;
    for (size_t i = 0; i < polynomial.count; i++)
        count += !has_formula(known, polynomial.items[i].monomial);
    return count;
}

/* Products of two constraints, and of an equation and an unknown, if they have this many monomials that are
 * new. */
static void add_products(System *system, size_t count, size_t monomials, size_t novelty) {
    Theory *theory = system->branch->theory;
    for (size_t i = 0; i < count; i++) {
        Constraint a = system->constraints.items[i];
        for (size_t j = a.sign == JUST_ZERO ? 1 : i; j < (a.sign == JUST_ZERO ? monomials : count); j++) {
            Constraint b =
                a.sign == JUST_ZERO
                    ? (Constraint){monomial_polynomial(theory, system->monomials.items[j], 1), ABOVE_ZERO}
                    : system->constraints.items[j];
            Polynomial product = product_of(theory, a.polynomial, b.polynomial);
            if (b.sign != JUST_ZERO &&
                new_monomials((Formulas){system->monomials.items, monomials, 0}, product) == novelty)
                add_constraint(system, product, a.sign < b.sign ? a.sign : b.sign);
            RELEASE(theory->region, product);
        }
    }
}

/* The constraint times a denominator in it, as often as that is one; it must be positive unless this is an
 * equation. False if there is no such denominator. */
static bool clear_denominator(Branch *branch, Constraint *constraint) {
    Theory *theory = branch->theory;
    Polynomial given = constraint->polynomial, below = {0}, cleared = {0};
    Formula *inverse = NULL;
    for (size_t i = 0; !inverse && i < given.count; i++) {
        Formulas unknowns = unknowns_of(theory, given.items[i].monomial);
        for (size_t j = 0; j < unknowns.count; j++)
            if (applies(unknowns.items[j], DO_FRACTION) &&
                (constraint->sign == JUST_ZERO || is_surely(branch, unknowns.items[j]->args[1], IS_NATURAL)))
                inverse = unknowns.items[j];
        RELEASE(theory->region, unknowns);
    }
    if (inverse)
        add_expanded(branch, &below, inverse->args[1], ONE);
    for (size_t i = 0; inverse && i < given.count; i++) {
        Formulas unknowns = unknowns_of(theory, given.items[i].monomial);
        Polynomial rest = monomial_polynomial(theory, f_number(theory, 1), 1);
        bool cancelled = false;
        for (size_t j = 0; j < unknowns.count; j++) {
            rest = cancelled || unknowns.items[j] != inverse
                       ? product_of(theory, rest, monomial_polynomial(theory, unknowns.items[j], 1))
                       : rest;
            cancelled |= unknowns.items[j] == inverse;
        }
        rest = cancelled ? rest : product_of(theory, rest, below);
        for (size_t j = 0; j < rest.count; j++)
            add_summand(
                theory, &cleared, rest.items[j].monomial,
                number_multiply(theory->store, rest.items[j].coefficient, given.items[i].coefficient));
    }
    constraint->polynomial = inverse ? cleared : given;
    return inverse;
}

bool are_contradictory(Branch *branch, Constraints constraints) {
    enum { MOST_DENOMINATORS = 6 };
    Theory *theory = branch->theory;
    System system = {branch, {0}, {0}};
    PUSH(theory->region, system.monomials, f_number(theory, 1));
    for (size_t i = 0; i < constraints.count; i++) {
        Constraint constraint = constraints.items[i];
        add_constraint(&system, constraint.polynomial, constraint.sign);
        size_t cleared = 0;
        while (cleared < MOST_DENOMINATORS && clear_denominator(branch, &constraint))
            cleared++;
        if (cleared)
            add_constraint(&system, constraint.polynomial, constraint.sign);
    }
    size_t count = system.constraints.count, monomials = system.monomials.count;
    bool products = false, found = count && is_unsolvable(&system);
    for (size_t i = 0; i < monomials; i++)
        products |= applies(system.monomials.items[i], DO_MULTIPLY);
    for (size_t novelty = 0; products && !found && novelty < 2; novelty++)
        add_products(&system, count, monomials, novelty);
    found = found || (system.constraints.count > count && is_unsolvable(&system));
    for (size_t i = 0; i < system.constraints.count; i++)
        RELEASE(theory->region, system.constraints.items[i].polynomial);
    RELEASE(theory->region, system.constraints);
    RELEASE(theory->region, system.monomials);
    return found;
}

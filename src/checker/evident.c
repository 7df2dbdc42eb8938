#include "checker/evident.h"

#include "checker/inequalities.h"
#include "checker/laws.h"

enum { MOST_CASES = 600, MOST_UNKNOWNS = 60 };

/* An attempt to refute some formulas. All its vectors go back to their old lengths after a case. */
typedef struct {
    Branch *branch;
    Formulas counted; /* what the formulas count in sequences */
    Formulas disjunctions, unknowns;
    Constraints constraints;
    size_t cases;
} Refutation;

static void suppose(Refutation *refutation, Formula *formula);

static void add_unknown(Refutation *refutation, Formula *unknown) {
    Branch *branch = refutation->branch;
    if (has_formula(refutation->unknowns, unknown) || refutation->unknowns.count > MOST_UNKNOWNS)
        return;
    size_t others = refutation->unknowns.count;
    PUSH(branch->theory->region, refutation->unknowns, unknown);
    branch_add(branch, f_kind(branch->theory, IS_NUMBER, unknown));
    suppose(refutation, law_of_unknown(branch, unknown));
    for (size_t i = 0; applies(unknown, DO_POWER) && i < others; i++)
        if (applies(refutation->unknowns.items[i], DO_POWER))
            suppose(refutation, law_of_powers(branch, refutation->unknowns.items[i], unknown));
}

/* Of the difference of two numbers. */
static void add_comparison(Refutation *refutation, Formula *high, Formula *low, Sign sign) {
    Theory *theory = refutation->branch->theory;
    Polynomial difference = difference_of(refutation->branch, high, low);
    PUSH(theory->region, refutation->constraints, (Constraint){difference, sign});
    for (size_t i = 0; i < difference.count; i++) {
        Formulas unknowns = unknowns_of(theory, difference.items[i].monomial);
        for (size_t j = 0; j < unknowns.count; j++)
            add_unknown(refutation, unknowns.items[j]);
        RELEASE(theory->region, unknowns);
    }
}

/* What a number's kinds say of its sign, and of whether it is whole. */
static void suppose_kinds(Refutation *refutation, Formula *number) {
    Branch *branch = refutation->branch;
    Theory *theory = branch->theory;
    Kinds kinds = kinds_of(branch, number);
    Formula *zero = f_number(theory, 0), *floor = f_apply(theory, DO_DIVIDE, number, f_number(theory, 1));
    Sign sign = kinds & IS_ZERO ? NOT_BELOW_ZERO : ABOVE_ZERO;
    if (!(kinds & ~IS_NATURAL))
        add_comparison(refutation, number, zero, sign);
    if (!(kinds & (IS_POSITIVE | IS_FRACTION)))
        add_comparison(refutation, zero, number, sign);
    if (is_arithmetic(number) && (computed_kinds(branch, number) & IS_FRACTION) && kinds == IS_FRACTION)
        add_comparison(refutation, number, floor, ABOVE_ZERO);
}

static void suppose_sequences(Refutation *refutation, Formula *a, Formula *b, bool equal) {
    Theory *theory = refutation->branch->theory;
    Formula *sizes[] = {f_apply(theory, DO_SIZE, a, NULL), f_apply(theory, DO_SIZE, b, NULL)};
    if (!equal && b->value && size_of(b->value) == 0)
        add_comparison(refutation, sizes[0], sizes[1], ABOVE_ZERO);
    if (!equal)
        return;
    add_comparison(refutation, sizes[0], sizes[1], JUST_ZERO);
    bool strings = is_surely(refutation->branch, a, IS_STRING);
    for (size_t i = 0; i < refutation->counted.count; i++)
        if (is_surely(refutation->branch, refutation->counted.items[i], IS_VALUE))
            add_comparison(refutation,
                           f_of(theory, F_COUNT, 0, strings ? f_apply(theory, DO_CHARS, a, NULL) : a,
                                refutation->counted.items[i]),
                           f_of(theory, F_COUNT, 0, strings ? f_apply(theory, DO_CHARS, b, NULL) : b,
                                refutation->counted.items[i]),
                           JUST_ZERO);
}

static void suppose_atom(Refutation *refutation, Formula *atom, bool truth) {
    Branch *branch = refutation->branch;
    Theory *theory = branch->theory;
    Formulas equations = {0};
    if (atom->kind == F_IN && !truth && is_surely(branch, atom->args[0], IS_NUMBER))
        alternatives_of(theory, atom, &equations);
    for (size_t i = 0; i < equations.count; i++)
        suppose(refutation, f_not(theory, equations.items[i]));
    if (atom->kind != F_EQUAL && atom->kind != F_LESS && atom->kind != F_AT_MOST)
        return;
    Formula *a = atom->args[0], *b = atom->args[1];
    Kinds kinds = kinds_of(branch, a) | kinds_of(branch, b);
    if (atom->kind == F_EQUAL && (!(kinds & ~IS_STRING) || kinds == IS_LIST))
        suppose_sequences(refutation, a, b, truth);
    if (kinds & ~IS_NUMBER)
        return;
    if (atom->kind != F_EQUAL)
        add_comparison(refutation, truth ? b : a, truth ? a : b,
                       (atom->kind == F_LESS) == truth ? ABOVE_ZERO : NOT_BELOW_ZERO);
    else if (truth)
        add_comparison(refutation, a, b, JUST_ZERO);
    else
        PUSH(theory->region, refutation->disjunctions,
             f_or(theory, f_of(theory, F_LESS, 0, a, b), f_of(theory, F_LESS, 0, b, a)));
}

static void suppose(Refutation *refutation, Formula *formula) {
    Branch *branch = refutation->branch;
    Theory *theory = branch->theory;
    branch_add(branch, formula);
    Formula *atom = formula->kind == F_NOT ? formula->args[0] : formula;
    bool reflexive = atom != formula && atom->kind == F_EQUAL && atom->args[0] == atom->args[1];
    if ((atom->kind == F_KIND || reflexive) && is_surely(branch, atom->args[0], reflexive ? IS_VALUE : 0))
        branch_add(branch, f_truth(theory, false));
    if (atom->kind == F_KIND && is_surely(branch, atom->args[0], IS_NUMBER) && !is_contradictory(branch))
        suppose_kinds(refutation, atom->args[0]);
    Formulas parts = consequences_of(theory, formula);
    if (parts.count == 0 && !is_contradictory(branch)) {
        bool disjunction = alternatives_of(theory, formula, &parts);
        RELEASE(theory->region, parts);
        formula = disjunction ? formula : simplified(branch, formula, BY_ITSELF);
        branch_add(branch, formula);
        parts = consequences_of(theory, formula);
    }
    bool simple = parts.count == 0;
    for (size_t i = 0; i < parts.count && !is_contradictory(branch); i++)
        suppose(refutation, parts.items[i]);
    RELEASE(theory->region, parts);
    if (!simple || is_contradictory(branch))
        return;
    if (alternatives_of(theory, formula, &parts))
        add_new_formula(theory, &refutation->disjunctions, formula);
    else
        suppose_atom(refutation, formula->kind == F_NOT ? formula->args[0] : formula, formula->kind != F_NOT);
    RELEASE(theory->region, parts);
}

/* The alternatives that are not plainly false; just one, if that is plainly true. */
static Formulas open_alternatives(Branch *branch, Formula *disjunction) {
    Formulas all, open = {0};
    alternatives_of(branch->theory, disjunction, &all);
    for (size_t i = 0; i < all.count; i++) {
        FormulaKind truth = simplified(branch, all.items[i], BY_FACTS)->kind;
        open.count = truth == F_TRUE ? 0 : open.count;
        if (truth != F_FALSE)
            PUSH(branch->theory->region, open, all.items[i]);
        if (truth == F_TRUE)
            break;
    }
    RELEASE(branch->theory->region, all);
    return open;
}

/* The disjunctions from `next` on are still to be split. So many constraints are known to be no
 * contradiction. */
static bool refute(Refutation *refutation, size_t next, size_t consistent) {
    Branch *branch = refutation->branch;
    Formulas cases = {0};
    for (; cases.count < 2 && next < refutation->disjunctions.count && !is_contradictory(branch); next++) {
        cases = open_alternatives(branch, refutation->disjunctions.items[next]);
        if (cases.count < 2)
            suppose(refutation, cases.count ? cases.items[0] : f_truth(branch->theory, false));
    }
    if (is_contradictory(branch) ||
        (refutation->constraints.count > consistent && are_contradictory(branch, refutation->constraints)))
        return true;
    Refutation before = *refutation;
    size_t mark = branch_mark(branch);
    bool refuted = cases.count > 1;
    for (size_t i = 0; refuted && i < cases.count; i++) {
        suppose(refutation, cases.items[i]);
        refuted = ++refutation->cases < MOST_CASES && refute(refutation, next, before.constraints.count);
        branch_undo(branch, mark);
        refutation->disjunctions.count = before.disjunctions.count;
        refutation->unknowns.count = before.unknowns.count;
        refutation->constraints.count = before.constraints.count;
    }
    return refuted;
}

static void find_counted(Refutation *refutation, Formula *formula) {
    if (formula->kind == F_COUNT)
        add_new_formula(refutation->branch->theory, &refutation->counted, formula->args[1]);
    for (size_t i = 0; !binder_count(formula) && i < formula->count; i++)
        find_counted(refutation, formula->args[i]);
}

bool is_evident(Branch *branch, Formulas facts, Formula *formula) {
    if (is_contradictory(branch) || is_plain_fact(branch, formula))
        return true;
    Refutation refutation = {.branch = branch};
    size_t mark = branch_mark(branch);
    for (size_t i = 0; i <= facts.count; i++)
        find_counted(&refutation, i ? facts.items[i - 1] : formula);
    for (size_t i = 0; i <= facts.count; i++)
        suppose(&refutation, i ? facts.items[i - 1] : f_not(branch->theory, formula));
    bool refuted = refute(&refutation, 0, 0);
    branch_undo(branch, mark);
    return refuted;
}

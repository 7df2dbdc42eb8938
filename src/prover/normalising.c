/* The steps that lose nothing and need no cases: simplifying, substituting, unfolding. */
#include "prover/attempt.h"

#include "checker/evident.h"

#include "value/fraction.h"

enum { MOST_REWRITES = 400, MOST_ROUNDS = 60, LARGEST_UNFOLDED = 600 };

Formula *formula_at(const Attempt *attempt, size_t place) {
    return place < attempt->hypotheses.count ? attempt->hypotheses.items[place].formula : attempt->goal;
}

static void rewrite_with(Attempt *attempt, size_t place, Formula *fact, bool backwards,
                         const Warrant *warrant, StepPurpose purpose) {
    Theory *theory = attempt->theory;
    Formula *equation = fact->kind == F_IMPLIES ? fact->args[1] : fact, *old = formula_at(attempt, place);
    Formula *new = f_with(theory, old, equation->args[backwards], equation->args[!backwards]);
    if (new == old)
        return;
    if (place >= attempt->hypotheses.count) {
        change_goal(
            attempt,
            (ProofStep){BY_REWRITING, .from = f_not(theory, old), .with = fact, .result = f_not(theory, new)},
            purpose, warrant);
        return;
    }
    bool quiet = purpose == STEP_SUBSTITUTION || is_sorting(new) || new->kind == F_RANKED;
    attempt->hypotheses.items[place].formula =
        infer(attempt, (ProofStep){BY_REWRITING, .from = old, .with = fact, .result = new},
              quiet ? STEP_QUIET : STEP_FACT, warrant);
}

void rewrite_at(Attempt *attempt, size_t place, Formula *equation, bool backwards, const Warrant *warrant) {
    rewrite_with(attempt, place, equation, backwards, warrant, STEP_GOAL);
}

/* Whether one side of the equation is a term that the other gives the value of. */
static bool gives_value(const Formula *equation, size_t side) {
    const Formula *term = equation->args[side], *value = equation->args[1 - side];
    if (!is_uninterpreted(term) || occurs_in(term, value) || is_uninterpreted(value) ||
        (value->with & WITH_IF))
        return false;
    return !(value->with & WITH_CALL) || is_constructed(value) || applies(value, DO_JOIN);
}

static bool rewrite_term(Attempt *attempt, size_t place, Formula *term) {
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        for (size_t side = 0; i != place && hypothesis.formula->kind == F_EQUAL && side < 2; side++)
            if (hypothesis.formula->args[side] == term && gives_value(hypothesis.formula, side)) {
                rewrite_at(attempt, place, hypothesis.formula, side, hypothesis_warrant(attempt, hypothesis));
                return true;
            }
    }
    Formula *whole = formula_at(attempt, place);
    bool boldly = place == attempt->hypotheses.count && is_atomic(whole) && is_needed_in(term, whole);
    Unfolding unfolding =
        whole->size < LARGEST_UNFOLDED ? unfold(attempt, term, UNFOLD_SIMPLER, boldly, NULL) : (Unfolding){0};
    if (unfolding.equation)
        rewrite_at(attempt, place, unfolding.equation, false, unfolding.warrant);
    return unfolding.equation;
}

/* Inner terms first, but for a sum, which goes before its comprehension. The branches of an `if` wait. */
static bool rewrite_inside(Attempt *attempt, size_t place, Formula *formula) {
    bool candidate = is_uninterpreted(formula) && is_closed_formula(formula), sum = applies(formula, DO_SUM);
    if (formula->value || (candidate && sum && rewrite_term(attempt, place, formula)))
        return !formula->value;
    for (size_t i = binder_count(formula); i < (formula->kind == F_IF ? 1 : formula->count); i++)
        if (!(sum && formula->args[i]->kind == F_LISTED) && rewrite_inside(attempt, place, formula->args[i]))
            return true;
    return candidate && !sum && rewrite_term(attempt, place, formula);
}

static bool tidy_goal(Attempt *attempt) {
    Theory *theory = attempt->theory;
    Formula *goal = attempt->goal, *denied = f_not(theory, goal);
    sort_calls(attempt, goal);
    bool opens = goal->kind == F_IN || goal->kind == F_EVERY ||
                 (goal->kind == F_UNEQUAL && !is_surely(&attempt->branch, goal->args[0], IS_NUMBER));
    Formula *simple = simplified(&attempt->branch, denied, JUST_TERMS);
    simple = simple == denied && opens ? simplified(&attempt->branch, denied, BY_ITSELF) : simple;
    if (simple == denied || simple->kind == F_FALSE)
        return false;
    change_goal(attempt, (ProofStep){BY_SIMPLIFYING, .from = denied, .result = simple}, STEP_GOAL, NULL);
    return true;
}

static void assume(Attempt *attempt, Formula *condition, Formula *goal) {
    change_goal(attempt, (ProofStep){BY_EVIDENCE, .result = f_not(attempt->theory, goal)}, STEP_ASSUMPTION,
                NULL);
    last_remark(attempt)->focus = condition;
    take_on(attempt, condition, (Hypothesis){0});
}

bool show_by_members(Attempt *attempt) {
    Formula *law = detach(attempt, cite_law(attempt, LAW_MEMBERS, attempt->goal));
    if (law)
        change_goal(
            attempt,
            (ProofStep){BY_EVIDENCE, .terms = {&law, 1, 0}, .result = f_not(attempt->theory, law->args[1])},
            STEP_GOAL, NULL);
    return law;
}

void open_goal(Attempt *attempt) {
    Theory *theory = attempt->theory;
    for (Formula *goal = attempt->goal;; goal = attempt->goal) {
        Formulas names = {0};
        for (size_t i = 0; goal->kind == F_FORALL && i < binder_count(goal); i++)
            PUSH(attempt->region, names, f_variable(theory, F_FREE, variable_name(goal->args[i])));
        if (goal->kind == F_FORALL)
            change_goal(attempt,
                        (ProofStep){BY_NAMING, .from = f_not(theory, goal), .terms = names,
                                    .result = f_not(theory, f_instance(theory, goal, names.items))},
                        STEP_ASSUMPTION, NULL);
        else if (goal->kind == F_IMPLIES || goal->kind == F_NOT)
            assume(attempt, goal->args[0], goal->kind == F_NOT ? f_truth(theory, false) : goal->args[1]);
        else if (goal->kind != F_SUBSET || !show_by_members(attempt))
            return;
    }
}

static bool work_on_goal(Attempt *attempt, int *fuel) {
    Formula *before = attempt->goal;
    for (bool changed = true; changed && --*fuel > 0 && !is_contradictory(&attempt->branch);) {
        open_goal(attempt);
        changed = tidy_goal(attempt) || rewrite_inside(attempt, attempt->hypotheses.count, attempt->goal);
    }
    return attempt->goal != before;
}

/* What a fact about all the items of a collection says of one. */
static void open_hypothesis(Attempt *attempt, Formula *fact) {
    bool wanted = fact->kind == F_SUBSET || (fact->kind == F_EVERY && applies(last_of(fact), DO_VALUES));
    for (size_t i = 0; fact->kind == F_EVERY && i < attempt->hypotheses.count; i++) {
        const Formula *other = attempt->hypotheses.items[i].formula;
        wanted |= other->kind == F_IN && other->args[1] == last_of(fact);
    }
    Formula *law = wanted ? law_about(attempt->theory, LAW_MEMBERS, fact) : NULL;
    Formula *each = !law ? NULL : fact->kind == F_SUBSET ? law->args[1]->args[1] : law->args[1];
    if (!each || branch_has(&attempt->branch, each))
        return;
    Formula *detached = detach(attempt, cite_law(attempt, LAW_MEMBERS, fact));
    if (detached && detached != each)
        infer(attempt, (ProofStep){BY_EVIDENCE, .terms = {&detached, 1, 0}, .result = each}, STEP_QUIET,
              NULL);
    if (detached)
        take_on(attempt, each, (Hypothesis){0});
}

/* Gives whether it has been replaced by others, which come last. */
static bool simplify_hypothesis(Attempt *attempt, size_t index) {
    Hypothesis hypothesis = attempt->hypotheses.items[index];
    Formula *fact = hypothesis.formula;
    sort_calls(attempt, fact);
    Formula *simple = simplified(&attempt->branch, fact, BY_ITSELF);
    if (simple == fact && fact->kind == F_IMPLIES && !hypothesis.spent &&
        establish(attempt, fact->args[0], 0))
        simple = simplified(&attempt->branch, fact, BY_ITSELF);
    bool repeated = false;
    for (size_t i = 0; i < index; i++)
        repeated |= attempt->hypotheses.items[i].formula == fact;
    if (simple == fact && !repeated)
        return false;
    bool quiet = is_sorting(fact) || simple == simplified(&attempt->branch, fact, JUST_TERMS);
    infer(attempt, (ProofStep){BY_SIMPLIFYING, .from = fact, .result = simple},
          quiet ? STEP_QUIET : STEP_FACT, NULL);
    drop_hypothesis(attempt, index);
    hypothesis.sorted &= is_sorting(fact) || quiet;
    hypothesis.spent &= quiet;
    take_on(attempt, simple, hypothesis);
    return true;
}

static bool work_on_hypotheses(Attempt *attempt, int *fuel) {
    bool changed = false;
    for (size_t i = 0; i<attempt->hypotheses.count && * fuel> 0 && !is_contradictory(&attempt->branch);) {
        Formula *fact = attempt->hypotheses.items[i].formula;
        if (!is_general(fact) && !attempt->hypotheses.items[i].sorted) {
            attempt->hypotheses.items[i].sorted = true;
            sort_judgment(attempt, fact);
        }
        if (!is_general(fact) && (simplify_hypothesis(attempt, i) || rewrite_inside(attempt, i, fact))) {
            changed = true;
            --*fuel;
            continue;
        }
        open_hypothesis(attempt, fact);
        i++;
    }
    return changed;
}

/* `n + 1 = m + 1` as `n = m`. NULL unless it ties a variable to a number or to one other variable. */
static Formula *solved_form(Attempt *attempt, Formula *equation) {
    Theory *theory = attempt->theory;
    if (!is_surely(&attempt->branch, equation->args[0], IS_NUMBER) ||
        !is_surely(&attempt->branch, equation->args[1], IS_NUMBER))
        return NULL;
    Polynomial difference = difference_of(&attempt->branch, equation->args[0], equation->args[1]), rest = {0};
    size_t count = difference.count - (constant_part(difference) != small_value(0));
    bool plain = count == 1 || count == 2;
    for (size_t i = 0; i < count; i++)
        plain &= difference.items[i].monomial->kind == F_FREE;
    for (size_t i = 0; plain && i < difference.count; i++) {
        Value share = number_fraction(theory->store, difference.items[i].coefficient,
                                      difference.items[count - 1].coefficient);
        plain = is_integer(share) && (i != 0 || count == 1 || is_negative(share));
        if (i != count - 1)
            add_summand(theory, &rest, difference.items[i].monomial,
                        number_subtract(theory->store, small_value(0), share));
    }
    return plain ? f_equal(theory, difference.items[count - 1].monomial, polynomial_term(theory, rest))
                 : NULL;
}

/* The side that is a variable to be replaced by the other; or 2. Of two variables, the older one stays. */
static size_t replaceable_side(const Attempt *attempt, const Formula *equation) {
    Formula *const *sides = equation->args;
    if (sides[0]->kind == F_FREE && sides[1]->kind == F_FREE)
        return sides[0] == sides[1] ? 2 : sides[1]->id > sides[0]->id;
    for (size_t side = 0; side < 2; side++)
        if (sides[side]->kind == F_FREE && !occurs_in(sides[side], sides[1 - side]) &&
            (!is_uninterpreted(sides[1 - side]) ||
             ((side == 0 || attempt->along_recursion) && sides[1 - side]->kind == F_CALL)))
            return side;
    return 2;
}

static bool substitute(Attempt *attempt) {
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        Formula *equation = hypothesis.formula;
        if (equation->kind != F_EQUAL)
            continue;
        Formula *solved = replaceable_side(attempt, equation) == 2 && !(equation->with & WITH_CALL)
                              ? solved_form(attempt, equation)
                              : NULL;
        if (solved && is_evident(&attempt->branch, (Formulas){&equation, 1, 0}, solved))
            equation = infer(attempt, (ProofStep){BY_EVIDENCE, .terms = {&equation, 1, 0}, .result = solved},
                             STEP_FACT, NULL);
        size_t side = replaceable_side(attempt, equation);
        if (side == 2)
            continue;
        Formula *variable = equation->args[side], *value = equation->args[1 - side];
        Kinds kinds = kinds_of(&attempt->branch, variable);
        hypothesis.formula = equation;
        const Warrant *warrant = hypothesis_warrant(attempt, hypothesis);
        drop_hypothesis(attempt, i);
        for (size_t place = 0; place <= attempt->hypotheses.count; place++)
            rewrite_with(attempt, place, equation, side, warrant, STEP_SUBSTITUTION);
        for (size_t j = 0; j < attempt->usual.count; j++)
            attempt->usual.items[j] = f_with(attempt->theory, attempt->usual.items[j], variable, value);
        for (size_t j = 0; j < attempt->witnessed.count; j++)
            attempt->witnessed.items[j] =
                f_with(attempt->theory, attempt->witnessed.items[j], variable, value);
        /* What the equation has told of the value is not to be lost with it. */
        Formula *sort = f_kind(attempt->theory, kinds, value);
        if ((computed_kinds(&attempt->branch, value) & ~kinds) && value->count && !value->value &&
            by_evidence(attempt, sort, STEP_QUIET))
            take_on(attempt, sort, (Hypothesis){0});
        return true;
    }
    return false;
}

static bool is_reached(Attempt *attempt) {
    Formula *goal = attempt->goal;
    bool same = goal->kind == F_EQUAL && goal->args[0] == goal->args[1] &&
                is_surely(&attempt->branch, goal->args[0], IS_VALUE);
    if (same && !is_contradictory(&attempt->branch))
        infer(attempt, (ProofStep){BY_EVIDENCE, .result = goal}, STEP_CONCLUSION, NULL);
    return is_contradictory(&attempt->branch);
}

void normalise_goal(Attempt *attempt) {
    work_on_goal(attempt, &(int){MOST_REWRITES});
}

void normalise(Attempt *attempt) {
    int fuel = MOST_REWRITES;
    for (int round = 0;
         round < MOST_ROUNDS && fuel > 0 && !is_reached(attempt) && !is_out_of_effort(attempt->prover);
         round++) {
        open_goal(attempt);
        bool changed = false;
        while (!is_contradictory(&attempt->branch) && substitute(attempt))
            changed = true;
        if (!work_on_hypotheses(attempt, &fuel) && !work_on_goal(attempt, &fuel) && !changed)
            return;
    }
}

/* Making a helper of a case that is stuck: as general as tests allow, since that gives a stronger hypothesis.
 */
#include "prover/samples.h"

#include "checker/meaning.h"

enum { MOST_CONDITIONS = 12, MOST_GENERALISED = 6, LARGEST_GOAL = 80 };

void learn_types(Attempt *attempt) {
    for (size_t i = 0; i <= attempt->hypotheses.count; i++)
        if (!is_general(formula_at(attempt, i)))
            type_of(attempt->prover, formula_at(attempt, i));
}

Formula *sort_of_term(Attempt *attempt, Formula *term, Formula *other) {
    Prover *prover = attempt->prover;
    Formulas options = sort_options(prover, type_of(prover, term), prover->sampler->hole), known = {0};
    for (size_t i = 0; i < options.count; i++) {
        Formula *option = options.items[i];
        if (is_sorting(option) && !(option->kind == F_KIND && option->data == IS_POSITIVE) &&
            establish(attempt, f_with(attempt->theory, option, prover->sampler->hole, term), 0))
            PUSH(attempt->region, known, f_with(attempt->theory, option, prover->sampler->hole, other));
    }
    if (is_surely(&attempt->branch, term, IS_LETTER))
        PUSH(attempt->region, known, f_kind(attempt->theory, IS_LETTER, other));
    return strongest_sorts(attempt->theory, known);
}

Formula *closure_of(Theory *theory, Formulas conditions, Formula *goal, Formulas *variables) {
    Formula *body = f_implication(theory, (Implication){{0}, conditions, goal});
    Formulas bound = {0};
    *variables = (Formulas){0};
    add_variables_of(theory, goal, variables);
    add_variables_of(theory, body, variables);
    for (size_t i = 0; i < variables->count; i++)
        PUSH(theory->region, bound, f_variable(theory, F_BOUND, variable_name(variables->items[i])));
    return f_quantifier(theory, F_FORALL, bound,
                        f_replaced(theory, body, variables->items, bound.items, bound.count));
}

typedef struct {
    Formulas conditions;
    Formula *goal;
    Formulas names, terms; /* the new variables, and what they stand for */
} Conjecture;

static Formula *original(Attempt *attempt, const Conjecture *conjecture, Formula *term) {
    for (size_t i = conjecture->names.count; i-- > 0;)
        term = f_with(attempt->theory, term, conjecture->names.items[i], conjecture->terms.items[i]);
    return term;
}

static Formula *statement_of(Attempt *attempt, const Conjecture *conjecture, Formulas *variables) {
    Formulas conditions = {0};
    closure_of(attempt->theory, conjecture->conditions, conjecture->goal, variables);
    for (size_t i = 0; i < variables->count; i++)
        add_conjuncts_of(
            attempt->theory,
            sort_of_term(attempt, original(attempt, conjecture, variables->items[i]), variables->items[i]),
            &conditions);
    for (size_t i = 0; i < conjecture->conditions.count; i++)
        PUSH(attempt->region, conditions, conjecture->conditions.items[i]);
    return closure_of(attempt->theory, conditions, conjecture->goal, variables);
}

/* Takes the other conjecture in its place, if that seems true. */
static bool improve(Attempt *attempt, Conjecture *conjecture, Conjecture other) {
    bool better = !is_out_of_effort(attempt->prover) &&
                  seems_true(attempt->prover, statement_of(attempt, &other, &(Formulas){0}));
    *conjecture = better ? other : *conjecture;
    return better;
}

static void drop_conditions(Attempt *attempt, Conjecture *conjecture) {
    Conjecture other = *conjecture;
    other.conditions = (Formulas){0};
    if (conjecture->conditions.count == 0 ||
        (conjecture->goal->kind != F_FALSE && improve(attempt, conjecture, other)))
        return;
    for (size_t i = 0; i < conjecture->conditions.count;) {
        other.conditions = (Formulas){0};
        for (size_t j = 0; j < conjecture->conditions.count; j++)
            if (j != i)
                PUSH(attempt->region, other.conditions, conjecture->conditions.items[j]);
        i += !improve(attempt, conjecture, other);
    }
}

/* From `f(a) = f(b)` to `a = b`. */
static Formula *inner_equation(Attempt *attempt, Formula *equation) {
    if (equation->kind != F_EQUAL || binder_count(equation->args[0]))
        return NULL;
    Formula *a = equation->args[0], *b = equation->args[1], *inner = NULL;
    if (applies(a, DO_JOIN) || applies(b, DO_JOIN))
        inner = simplified(&attempt->branch, equation, BY_ITSELF);
    if (inner || !is_same_symbol(a, b) || a->kind == F_IF)
        return inner && inner != equation && inner->kind == F_EQUAL ? inner : NULL;
    for (size_t i = 0; i < a->count; i++) {
        if (a->args[i] != b->args[i] && inner)
            return NULL;
        inner = a->args[i] != b->args[i] ? f_equal(attempt->theory, a->args[i], b->args[i]) : inner;
    }
    return inner;
}

/* Outer calls first, and those that occur twice before the others. */
static void generalise_calls(Attempt *attempt, Conjecture *conjecture) {
    Theory *theory = attempt->theory;
    Formulas terms = {0};
    add_subterms(theory, f_implication(theory, (Implication){{0}, conjecture->conditions, conjecture->goal}),
                 &terms);
    for (size_t least = 2, tried = 0; least > 0; least--)
        for (size_t i = terms.count; i-- > 0 && tried < MOST_GENERALISED;) {
            Formula *term = terms.items[i], *name = f_variable(theory, F_FREE, NULL);
            Formula *whole =
                f_implication(theory, (Implication){{0}, conjecture->conditions, conjecture->goal});
            size_t count = occurrences_in(term, whole);
            bool side = conjecture->goal->kind == F_EQUAL &&
                        (conjecture->goal->args[0] == term || conjecture->goal->args[1] == term);
            if (!is_uninterpreted(term) || (least == 2 ? count < 2 : count != 1 || side) ||
                !is_surely(&attempt->branch, term, IS_VALUE))
                continue;
            Conjecture other = {.goal = f_with(theory, conjecture->goal, term, name)};
            for (size_t j = 0; j < conjecture->conditions.count; j++)
                PUSH(attempt->region, other.conditions,
                     f_with(theory, conjecture->conditions.items[j], term, name));
            for (size_t j = 0; j <= conjecture->names.count; j++) {
                PUSH(attempt->region, other.names,
                     j < conjecture->names.count ? conjecture->names.items[j] : name);
                PUSH(attempt->region, other.terms,
                     j < conjecture->names.count ? conjecture->terms.items[j] : term);
            }
            tried++;
            improve(attempt, conjecture, other);
        }
}

static bool take_helper(Match *match) {
    Attempt *attempt = match->attempt;
    Formula *goal = attempt->goal, *conclusion = match->warrant->parts.goal;
    bool rewrites = goal->kind == F_EQUAL && conclusion->kind == F_EQUAL;
    Formula *fact = apply_match(match, rewrites ? STEP_QUIET : STEP_FACT);
    if (fact && rewrites && fact->kind == F_EQUAL) {
        Formula *left = f_with(attempt->theory, goal->args[0], fact->args[0], fact->args[1]);
        change_goal(
            attempt,
            (ProofStep){BY_REWRITING, .from = f_not(attempt->theory, goal), .with = fact,
                        .result = f_not(attempt->theory, f_equal(attempt->theory, left, goal->args[1]))},
            STEP_GOAL, match->warrant);
    }
    if (fact)
        take_on(attempt, fact, (Hypothesis){.warrant = match->warrant, .generation = 1});
    return fact;
}

static bool cite_conjecture(Attempt *attempt, const Conjecture *conjecture, int helpers, Sequel sequel) {
    Prover *prover = attempt->prover;
    Formulas variables;
    Formula *statement = statement_of(attempt, conjecture, &variables);
    Proposition *helper = proposition_for(prover, statement, RESULT_IS_HELPER);
    if (variables.count == 0 || helper->busy || helper->kind == RESULT_IS_CLAIM ||
        (!helper->proved && !adopt_helper(prover, statement, RESULT_IS_HELPER, helpers)))
        return false;
    Snapshot before = take_snapshot(attempt);
    Match match = start_match(attempt, proposition_warrant(prover, helper, helper->theorem.statement),
                              take_helper, NULL);
    for (size_t i = 0; i < variables.count; i++)
        match.values[i] = original(attempt, conjecture, variables.items[i]);
    bool solved = run_match(&match) && sequel.solve(attempt, sequel.context);
    if (!solved)
        return_to(attempt, &before, false);
    drop_snapshot(attempt, &before);
    return solved;
}

static bool has_rank_or_sort(const Formula *fact) {
    return (fact->with & WITH_RANK) || is_about_images(fact) ||
           (is_sorting(fact) && fact->kind != F_EQUAL && fact->kind != F_IN);
}

/* Whether the case is still the claim as it was stated. */
static bool is_untouched(const Attempt *attempt) {
    for (size_t i = 0; i < attempt->steps.count; i++)
        if (attempt->steps.items[i].purpose != STEP_QUIET &&
            attempt->steps.items[i].purpose != STEP_ASSUMPTION)
            return false;
    return true;
}

bool generalise(Attempt *attempt, int helpers, Sequel sequel) {
    Theory *theory = attempt->theory;
    Conjecture conjecture = {.goal = attempt->goal};
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        Formula *fact = hypothesis.formula->kind == F_RANKED
                            ? stated_judgment(theory, hypothesis.formula->args[0])
                            : hypothesis.formula;
        bool inductive = fact->kind == F_FORALL && hypothesis.warrant && !hypothesis.generation;
        if (!inductive && !has_rank_or_sort(fact) && !(hypothesis.spent && fact->kind == F_JUDGE))
            add_new_formula(theory, &conjecture.conditions, fact);
    }
    if (conjecture.conditions.count > MOST_CONDITIONS || conjecture.goal->size > LARGEST_GOAL)
        return false;
    learn_types(attempt);
    size_t same = is_untouched(attempt) ? conjecture.conditions.count : SIZE_MAX;
    Conjecture other = conjecture;
    other.goal = f_truth(theory, false);
    bool absurd = conjecture.conditions.count && improve(attempt, &conjecture, other);
    for (other = conjecture; !absurd && (other.goal = inner_equation(attempt, other.goal));)
        improve(attempt, &conjecture, other);
    Conjecture special = conjecture, bare;
    drop_conditions(attempt, &special);
    bare = special;
    generalise_calls(attempt, &bare);
    drop_conditions(attempt, &bare);
    generalise_calls(attempt, &conjecture);
    drop_conditions(attempt, &conjecture);
    Conjecture *tries[] = {conjecture.names.count > bare.names.count ? &conjecture : &bare, &bare, &special};
    for (size_t i = 0; i < COUNT_OF(tries) && (i < 2 || helpers > 0); i++)
        if ((tries[i]->goal != attempt->goal || tries[i]->conditions.count != same) &&
            seems_true(attempt->prover, statement_of(attempt, tries[i], &(Formulas){0})) &&
            cite_conjecture(attempt, tries[i], helpers - (i == 2), sequel))
            return true;
    return false;
}

static bool has_other_variable(Theory *theory, Formula *term, Formulas known) {
    Formulas variables = {0};
    add_variables_of(theory, term, &variables);
    bool found = false;
    for (size_t i = 0; i < variables.count; i++)
        found |= !has_formula(known, variables.items[i]);
    return found;
}

/* The premises and the recursive calls are taken as unknown: the step knows of them only what the hypotheses
 * say. */
Assignment break_step(Prover *prover, const Remark *open, Formulas claimed) {
    Theory *theory = prover->theory;
    Formulas conditions = {0}, calls = {0}, names = {0}, variables;
    for (size_t i = 0; i < open->facts.count; i++) {
        Formula *fact = open->facts.items[i];
        type_of(prover, fact);
        if (fact->kind != F_RANKED || is_sorting(fact))
            PUSH(prover->region, conditions, fact->kind == F_RANKED ? fact->args[0] : fact);
    }
    Formulas terms = {0};
    add_subterms(theory, f_junction(theory, F_AND, conditions.items, conditions.count), &terms);
    for (size_t i = terms.count; i-- > 0;)
        if (is_uninterpreted(terms.items[i]) && has_other_variable(theory, terms.items[i], claimed) &&
            (type_of(prover, terms.items[i])->kinds & IS_NUMBER)) {
            PUSH(prover->region, calls, terms.items[i]);
            PUSH(prover->region, names, f_variable(theory, F_FREE, NULL));
        }
    for (size_t i = 0; i < conditions.count; i++)
        conditions.items[i] = f_replaced(theory, conditions.items[i], calls.items, names.items, calls.count);
    for (size_t i = 0; i < names.count; i++)
        PUSH(prover->region, conditions,
             f_kind(theory, type_of(prover, calls.items[i])->kinds & IS_NUMBER, names.items[i]));
    Formula *statement =
        closure_of(theory, conditions, f_replaced(theory, open->goal, calls.items, names.items, calls.count),
                   &variables);
    Trial trial =
        statement->with & WITH_RANK ? (Trial){0} : try_instances(prover, statement, 2 * EFFORT_BRIEF, false);
    for (size_t i = 0; i < variables.count; i++)
        variables.items[i] = f_replaced(theory, variables.items[i], names.items, calls.items, calls.count);
    return trial.refuted ? (Assignment){variables, trial.counterexample.values} : (Assignment){0};
}

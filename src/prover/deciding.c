/* Side conditions: showing a formula without changing the goal. */
#include "prover/attempt.h"

#include "base/hash.h"
#include "checker/evident.h"

enum { SORTING_DEPTH = 2 };

/* Whether the checker's arithmetic can make anything of it. */
static bool is_calculable(Branch *branch, const Formula *formula) {
    if (formula->kind == F_NOT)
        return formula->args[0]->kind == F_AND || is_calculable(branch, formula->args[0]);
    if (formula->kind == F_EQUAL || formula->kind == F_UNEQUAL || formula->kind == F_KIND ||
        formula->kind == F_IN)
        return is_surely(branch, formula->args[0], IS_NUMBER) ||
               (formula->kind == F_EQUAL && is_surely(branch, formula->args[0], IS_SEQUENCE));
    return formula->kind == F_LESS || formula->kind == F_AT_MOST ||
           (formula->kind >= F_AND && formula->kind <= F_IFF);
}

static bool shares_variable(const Formula *formula, Formulas variables) {
    for (size_t i = 0; i < variables.count; i++)
        if (occurs_in(variables.items[i], formula))
            return true;
    return false;
}

/* With `all` false, just those that variables connect with the formula. */
static Formulas calculable_facts(Attempt *attempt, Formula *formula, bool all) {
    Formulas facts = {0}, variables = {0};
    add_variables_of(attempt->theory, formula, &variables);
    for (size_t before = SIZE_MAX; before != facts.count;) {
        before = facts.count;
        for (size_t i = 0; i < attempt->hypotheses.count; i++) {
            Formula *fact = attempt->hypotheses.items[i].formula;
            bool implied = fact->kind == F_KIND && !is_arithmetic(fact->args[0]);
            if (implied || has_formula(facts, fact) ||
                !(all || !(fact->with & WITH_FREE) || shares_variable(fact, variables)) ||
                !is_calculable(&attempt->branch, fact))
                continue;
            PUSH(attempt->region, facts, fact);
            add_variables_of(attempt->theory, fact, &variables);
        }
    }
    RELEASE(attempt->region, variables);
    return facts;
}

static uint64_t problem_key(Attempt *attempt, Formulas facts, Formula *formula) {
    uint64_t key = hash_step(0, formula->id);
    for (size_t i = 0; i < facts.count; i++)
        key = hash_step(key, facts.items[i]->id);
    Formulas terms = {0};
    add_subterms(attempt->theory, formula, &terms);
    for (size_t i = 0; i < terms.count; i++)
        key = hash_step(key, kinds_of(&attempt->branch, terms.items[i]));
    RELEASE(attempt->region, terms);
    return key | 1;
}

bool by_evidence(Attempt *attempt, Formula *formula, StepPurpose purpose) {
    Branch *branch = &attempt->branch;
    bool concluding = purpose == STEP_CONCLUSION, plain = is_plain_fact(branch, formula);
    Formulas facts = plain ? (Formulas){0} : calculable_facts(attempt, formula, concluding);
    bool hopeful =
        plain || is_calculable(branch, formula) || (concluding && (facts.count || formula->kind == F_EQUAL));
    uint64_t key = hopeful && !plain && !concluding ? problem_key(attempt, facts, formula) : 0;
    bool shown =
        hopeful && !(key && map_get(&attempt->prover->failures, key)) && is_evident(branch, facts, formula);
    if (!shown && key)
        *map_at(attempt->region, &attempt->prover->failures, key) = true;

    if (shown)
        infer(attempt, (ProofStep){BY_EVIDENCE, .terms = facts, .result = formula}, purpose, NULL);
    RELEASE(attempt->region, facts);
    return shown;
}

/* The goal's own negation is among the facts, so it must not be looked up. */
static bool is_hopeless(Attempt *attempt, Formula *formula, Formula **simple) {
    *simple = simplified(&attempt->branch, formula, BY_FACTS);
    if ((*simple)->kind != F_FALSE)
        return false;
    Formula *tidy = simplified(&attempt->branch, formula, JUST_TERMS);
    bool sought = tidy == attempt->goal ||
                  (attempt->goal->kind == F_OR &&
                   has_formula((Formulas){attempt->goal->args, attempt->goal->count, 0}, tidy));
    *simple = tidy;
    return !sought;
}

static bool take_witnesses(Match *match) {
    return apply_match(match, STEP_CONCLUSION);
}

static bool establish_existence(Attempt *attempt, Formula *formula, int depth) {
    Theory *theory = attempt->theory;
    if (!branch_has(&attempt->branch, f_not(theory, formula)))
        return depth > 0 && prove_aside(attempt, formula, (Leeway){.depth = depth - 1});
    Match match = start_match(
        attempt, warrant_of(attempt->prover, (Warrant){WARRANT_FACT, .formula = f_not(theory, formula)}),
        take_witnesses, NULL);
    match.depth = depth;
    match.guessing = true;
    return run_match(&match);
}

static bool establish_simple(Attempt *attempt, Formula *formula, int depth) {
    bool all = formula->kind == F_AND;
    for (size_t i = 0; all && i < formula->count; i++)
        all = establish(attempt, formula->args[i], depth);
    if (formula->kind == F_AND || formula->kind == F_RANKED)
        return all;
    for (size_t i = 0; formula->kind == F_OR && i < formula->count; i++)
        if (establish(attempt, formula->args[i], depth))
            return true;
    if (formula->kind == F_JUDGE)
        return derive_judgment(attempt, formula, depth);
    if (formula->kind == F_EXISTS)
        return establish_existence(attempt, formula, depth);
    if (by_evidence(attempt, formula, STEP_QUIET))
        return true;
    const Formula *core = formula->kind == F_NOT ? formula->args[0] : formula;
    bool workable = (formula->with & WITH_CALL && !is_sorting(formula)) || core->kind >= F_IMPLIES ||
                    core->kind == F_JUDGE;
    return depth > 0 && workable && formula != attempt->goal &&
           prove_aside(attempt, formula, (Leeway){.depth = depth - 1});
}

bool establish(Attempt *attempt, Formula *formula, int depth) {
    Branch *branch = &attempt->branch;
    if (branch_has(branch, formula) || is_contradictory(branch))
        return true;
    sort_calls(attempt, formula);
    Formula *simple;
    if (is_hopeless(attempt, formula, &simple))
        return false;
    if (simple->kind == F_TRUE)
        return true;
    return !is_out_of_effort(attempt->prover) && establish_simple(attempt, simple, depth) &&
           (is_contradictory(branch) || is_plain_fact(branch, formula));
}

static bool take_sort(Match *match) {
    Formula **sorts = match->context;
    bool assumed = match->warrant->kind == WARRANT_INDUCTION;
    Formula *fact = apply_match(match, assumed ? STEP_FACT : STEP_QUIET);
    *sorts = fact ? f_and(match->attempt->theory, *sorts, fact) : *sorts;
    return true;
}

/* The call that the formula says the sort of, or NULL. */
static Formula *sorted_call(Formula *formula) {
    if (!is_sorting(formula))
        return NULL;
    formula = formula->kind == F_AND ? formula->args[0] : formula;
    Formula *subject = is_atomic(formula) ? formula->args[first_needed(formula)] : formula;
    return is_uninterpreted(subject) ? subject : NULL;
}

static void sort_by(Attempt *attempt, const Warrant *warrant, Formula *call, Formula **sorts) {
    Formula *pattern = sorted_call(warrant->parts.goal);
    if (!pattern || !is_same_symbol(pattern, call))
        return;
    Match match = start_match(attempt, warrant, take_sort, (void *)sorts);
    match.depth = SORTING_DEPTH;
    add_need(&match, pattern, call);
    run_match(&match);
}

/* The sorts of a fact's columns, as a fact; or NULL. */
static Formula *sorts_of_row(Attempt *attempt, Formula *judgment) {
    const Warrant *warrant = column_sorts_of(attempt->prover, set_of_formula(judgment));
    if (!warrant)
        return NULL;
    Formulas row = {judgment->args, judgment->count, 0};
    Formula *instance = f_instance(attempt->theory, warrant->formula, row.items);
    if (!is_plain_fact(&attempt->branch, instance->args[0]))
        return NULL;
    return infer(
        attempt,
        (ProofStep){BY_APPLYING, .from = warrant->formula, .terms = row, .result = instance->args[1]},
        STEP_QUIET, warrant);
}

static void sort_call(Attempt *attempt, Formula *call) {
    Prover *prover = attempt->prover;
    Formula *known = pointer_of(map_get(&prover->sorts, call->id)), *sorts = f_truth(attempt->theory, true);
    if ((known && is_plain_fact(&attempt->branch, known)) || has_formula(attempt->sorting, call))
        return;
    PUSH(attempt->region, attempt->sorting, call);
    Warrants signatures = call->kind == F_CALL ? signatures_of(prover, set_of_formula(call)) : (Warrants){0};
    for (size_t i = 0; i < signatures.count; i++)
        sort_by(attempt, signatures.items[i], call, &sorts);
    for (size_t i = 0; i < attempt->hypotheses.count; i++)
        if (attempt->hypotheses.items[i].formula->kind == F_FORALL)
            sort_by(attempt, general_warrant(prover, attempt->hypotheses.items[i]), call, &sorts);
    if (sorts->kind == F_TRUE && call->kind == F_CALL && is_surely(&attempt->branch, call, IS_VALUE)) {
        Formula *columns =
            sorts_of_row(attempt, judgment_in(attempt->theory, f_defined(attempt->theory, call)));
        sorts = columns ? columns : sorts;
    }
    attempt->sorting.count--;
    if (sorts->kind != F_TRUE)
        *map_at(attempt->region, &prover->sorts, call->id) = word_of(sorts);
}

void sort_calls(Attempt *attempt, Formula *formula) {
    for (size_t i = binder_count(formula); !formula->value && i < formula->count; i++)
        sort_calls(attempt, formula->args[i]);
    if (!is_term(formula) || !is_closed_formula(formula))
        return;
    if (formula->kind == F_CALL || applies(formula, DO_LOOK_UP))
        sort_call(attempt, formula);
    /* An exponent or a divisor may be fit for reasons that only arithmetic sees. */
    bool power = applies(formula, DO_POWER);
    if (!power && !applies(formula, DO_DIVIDE) && !applies(formula, DO_MODULO) &&
        !applies(formula, DO_FRACTION))
        return;
    Kinds fit = operand_kinds(formula, 1, IS_VALUE);
    if (is_surely(&attempt->branch, formula->args[1], IS_NUMBER) &&
        !is_surely(&attempt->branch, formula->args[1], fit))
        by_evidence(attempt, f_kind(attempt->theory, fit, formula->args[1]), STEP_QUIET);
}

void sort_judgment(Attempt *attempt, Formula *fact) {
    Formula *judgment = judgment_in(attempt->theory, fact);
    Formula *sorts = judgment ? sorts_of_row(attempt, judgment) : NULL;
    Formulas parts = {0};
    if (sorts)
        add_conjuncts_of(attempt->theory, sorts, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        const Formula *subject = parts.items[i]->args[first_needed(parts.items[i])];
        if (subject->kind != F_CALL && !subject->value)
            take_on(attempt, parts.items[i], (Hypothesis){.sorted = true});
    }
    RELEASE(attempt->region, parts);
}

static void drop_needless_facts(Branch *branch, ProofStep *step) {
    for (size_t i = step->terms.count; i-- > 0;) {
        Formulas fewer = {0};
        for (size_t j = 0; j < step->terms.count; j++)
            if (j != i)
                PUSH(branch->theory->region, fewer, step->terms.items[j]);
        if (is_evident(branch, fewer, step->result))
            step->terms = fewer;
    }
}

/* Gives the step after the case that starts at `at`. */
static size_t shorten_case(Branch *branch, ProofSteps steps, size_t at) {
    size_t mark = branch_mark(branch);
    for (; steps.items[at].by <= BY_EVIDENCE || steps.items[at].by == BY_CASE; at++) {
        if (steps.items[at].by == BY_EVIDENCE)
            drop_needless_facts(branch, &steps.items[at]);
        branch_add(branch, steps.items[at].result);
    }
    Formulas cases = {0};
    if (steps.items[at++].by == BY_SPLITTING)
        alternatives_of(branch->theory, steps.items[at - 1].from, &cases);
    for (size_t i = 0; i < cases.count; i++)
        at = shorten_case(branch, steps, at);
    branch_undo(branch, mark);
    return at;
}

void shorten_evidence(Theory *theory, Formulas opening, ProofSteps steps) {
    Branch branch = {.theory = theory};
    for (size_t i = 0; i < opening.count; i++)
        branch_add(&branch, opening.items[i]);
    shorten_case(&branch, steps, 0);
}

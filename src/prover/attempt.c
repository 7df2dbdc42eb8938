#include "prover/attempt.h"

static Hypotheses copied_hypotheses(Region *region, Hypotheses from) {
    Hypotheses copy = {0};
    for (size_t i = 0; i < from.count; i++)
        PUSH(region, copy, from.items[i]);
    return copy;
}

static Formulas copied_formulas(Region *region, Formulas from) {
    Formulas copy = {0};
    for (size_t i = 0; i < from.count; i++)
        PUSH(region, copy, from.items[i]);
    return copy;
}

Loan borrow_effort(Prover *prover, Effort effort) {
    Loan loan = {prover->until, prover->region->budget->work};
    prover->until = effort_end(prover->region->budget, effort);
    return loan;
}

void end_loan(Prover *prover, Loan loan) {
    prover->until =
        loan.until == UINT64_MAX ? UINT64_MAX : loan.until + (prover->region->budget->work - loan.start);
}

Snapshot take_snapshot(Attempt *attempt) {
    return (Snapshot){branch_mark(&attempt->branch),
                      attempt->steps.count,
                      copied_hypotheses(attempt->region, attempt->hypotheses),
                      copied_formulas(attempt->region, attempt->usual),
                      copied_formulas(attempt->region, attempt->witnessed),
                      attempt->goal};
}

void return_to(Attempt *attempt, const Snapshot *snapshot, bool keep_steps) {
    branch_undo(&attempt->branch, snapshot->mark);
    attempt->steps.count = keep_steps ? attempt->steps.count : snapshot->steps;
    RELEASE(attempt->region, attempt->hypotheses);
    RELEASE(attempt->region, attempt->usual);
    attempt->hypotheses = copied_hypotheses(attempt->region, snapshot->hypotheses);
    attempt->usual = copied_formulas(attempt->region, snapshot->usual);
    RELEASE(attempt->region, attempt->witnessed);
    attempt->witnessed = copied_formulas(attempt->region, snapshot->witnessed);
    attempt->goal = snapshot->goal;
}

void drop_snapshot(Attempt *attempt, Snapshot *snapshot) {
    RELEASE(attempt->region, snapshot->hypotheses);
    RELEASE(attempt->region, snapshot->usual);
    RELEASE(attempt->region, snapshot->witnessed);
}

Formula *infer(Attempt *attempt, ProofStep step, StepPurpose purpose, const Warrant *warrant) {
    step.purpose = purpose;
    if (purpose != STEP_QUIET || warrant)
        step.detail = region_copy(attempt->region, &(Remark){.goal = attempt->goal, .warrant = warrant},
                                  sizeof(Remark));
    step.terms = copied_formulas(attempt->region, step.terms);
    PUSH(attempt->region, attempt->steps, step);
    if (step.result)
        branch_add(&attempt->branch, step.result);
    return step.result;
}

const Remark *remark_of(const ProofStep *step) {
    static const Remark NOTHING = {0};
    return step->detail ? step->detail : &NOTHING;
}

Remark *last_remark(const Attempt *attempt) {
    return (Remark *)LAST(attempt->steps).detail;
}

void change_goal(Attempt *attempt, ProofStep step, StepPurpose purpose, const Warrant *warrant) {
    attempt->goal = f_not(attempt->theory, step.result);
    infer(attempt, step, purpose, warrant);
}

static Formula *name_witnesses(Attempt *attempt, Formula *fact, const Warrant *warrant) {
    Theory *theory = attempt->theory;
    Formula *quantifier = fact->kind == F_NOT ? fact->args[0] : fact;
    Formulas names = {0};
    for (size_t i = 0; i < binder_count(quantifier); i++)
        PUSH(attempt->region, names, f_variable(theory, F_FREE, variable_name(quantifier->args[i])));
    Formula *body = f_instance(theory, quantifier, names.items);
    body = infer(attempt,
                 (ProofStep){BY_NAMING, .from = fact, .terms = names,
                             .result = fact == quantifier ? body : f_not(theory, body)},
                 STEP_FACT, warrant);
    RELEASE(attempt->region, names);
    return body;
}

void take_on(Attempt *attempt, Formula *fact, Hypothesis like) {
    if (fact->kind == F_EXISTS || (fact->kind == F_NOT && fact->args[0]->kind == F_FORALL)) {
        take_on(attempt, name_witnesses(attempt, fact, like.warrant), like);
        return;
    }
    Formulas parts = consequences_of(attempt->theory, fact);
    for (size_t i = 0; i < parts.count; i++)
        take_on(attempt, parts.items[i], like);
    bool needless = parts.count || fact->kind == F_TRUE;
    RELEASE(attempt->region, parts);
    for (size_t i = 0; !needless && i < attempt->hypotheses.count; i++) {
        Formula *old = attempt->hypotheses.items[i].formula;
        needless = old == fact || (old->kind == F_RANKED && old->args[0] == fact);
    }
    like.formula = fact;
    if (!needless)
        PUSH(attempt->region, attempt->hypotheses, like);
}

void drop_hypothesis(Attempt *attempt, size_t index) {
    Hypothesis *at = attempt->hypotheses.items + index;
    memmove(at, at + 1, (--attempt->hypotheses.count - index) * sizeof *at);
}

Formula *tidied_fact(Attempt *attempt, Formula *fact) {
    Formula *tidy = simplified(&attempt->branch, fact, JUST_TERMS);
    return tidy == fact
               ? fact
               : infer(attempt, (ProofStep){BY_SIMPLIFYING, .from = fact, .result = tidy}, STEP_QUIET, NULL);
}

Formula *cite_law(Attempt *attempt, Law law, Formula *subject) {
    Formula *fact = law_about(attempt->theory, law, subject);
    return fact ? infer(attempt, (ProofStep){BY_LAW, law, .with = subject, .result = fact}, STEP_QUIET, NULL)
                : NULL;
}

Formula *detach(Attempt *attempt, Formula *fact) {
    if (!fact || fact->kind != F_IMPLIES || !is_plain_fact(&attempt->branch, fact->args[0]))
        return NULL;
    return infer(attempt, (ProofStep){BY_APPLYING, .from = fact, .result = fact->args[1]}, STEP_QUIET, NULL);
}

bool close_case(Attempt *attempt) {
    if (!is_contradictory(&attempt->branch))
        return false;
    infer(attempt, (ProofStep){.by = BY_CLOSING}, STEP_CONCLUSION, NULL);
    return true;
}

void add_subterms(Theory *theory, Formula *formula, Formulas *terms) {
    for (size_t i = binder_count(formula); !formula->value && i < formula->count; i++)
        add_subterms(theory, formula->args[i], terms);
    if (is_term(formula) && is_closed_formula(formula))
        add_new_formula(theory, terms, formula);
}

/* A grammar of terms. One of strings is as hard as any other set. */
bool is_sort_set(const Set *set) {
    bool terms = set->role == ROLE_GRAMMAR;
    for (size_t i = 0; terms && i < set->rules.count; i++)
        terms = !is_apply(set->rules.items[i]->head.items[0], DO_JOIN);
    return terms;
}

bool is_uninterpreted(const Formula *term) {
    return term->kind == F_CALL || term->kind == F_OPAQUE_VALUE || term->kind == F_LISTED ||
           applies(term, DO_LOOK_UP) || applies(term, DO_SUM) || applies(term, DO_NATIVE);
}

bool is_along_recursion(const Formula *rank) {
    return rank->kind == F_JUDGE && rank->count && last_of(rank)->kind == F_CALL &&
           last_of(rank)->data == rank->data;
}

bool is_wholeness(const Formula *formula) {
    formula = formula->kind == F_OR && formula->count == 2 && formula->args[1]->kind == F_OPAQUE &&
                      !formula->args[1]->data
                  ? formula->args[0]
                  : formula;
    return formula->kind == F_KIND && formula->data == (IS_VALUE & ~IS_FRACTION);
}

bool is_sorting(const Formula *formula) {
    bool all = formula->kind == F_AND;
    for (size_t i = 0; all && i < formula->count; i++)
        all = is_sorting(formula->args[i]);
    if (formula->kind == F_RANKED)
        return is_sorting(formula->args[0]);
    return all || is_wholeness(formula) || formula->kind == F_KIND || formula->kind == F_EVERY ||
           (formula->kind == F_IN && formula->args[1]->value) ||
           (formula->kind == F_EQUAL && formula->args[0] == formula->args[1]) ||
           (formula->kind == F_JUDGE && is_sort_set(set_of_formula(formula)));
}

bool is_about_images(const Formula *formula) {
    const Formula *body = formula->kind == F_FORALL ? last_of(formula) : formula;
    return body != formula && body->kind == F_IMPLIES && is_sorting(body->args[1]) &&
           body->args[0]->kind == F_KIND && applies(body->args[0]->args[0], DO_LOOK_UP);
}

Formula *judgment_in(Theory *theory, Formula *fact) {
    if (fact->kind == F_JUDGE || fact->kind == F_RANKED)
        return fact->kind == F_JUDGE ? fact : fact->args[0];
    if (fact->kind != F_EQUAL || fact->args[0]->kind != F_CALL)
        return NULL;
    Formulas row = {0};
    for (size_t i = 0; i <= fact->args[0]->count; i++)
        PUSH(theory->region, row, i < fact->args[0]->count ? fact->args[0]->args[i] : fact->args[1]);
    Formula *judgment = f_make(theory, F_JUDGE, fact->args[0]->data, row.items, row.count);
    RELEASE(theory->region, row);
    return judgment;
}

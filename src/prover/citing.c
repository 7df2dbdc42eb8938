/* Using the induction hypothesis, other hypotheses and lemmas: forwards, backwards, and as equations. */
#include "prover/attempt.h"

#include "checker/evident.h"

enum { MOST_INSTANCES = 8, MOST_HYPOTHESES = 48, MOST_REWRITINGS = 6, CONDITION_DEPTH = 2 };

static bool is_rewriting(const Formula *formula) {
    return formula->kind == F_EQUAL && (formula->args[0]->with & formula->args[1]->with & WITH_CALL);
}

/* Calls, and other terms that stand out, as patterns to look for. */
static void add_triggers(Match *match, Formula *formula) {
    bool trigger = is_uninterpreted(formula) || formula->kind == F_COUNT || applies(formula, DO_POWER) ||
                   applies(formula, DO_SIZE);
    bool own = trigger && is_closed_formula(f_quantifier(match->attempt->theory, F_FORALL,
                                                         match->warrant->parts.variables, formula));
    if (own && is_uninterpreted(formula))
        add_need(match, formula, NULL);
    for (size_t i = binder_count(formula); !(own && is_uninterpreted(formula)) && i < formula->count; i++)
        add_triggers(match, formula->args[i]);
    if (own && !is_uninterpreted(formula))
        add_need(match, formula, NULL);
    if (formula->kind == F_JUDGE && formula != match->warrant->parts.goal && !is_sorting(formula) &&
        is_closed_formula(
            f_quantifier(match->attempt->theory, F_FORALL, match->warrant->parts.variables, formula)))
        PUSH(match->attempt->region, match->needs, (Need){formula, NULL, false, true});
}

typedef struct {
    size_t added;
    bool all;
} Instancing;

static bool take_instance(Match *match) {
    Instancing *instancing = match->context;
    Attempt *attempt = match->attempt;
    Formula *consequence = filled(match, match->warrant->parts.goal);
    if (match->kept.count)
        consequence =
            f_of(attempt->theory, F_IMPLIES, 0,
                 f_junction(attempt->theory, F_AND, match->kept.items, match->kept.count), consequence);
    if (branch_has(&attempt->branch, consequence) || has_formula(attempt->witnessed, consequence) ||
        (is_plain_fact(&attempt->branch, consequence) && !match->kept.count))
        return false;
    Formula *fact = apply_match(match, STEP_FACT);
    if (fact)
        take_on(attempt, fact, (Hypothesis){.warrant = match->warrant, .generation = match->generation + 1});
    if (fact && consequence->kind == F_EXISTS)
        PUSH(attempt->region, attempt->witnessed, consequence);
    instancing->added += fact != NULL;
    return instancing->added >= MOST_INSTANCES || attempt->hypotheses.count > MOST_HYPOTHESES ||
           is_contradictory(&attempt->branch);
}

static void add_instances_of(Attempt *attempt, const Warrant *warrant, Instancing *instancing) {
    Formula *goal = warrant->parts.goal;
    bool inductive = warrant->kind == WARRANT_INDUCTION;
    if (is_rewriting(goal) &&
        (!instancing->all ||
         !(inductive ||
           (kinds_of(&attempt->branch, attempt->goal->count ? attempt->goal->args[0] : goal) & IS_NUMBER))))
        return;
    for (int usually = inductive; usually >= 0; usually--) {
        Match match = start_match(attempt, warrant, take_instance, instancing);
        match.usually = usually;
        match.leaving = instancing->all && (usually || warrant->kind == WARRANT_FACT);
        match.depth = instancing->all;
        if (!usually)
            add_triggers(&match, goal);
        run_match(&match);
    }
}

bool add_instances(Attempt *attempt, bool all) {
    Warrants warrants = general_warrants(attempt);
    bool added = false;
    for (size_t i = 0; i < warrants.count && attempt->hypotheses.count <= MOST_HYPOTHESES &&
                       !is_contradictory(&attempt->branch);
         i++) {
        Instancing instancing = {0, all};
        add_instances_of(attempt, warrants.items[i], &instancing);
        added |= instancing.added > 0;
    }
    RELEASE(attempt->region, warrants);
    return added;
}

typedef struct {
    Formula *term;
    size_t place;
    bool backwards;
    const Sequel *sequel; /* NULL if the first rewriting is to stay */
    size_t *tries;
} Rewriter;

static bool rewrite_and_go_on(Attempt *attempt, const Rewriter *rewriter, Formula *equation,
                              const Warrant *warrant) {
    Theory *theory = attempt->theory;
    if (!equation || equation->kind != F_EQUAL || equation->args[rewriter->backwards] != rewriter->term)
        return false;
    Formula *new = f_with(theory, formula_at(attempt, rewriter->place), rewriter->term,
                          equation->args[!rewriter->backwards]);
    bool in_goal = rewriter->place >= attempt->hypotheses.count;
    if (branch_has(&attempt->branch, in_goal ? f_not(theory, new) : new) &&
        !is_contradictory(&attempt->branch))
        return false;
    Snapshot before = take_snapshot(attempt);
    rewrite_at(attempt, rewriter->place, equation, rewriter->backwards, warrant);
    ++*rewriter->tries;
    bool solved = !rewriter->sequel || rewriter->sequel->solve(attempt, rewriter->sequel->context);
    if (!solved)
        return_to(attempt, &before, false);
    drop_snapshot(attempt, &before);
    return solved;
}

static bool take_rewriting(Match *match) {
    const Rewriter *rewriter = match->context;
    return *rewriter->tries < MOST_REWRITINGS &&
           rewrite_and_go_on(match->attempt, rewriter, apply_match(match, STEP_QUIET), match->warrant);
}

static bool rewrite_by(Attempt *attempt, const Warrant *warrant, Rewriter rewriter) {
    Formula *pattern = warrant->parts.goal->args[rewriter.backwards];
    bool solved = false;
    Formulas terms = {0};
    if (pattern->count && !pattern->value)
        add_subterms(attempt->theory, formula_at(attempt, rewriter.place), &terms);
    for (size_t i = 0; !solved && i < terms.count && *rewriter.tries < MOST_REWRITINGS; i++) {
        rewriter.term = terms.items[i];
        if (rewriter.term->kind != pattern->kind || rewriter.term->data != pattern->data)
            continue;
        Match match = start_match(attempt, warrant, take_rewriting, &rewriter);
        match.depth = CONDITION_DEPTH;
        add_need(&match, pattern, rewriter.term);
        solved = run_match(&match);
    }
    RELEASE(attempt->region, terms);
    return solved;
}

/* The side that the lemma makes simpler, or 2. */
static size_t greater_side(Prover *prover, const Warrant *warrant) {
    Formula *const *sides = warrant->parts.goal->args;
    if (warrant->kind != WARRANT_PROPOSITION)
        return 2;
    return is_simpler_term(prover, sides[1], sides[0])   ? 0
           : is_simpler_term(prover, sides[0], sides[1]) ? 1
                                                         : 2;
}

static bool is_rewritable(const Attempt *attempt, size_t place) {
    const Formula *formula = formula_at(attempt, place);
    return place >= attempt->hypotheses.count ||
           (!is_general(formula) && !is_sorting(formula) && formula->kind != F_RANKED &&
            !attempt->hypotheses.items[place].generation);
}

static bool rewrite_by_facts(Attempt *attempt, Rewriter rewriter) {
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        Formula *equation = hypothesis.formula;
        if (i == rewriter.place || equation->kind != F_EQUAL || equation->args[0] == equation->args[1] ||
            *rewriter.tries >= MOST_REWRITINGS)
            continue;
        rewriter.term = equation->args[rewriter.backwards];
        const Warrant *warrant = hypothesis_warrant(attempt, hypothesis);
        if (rewriter.term->count && !rewriter.term->value &&
            occurs_in(rewriter.term, formula_at(attempt, rewriter.place)) &&
            rewrite_and_go_on(attempt, &rewriter, equation, warrant))
            return true;
    }
    return false;
}

bool try_rewriting(Attempt *attempt, RewritingWay way, Sequel sequel) {
    Warrants warrants = general_warrants(attempt);
    size_t tries = 0, count = attempt->hypotheses.count;
    bool solved = false, by_lemmas = way == REWRITE_BY_LEMMAS;
    for (size_t place = count + (way != REWRITE_HYPOTHESES);
         !solved && place-- > (way == REWRITE_HYPOTHESES ? 0 : count);)
        for (int backwards = way == REWRITE_BACKWARDS;
             !solved && backwards <= (way != REWRITE_FORWARDS) && is_rewritable(attempt, place);
             backwards++) {
            Rewriter rewriter = {NULL, place >= count ? SIZE_MAX : place, backwards, &sequel, &tries};
            for (size_t i = 0; !solved && i < warrants.count; i++) {
                const Warrant *warrant = warrants.items[i];
                bool fits = warrant->parts.goal->kind == F_EQUAL &&
                            (warrant->kind == WARRANT_PROPOSITION) == by_lemmas &&
                            (!by_lemmas || warrant->proposition->lemma ||
                             greater_side(attempt->prover, warrant) == 2);
                solved = fits && rewrite_by(attempt, warrant, rewriter);
            }
            solved = solved || (way <= REWRITE_BACKWARDS && rewrite_by_facts(attempt, rewriter));
        }
    RELEASE(attempt->region, warrants);
    return solved;
}

bool simplify_by_lemma(Attempt *attempt) {
    Warrants warrants = general_warrants(attempt);
    bool rewritten = false;
    for (size_t place = attempt->hypotheses.count + 1; !rewritten && place-- > 0;)
        for (size_t i = 0; !rewritten && i < warrants.count && is_rewritable(attempt, place); i++) {
            size_t side = warrants.items[i]->parts.goal->kind == F_EQUAL
                              ? greater_side(attempt->prover, warrants.items[i])
                              : 2;
            rewritten =
                side < 2 && rewrite_by(attempt, warrants.items[i],
                                       (Rewriter){NULL, place >= attempt->hypotheses.count ? SIZE_MAX : place,
                                                  side, NULL, &(size_t){0}});
        }
    RELEASE(attempt->region, warrants);
    return rewritten;
}

bool take_backward_step(Match *match) {
    const Sequel *sequel = match->context;
    Attempt *attempt = match->attempt;
    Snapshot before = take_snapshot(attempt);
    Formula *fact = apply_match(match, match->kept.count ? STEP_QUIET : STEP_FACT);
    Formula *rest = !fact || !match->kept.count ? NULL
                    : fact->kind == F_NOT       ? fact
                    : fact->kind == F_IMPLIES   ? f_not(attempt->theory, fact->args[0])
                                                : NULL;
    bool moved = rest && (rest == fact || !branch_has(&attempt->branch, rest)) &&
                 is_evident(&attempt->branch, (Formulas){&fact, 1, 0}, rest);
    if (moved) {
        change_goal(attempt, (ProofStep){BY_EVIDENCE, .terms = {&fact, 1, 0}, .result = rest}, STEP_GOAL,
                    match->warrant);
        last_remark(attempt)->focus = fact;
    }
    bool solved = (moved || is_contradictory(&attempt->branch)) && sequel->solve(attempt, sequel->context);
    if (!solved)
        return_to(attempt, &before, false);
    drop_snapshot(attempt, &before);
    return solved;
}

bool try_backwards(Attempt *attempt, bool by_any, Sequel sequel) {
    Formula *goal = attempt->goal;
    Warrants warrants =
        goal->kind == F_JUDGE ? warrants_for(attempt, set_of_formula(goal)) : general_warrants(attempt);
    if (goal->kind == F_EXISTS) {
        warrants.count = 0;
        PUSH(attempt->region, warrants,
             warrant_of(attempt->prover, (Warrant){WARRANT_FACT, .formula = f_not(attempt->theory, goal)}));
    }
    bool solved = false;
    for (size_t i = 0; !solved && i < warrants.count; i++) {
        Formula *pattern = warrants.items[i]->parts.goal;
        if (by_any == (warrants.items[i]->kind == WARRANT_INDUCTION && pattern->kind == F_EQUAL))
            continue;
        if (goal->kind != F_EXISTS &&
            (!is_same_symbol(pattern, goal) || warrants.items[i]->parts.conditions.count == 0))
            continue;
        Match match = start_match(attempt, warrants.items[i], take_backward_step, &sequel);
        match.leaving = true;
        match.depth = goal->kind == F_EXISTS;
        for (size_t j = 0; goal->kind != F_EXISTS && j < goal->count; j++)
            add_need(&match, pattern->args[j], goal->args[j]);
        solved = run_match(&match);
    }
    RELEASE(attempt->region, warrants);
    return solved;
}

/* Choosing an induction, and trying one after the other with more and more leeway. */
#include "prover/samples.h"

enum { MOST_SCHEMES = 6, MOST_PENDING = 24 };

typedef struct {
    Leeway leeway;
    Effort effort; /* for one scheme */
} Level;

static const Level LEVELS[] = {{{0, 3, 0, 2}, EFFORT_BRIEF / 2},  {{2, 3, 0, 3}, EFFORT_BRIEF},
                               {{1, 3, 1, 3}, 6 * EFFORT_BRIEF},  {{4, 4, 0, 5}, 3 * EFFORT_BRIEF},
                               {{2, 4, 2, 4}, 20 * EFFORT_BRIEF}, {{3, 4, 3, 4}, 60 * EFFORT_BRIEF}};

/* An induction for one claim. */
typedef struct {
    Formula *rank;
    Formula *subject; /* a variable, or NULL */
    bool plain;       /* it does not start with the subject's cases */
    int votes;
} Scheme;

typedef VECTOR(Scheme) Schemes;

static Formula *renumbered(Prover *prover, Formula *formula, size_t *next) {
    if (formula->kind < F_FORALL && formula->kind > F_EVERY) {
        Formulas parts = {0};
        for (size_t i = 0; i < formula->count; i++)
            PUSH(prover->region, parts, renumbered(prover, formula->args[i], next));
        return f_make(prover->theory, formula->kind, formula->data, parts.items, parts.count);
    }
    if (formula->kind < F_FORALL)
        return formula;
    size_t first = *next, count = binder_count(formula);
    for (*next += count; prover->numbered.count < *next;)
        PUSH(prover->region, prover->numbered, f_variable(prover->theory, F_BOUND, NULL));
    Formula *body =
        renumbered(prover, f_instance(prover->theory, formula, prover->numbered.items + first), next);
    return f_quantifier(prover->theory, formula->kind, (Formulas){prover->numbered.items + first, count, 0},
                        body);
}

Formula *numbered_form(Prover *prover, Formula *statement) {
    return renumbered(prover, statement, &(size_t){0});
}

Proposition *proposition_for(Prover *prover, Formula *statement, PropositionKind kind) {
    bool exact = kind == RESULT_IS_UNIQUENESS || kind == RESULT_IS_DESCENT;
    uint64_t key =
        (exact ? statement : numbered_form(prover, statement))->id * 2ULL + (kind == RESULT_IS_SORTING);
    uint64_t *known = map_at(prover->region, &prover->propositions, key);
    if (!*known)
        *known =
            word_of(region_copy(prover->region, &(Proposition){.theorem.statement = statement, .kind = kind},
                                sizeof(Proposition)));
    return pointer_of(*known);
}

const Warrant *proposition_warrant(Prover *prover, Proposition *proposition, Formula *claim) {
    return warrant_of(prover, (Warrant){WARRANT_PROPOSITION, claim, .proposition = proposition});
}

/* Whether the set's rules take this column apart. */
static bool recurses_on(Prover *prover, Set *set, size_t column) {
    const Axioms *axioms = axioms_of(prover->theory, set);
    for (size_t i = 0; i < axioms->rules.count; i++) {
        const RuleAxiom *rule = &axioms->rules.items[i];
        Formula *pattern = rule->head.items[column];
        if (pattern->kind != F_BOUND ||
            occurs_in(f_apply(prover->theory, DO_SUBTRACT, pattern, f_number(prover->theory, 1)),
                      rule->formula))
            return true;
    }
    return false;
}

/* The calls that wait for the variable's shape speak for it, and the others against. */
static int votes_for(Prover *prover, const Formula *variable, const Formula *formula) {
    bool of_set = (formula->kind == F_CALL || formula->kind == F_JUDGE) && !is_sorting(formula);
    int votes = 0;
    for (size_t i = 0, earlier = 0; i < formula->count; i++) {
        bool taken = of_set && recurses_on(prover, set_of_formula(formula), i);
        if (of_set && formula->args[i] == variable)
            votes += !taken ? -1 : earlier ? 2 : 4;
        else if (formula->args[i] == variable && (applies(formula, DO_POWER) || applies(formula, DO_RANGE)))
            votes += i ? 4 : 0;
        earlier += taken;
        votes += votes_for(prover, variable, formula->args[i]);
    }
    return votes;
}

static void add_scheme(Prover *prover, Schemes *schemes, Scheme scheme) {
    size_t at = schemes->count;
    for (size_t i = 0; i < schemes->count; i++)
        if (schemes->items[i].rank == scheme.rank && schemes->items[i].plain == scheme.plain)
            return;
    PUSH(prover->region, *schemes, scheme);
    for (; at && schemes->items[at - 1].votes < scheme.votes; at--)
        schemes->items[at] = schemes->items[at - 1];
    schemes->items[at] = scheme;
}

/* The calls of variables alone whose recursion is not just on the parts of one of them. */
static void add_recursions(Prover *prover, Schemes *schemes, Formula *formula) {
    bool plain = formula->kind == F_CALL && set_of_formula(formula)->recursive && formula->count;
    for (size_t i = 0; i < formula->count; i++) {
        plain &= formula->args[i]->kind == F_BOUND;
        if (!binder_count(formula))
            add_recursions(prover, schemes, formula->args[i]);
    }
    size_t taken = 0;
    for (size_t i = 0; plain && i < formula->count; i++)
        taken += recurses_on(prover, set_of_formula(formula), i);
    bool uneven = plain && formula->count == 1 && set_of_formula(formula)->rules.count > 2 &&
                  !(column_type(prover, set_of_formula(formula), 0)->kinds & ~IS_NUMBER);
    if (taken > 1 || uneven)
        add_scheme(prover, schemes,
                   (Scheme){judgment_in(prover->theory, f_defined(prover->theory, formula)),
                            .votes = uneven ? 20 : -20});
}

static void add_variable_schemes(Prover *prover, Schemes *schemes, Implication claim) {
    Theory *theory = prover->theory;
    Branch branch = {.theory = theory};
    Formula *whole = f_implication(theory, (Implication){{0}, claim.conditions, claim.goal}), *sum = NULL,
            *first = NULL;
    for (size_t i = 0; i < claim.conditions.count; i++)
        branch_add(&branch, claim.conditions.items[i]);
    for (size_t i = 0; i < claim.variables.count; i++) {
        Formula *variable = claim.variables.items[i], *rank = NULL;
        for (size_t j = 0; j < claim.conditions.count; j++) {
            Formula *condition = claim.conditions.items[j];
            rank = condition->kind == F_JUDGE && is_sorting(condition) && condition->args[0] == variable &&
                           set_of_formula(condition)->recursive
                       ? condition
                       : rank;
        }
        bool number = is_surely(&branch, variable, IS_NATURAL);
        rank = rank     ? rank
               : number ? variable
               : is_surely(&branch, variable, IS_SEQUENCE) && !is_surely(&branch, variable, IS_LETTER)
                   ? f_apply(theory, DO_SIZE, variable, NULL)
                   : NULL;
        int votes = votes_for(prover, variable, whole);
        if (rank)
            add_scheme(prover, schemes, (Scheme){rank, variable, false, votes});
        if (rank && number &&
            (whole->with & WITH_CALL || claim.goal->kind > F_EVERY || claim.goal->kind == F_JUDGE))
            add_scheme(prover, schemes, (Scheme){rank, variable, true, votes - 10});
        Formula *size = rank && rank->kind == F_JUDGE ? f_of(theory, F_NODES, 0, variable, NULL) : rank;
        if (size && votes > 0 && first && sum == first)
            add_scheme(prover, schemes, (Scheme){f_apply(theory, DO_TUPLE, first, size), NULL, true, -18});
        first = first || !size || votes <= 0 ? first : size;
        if (size && (votes > 0 || number))
            sum = sum ? f_apply(theory, DO_ADD, sum, size) : size;
    }
    if (sum && applies(sum, DO_ADD))
        add_scheme(prover, schemes, (Scheme){sum, NULL, true, -15});
}

static bool has_inner_call(const Formula *judgment) {
    bool found = false;
    for (size_t i = 0; i < set_of_formula(judgment)->arity; i++)
        found |= judgment->args[i]->with & WITH_CALL;
    return found;
}

static Schemes schemes_for(Prover *prover, Formula *statement) {
    Theory *theory = prover->theory;
    Implication claim = implication_of(theory, statement);
    Schemes schemes = {0};
    for (size_t i = 0; i < claim.conditions.count; i++) {
        Formula *condition = claim.conditions.items[i],
                *judgment = is_sorting(condition) ? NULL : judgment_in(theory, condition);
        Set *set = judgment ? set_of_formula(judgment) : NULL;
        bool constant = judgment && judgment->count && last_of(judgment)->value;
        if (set && set->recursive && (judgment->with & WITH_BOUND) &&
            axioms_of(theory, set)->ranked_inversion)
            add_scheme(prover, &schemes,
                       (Scheme){judgment, .votes = has_inner_call(judgment) ? -6
                                                   : judgment == condition  ? 100
                                                   : constant               ? -5
                                                                            : 50});
    }
    add_variable_schemes(prover, &schemes, claim);
    add_recursions(prover, &schemes, claim.goal);
    return schemes;
}

/* One try: a scheme for each claim, or none. */
typedef struct {
    Proposition *proposition;
    Schemes schemes;
    size_t level, next; /* of the claims */
    int helpers;
    bool sketching, working;
} Approach;

static void leave_open(Attempt *attempt, bool working) {
    if (working) {
        normalise(attempt);
        add_instances(attempt, true);
        normalise_goal(attempt);
    }
    if (close_case(attempt))
        return;
    infer(attempt, (ProofStep){.by = BY_LEAVING}, STEP_OPEN, NULL);
    for (size_t i = 0; working && i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        if (!hypothesis.spent &&
            !(hypothesis.warrant && hypothesis.warrant->kind == WARRANT_INDUCTION && !hypothesis.generation))
            PUSH(attempt->region, last_remark(attempt)->facts, hypothesis.formula);
    }
}

/* A helper that was found deep in a case may make the way there needless. */
static void try_shortcut(Attempt *attempt, const Snapshot *before) {
    ProofSteps steps = {0};
    for (size_t i = before->steps; i < attempt->steps.count; i++)
        PUSH(attempt->region, steps, attempt->steps.items[i]);
    return_to(attempt, before, false);
    Loan loan = borrow_effort(attempt->prover, LEVELS[0].effort);
    if (!solve_case(attempt, LEVELS[0].leeway)) {
        return_to(attempt, before, false);
        for (size_t i = 0; i < steps.count; i++)
            PUSH(attempt->region, attempt->steps, steps.items[i]);
    }
    end_loan(attempt->prover, loan);
    RELEASE(attempt->region, steps);
}

/* What the case says of a function of one number is better had by its definition, as a link of the goal's
 * chain. */
static void forget_own_value(Attempt *attempt) {
    for (size_t i = attempt->hypotheses.count; i-- > 0;) {
        Formula *fact = attempt->hypotheses.items[i].formula,
                *call = fact->kind == F_EQUAL ? fact->args[0] : fact;
        call = fact->kind == F_RANKED && !fact->data && fact->args[0]->count == 2
                   ? f_make(attempt->theory, F_CALL, fact->args[0]->data, fact->args[0]->args, 1)
                   : call;
        if (call->kind == F_CALL && call->count == 1 && has_formula(attempt->usual, call->args[0]) &&
            occurs_in(call, attempt->goal))
            drop_hypothesis(attempt, i);
    }
}

/* Each case gets the simplest proof that it has. */
static bool solve_simply(Attempt *attempt, void *context) {
    const Approach *plan = context;
    Prover *prover = attempt->prover;
    if (attempt->along_recursion)
        forget_own_value(attempt);
    Snapshot before = take_snapshot(attempt);
    size_t lemmas = prover->lemmas.count;
    bool solved = false;
    for (size_t i = 0; !solved && i <= plan->level && plan->working; i++) {
        uint64_t until = prover->until;
        if (LEVELS[i].leeway.helpers > plan->helpers)
            continue;
        if (plan->sketching)
            prover->until = effort_end(prover->region->budget, LEVELS[i].effort / 2);
        solved = solve_case(attempt, LEVELS[i].leeway);
        prover->until = plan->sketching ? until : prover->until;
        if (!solved)
            return_to(attempt, &before, false);
    }
    if (solved && prover->lemmas.count > lemmas &&
        LAST(prover->lemmas)->proposition->kind == RESULT_IS_INVARIANT)
        try_shortcut(attempt, &before);
    drop_snapshot(attempt, &before);
    if (!solved && plan->sketching)
        leave_open(attempt, plan->working);
    return solved || plan->sketching;
}

static bool waits_at_back(Attempt *attempt, const Formula *subject) {
    Obstacles obstacles = find_obstacles(attempt, false);
    for (size_t i = 0; i < obstacles.count; i++)
        if (obstacles.items[i].term == subject)
            return obstacles.items[i].at_back;
    return false;
}

/* Takes on the claim's variables and conditions, and puts its rank in place of the theorem's height. */
static bool open_claim(Attempt *attempt, Formula *claim) {
    Theory *theory = attempt->theory;
    size_t first = attempt->hypotheses.count, step = attempt->steps.count;
    open_goal(attempt);
    attempt->claimed = implication_of(theory, claim).variables;
    attempt->usual = (Formulas){0};
    for (size_t i = 0; i < attempt->claimed.count; i++)
        PUSH(attempt->region, attempt->usual, attempt->steps.items[step].terms.items[i]);
    for (size_t i = first; i < attempt->hypotheses.count; i++)
        sort_calls(attempt, attempt->hypotheses.items[i].formula);
    Formula *at = first < attempt->hypotheses.count ? attempt->hypotheses.items[first].formula : NULL;
    if (!at || at->kind != F_IMPLIES)
        return at;
    at = detach(attempt, at);
    drop_hypothesis(attempt, first);
    for (size_t i = 0; at && at->kind == F_EQUAL && i < first; i++) {
        Formula *old = attempt->hypotheses.items[i].formula;
        attempt->hypotheses.items[i].formula =
            infer(attempt,
                  (ProofStep){BY_REWRITING, .from = old, .with = at,
                              .result = f_with(theory, old, at->args[0], at->args[1])},
                  STEP_QUIET, NULL);
    }
    if (at && at->kind == F_RANKED)
        take_on(attempt, at, (Hypothesis){0});
    return at;
}

static bool start_claim(Attempt *attempt, void *context) {
    Approach *plan = context;
    Formula *statement = plan->proposition->theorem.statement,
            *claim = plan->schemes.count > 1 ? statement->args[plan->next] : statement;
    Scheme scheme = plan->schemes.items[plan->next++];
    Sequel sequel = {solve_simply, plan, true};
    attempt->along_recursion = is_along_recursion(scheme.rank);
    if (!open_claim(attempt, claim))
        return false;
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Formula *fact = attempt->hypotheses.items[i].formula;
        if (fact->kind == F_RANKED)
            return invert_hypothesis(attempt, i, sequel);
    }
    Formula *subject = scheme.plain ? NULL
                                    : f_replaced(attempt->theory, scheme.subject, attempt->claimed.items,
                                                 attempt->usual.items, attempt->usual.count);
    return subject ? split_term(attempt, (Obstacle){subject, waits_at_back(attempt, subject)}, sequel)
                   : solve_simply(attempt, plan);
}

static bool follow_plan(Prover *prover, Approach plan) {
    Theory *theory = prover->theory;
    Proposition *proposition = plan.proposition;
    Theorem theorem = {.statement = proposition->theorem.statement};
    for (size_t i = 0; i < plan.schemes.count; i++)
        PUSH(prover->region, theorem.ranks, plan.schemes.items[i].rank);
    theorem.height =
        plan.schemes.count && is_term(theorem.ranks.items[0]) ? f_variable(theory, F_FREE, NULL) : NULL;
    Formulas opening = opening_of(theory, &theorem);
    Attempt attempt = {prover, theory, prover->region, .branch.theory = theory};
    for (size_t i = 0; i < opening.count; i++) {
        branch_add(&attempt.branch, opening.items[i]);
        if (i + 1 < opening.count)
            take_on(&attempt, opening.items[i],
                    (Hypothesis){.warrant = warrant_of(
                                     prover, (Warrant){WARRANT_INDUCTION, .formula = opening.items[i]})});
    }
    if (opening.count == 0)
        return false;
    attempt.goal = f_not(theory, LAST(opening));
    bool solved = plan.schemes.count == 0   ? solve_simply(&attempt, &plan)
                  : plan.schemes.count == 1 ? start_claim(&attempt, &plan)
                                            : split_fact(&attempt, LAST(opening), STEP_PARTS, NULL,
                                                         (Sequel){start_claim, &plan, false});
    map_release(prover->region, &attempt.branch.latest);
    map_release(prover->region, &attempt.dead_ends);
    RELEASE(prover->region, attempt.branch.entries);
    if (!solved) {
        RELEASE(prover->region, attempt.steps);
        return false;
    }
    theorem.steps = attempt.steps;
    if (proposition->kind < RESULT_IS_SORTING)
        shorten_evidence(theory, opening, theorem.steps);
    proposition->theorem = theorem;

    CheckOutcome outcome = check_theorem(theory, &proposition->theorem);
    prover->refusals += outcome == CHECK_REFUSED;
    proposition->proved = outcome == CHECK_ACCEPTED;
    return plan.sketching ? outcome != CHECK_REFUSED : proposition->proved;
}

/* The scheme of this number for each claim. Claims that are proved together need ranks of one kind. */
static Schemes nth_schemes(Prover *prover, const Proposition *proposition, size_t number) {
    Formula *statement = proposition->theorem.statement;
    bool several = statement->kind == F_AND, measured = false, fresh = false;
    Schemes chosen = {0};
    for (size_t i = 0; i < (several ? statement->count : 1); i++) {
        Schemes all = schemes_for(prover, several ? statement->args[i] : statement);
        for (size_t j = 0, kept = 0, count = all.count; proposition->chosen && j < count;
             all.count = kept, j++)
            if (all.items[j].subject == proposition->chosen || all.items[j].rank == proposition->chosen)
                all.items[kept++] = all.items[j];
        if (all.count == 0)
            return (Schemes){0};
        fresh |= number < all.count;
        PUSH(prover->region, chosen, all.items[number < all.count ? number : 0]);
        measured |= is_term(LAST(chosen).rank);
    }
    for (size_t i = 0; measured && i < chosen.count; i++) {
        Scheme *scheme = &chosen.items[i];
        fresh &= is_term(scheme->rank) || scheme->subject;
        if (fresh && several && scheme->subject != scheme->rank && scheme->subject)
            scheme->rank = f_of(prover->theory, F_NODES, 0, scheme->subject, NULL);
    }
    return fresh ? chosen : (Schemes){0};
}

/* The less likely schemes get less effort. */
static bool follow_within(Prover *prover, Approach plan, size_t number, uint64_t *until) {
    uint64_t end = effort_end(prover->region->budget, LEVELS[plan.level].effort >> (number < 2 ? number : 2)),
             own = end < *until ? end : *until;
    prover->until = own;
    bool proved = !is_out_of_effort(prover) && follow_plan(prover, plan);
    *until += prover->until - own;
    return proved;
}

/* Each direction of such a claim has an induction of its own. */
static bool describes_set(Prover *prover, const Proposition *proposition) {
    const Formula *goal = implication_of(prover->theory, proposition->theorem.statement).goal;
    return goal->kind == F_IFF && (goal->args[0]->kind == F_JUDGE || goal->args[1]->kind == F_JUDGE);
}

bool prove_proposition(Prover *prover, Proposition *proposition, int helpers, Effort effort) {
    if (proposition->proved || proposition->busy || proposition->tried > helpers ||
        prover->pending >= MOST_PENDING)
        return proposition->proved;
    uint64_t outer = prover->until, end = effort_end(prover->region->budget, effort),
             until = end < outer ? end : outer, first = until;
    proposition->busy = true;
    prover->pending++;
    for (size_t level = 0; level < COUNT_OF(LEVELS) && !proposition->proved; level++) {
        int own = LEVELS[level].leeway.helpers;
        Approach plan = {proposition, {0}, level, 0, helpers, false, true};
        if (own > helpers || own < proposition->tried ||
            ((own == 0 || describes_set(prover, proposition)) && !proposition->chosen &&
             follow_within(prover, plan, 1, &until)))
            continue;
        for (size_t i = 0; i < MOST_SCHEMES && !proposition->proved &&
                           (plan.schemes = nth_schemes(prover, proposition, i)).count;
             i++)
            follow_within(prover, plan, i, &until);
        plan.schemes = (Schemes){0};
        if (own > 0 && !proposition->proved && !proposition->chosen)
            follow_within(prover, plan, plan.level > 2, &until);
    }
    prover->pending--;
    proposition->busy = false;
    proposition->cut_short = prover->region->budget->work >= until;
    proposition->tried =
        proposition->proved || (proposition->cut_short && first == outer) ? proposition->tried : helpers + 1;
    prover->until = outer == UINT64_MAX ? outer : outer + (until - first);
    return proposition->proved;
}

bool adopt_helper(Prover *prover, Formula *statement, PropositionKind kind, int helpers) {
    Proposition *helper = proposition_for(prover, statement, kind);
    if (helper->proved ||
        !prove_proposition(prover, helper, helpers, (Effort)(3 + 12 * helpers) * EFFORT_BRIEF))
        return false;
    offer_lemma(prover, helper);
    return true;
}

void offer_lemma(Prover *prover, Proposition *lemma) {
    Formula *statement = lemma->theorem.statement;
    for (size_t i = 0; i < (statement->kind == F_AND ? statement->count : 1); i++)
        PUSH(prover->region, prover->lemmas,
             proposition_warrant(prover, lemma, statement->kind == F_AND ? statement->args[i] : statement));
}

bool sketch_proof(Prover *prover, Proposition *claim, bool working) {
    Approach plan = {claim, nth_schemes(prover, claim, 0), 2, 0, 1, true, working};
    prover->until = UINT64_MAX;
    claim->busy = true;
    bool sketched = (working || plan.schemes.count) && follow_plan(prover, plan);
    claim->busy = false;
    return sketched;
}

bool can_induct_on(Prover *prover, Formula *statement, Formula *subject) {
    Schemes schemes = schemes_for(prover, statement);
    for (size_t i = 0; i < schemes.count; i++)
        if (schemes.items[i].subject == subject || schemes.items[i].rank == subject)
            return true;
    return false;
}

void add_ranks_of(Prover *prover, Formula *statement, Formulas *judgments) {
    Schemes schemes = schemes_for(prover, statement);
    for (size_t i = 0; i < schemes.count; i++)
        if (schemes.items[i].rank->kind == F_JUDGE)
            PUSH(prover->region, *judgments, schemes.items[i].rank);
}

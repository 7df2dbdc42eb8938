/* One case of a proof: what to try, and in which order. */
#include "prover/attempt.h"

#include "base/hash.h"

enum { MOST_NESTED = 40, MOST_INVERSIONS = 3, SMALL_DIVISOR = 10 };

typedef struct {
    Leeway leeway;
    int nesting;
    unsigned ways; /* a bit for each RewritingWay that has been taken since the last split */
} Course;

static bool pursue(Attempt *attempt, Course course);

static bool go_on(Attempt *attempt, void *course) {
    return pursue(attempt, *(const Course *)course);
}

static bool has_judgment(const Formula *formula) {
    bool found = formula->kind == F_JUDGE || formula->kind >= F_FORALL;
    for (size_t i = 0; !found && formula->kind > F_EVERY && i < formula->count; i++)
        found = has_judgment(formula->args[i]);
    return found;
}

/* The goal holds, or a hypothesis denies what can be derived. */
static bool conclude(Attempt *attempt, int depth) {
    Formula *goal = attempt->goal;
    if (is_contradictory(&attempt->branch) || by_evidence(attempt, goal, STEP_CONCLUSION))
        return close_case(attempt);
    Snapshot before = take_snapshot(attempt);
    if (has_judgment(goal) && goal->kind != F_AND && goal->kind != F_IFF)
        establish(attempt, goal, depth);
    for (size_t i = 0; i < attempt->hypotheses.count && !is_contradictory(&attempt->branch); i++) {
        Formula *fact = attempt->hypotheses.items[i].formula;
        if (fact->kind == F_NOT && fact->args[0]->kind == F_JUDGE)
            derive_judgment(attempt, fact->args[0], depth);
        else if (fact->kind == F_NOT && fact->args[0]->kind == F_EXISTS)
            establish(attempt, fact->args[0], depth);
    }
    bool closed = close_case(attempt);
    if (!closed)
        return_to(attempt, &before, false);
    drop_snapshot(attempt, &before);
    return closed;
}

static bool has_shaped_argument(const Formula *judgment) {
    bool shaped = false;
    for (size_t i = 0; i < set_of_formula(judgment)->arity; i++)
        shaped |= is_constructed(judgment->args[i]) || applies(judgment->args[i], DO_JOIN);
    return shaped;
}

/* A hypothesis that only one rule can have given, or none. It must be in no danger of coming back. */
static size_t forced_inversion(Attempt *attempt) {
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        size_t width = inversion_width(attempt, i);
        if (width == 0)
            return i;
        Formula *fact = attempt->hypotheses.items[i].formula,
                *judgment = width == 1 ? judgment_in(attempt->theory, fact) : NULL;
        bool shaped = judgment && (!set_of_formula(judgment)->recursive || has_shaped_argument(judgment));
        bool total = judgment && fact->kind != F_JUDGE &&
                     is_function(attempt->theory, set_of_formula(judgment)) &&
                     signatures_of(attempt->prover, set_of_formula(judgment)).count;
        best = best == SIZE_MAX && shaped && !total &&
                       (!attempt->hypotheses.items[i].generation || is_sorting(fact))
                   ? i
                   : best;
    }
    return best;
}

static Formula *first_test(Formula *formula) {
    for (size_t i = binder_count(formula); (formula->with & WITH_IF) && i < formula->count; i++) {
        Formula *test = first_test(formula->args[i]);
        if (test || formula->kind == F_IF)
            return test ? test : is_closed_formula(formula->args[0]) ? formula->args[0] : NULL;
    }
    return NULL;
}

static Formula *open_test(Attempt *attempt) {
    for (size_t place = attempt->hypotheses.count + 1; place-- > 0;) {
        Formula *formula = formula_at(attempt, place),
                *test = is_general(formula) ? NULL : first_test(formula);
        if (test && !branch_has(&attempt->branch, test) &&
            !branch_has(&attempt->branch, f_not(attempt->theory, test)))
            return test;
    }
    return NULL;
}

/* A hypothesis with alternatives that arithmetic cannot go through by itself. */
static size_t open_disjunction(Attempt *attempt) {
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Formula *fact = attempt->hypotheses.items[i].formula;
        Formulas cases;
        if (!attempt->hypotheses.items[i].spent && !is_sorting(fact) && fact->kind != F_IN &&
            alternatives_of(attempt->theory, fact, &cases) &&
            (fact->kind == F_OR || has_judgment(fact) || (fact->with & WITH_CALL) ||
             cases.items[0]->kind == F_AND))
            return i;
    }
    return SIZE_MAX;
}

static bool split_goal(Attempt *attempt, Sequel sequel) {
    Theory *theory = attempt->theory;
    Formula *goal = attempt->goal, *denied = f_not(theory, goal);
    if (goal->kind == F_IFF) {
        Formula *both = f_of(theory, F_AND, 0, f_of(theory, F_IMPLIES, 0, goal->args[0], goal->args[1]),
                             f_of(theory, F_IMPLIES, 0, goal->args[1], goal->args[0]));
        denied =
            infer(attempt, (ProofStep){BY_EVIDENCE, .terms = {&denied, 1, 0}, .result = f_not(theory, both)},
                  STEP_QUIET, NULL);
    }
    return split_fact(attempt, denied, STEP_PARTS, NULL, sequel);
}

typedef bool (*Tactic)(Attempt *attempt, size_t choice, Sequel sequel, const void *given);

static bool try_choices(Attempt *attempt, Tactic tactic, size_t count, Course course, const void *given) {
    bool solved = false;
    Snapshot before = take_snapshot(attempt);
    for (size_t i = 0; !solved && i < count && !is_out_of_effort(attempt->prover); i++) {
        solved = tactic(attempt, i, (Sequel){go_on, &course, false}, given);
        if (!solved)
            return_to(attempt, &before, false);
    }
    drop_snapshot(attempt, &before);
    return solved;
}

static bool by_going_on(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    (void)choice;
    (void)given;
    return sequel.solve(attempt, sequel.context);
}

static bool by_obstacle(Attempt *attempt, size_t choice, Sequel sequel, const void *obstacles) {
    return split_term(attempt, ((const Obstacle *)obstacles)[choice], sequel);
}

static bool by_inversion(Attempt *attempt, size_t choice, Sequel sequel, const void *places) {
    size_t place = ((const uint64_t *)places)[choice] & UINT16_MAX;
    Hypothesis *hypothesis = &attempt->hypotheses.items[place];
    if (hypothesis->formula->kind != F_IN)
        return invert_hypothesis(attempt, place, sequel);
    hypothesis->spent = true;
    return split_fact(attempt, hypothesis->formula, STEP_CONDITION, NULL, sequel);
}

static bool by_disjunct(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    Formula *goal = (Formula *)given;
    for (size_t i = 0; i < goal->count; i++)
        if (i != choice && !has_judgment(goal->args[i]))
            take_on(attempt, f_not(attempt->theory, goal->args[i]), (Hypothesis){0});
    change_goal(attempt, (ProofStep){BY_EVIDENCE, .result = f_not(attempt->theory, goal->args[choice])},
                STEP_GOAL, NULL);
    last_remark(attempt)->focus = goal;
    return sequel.solve(attempt, sequel.context);
}

static bool by_members(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    (void)choice;
    (void)given;
    for (size_t i = 0, count = attempt->hypotheses.count; i < count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        bool sets = hypothesis.formula->kind == F_EQUAL &&
                    is_surely(&attempt->branch, hypothesis.formula->args[0], IS_SET);
        Formula *law = sets ? detach(attempt, cite_law(attempt, LAW_MEMBERS, hypothesis.formula)) : NULL;
        if (law)
            take_on(attempt,
                    infer(attempt, (ProofStep){BY_EVIDENCE, .terms = {&law, 1, 0}, .result = law->args[1]},
                          STEP_QUIET, NULL),
                    hypothesis);
    }
    return show_by_members(attempt) && sequel.solve(attempt, sequel.context);
}

static bool by_overlap(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    (void)given;
    Hypothesis *hypothesis = &attempt->hypotheses.items[choice];
    Formula *equation = hypothesis->formula;
    if (hypothesis->spent || equation->kind != F_EQUAL || !law_about(attempt->theory, LAW_OVERLAP, equation))
        return false;
    hypothesis->spent = true;
    return split_fact(attempt, detach(attempt, cite_law(attempt, LAW_OVERLAP, equation)), STEP_CONDITION,
                      NULL, sequel);
}

/* A bound that the other hypotheses meet from the other side is an equation. */
static bool by_tight_bound(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    (void)given;
    Formula *bound = attempt->hypotheses.items[choice].formula;
    if (bound->kind != F_AT_MOST || (bound->with & WITH_CALL) ||
        (bound->args[0]->kind != F_FREE && bound->args[1]->kind != F_FREE))
        return false;
    Formula *equation = f_equal(attempt->theory, bound->args[0], bound->args[1]);
    if (branch_has(&attempt->branch, equation) || !by_evidence(attempt, equation, STEP_FACT))
        return false;
    take_on(attempt, equation, (Hypothesis){0});
    return sequel.solve(attempt, sequel.context);
}

static bool by_unfolding(Attempt *attempt, size_t choice, Sequel sequel, const void *terms) {
    Formula *term = ((Formula *const *)terms)[choice];
    bool boldly = is_atomic(attempt->goal) && is_needed_in(term, attempt->goal);
    Unfolding unfolding =
        is_uninterpreted(term) ? unfold(attempt, term, UNFOLD_ANYWAY, boldly, NULL) : (Unfolding){0};
    for (size_t place = unfolding.equation && unfolding.equation->kind == F_EQUAL ? 0
                                                                                  : attempt->hypotheses.count;
         unfolding.equation && place <= attempt->hypotheses.count; place++)
        if (place == attempt->hypotheses.count ||
            (!is_general(formula_at(attempt, place)) && !attempt->hypotheses.items[place].generation))
            rewrite_at(attempt, place, unfolding.equation, false, unfolding.warrant);
    return unfolding.equation && sequel.solve(attempt, sequel.context);
}

static int by_word(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    return (a > b) - (a < b);
}

/* Those with the fewest rules to come from go first, and of those, the ones that say most. */
static bool try_inversions(Attempt *attempt, Course course, bool just_narrow) {
    VECTOR(uint64_t) places = {0};
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        Formula *fact = hypothesis.formula;
        bool listed =
            fact->kind == F_IN && fact->args[1]->value && !hypothesis.spent && fact->args[0]->kind == F_FREE;
        size_t width = listed                                      ? size_of(fact->args[1]->value)
                       : is_sorting(fact) && fact->kind != F_EQUAL ? SIZE_MAX
                                                                   : inversion_width(attempt, i);
        Formula *judgment = width == SIZE_MAX || listed ? NULL : judgment_in(attempt->theory, fact);
        if (judgment && is_function(attempt->theory, set_of_formula(judgment)) &&
            signatures_of(attempt->prover, set_of_formula(judgment)).count)
            continue;
        bool narrow = judgment && width == 2 && fact->kind == F_JUDGE && !hypothesis.generation &&
                      judgment->count && is_constructed(judgment->args[0]);
        if (width != SIZE_MAX && (narrow || !just_narrow))
            PUSH(attempt->region, places, (uint64_t)(width + (fact->kind == F_RANKED ? 2 : 0)) << 16 | i);
    }
    sort_words(attempt->region, places.items, places.count, by_word, NULL);
    bool solved =
        try_choices(attempt, by_inversion, places.count < MOST_INVERSIONS ? places.count : MOST_INVERSIONS,
                    course, places.items);
    RELEASE(attempt->region, places);
    return solved;
}

/* The divisor of the first remainder by a small number. `dividend` gets what is divided. */
static Formula *modulus_in(Formula *formula, Formula **dividend) {
    if (applies(formula, DO_MODULO) && formula->args[1]->value && is_small(formula->args[1]->value) &&
        !(formula->with & WITH_CALL)) {
        *dividend = formula->args[0];
        return formula->args[1];
    }
    for (size_t i = 0; !binder_count(formula) && i < formula->count; i++)
        if (modulus_in(formula->args[i], dividend))
            return modulus_in(formula->args[i], dividend);
    return NULL;
}

static bool by_remainders(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    (void)given;
    Formula *dividend = NULL, *modulus = modulus_in(attempt->goal, &dividend);
    for (size_t i = 0; i <= attempt->hypotheses.count; i++) {
        Formula *other = i ? modulus_in(attempt->hypotheses.items[i - 1].formula, &dividend) : modulus;
        Polynomial polynomial = {0};
        if (other && is_surely(&attempt->branch, dividend, IS_INTEGER))
            add_expanded(&attempt->branch, &polynomial, dividend, small_value(1));
        Formulas unknowns =
            polynomial.count ? unknowns_of(attempt->theory, polynomial.items[0].monomial) : (Formulas){0};
        bool halves = choice == (unknowns.count > 1 && small_of(other->value) <= SMALL_DIVISOR);
        int64_t divisor = !halves && other ? small_of(other->value) : 2;
        bool matters = unknowns.count > 1 ? halves || divisor > 2
                                          : choice && unknowns.count && has_judgment(attempt->goal);
        if (matters && unknowns.items[0]->kind == F_FREE)
            return split_remainders(attempt, unknowns.items[0], divisor, sequel);
    }
    return false;
}

static bool try_cases(Attempt *attempt, Course course) {
    Formula *goal = attempt->goal;
    course.leeway.splits--;
    course.ways = 0;
    Obstacles obstacles = find_obstacles(attempt, course.leeway.splits > 1);
    Formulas terms = {0};
    add_subterms(attempt->theory, goal, &terms);
    bool sets = goal->kind == F_EQUAL && is_surely(&attempt->branch, goal->args[0], IS_SET);
    bool numerical = !has_judgment(goal) && !(goal->with & WITH_CALL) && goal->kind != F_FALSE;
    bool solved = try_choices(attempt, by_obstacle, obstacles.count, course, obstacles.items) ||
                  try_choices(attempt, by_remainders, numerical ? 2 : 0, course, NULL) ||

                  try_backwards(attempt, true, (Sequel){go_on, &course, false}) ||
                  try_inversions(attempt, course, false) ||
                  try_choices(attempt, by_unfolding, terms.count, course, (const void *)terms.items) ||
                  try_choices(attempt, by_disjunct, goal->kind == F_OR ? goal->count : 0, course, goal) ||
                  try_choices(attempt, by_members, sets, course, NULL) ||
                  try_choices(attempt, by_overlap, attempt->hypotheses.count, course, NULL) ||
                  try_choices(attempt, by_remainders, numerical ? 0 : 2, course, NULL);
    RELEASE(attempt->region, obstacles);
    RELEASE(attempt->region, terms);
    return solved;
}

/* What follows loses nothing, so there is no going back from it. `*solved` then has the outcome. */
static bool split_for_good(Attempt *attempt, Course course, bool *solved) {
    Sequel sequel = {go_on, &course, false};
    Formula *goal = attempt->goal, *test = open_test(attempt),
            *state = !test && goal->kind == F_IFF ? finite_obstacle(attempt) : NULL;
    size_t disjunction = open_disjunction(attempt);
    if (test) {
        *solved = split_condition(attempt, test, sequel);
    } else if (state) {
        *solved = split_term(attempt, (Obstacle){state, false}, sequel);
    } else if (goal->kind == F_AND || goal->kind == F_IFF) {

        *solved = split_goal(attempt, sequel);
    } else if (disjunction != SIZE_MAX) {
        Hypothesis hypothesis = attempt->hypotheses.items[disjunction];
        drop_hypothesis(attempt, disjunction);
        *solved = split_fact(attempt, hypothesis.formula, STEP_CONDITION, hypothesis.formula, sequel);
    }
    return test || goal->kind == F_AND || goal->kind == F_IFF || disjunction != SIZE_MAX;
}

static bool by_all_instances(Attempt *attempt, size_t choice, Sequel sequel, const void *given) {
    (void)choice;
    (void)given;
    Course *course = sequel.context;
    if (!add_instances(attempt, true))
        return false;
    normalise(attempt);
    bool solved = conclude(attempt, course->leeway.depth);
    course->leeway.helpers = 0;
    return solved ||
           (open_disjunction(attempt) != SIZE_MAX && split_for_good(attempt, *course, &solved) && solved);
}

/* What has been rewritten in one direction is not rewritten back. */
static bool try_equations(Attempt *attempt, Course course, RewritingWay way) {
    unsigned opposite = way == REWRITE_FORWARDS    ? 1U << REWRITE_BACKWARDS
                        : way == REWRITE_BACKWARDS ? 1U << REWRITE_FORWARDS
                                                   : 0;
    bool allowed = --course.leeway.rewrites >= 0 && !(course.ways & opposite);
    course.ways |= 1U << way;
    return allowed && try_rewriting(attempt, way, (Sequel){go_on, &course, false});
}

/* An inversion comes first, as it makes for a more general helper. */
static bool try_helpers(Attempt *attempt, Course course) {
    int helpers = course.leeway.helpers - 1;
    if (helpers < 0)
        return false;
    Course inverted = course;
    if (try_choices(attempt, by_composition, 2, course, NULL))
        return true;

    if (--inverted.leeway.splits >= 0 && try_inversions(attempt, inverted, true))
        return true;

    if (find_invariants(attempt) ||
        discover_lemma(attempt, helpers == 0 && attempt->prover->pending < 3 ? 1 : helpers))
        return try_choices(attempt, by_going_on, 1, course, NULL);
    return generalise(attempt, helpers, (Sequel){go_on, &(Course){{.depth = 1}, course.nesting, 0}, false});
}

static uint64_t state_key(const Attempt *attempt, Course course) {
    Leeway leeway = course.leeway;
    uint64_t key = hash_step(hash_step(0, attempt->goal->id), attempt->prover->lemmas.count);
    for (size_t i = 0; i < attempt->hypotheses.count; i++)
        key += hash_step(attempt->hypotheses.items[i].spent, 2ULL * attempt->hypotheses.items[i].formula->id);
    return hash_words(key, (uint64_t[]){leeway.splits, leeway.rewrites, leeway.helpers, leeway.depth}, 4) |
           1ULL << 32;
}

/* The steps that may be wrong ones. */
static bool choose(Attempt *attempt, Course course) {
    Course back = course;
    back.leeway.rewrites--;
    if (try_equations(attempt, course, REWRITE_FORWARDS) ||
        (has_judgment(attempt->goal) &&
         try_choices(attempt, by_tight_bound, attempt->hypotheses.count, course, NULL)) ||
        (back.leeway.rewrites >= 0 && try_backwards(attempt, false, (Sequel){go_on, &back, false})) ||
        try_choices(attempt, by_all_instances, 1, course, NULL))
        return true;
    Snapshot before = take_snapshot(attempt);
    bool simpler = simplify_by_lemma(attempt), solved = simpler && pursue(attempt, course);
    if (simpler && !solved)
        return_to(attempt, &before, false);
    drop_snapshot(attempt, &before);
    Course plain = course;
    plain.leeway.helpers = plain.leeway.splits = 0;
    if (solved || try_equations(attempt, plain, REWRITE_BACKWARDS) ||
        try_equations(attempt, plain, REWRITE_HYPOTHESES))
        return true;
    return !simpler && (try_equations(attempt, plain, REWRITE_BY_LEMMAS) || try_helpers(attempt, course) ||
                        (course.leeway.splits > 0 && try_cases(attempt, course)) ||
                        (course.leeway.helpers > 0 && (try_equations(attempt, course, REWRITE_BACKWARDS) ||
                                                       try_equations(attempt, course, REWRITE_HYPOTHESES))));
}

static bool pursue(Attempt *attempt, Course course) {
    if (++course.nesting > MOST_NESTED || is_out_of_effort(attempt->prover))
        return false;
    normalise(attempt);
    if (close_case(attempt))
        return true;
    size_t forced = forced_inversion(attempt);
    if (forced != SIZE_MAX)
        return invert_hypothesis(attempt, forced, (Sequel){go_on, &course, false});
    uint64_t key = state_key(attempt, course);
    if (map_get(&attempt->dead_ends, key))
        return false;
    if (conclude(attempt, course.leeway.depth))
        return true;
    bool solved = false;
    if (add_instances(attempt, false))
        solved = pursue(attempt, course);
    else if (!split_for_good(attempt, course, &solved))
        solved = choose(attempt, course);
    *map_at(attempt->region, &attempt->dead_ends, key) = !solved;
    return solved;
}

bool solve_case(Attempt *attempt, Leeway leeway) {
    return pursue(attempt, (Course){leeway, 0, 0});
}

/* It only normalises and derives, so that it stays cheap. */
bool prove_aside(Attempt *attempt, Formula *formula, Leeway leeway) {
    Theory *theory = attempt->theory;
    if (attempt->asides > 1)
        return false;
    Snapshot before = take_snapshot(attempt);
    Formula *either = f_of(theory, F_OR, 0, f_not(theory, formula), formula);
    infer(attempt, (ProofStep){BY_EVIDENCE, .result = either}, STEP_QUIET, NULL);
    infer(attempt, (ProofStep){BY_SPLITTING, .from = either}, STEP_ASIDE, NULL);
    last_remark(attempt)->focus = formula;
    change_goal(attempt, (ProofStep){BY_CASE, .result = either->args[0]}, STEP_ASIDE, NULL);
    attempt->asides++;
    normalise_goal(attempt);
    bool denial = formula->kind == F_NOT && formula->args[0]->kind == F_JUDGE;
    bool proved =
        denial && attempt->asides == 1 ? solve_case(attempt, (Leeway){0}) : conclude(attempt, leeway.depth);
    attempt->asides--;
    return_to(attempt, &before, proved);
    drop_snapshot(attempt, &before);
    if (proved)
        infer(attempt, (ProofStep){BY_CASE, .result = formula}, STEP_ASIDE, NULL);
    return proved;
}

/* Finding the values for which a rule, a hypothesis or a lemma applies. */
#include "prover/attempt.h"

#include "value/fraction.h"
#include "value/sequence.h"

enum { DEEPEST_SORTING = 24 };

static bool meet(Match *match);

Match start_match(Attempt *attempt, const Warrant *warrant, bool (*found)(Match *match), void *context) {
    Match match = {attempt, warrant, found, context,
                   .values = NEW_ARRAY(attempt->region, Formula *, warrant->parts.variables.count + 1)};
    for (size_t i = 0; i < warrant->parts.conditions.count; i++)
        add_need(&match, warrant->parts.conditions.items[i], NULL);
    return match;
}

void add_need(Match *match, Formula *pattern, Formula *term) {
    PUSH(match->attempt->region, match->needs, (Need){pattern, term, false, false});
}

bool run_match(Match *match) {
    Region *region = match->attempt->region;
    bool found = meet(match);
    region_release(region, (void *)match->values,
                   (match->warrant->parts.variables.count + 1) * sizeof(Formula *));
    RELEASE(region, match->bound);
    RELEASE(region, match->needs);
    RELEASE(region, match->kept);
    return found;
}

Formula *filled(const Match *match, Formula *pattern) {
    Formulas variables = match->warrant->parts.variables;
    return f_replaced(match->attempt->theory, pattern, variables.items, match->values, variables.count);
}

/* How many variables without a value it has, and the place of the first. */
static size_t open_count(const Match *match, const Formula *pattern, size_t *first) {
    Formulas variables = match->warrant->parts.variables;
    size_t count = 0;
    for (size_t i = variables.count; (pattern->with & WITH_BOUND) && i-- > 0;)
        if (!match->values[i] && occurs_in(variables.items[i], pattern)) {
            count++;
            *first = i;
        }
    return count;
}

static bool is_open(const Match *match, const Formula *pattern) {
    return open_count(match, pattern, &(size_t){0}) > 0;
}

static void give_value(Match *match, size_t variable, Formula *value) {
    match->values[variable] = value;
    PUSH(match->attempt->region, match->bound, (uint32_t)variable);
}

static bool needs_thought(const Formula *pattern) {
    return is_arithmetic(pattern) || applies(pattern, DO_JOIN) || !(pattern->with & WITH_BOUND);
}

/* Part by part. What cannot be taken apart so becomes a need. */
static bool bind(Match *match, Formula *pattern, Formula *term) {
    size_t variable = 0;
    if (pattern == term && !is_open(match, pattern))
        return true;
    if (pattern->kind == F_BOUND && open_count(match, pattern, &variable)) {
        give_value(match, variable, term);
        return is_closed_formula(term);
    }
    if ((pattern->kind == F_BOUND || needs_thought(pattern)) && is_term(pattern)) {
        if (filled(match, pattern) != term)
            add_need(match, pattern, term);
        return !pattern->value || !term->value;
    }
    bool fits = is_same_symbol(pattern, term);
    for (size_t i = 0; fits && i < pattern->count; i++)
        if (binder_count(pattern) && i < first_needed(pattern))
            PUSH(match->attempt->region, match->needs,
                 (Need){pattern->args[i], term->args[i], pattern->args[i] == term->args[i], true});
        else
            fits = bind(match, pattern->args[i], term->args[i]);
    return fits;
}

/* Goes on with the pattern bound to the term, if there is one, and takes that back afterwards. */
static bool meet_with(Match *match, Formula *const *patterns, Formula *const *terms, size_t count) {
    size_t bound = match->bound.count, needs = match->needs.count;
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++)
        fits = bind(match, patterns[i], terms[i]);
    bool found = fits && meet(match);
    while (match->bound.count > bound)
        match->values[POP(match->bound)] = NULL;
    match->needs.count = needs;
    return found;
}

static bool meet_as(Match *match, Formula *pattern, Formula *term) {
    return meet_with(match, &pattern, &term, 1);
}

static bool meet_later(Match *match, Formula *pattern, Formula *term) {
    PUSH(match->attempt->region, match->needs, (Need){pattern, term, false, true});
    bool found = meet(match);
    match->needs.count--;
    return found;
}

static void note_undecided(Match *match, Formula *condition) {
    if (!match->undecided && simplified(&match->attempt->branch, condition, BY_FACTS)->kind != F_FALSE)
        match->undecided = condition;
}

static bool meet_same(Match *match, Formula *pattern, Formula *term) {
    Branch *branch = &match->attempt->branch;
    Formula *value = filled(match, pattern);
    if (!is_term(value) || !is_closed_formula(value))
        return value == term && meet(match);
    sort_calls(match->attempt, value);
    if (value == term || normal_term(branch, value) == normal_term(branch, term))
        return meet(match);
    note_undecided(match, f_equal(match->attempt->theory, term, value));
    return false;
}

/* The value of the pattern's one open variable, if it is linear in that. */
static Formula *solution_of(Match *match, Formula *pattern, Formula *term, size_t variable) {
    Attempt *attempt = match->attempt;
    Theory *theory = attempt->theory;
    Branch *branch = &attempt->branch;
    Formula *unknown = f_variable(theory, F_FREE, NULL), *solution = NULL;
    pattern =
        f_with(theory, filled(match, pattern), match->warrant->parts.variables.items[variable], unknown);
    size_t mark = branch_mark(branch);
    branch_add(branch, f_kind(theory, IS_INTEGER, unknown));
    bool linear = is_surely(branch, pattern, IS_NUMBER) && is_surely(branch, term, IS_NUMBER), whole = true;
    Polynomial difference = linear ? difference_of(branch, term, pattern) : (Polynomial){0}, rest = {0};
    branch_undo(branch, mark);
    Value slope = NO_VALUE;
    for (size_t i = 0; i < difference.count; i++)
        if (difference.items[i].monomial == unknown)
            slope = number_subtract(theory->store, small_value(0), difference.items[i].coefficient);
        else
            linear &= !occurs_in(unknown, difference.items[i].monomial);
    for (size_t i = 0; linear && slope && i < difference.count; i++)
        if (difference.items[i].monomial != unknown) {
            Value coefficient = number_fraction(theory->store, difference.items[i].coefficient, slope);
            add_summand(theory, &rest, difference.items[i].monomial, coefficient);
            whole &= is_integer(coefficient);
        }
    if (linear && slope)
        solution = polynomial_term(theory, rest);
    if (!solution || whole || !is_integer(slope) || !is_surely(branch, term, IS_INTEGER))
        return solution;
    Formula *divisor =
        f_value(theory, is_negative(slope) ? number_subtract(theory->store, small_value(0), slope) : slope);
    return normal_term(branch,
                       f_apply(theory, DO_DIVIDE, f_apply(theory, DO_MULTIPLY, divisor, solution), divisor));
}

/* The pattern's first piece takes some of the term's, and the others the rest. */
static bool meet_join(Match *match, Formula *pattern, Formula *term) {
    Theory *theory = match->attempt->theory;
    Kinds kinds = kinds_of(&match->attempt->branch, term);
    if (kinds != IS_LIST && (kinds & ~IS_STRING))
        return is_same_symbol(pattern, term) && meet_with(match, pattern->args, term->args, term->count);
    Formulas wanted = pieces_of(theory, filled(match, pattern)), given = pieces_of(theory, term);
    Formula *first = wanted.items[0],
            *rest = joined_pieces(theory, wanted.items + 1, wanted.count - 1, kinds);
    bool single = first->kind != F_BOUND, found = false;
    for (size_t n = single; !found && n <= given.count && (n == 1 || !single); n++)
        if (!single || first == given.items[0] || is_open(match, first) ||
            is_unit(&match->attempt->branch, given.items[0]))
            found = meet_with(match, (Formula *[]){first, rest},
                              (Formula *[]){joined_pieces(theory, given.items, n, kinds),
                                            joined_pieces(theory, given.items + n, given.count - n, kinds)},
                              2);
    bool powers = false;
    for (size_t i = 0; i < given.count; i++)
        powers |= applies(given.items[i], DO_POWER);
    RELEASE(theory->region, wanted);
    RELEASE(theory->region, given);
    return found || (powers && meet_later(match, pattern, term));
}

static bool meet_pattern(Match *match, Need need) {
    size_t variable = 0, open = open_count(match, need.pattern, &variable);
    if (!needs_thought(need.pattern) && need.pattern->kind != F_BOUND && !need.late)
        return meet_as(match, need.pattern, need.term);
    if (open == 0)
        return meet_same(match, need.pattern, need.term);
    if (need.pattern->kind == F_BOUND)
        return meet_as(match, need.pattern, need.term);
    if (applies(need.pattern, DO_JOIN) && !need.late)
        return meet_join(match, need.pattern, need.term);
    Formula *solution = open == 1 && is_arithmetic(need.pattern)
                            ? solution_of(match, need.pattern, need.term, variable)
                            : NULL;
    if (solution)
        return meet_with(match, (Formula *[]){match->warrant->parts.variables.items[variable], need.pattern},
                         (Formula *[]){solution, need.term}, 2);
    return (is_same_symbol(need.pattern, need.term) &&
            meet_with(match, need.pattern->args, need.term->args, need.term->count)) ||
           (!need.late && meet_later(match, need.pattern, need.term));
}

/* The conditions of an induction hypothesis start with the rank's sorts, and that it is lower. */
static bool is_about_height(const Match *match, const Formula *condition) {
    Formulas conditions = match->warrant->parts.conditions;
    size_t first = 0;
    while (first + 1 < conditions.count && conditions.items[first]->kind == F_KIND)
        first++;
    return first && condition == conditions.items[first];
}

static bool meet_closed(Match *match, Formula *condition) {
    Attempt *attempt = match->attempt;
    Formula *instance = filled(match, condition);
    if (establish(attempt, instance, match->depth))
        return meet(match);
    bool of_rank = condition->kind == F_RANKED ||
                   (match->warrant->kind == WARRANT_INDUCTION && is_about_height(match, condition));
    bool keepable = match->leaving && !of_rank && !(match->usually && condition->kind == F_JUDGE) &&
                    (!is_sorting(condition) || match->warrant->kind == WARRANT_RULE) &&
                    simplified(&attempt->branch, instance, BY_FACTS)->kind != F_FALSE;
    if (!keepable) {
        note_undecided(match, instance);
        return false;
    }
    PUSH(attempt->region, match->kept, instance);
    bool found = meet(match);
    match->kept.count--;
    return found;
}

static bool meet_hypothesis(Match *match, Formula *condition) {
    enum { OLDEST = 2 };
    Attempt *attempt = match->attempt;
    bool found = false;
    uint8_t generation = match->generation;
    for (size_t i = 0, count = attempt->hypotheses.count;
         !found && i < count && i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        Formula *fact = hypothesis.formula;
        fact = fact->kind == F_RANKED && condition->kind != F_RANKED ? fact->args[0] : fact;
        if (!is_same_symbol(fact, condition) ||
            (hypothesis.generation >= OLDEST && !match->guessing && match->depth == 0))
            continue;
        match->generation = hypothesis.generation > generation ? hypothesis.generation : generation;
        found = meet_as(match, condition, fact) ||
                (fact->kind == F_EQUAL &&
                 meet_with(match, condition->args, (Formula *[]){fact->args[1], fact->args[0]}, 2));
    }
    match->generation = generation;
    return found;
}

static void add_occurrences(Theory *theory, const Formula *pattern, Formula *formula, Formulas *found) {
    for (size_t i = binder_count(formula); !formula->value && i < formula->count; i++)
        add_occurrences(theory, pattern, formula->args[i], found);
    if (is_same_symbol(pattern, formula) && is_closed_formula(formula))
        add_new_formula(theory, found, formula);
}

/* In the goal, or in a hypothesis that is no instance itself. */
static bool meet_somewhere(Match *match, Formula *pattern) {
    Attempt *attempt = match->attempt;
    Formulas terms = {0};
    add_occurrences(attempt->theory, pattern, attempt->goal, &terms);
    for (size_t i = 0; i < attempt->hypotheses.count; i++)
        if (!attempt->hypotheses.items[i].generation && !is_general(attempt->hypotheses.items[i].formula))
            add_occurrences(attempt->theory, pattern, attempt->hypotheses.items[i].formula, &terms);
    bool found = false;
    for (size_t i = 0; !found && i < terms.count; i++)
        found = meet_as(match, pattern, terms.items[i]);
    RELEASE(attempt->region, terms);
    return found;
}

/* A judgment that another match needs, or with no match one that is just wanted. */
typedef struct {
    Match *outer;
    Formula *wanted;
} Asked;

static bool pass_on(Match *inner) {
    const Asked *asked = inner->context;
    Attempt *attempt = inner->attempt;
    bool quiet = is_sorting(asked->wanted) && inner->warrant->kind == WARRANT_RULE;
    Formula *fact = apply_match(inner, quiet ? STEP_QUIET : STEP_FACT);
    if (fact && fact->kind != F_JUDGE)
        take_on(attempt, fact, (Hypothesis){.warrant = inner->warrant, .generation = 1});
    if (!fact || !asked->outer)
        return fact && branch_has(&attempt->branch, asked->wanted);
    return fact->kind == F_JUDGE ? meet_as(asked->outer, asked->wanted, fact)
                                 : meet_hypothesis(asked->outer, asked->wanted);
}

static bool conclude_judgment(Attempt *attempt, Asked asked, int depth) {
    Set *set = set_of_formula(asked.wanted);
    bool sorting = is_sort_set(set), found = false;
    if (depth <= (sorting ? -DEEPEST_SORTING : 0) || (sorting && asked.outer))
        return false;
    Warrants warrants = warrants_for(attempt, set);
    for (size_t i = 0; !found && i < warrants.count && !is_out_of_effort(attempt->prover); i++) {
        const Warrant *warrant = warrants.items[i];
        Formula *head = concluded_judgment(warrant->parts.goal, set);
        if (!head || (depth <= 0 && warrant->kind != WARRANT_RULE))
            continue;
        Match inner = start_match(attempt, warrant, pass_on, &asked);
        inner.depth = depth - (sorting && head->args[0]->kind == F_BOUND ? DEEPEST_SORTING / 4 : 1);
        inner.guessing = asked.outer && asked.outer->guessing;
        for (size_t j = 0; j < head->count; j++) {
            bool own = warrant->parts.goal->kind == F_EXISTS &&
                       !is_closed_formula(
                           f_quantifier(attempt->theory, F_FORALL, warrant->parts.variables, head->args[j]));
            if (is_closed_formula(asked.wanted->args[j]) && !own)
                add_need(&inner, head->args[j], asked.wanted->args[j]);
        }
        found = run_match(&inner);
    }
    RELEASE(attempt->region, warrants);
    return found;
}

bool derive_judgment(Attempt *attempt, Formula *judgment, int depth) {
    return conclude_judgment(attempt, (Asked){NULL, judgment}, depth);
}

/* One side is known. A call stands for the value that a hypothesis gives it. */
static bool meet_equation(Match *match, Formula *equation, size_t known) {
    Attempt *attempt = match->attempt;
    Formula *term = filled(match, equation->args[known]), *pattern = equation->args[1 - known];
    sort_calls(attempt, term);
    term = normal_term(&attempt->branch, term);
    size_t variable = 0;
    Formula *solution = is_arithmetic(pattern) && open_count(match, pattern, &variable) == 1
                            ? solution_of(match, pattern, term, variable)
                            : NULL;
    add_need(match, equation, NULL);
    bool found = solution && meet_as(match, match->warrant->parts.variables.items[variable], solution);
    for (size_t i = 0; !found && !solution && i < attempt->hypotheses.count; i++) {
        Formula *fact = attempt->hypotheses.items[i].formula;
        found = fact->kind == F_EQUAL && fact->args[0] == term && fact->args[1] != term &&
                meet_as(match, pattern, fact->args[1]);
    }
    found =
        found || (!solution && is_surely(&attempt->branch, term, IS_VALUE) && meet_as(match, pattern, term));
    match->needs.count--;
    return found;
}

static bool meet_by_guessing(Match *match, size_t variable) {
    Formula *pattern = match->warrant->parts.variables.items[variable];
    if (usual_value(match, variable))
        return meet_as(match, pattern, usual_value(match, variable));
    Formulas terms = values_in_range(match, pattern);
    terms = terms.count == 0 && match->guessing ? guesses(match->attempt) : terms;
    bool found = false;
    for (size_t i = 0; !found && i < terms.count; i++)
        found = meet_as(match, pattern, terms.items[i]);
    RELEASE(match->attempt->region, terms);
    return found;
}

/* The order in which needs are taken. */
typedef enum {
    NOW_PATTERN,
    NOW_TEST,
    NOW_EQUATION,
    NOW_RANK,
    NOW_SUBPROOF,
    NOW_FACT,
    NOW_SOMEWHERE,
    NOW_LATE,
    NOW_SORT,
    NOW_NEVER
} Urgency;

static bool has_open_power(const Match *match, const Formula *pattern) {
    bool found = applies(pattern, DO_POWER) && is_open(match, pattern);
    for (size_t i = 0; !found && pattern->kind != F_CALL && i < pattern->count; i++)
        found = has_open_power(match, pattern->args[i]);
    return found;
}

static Urgency urgency_of(const Match *match, Need need) {
    Formula *pattern = need.pattern;
    bool open = is_open(match, pattern);
    if (need.term)
        return need.late && open && (!is_arithmetic(pattern) || open_count(match, pattern, &(size_t){0}) > 1)
                   ? NOW_LATE
                   : NOW_PATTERN;
    if (!open)
        return need.late || is_term(pattern) || is_sorting(pattern) || pattern->kind == F_RANKED ||
                       !(pattern->kind == F_JUDGE || pattern->with & WITH_CALL)
                   ? NOW_TEST
                   : NOW_SUBPROOF;
    if (pattern->kind == F_RANKED)
        return NOW_RANK;
    if (match->usually)
        return NOW_NEVER;
    if (is_term(pattern) || need.late)
        return NOW_SOMEWHERE;
    if (pattern->kind == F_EQUAL && has_open_power(match, pattern))
        return NOW_NEVER;
    for (size_t side = 0; pattern->kind == F_EQUAL && side < 2; side++)
        if (!is_open(match, pattern->args[side]) && !(pattern->args[1 - side]->with & WITH_CALL) &&
            (!is_arithmetic(pattern->args[1 - side]) || open_count(match, pattern, &(size_t){0}) == 1))
            return NOW_EQUATION;
    if (pattern->kind == F_KIND || pattern->kind > F_NOT ||
        (pattern->kind == F_EQUAL && is_arithmetic(pattern->args[1])))
        return NOW_NEVER;
    if (!is_sorting(pattern) && pattern->kind != F_LESS && pattern->kind != F_AT_MOST)
        return NOW_FACT;
    return match->warrant->kind == WARRANT_FACT || match->warrant->kind == WARRANT_RULE ||
                   pattern->kind == F_IN
               ? NOW_SORT
               : NOW_NEVER;
}

static bool meet_need(Match *match, Need need, Urgency urgency) {
    Formula *pattern = need.pattern;
    if (need.term)
        return meet_pattern(match, need);
    if (is_term(pattern) || need.late)
        return urgency == NOW_TEST ? meet(match) : meet_somewhere(match, pattern);
    if (urgency == NOW_TEST || urgency == NOW_SUBPROOF)
        return meet_closed(match, pattern);
    if (urgency == NOW_EQUATION)
        return meet_equation(match, pattern, is_open(match, pattern->args[0]));
    /* The instance is still tested, so that it is a plain fact as it is written. */
    add_need(match, pattern, NULL);
    bool found = meet_hypothesis(match, pattern);
    for (size_t i = 0; !found && pattern->kind == F_IN && pattern->args[1]->value &&
                       match->warrant->kind != WARRANT_INDUCTION && is_collection(pattern->args[1]->value) &&
                       i < size_of(pattern->args[1]->value) && i < MOST_VALUES_TRIED;
         i++)
        found = meet_as(match, pattern->args[0],
                        f_value(match->attempt->theory, item_at(pattern->args[1]->value, i)));
    if (!found && pattern->kind == F_JUDGE)
        found = conclude_judgment(match->attempt, (Asked){match, filled(match, pattern)}, match->depth);
    if (!found && pattern->kind == F_EQUAL && pattern->args[0]->kind == F_CALL &&
        pattern->args[1]->kind == F_BOUND && is_open(match, pattern->args[0]))
        found = meet_somewhere(match, pattern->args[0]);
    match->needs.count--;
    return found;
}

static bool meet(Match *match) {
    budget_spend(match->attempt->region->budget, 4 * match->needs.count + 8);
    if (is_out_of_effort(match->attempt->prover))
        return false;
    size_t next = 0, variable = 0;
    Urgency best = NOW_NEVER;
    for (size_t i = 0; best != NOW_PATTERN && i < match->needs.count; i++) {
        Urgency urgency = match->needs.items[i].met ? NOW_NEVER : urgency_of(match, match->needs.items[i]);
        next = urgency < best ? i : next;
        best = urgency < best ? urgency : best;
    }
    while (variable < match->warrant->parts.variables.count && match->values[variable])
        variable++;
    bool open = variable < match->warrant->parts.variables.count;
    if (open && best >= NOW_FACT &&
        values_in_range(match, match->warrant->parts.variables.items[variable]).count)
        return meet_by_guessing(match, variable);
    if (best == NOW_NEVER ||
        (best >= NOW_LATE && open && (usual_value(match, variable) || (match->guessing && best == NOW_SORT))))
        return open ? meet_by_guessing(match, variable) : match->found(match);
    match->needs.items[next].met = true;
    bool found = meet_need(match, match->needs.items[next], best);
    match->needs.items[next].met = false;
    return found;
}

Formula *apply_match(Match *match, StepPurpose purpose) {
    Attempt *attempt = match->attempt;
    Theory *theory = attempt->theory;
    const Warrant *warrant = match->warrant;
    Formulas terms = {match->values, warrant->parts.variables.count, 0};
    if (is_contradictory(&attempt->branch))
        return f_truth(theory, false);
    for (size_t i = 0; i < terms.count; i++)
        if (!is_surely(&attempt->branch, terms.items[i], IS_VALUE) &&
            !establish(attempt, f_kind(theory, IS_VALUE, terms.items[i]), 0))
            return NULL;
    if (warrant->proposition && !prove_lemma(attempt->prover, warrant->proposition))
        return NULL;
    Formula *whole = warrant->formula, *result = filled(match, warrant->parts.goal);
    if (whole->kind == F_NOT && terms.count) {
        Formula *body = f_instance(theory, whole->args[0], terms.items);
        if (match->kept.count == 0 && !is_plain_fact(&attempt->branch, body))
            return NULL;
        infer(attempt, (ProofStep){BY_EVIDENCE, .result = match->kept.count ? f_truth(theory, true) : body},
              STEP_QUIET, NULL);
        result = infer(attempt,
                       (ProofStep){BY_INSTANCE, .from = whole, .terms = terms, .result = f_not(theory, body)},
                       purpose, warrant);
        return match->kept.count ? result : f_truth(theory, false);
    }
    if (match->kept.count)
        result = f_of(theory, F_IMPLIES, 0, f_junction(theory, F_AND, match->kept.items, match->kept.count),
                      result);
    infer(attempt, (ProofStep){BY_APPLYING, .from = whole, .terms = terms, .result = result}, purpose,
          warrant);
    sort_calls(attempt,
               warrant->kind == WARRANT_RULE || !is_sorting(result) ? result : f_truth(theory, true));
    return tidied_fact(attempt, result);
}

/* Replacing a call by what its rule gives, and a comprehension by its parts. */
#include "prover/attempt.h"

static bool may_match(Attempt *attempt, Formula *pattern, Formula *term, Obstacle *obstacle);

static bool is_spelt(const Formula *term) {
    return applies(term, DO_JOIN) || applies(term, DO_LIST) ||
           (term->value && kind_of(term->value) == KIND_STRING);
}

static bool is_written_unit(const Formula *piece) {
    return applies(piece, DO_LIST) || piece->kind == F_VALUE;
}

static void note_obstacle(Obstacle *obstacle, Formula *term, bool at_back) {
    if (obstacle && !obstacle->term)
        *obstacle = (Obstacle){term, at_back};
}

/* The pieces at one end, as far as the pattern has them written out. */
static bool may_match_end(Attempt *attempt, Formulas wanted, Formulas given, bool back, Obstacle *obstacle) {
    for (size_t i = 0; i < wanted.count; i++) {
        Formula *pattern = wanted.items[back ? wanted.count - 1 - i : i];
        Formula *piece = i < given.count ? given.items[back ? given.count - 1 - i : i] : NULL;
        if (!is_written_unit(pattern))
            return true;
        if (!piece)
            return false;
        if (!is_unit(&attempt->branch, piece) || piece->kind == F_FREE)
            note_obstacle(obstacle, piece, back);
        if (!is_unit(&attempt->branch, piece))
            return true;
        if (is_written_unit(piece) && !(applies(pattern, DO_LIST) && applies(piece, DO_LIST)
                                            ? may_match(attempt, pattern->args[0], piece->args[0], obstacle)
                                            : pattern == piece))
            return false;
    }
    for (size_t i = wanted.count; i < given.count; i++) {
        if (is_unit(&attempt->branch, given.items[back ? given.count - 1 - i : i]))
            return false;
        note_obstacle(obstacle, given.items[back ? given.count - 1 - i : i], back);
    }
    return true;
}

static bool may_match(Attempt *attempt, Formula *pattern, Formula *term, Obstacle *obstacle) {
    if (pattern->kind == F_BOUND || pattern == term)
        return true;
    if ((pattern->value && term->value) ||
        !(kinds_of(&attempt->branch, pattern) & kinds_of(&attempt->branch, term) & IS_VALUE))
        return false;
    if (is_spelt(pattern)) {
        Formulas wanted = pieces_of(attempt->theory, pattern), given = pieces_of(attempt->theory, term);
        bool fits = may_match_end(attempt, wanted, given, false, obstacle) &&
                    may_match_end(attempt, wanted, given, true, obstacle);
        RELEASE(attempt->region, wanted);
        RELEASE(attempt->region, given);
        return fits;
    }
    if (!is_constructed(pattern) || !is_constructed(term)) {
        if (is_constructed(pattern))
            note_obstacle(obstacle, term, false);
        return true;
    }
    bool fits = is_same_symbol(pattern, term);
    for (size_t i = 0; fits && i < pattern->count; i++)
        fits = may_match(attempt, pattern->args[i], term->args[i], obstacle);
    return fits;
}

/* Whether the rule's `wx` has a letter at the back. */
static bool ends_in_letter(const RuleAxiom *rule, const Formula *pattern) {
    for (size_t i = 0; applies(pattern, DO_JOIN) && i < rule->parts.conditions.count; i++)
        if (rule->parts.conditions.items[i]->kind == F_IN &&
            rule->parts.conditions.items[i]->args[0] == last_of(pattern))
            return true;
    return applies(pattern, DO_JOIN) && is_written_unit(last_of(pattern)) &&
           !is_written_unit(pattern->args[0]);
}

bool may_conclude(Attempt *attempt, const RuleAxiom *rule, Formula *const *row, size_t count,
                  Obstacle *obstacle) {
    Obstacle first = {0};
    for (size_t i = 0; i < count; i++)
        if (!may_match(attempt, rule->head.items[i], row[i], &first))
            return false;
    if (obstacle)
        *obstacle = first;
    return true;
}

typedef struct {
    Formula *call;
    Eagerness eagerness;
    bool boldly, consumes;
    Unfolding result;
} Unfolder;

static bool is_present(const Attempt *attempt, const Formula *term) {
    bool found = occurs_in(term, attempt->goal);
    for (size_t i = 0; !found && i < attempt->hypotheses.count; i++)
        found = occurs_in(term, attempt->hypotheses.items[i].formula);
    return found;
}

static Value offset_of(const Formula *term) {
    const Formula *last = applies(term, DO_ADD) || applies(term, DO_SUBTRACT) ? last_of(term) : term;
    if (!last->value || !is_small(last->value))
        return small_value(0);
    return applies(term, DO_SUBTRACT) ? small_value(-small_of(last->value)) : last->value;
}

/* From `f(k + 1)` to `f(k)`, but not on to `f(k - 1)`. */
static bool is_smaller_call(Attempt *attempt, Formula *inner, const Formula *call) {
    inner = normal_term(&attempt->branch, inner);
    bool smaller = inner->data != call->data || !(inner->with & WITH_FREE) ||
                   (inner != call && is_present(attempt, inner));
    for (size_t i = 0; !smaller && i < call->count; i++) {
        int64_t after = small_of(offset_of(inner->args[i])), before = small_of(offset_of(call->args[i]));
        smaller = after >= 0 && (inner->args[i]->size < call->args[i]->size ||
                                 (inner->args[i]->size == call->args[i]->size && after < before));
    }
    return smaller;
}

static bool has_only_smaller_calls(Attempt *attempt, Formula *term, const Formula *call) {
    bool recursive =
        term->kind == F_CALL && set_of_formula(term)->component == set_of_formula(call)->component;
    bool smaller = !recursive || !is_closed_formula(term) ||
                   (term->data == call->data ? is_smaller_call(attempt, term, call)
                                             : normal_term(&attempt->branch, term)->size <= call->size);
    for (size_t i = 0; smaller && (term->with & WITH_CALL) && i < term->count; i++)
        smaller = has_only_smaller_calls(attempt, term->args[i], call);
    return smaller;
}

/* The branches that arithmetic decides for. */
static Formula *decided(Attempt *attempt, Formula *term) {
    while (term->kind == F_IF) {
        bool holds = establish(attempt, term->args[0], 0);
        if (!holds && !establish(attempt, f_not(attempt->theory, term->args[0]), 0))
            break;
        term = term->args[holds ? 1 : 2];
    }
    return term;
}

static bool take_unfolding(Match *match) {
    Unfolder *unfolder = match->context;
    Attempt *attempt = match->attempt;
    Theory *theory = attempt->theory;
    Formula *written = filled(match, match->warrant->parts.goal->args[1]), *value = decided(attempt, written);
    bool wanted = unfolder->eagerness == UNFOLD_ANYWAY || unfolder->consumes ||
                  has_only_smaller_calls(attempt, value, unfolder->call);
    Formula *has_value = f_kind(theory, IS_VALUE, written);
    bool sure = wanted && establish(attempt, has_value, 0);
    if (!wanted || (!sure && !unfolder->boldly)) {
        match->undecided = value->kind == F_IF ? value->args[0] : match->undecided;
        return true;
    }
    if (!sure)
        PUSH(attempt->region, match->kept, has_value);
    Formula *fact = apply_match(match, STEP_QUIET);
    const Formula *equation = fact && fact->kind == F_IMPLIES ? fact->args[1] : fact;
    if (equation && equation->kind == F_EQUAL && equation->args[0] == unfolder->call &&
        equation->args[1] != unfolder->call)
        unfolder->result = (Unfolding){fact, match->warrant};
    return true;
}

static void add_obstacle(Attempt *attempt, Obstacles *obstacles, Obstacle obstacle) {
    for (size_t i = 0; obstacles && i < obstacles->count; i++)
        if (obstacles->items[i].term == obstacle.term)
            return;
    if (obstacles && obstacle.term)
        PUSH(attempt->region, *obstacles, obstacle);
}

static void unfold_by(Attempt *attempt, const RuleAxiom *rule, Unfolder *unfolder, Obstacles *obstacles) {
    Formula *call = unfolder->call, *value = LAST(rule->head);
    Match match = start_match(attempt, rule_warrant(attempt->prover, rule), take_unfolding, unfolder);
    unfolder->consumes = false;
    for (size_t i = 0; i < match.needs.count; i++) {
        const Formula *condition = match.needs.items[i].pattern;
        match.needs.items[i].met =
            condition->kind == F_KIND && condition->data == IS_VALUE && condition->args[0] == value;
    }
    for (size_t i = 0; i < call->count; i++) {
        add_need(&match, rule->head.items[i], call->args[i]);
        unfolder->consumes |= is_constructed(rule->head.items[i]) || applies(rule->head.items[i], DO_JOIN);
    }
    match.depth = set_of_formula(call)->recursive ? 1 : 2;
    run_match(&match);
    Formula *undecided = match.undecided;
    if (obstacles && undecided && !is_sorting(undecided) &&
        !establish(attempt, f_not(attempt->theory, undecided), 0))
        add_obstacle(attempt, obstacles,
                     (Obstacle){simplified(&attempt->branch, undecided, JUST_TERMS), false});
}

static Unfolding unfold_call(Attempt *attempt, Unfolder *unfolder, Obstacles *obstacles) {
    Formula *call = unfolder->call;
    const Axioms *axioms = axioms_of(attempt->theory, set_of_formula(call));
    bool at_back = false;
    for (size_t i = 0; i < axioms->rules.count; i++)
        for (size_t j = 0; obstacles && j < call->count; j++)
            at_back |= ends_in_letter(&axioms->rules.items[i], axioms->rules.items[i].head.items[j]);
    for (size_t i = 0; !unfolder->result.equation && i < axioms->rules.count; i++) {
        Obstacle obstacle;
        if (!may_conclude(attempt, &axioms->rules.items[i], call->args, call->count, &obstacle))
            continue;
        if (obstacle.term)
            add_obstacle(attempt, obstacles, (Obstacle){obstacle.term, at_back});
        else
            unfold_by(attempt, &axioms->rules.items[i], unfolder, obstacles);
    }
    return unfolder->result;
}

static Unfolding unfold_items(Attempt *attempt, const Unfolder *unfolder, Obstacles *obstacles) {
    Theory *theory = attempt->theory;
    Formula *term = unfolder->call, *listed = applies(term, DO_SUM) ? term->args[0] : term;
    Formula *source = listed->kind == F_LISTED ? last_of(listed) : listed;
    for (Law law = LAW_NO_ITEMS; law <= LAW_PARTS; law++) {
        Formula *fact = law_about(theory, law, term);
        if (!fact)
            continue;
        Formulas conditions = {0};
        add_conjuncts_of(theory, fact->args[0], &conditions);
        Formula *has_value = POP(conditions),
                *condition = f_junction(theory, F_AND, conditions.items, conditions.count);
        bool smaller = law == LAW_NO_ITEMS || !applies(source, DO_RANGE) || !(source->with & WITH_FREE) ||
                       small_of(offset_of(source->args[1])) > 0 || unfolder->eagerness == UNFOLD_ANYWAY;
        if (!smaller || !establish(attempt, condition, 0))
            continue;
        bool sure = establish(attempt, has_value, 0);
        if (!sure && !unfolder->boldly)
            continue;
        Formula *result = sure ? fact->args[1] : f_of(theory, F_IMPLIES, 0, has_value, fact->args[1]);
        infer(attempt, (ProofStep){BY_APPLYING, .from = cite_law(attempt, law, term), .result = result},
              STEP_QUIET, NULL);
        return (Unfolding){result, warrant_of(attempt->prover, (Warrant){WARRANT_LAW, .formula = fact})};
    }
    if (source->kind == F_FREE)
        add_obstacle(attempt, obstacles, (Obstacle){source, false});
    if (applies(source, DO_RANGE))
        add_obstacle(attempt, obstacles,
                     (Obstacle){f_of(theory, F_AT_MOST, 0, source->args[0], source->args[1]), false});
    return (Unfolding){0};
}

Unfolding unfold(Attempt *attempt, Formula *term, Eagerness eagerness, bool boldly, Obstacles *obstacles) {
    Unfolder unfolder = {term, eagerness, boldly, false, {0}};
    if (term->kind == F_CALL)
        return unfold_call(attempt, &unfolder, obstacles);
    return term->kind == F_LISTED || applies(term, DO_SUM) ? unfold_items(attempt, &unfolder, obstacles)
                                                           : (Unfolding){0};
}

/* Cases: by the rules of a set, by the shape of a value, and by a condition. */
#include "prover/attempt.h"

#include "checker/evident.h"

enum { MOST_OBSTACLES = 4, FARTHEST_START = 64 };

static bool begin_case(Attempt *attempt, Formula *fact, StepPurpose purpose, Remark remark, Sequel sequel) {
    ProofStep step = {BY_CASE, .result = fact};
    if (purpose == STEP_PARTS)
        change_goal(attempt, step, purpose, NULL);
    else
        infer(attempt, step, purpose, remark.warrant);
    last_remark(attempt)->focus = remark.focus;
    last_remark(attempt)->inductive = sequel.inductive;
    if (purpose != STEP_PARTS)
        take_on(attempt, fact, (Hypothesis){0});
    return sequel.solve(attempt, sequel.context);
}

bool split_fact(Attempt *attempt, Formula *fact, StepPurpose purpose, Formula *focus, Sequel sequel) {
    Formulas cases;
    if (!fact || !alternatives_of(attempt->theory, fact, &cases))
        return false;
    infer(attempt, (ProofStep){BY_SPLITTING, .from = fact}, purpose, NULL);
    last_remark(attempt)->focus = focus;
    last_remark(attempt)->inductive = sequel.inductive;
    const Axioms *axioms = purpose == STEP_RULES ? axioms_of(attempt->theory, set_of_formula(focus)) : NULL;
    Snapshot before = take_snapshot(attempt);
    bool solved = true;
    for (size_t i = 0; solved && i < cases.count; i++) {
        return_to(attempt, &before, true);
        Remark remark = {.focus = focus,
                         .warrant = axioms ? rule_warrant(attempt->prover, &axioms->rules.items[i]) : NULL};
        solved = begin_case(attempt, cases.items[i], purpose, remark, sequel);
    }
    drop_snapshot(attempt, &before);
    return solved;
}

static Formula *sort_alternatives(Attempt *attempt, Formula *term) {
    Formula *sorts = pointer_of(map_get(&attempt->prover->sorts, term->id));
    Formulas facts = {0};
    if (sorts)
        add_conjuncts_of(attempt->theory, sorts, &facts);
    for (size_t i = 0; i < facts.count; i++)
        if (facts.items[i]->args[0] == term && facts.items[i]->kind == F_IN &&
            branch_has(&attempt->branch, facts.items[i]))
            return facts.items[i];
    for (size_t i = 0; i < facts.count; i++)
        if (facts.items[i]->args[0] == term && facts.items[i]->kind == F_JUDGE &&
            branch_has(&attempt->branch, facts.items[i]))
            return facts.items[i];
    return NULL;
}

/* The least value that the hypotheses leave a natural number. */
static int64_t least_value(Attempt *attempt, Formula *variable) {
    Theory *theory = attempt->theory;
    int64_t least = 0;
    for (int64_t step = FARTHEST_START; step > 0; step /= 2)
        if (establish(attempt, f_of(theory, F_AT_MOST, 0, f_number(theory, least + step), variable), 0))
            least += step;
        else if (least == 0 && step == FARTHEST_START &&
                 !establish(attempt, f_of(theory, F_AT_MOST, 0, f_number(theory, 1), variable), 0))
            break;
    return least;
}

/* The least value, or a successor. */
static bool split_number(Attempt *attempt, Formula *variable, Sequel sequel) {
    Theory *theory = attempt->theory;
    Formula *least = f_number(theory, least_value(attempt, variable)), *one = f_number(theory, 1);
    Formula *named =
        detach(attempt, cite_law(attempt, LAW_NAME, f_apply(theory, DO_SUBTRACT, variable, one)));
    if (!named)
        return false;
    Formula *before = f_variable(theory, F_FREE, sequel.inductive ? "k" : variable_name(variable));
    Formula *facts[] = {infer(attempt,
                              (ProofStep){BY_NAMING, .from = named, .terms = {&before, 1, 0},
                                          .result = f_instance(theory, named, &before)},
                              STEP_QUIET, NULL),
                        f_of(theory, F_AT_MOST, 0, least, variable)};
    Formula *later = f_and(theory, f_equal(theory, variable, f_apply(theory, DO_ADD, before, one)),
                           f_kind(theory, IS_NATURAL, before));
    later = least->value == small_value(0) ? later
                                           : f_and(theory, later, f_of(theory, F_AT_MOST, 0, least, before));
    Formula *cases = f_or(theory, f_equal(theory, variable, least), later);
    infer(attempt, (ProofStep){BY_EVIDENCE, .result = facts[1]}, STEP_QUIET, NULL);
    infer(attempt, (ProofStep){BY_EVIDENCE, .terms = {facts, 2, 0}, .result = cases}, STEP_QUIET, NULL);
    for (size_t i = 0; sequel.inductive && i < attempt->usual.count; i++)
        attempt->usual.items[i] = attempt->usual.items[i] == variable ? before : attempt->usual.items[i];
    return split_fact(attempt, cases, STEP_SHAPES, variable, sequel);
}

bool split_remainders(Attempt *attempt, Formula *variable, int64_t divisor, Sequel sequel) {
    enum { LARGEST_DIVISOR = 12 };
    Theory *theory = attempt->theory;
    Formula *by = f_number(theory, divisor), *cases = f_truth(theory, false);
    Formula *named =
        divisor <= LARGEST_DIVISOR
            ? detach(attempt, cite_law(attempt, LAW_NAME, f_apply(theory, DO_DIVIDE, variable, by)))
            : NULL;
    if (!named)
        return false;
    Formula *quotient = f_variable(theory, F_FREE, "q"),
            *multiple = f_apply(theory, DO_MULTIPLY, by, quotient);
    Formula *fact = infer(attempt,
                          (ProofStep){BY_NAMING, .from = named, .terms = {&quotient, 1, 0},
                                      .result = f_instance(theory, named, &quotient)},
                          STEP_QUIET, NULL);
    Formula *sort =
        f_kind(theory, is_surely(&attempt->branch, variable, IS_NATURAL) ? IS_NATURAL : IS_INTEGER, quotient);
    for (int64_t rest = 0; rest < divisor; rest++)
        cases =
            f_or(theory, cases,
                 f_and(theory,
                       f_equal(theory, variable,
                               rest ? f_apply(theory, DO_ADD, multiple, f_number(theory, rest)) : multiple),
                       sort));
    infer(attempt, (ProofStep){BY_EVIDENCE, .terms = {&fact, 1, 0}, .result = cases}, STEP_QUIET, NULL);
    return split_fact(attempt, cases, STEP_SHAPES, variable, sequel);
}

/* The one variable of a comparison such as `k + 1 > 1`, if it asks just whether that has its least value. */
static Formula *tested_number(Attempt *attempt, Formula *condition) {
    Theory *theory = attempt->theory;
    Formulas variables = {0};
    add_variables_of(theory, condition, &variables);
    if (variables.count != 1 || (condition->with & WITH_CALL) ||
        !is_surely(&attempt->branch, variables.items[0], IS_NATURAL) ||
        (condition->kind != F_EQUAL && condition->kind != F_LESS && condition->kind != F_AT_MOST))
        return NULL;
    Formula *variable = variables.items[0], *least = f_number(theory, least_value(attempt, variable));
    Formula *later = f_of(theory, F_LESS, 0, least, variable);
    Formula *decisive = f_of(theory, F_IFF, 0, later, condition);
    Formulas bound = {(Formula *[]){f_of(theory, F_AT_MOST, 0, least, variable)}, 1, 0};
    return is_evident(&attempt->branch, bound, decisive) ||
                   is_evident(&attempt->branch, bound,
                              f_of(theory, F_IFF, 0, later, f_not(theory, condition)))
               ? variable
               : NULL;
}

bool split_condition(Attempt *attempt, Formula *condition, Sequel sequel) {
    Theory *theory = attempt->theory;
    condition = condition->kind == F_NOT ? condition->args[0] : condition;
    Formula *listed = condition->kind == F_EQUAL && condition->args[1]->value
                          ? sort_alternatives(attempt, condition->args[0])
                          : NULL;
    if (listed && listed->kind == F_IN && size_of(listed->args[1]->value) == 2)
        return split_fact(attempt, listed, STEP_CONDITION, NULL, sequel);
    for (size_t i = 0;
         condition->kind == F_EQUAL && condition->args[1]->value && i < attempt->hypotheses.count; i++) {
        Hypothesis *among = &attempt->hypotheses.items[i];
        Formula *const *sides = among->formula->args;
        if (among->spent || among->formula->kind != F_IN || sides[0] != condition->args[0] ||
            !sides[1]->value || size_of(sides[1]->value) != 2)
            continue;
        among->spent = true;
        return split_fact(attempt, among->formula, STEP_CONDITION, NULL, sequel);
    }
    const Formula *remainder =
        condition->kind == F_EQUAL && applies(condition->args[0], DO_MODULO) ? condition->args[0] : NULL;
    if (remainder && remainder->args[0]->kind == F_FREE && remainder->args[1]->value == small_value(2) &&
        is_surely(&attempt->branch, remainder->args[0], IS_INTEGER))
        return split_remainders(attempt, remainder->args[0], 2, sequel);
    Formula *number = tested_number(attempt, condition);
    if (number)
        return split_number(attempt, number, sequel);
    Formula *either = f_of(theory, F_OR, 0, condition, f_not(theory, condition));
    return split_fact(attempt, infer(attempt, (ProofStep){BY_EVIDENCE, .result = either}, STEP_QUIET, NULL),
                      STEP_CONDITION, NULL, sequel);
}

static bool invert_fact(Attempt *attempt, Formula *fact, Sequel sequel) {
    Theory *theory = attempt->theory;
    Formula *judgment = judgment_in(theory, fact);
    const Axioms *axioms = axioms_of(theory, set_of_formula(judgment));
    bool ranked = axioms->ranked_inversion &&
                  branch_has(&attempt->branch, f_of(theory, F_RANKED, false, judgment, NULL));
    Formula *inversion = ranked ? axioms->ranked_inversion : axioms->inversion;
    if (!inversion)
        return false;
    Formulas row = {judgment->args, judgment->count, 0};
    Formula *ways = (row.count ? f_instance(theory, inversion, row.items) : inversion)->args[1];
    infer(attempt, (ProofStep){BY_APPLYING, .from = inversion, .terms = row, .result = ways}, STEP_QUIET,
          NULL);
    return split_fact(attempt, ways, STEP_RULES, judgment, sequel);
}

bool invert_hypothesis(Attempt *attempt, size_t index, Sequel sequel) {
    Formula *fact = attempt->hypotheses.items[index].formula, *judgment = judgment_in(attempt->theory, fact);
    for (size_t i = 0; i < attempt->hypotheses.count; i++)
        attempt->hypotheses.items[i].spent |=
            judgment_in(attempt->theory, attempt->hypotheses.items[i].formula) == judgment;
    return invert_fact(attempt, fact, sequel);
}

size_t inversion_width(Attempt *attempt, size_t index) {
    Hypothesis hypothesis = attempt->hypotheses.items[index];
    Formula *judgment = hypothesis.spent ? NULL : judgment_in(attempt->theory, hypothesis.formula);
    const Axioms *axioms = judgment ? axioms_of(attempt->theory, set_of_formula(judgment)) : NULL;
    if (!axioms || !axioms->inversion)
        return SIZE_MAX;
    size_t width = 0;
    for (size_t i = 0; i < axioms->rules.count; i++)
        width += may_conclude(attempt, &axioms->rules.items[i], judgment->args, judgment->count, NULL);
    return width;
}

typedef struct {
    Formula *sequence;
    Sequel sequel;
} Shortening;

/* The rest of the sequence, which has just been named, is the usual instance of the induction hypothesis. */
static bool go_on_with_rest(Attempt *attempt, void *context) {
    const Shortening *shortening = context;
    ProofStep named = LAST(attempt->steps);
    for (size_t i = 0; named.by == BY_NAMING && i < attempt->usual.count; i++)
        attempt->usual.items[i] =
            attempt->usual.items[i] == shortening->sequence ? LAST(named.terms) : attempt->usual.items[i];
    return shortening->sequel.solve(attempt, shortening->sequel.context);
}

bool split_term(Attempt *attempt, Obstacle obstacle, Sequel sequel) {
    Formula *term = obstacle.term;
    if (!is_term(term))
        return split_condition(attempt, term, sequel);
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis *hypothesis = &attempt->hypotheses.items[i];
        Formula *fact =
            hypothesis->formula->kind == F_RANKED ? hypothesis->formula->args[0] : hypothesis->formula;
        bool about = !hypothesis->spent && fact->count && fact->args[0] == term;
        if (about && fact->kind == F_JUDGE && fact->count == 1 &&
            !is_surely(&attempt->branch, term, IS_NUMBER | IS_SEQUENCE))
            return invert_hypothesis(attempt, i, sequel);
        if (about && fact->kind == F_IN && fact->args[1]->value) {
            hypothesis->spent = true;
            return split_fact(attempt, fact, STEP_CONDITION, NULL, sequel);
        }
    }
    Formula *sort = sort_alternatives(attempt, term);
    if (sort)
        return sort->kind == F_IN ? split_fact(attempt, sort, STEP_CONDITION, NULL, sequel)
                                  : invert_fact(attempt, sort, sequel);
    Kinds kinds = kinds_of(&attempt->branch, term);
    if (!(kinds & ~IS_NATURAL) && term->kind == F_FREE)
        return split_number(attempt, term, sequel);
    if (kinds != IS_LIST && ((kinds & ~IS_STRING) || kinds == IS_LETTER))
        return false;
    Law law = (Law)((kinds == IS_LIST ? LAW_LIST_FRONT : LAW_STRING_FRONT) + obstacle.at_back);
    Shortening shortening = {term, sequel};
    return split_fact(attempt, detach(attempt, cite_law(attempt, law, term)), STEP_SHAPES, term,
                      sequel.inductive ? (Sequel){go_on_with_rest, &shortening, true} : sequel);
}

static void add_obstacles_in(Attempt *attempt, Formula *formula, Obstacles *obstacles) {
    for (size_t i = binder_count(formula);
         !formula->value && i < (formula->kind == F_IF ? 1 : formula->count); i++)
        add_obstacles_in(attempt, formula->args[i], obstacles);
    if (is_uninterpreted(formula) && is_closed_formula(formula))
        unfold(attempt, formula, UNFOLD_SIMPLER, false, obstacles);
}

/* Where two joins meet, a piece that is not written out stands against one that is. */
static void add_seams(Attempt *attempt, Formula *equation, Obstacles *obstacles) {
    Formula *body = equation->kind == F_EXISTS ? last_of(equation) : equation;
    for (size_t i = 0; body->kind == F_AND && i < body->count; i++)
        add_seams(attempt, body->args[i], obstacles);
    for (size_t side = 0; body->kind == F_EQUAL && side < 4; side++) {
        Formula *one = body->args[side % 2], *other = body->args[1 - side % 2];
        bool back = side > 1;
        if (!applies(one, DO_JOIN) || !applies(other, DO_JOIN))
            return;
        Formula *piece = back ? last_of(one) : one->args[0],
                *against = back ? last_of(other) : other->args[0];
        if (piece->kind == F_FREE && (against->value || applies(against, DO_LIST)))
            PUSH(attempt->region, *obstacles, (Obstacle){piece, back});
    }
}

/* A new witness is often an old one less something, unless that is 0. */
static void add_witnesses(Attempt *attempt, Obstacles *obstacles) {
    Formulas variables = {0};
    if (attempt->goal->kind == F_EXISTS)
        add_variables_of(attempt->theory, attempt->goal, &variables);
    for (size_t i = 0; i < variables.count; i++)
        if (is_surely(&attempt->branch, variables.items[i], IS_NATURAL))
            PUSH(attempt->region, *obstacles, (Obstacle){variables.items[i], false});
}

Formula *finite_obstacle(Attempt *attempt) {
    Obstacles all = {0};
    Formula *found = NULL;
    add_obstacles_in(attempt, attempt->goal, &all);
    for (size_t i = 0; !found && i < all.count; i++) {
        Formula *sort =
            all.items[i].term->kind == F_CALL ? sort_alternatives(attempt, all.items[i].term) : NULL;
        found = sort && (sort->kind == F_IN || !set_of_formula(sort)->recursive) ? all.items[i].term : NULL;
    }
    RELEASE(attempt->region, all);
    return found;
}

Obstacles find_obstacles(Attempt *attempt, bool any_call) {
    Obstacles all = {0}, best = {0};
    add_obstacles_in(attempt, attempt->goal, &all);
    for (size_t i = 0; i < attempt->hypotheses.count; i++) {
        Hypothesis hypothesis = attempt->hypotheses.items[i];
        if (!is_general(hypothesis.formula) && !is_sorting(hypothesis.formula) &&
            hypothesis.formula->kind != F_RANKED)
            add_obstacles_in(attempt, hypothesis.formula, &all);
        add_seams(attempt, hypothesis.formula, &all);
    }
    add_seams(attempt, attempt->goal, &all);
    add_witnesses(attempt, &all);
    for (int calls = 0; calls < 2; calls++)
        for (size_t i = 0; i < all.count && best.count < MOST_OBSTACLES; i++) {
            Formula *term = all.items[i].term,
                    *sort = calls && term->kind == F_CALL ? sort_alternatives(attempt, term) : NULL;
            bool fresh = calls ? sort && (any_call || sort->kind == F_IN) : term->kind != F_CALL;
            for (size_t j = 0; j < best.count; j++)
                fresh &= best.items[j].term != all.items[i].term;
            if (fresh)
                PUSH(attempt->region, best, all.items[i]);
        }
    RELEASE(attempt->region, all);
    return best;
}

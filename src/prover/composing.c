/* A function that runs through a sequence with a state, as a stack machine does with its code, is taken
 * through a join piece by piece. */
#include "prover/samples.h"

static Formula *run_of(Theory *theory, const Formula *call, size_t column, Formula *code, Formula *state) {
    return f_make(theory, F_CALL, call->data, (Formula *[]){column ? state : code, column ? code : state}, 2);
}

/* `f(p, s) = t and f(q, t) = u implies f(p ++ q, s) = u`, with the variables in the order p, q, s, t, u. */
static Formula *composition_of(Theory *theory, const Formula *call, size_t column) {
    static const char *const NAMES[] = {"p", "q", "s", "t", "u"};
    Implication claim = {room_for_formulas(theory, COUNT_OF(NAMES)), {0}, NULL};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        PUSH(theory->region, claim.variables, f_variable(theory, F_BOUND, NAMES[i]));
    Formula **v = claim.variables.items;
    for (size_t i = 0; i < 2; i++)
        PUSH(theory->region, claim.conditions,
             f_equal(theory, run_of(theory, call, column, v[i], v[2 + i]), v[3 + i]));
    claim.goal =
        f_equal(theory, run_of(theory, call, column, f_apply(theory, DO_JOIN, v[0], v[1]), v[2]), v[4]);
    return f_implication(theory, claim);
}

static bool take_value(Match *match) {
    return (*(Formula **)match->context = apply_match(match, STEP_FACT));
}

/* What an induction hypothesis says that the call's value is; or NULL. */
static Formula *assumed_value(Attempt *attempt, Formula *call) {
    Warrants warrants = general_warrants(attempt);
    Formula *fact = NULL;
    for (size_t i = 0; !fact && i < warrants.count; i++) {
        Formula *goal = warrants.items[i]->parts.goal;
        if (warrants.items[i]->kind != WARRANT_INDUCTION || goal->kind != F_EQUAL)
            continue;
        Match match = start_match(attempt, warrants.items[i], take_value, (void *)&fact);
        match.depth = 1;
        add_need(&match, goal->args[0], call);
        run_match(&match);
    }
    RELEASE(attempt->region, warrants);
    return fact && fact->kind == F_EQUAL && fact->args[0] == call ? fact->args[1] : NULL;
}

bool by_composition(Attempt *attempt, size_t column, Sequel sequel, const void *given) {
    (void)given;
    Prover *prover = attempt->prover;
    Theory *theory = attempt->theory;
    Formula *goal = attempt->goal, *call = goal->kind == F_EQUAL ? goal->args[0] : goal;
    Formula *join = call->kind == F_CALL && call->count == 2 ? call->args[column] : goal;
    if (!applies(join, DO_JOIN))
        return false;
    Formula *state = call->args[1 - column], *first = join->args[0];
    Formula *between = assumed_value(attempt, run_of(theory, call, column, first, state));
    Formula *statement = between ? composition_of(theory, call, column) : NULL;
    Proposition *helper = statement ? proposition_for(prover, statement, RESULT_IS_HELPER) : NULL;
    if (!helper || helper->busy ||
        (!helper->proved &&
         !(seems_true(prover, statement) && adopt_helper(prover, statement, RESULT_IS_HELPER, 0))))
        return false;
    Match match = start_match(attempt, proposition_warrant(prover, helper, helper->theorem.statement),
                              take_backward_step, &sequel);
    Formula *rest = joined_pieces(theory, join->args + 1, join->count - 1, kinds_of(&attempt->branch, join));
    Formula *values[] = {first, rest, state, between, goal->args[1]};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        match.values[i] = values[i];
    match.leaving = true;
    return run_match(&match);
}

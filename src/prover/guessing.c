/* Values for a variable that matching does not determine. */
#include "prover/attempt.h"

Formulas guesses(Attempt *attempt) {
    Theory *theory = attempt->theory;
    Formulas terms = {0}, variables = {0};
    for (size_t i = attempt->hypotheses.count; i-- > 0;)
        if (!is_general(attempt->hypotheses.items[i].formula))
            add_variables_of(theory, attempt->hypotheses.items[i].formula, &variables);
    add_subterms(theory, attempt->goal, &variables);
    for (int64_t shift = 0; shift <= 4; shift = shift > 0 ? -shift : 1 - shift) {
        for (size_t i = 0; i < variables.count; i++)
            if (shift == 0 ||
                (is_surely(&attempt->branch, variables.items[i], IS_INTEGER) && !variables.items[i]->value))
                add_new_formula(theory, &terms,
                                shift ? f_apply(theory, shift > 0 ? DO_ADD : DO_SUBTRACT, variables.items[i],
                                                f_number(theory, shift > 0 ? shift : -shift))
                                      : variables.items[i]);
        add_new_formula(theory, &terms, f_number(theory, shift));
    }
    terms.count = terms.count < MOST_VALUES_TRIED ? terms.count : MOST_VALUES_TRIED;
    return terms;
}

Formula *usual_value(const Match *match, size_t variable) {
    const Attempt *attempt = match->attempt;
    for (size_t i = 0; match->warrant->kind == WARRANT_INDUCTION && i < attempt->claimed.count; i++)
        if (attempt->claimed.items[i] == match->warrant->parts.variables.items[variable])
            return attempt->usual.items[i];
    return NULL;
}

Formulas values_in_range(const Match *match, const Formula *variable) {
    enum { SHORT_RANGE = 8 };
    Value ends[2] = {NO_VALUE, NO_VALUE};
    Formulas values = {0}, conditions = match->warrant->parts.conditions;
    for (size_t i = 0; (match->guessing || match->warrant->kind == WARRANT_RULE) && i < conditions.count; i++)
        for (size_t side = 0; conditions.items[i]->kind == F_AT_MOST && side < 2; side++)
            if (conditions.items[i]->args[1 - side] == variable &&
                is_small(conditions.items[i]->args[side]->value))
                ends[side] = conditions.items[i]->args[side]->value;
    for (int64_t i = small_of(ends[0]);
         ends[0] && ends[1] && small_of(ends[1]) - small_of(ends[0]) < SHORT_RANGE && i <= small_of(ends[1]);
         i++)
        PUSH(match->attempt->region, values, f_number(match->attempt->theory, i));
    return values;
}

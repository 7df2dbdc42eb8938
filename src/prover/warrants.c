/* What a step may cite: rules, hypotheses and lemmas. */
#include "prover/attempt.h"

const Warrant *warrant_of(Prover *prover, Warrant warrant) {
    uint64_t key = (uint64_t)warrant.formula->id * (WARRANT_LAW + 1) + warrant.kind;
    const Warrant *known = pointer_of(map_get(&prover->warrants, key));
    if (known && known->rule == warrant.rule && known->proposition == warrant.proposition)
        return known;
    const Formula *denied = warrant.formula->kind == F_NOT ? warrant.formula->args[0] : NULL;
    if (denied && denied->kind == F_EXISTS) {
        for (size_t i = 0; i < binder_count(denied); i++)
            PUSH(prover->region, warrant.parts.variables, denied->args[i]);
        add_conjuncts_of(prover->theory, last_of(denied), &warrant.parts.conditions);
        warrant.parts.goal = f_truth(prover->theory, false);
    } else {
        warrant.parts = implication_of(prover->theory, warrant.formula);
    }
    known = region_copy(prover->region, &warrant, sizeof warrant);
    *map_at(prover->region, &prover->warrants, key) = word_of(known);
    return known;
}

const Warrant *rule_warrant(Prover *prover, const RuleAxiom *rule) {
    return warrant_of(prover, (Warrant){WARRANT_RULE, rule->formula, .rule = rule->rule});
}

const Warrant *hypothesis_warrant(Attempt *attempt, Hypothesis hypothesis) {
    return hypothesis.generation && hypothesis.warrant
               ? hypothesis.warrant
               : warrant_of(attempt->prover, (Warrant){WARRANT_FACT, .formula = hypothesis.formula});
}

const Warrant *general_warrant(Prover *prover, Hypothesis hypothesis) {
    bool inductive = hypothesis.warrant && hypothesis.warrant->kind == WARRANT_INDUCTION;
    return warrant_of(prover,
                      (Warrant){inductive ? WARRANT_INDUCTION : WARRANT_FACT, .formula = hypothesis.formula});
}

Formula *concluded_judgment(Formula *goal, const Set *set) {
    if (goal->kind == F_EXISTS)
        return concluded_judgment(last_of(goal), set);
    for (size_t i = 0; goal->kind == F_AND && i < goal->count; i++)
        if (concluded_judgment(goal->args[i], set))
            return concluded_judgment(goal->args[i], set);
    return goal->kind == F_JUDGE && set_of_formula(goal) == set ? goal : NULL;
}

Warrants general_warrants(Attempt *attempt) {
    Prover *prover = attempt->prover;
    Warrants warrants = {0};
    for (size_t i = 0; i < attempt->hypotheses.count; i++)
        if (is_general(attempt->hypotheses.items[i].formula))
            PUSH(attempt->region, warrants, general_warrant(prover, attempt->hypotheses.items[i]));
    for (size_t i = 0; i < prover->lemmas.count; i++) {
        const Proposition *lemma = prover->lemmas.items[i]->proposition;
        if (lemma->proved ||
            (!lemma->busy && !lemma->tried &&
             (size_t)(lemma->lemma - prover->theory->program->lemmas.items) < prover->visible))
            PUSH(attempt->region, warrants, prover->lemmas.items[i]);
    }
    return warrants;
}

Warrants warrants_for(Attempt *attempt, Set *set) {
    Warrants all = general_warrants(attempt), warrants = {0};
    const Axioms *axioms = axioms_of(attempt->theory, set);
    for (size_t i = 0; i < all.count; i++)
        if (concluded_judgment(all.items[i]->parts.goal, set))
            PUSH(attempt->region, warrants, all.items[i]);
    for (size_t i = 0; i < axioms->rules.count; i++)
        PUSH(attempt->region, warrants, rule_warrant(attempt->prover, &axioms->rules.items[i]));
    RELEASE(attempt->region, all);
    return warrants;
}

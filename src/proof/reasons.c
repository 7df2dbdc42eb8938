/* What steps cite, in words. */
#include "proof/writer.h"

static bool is_silent(const Writer *writer, const Warrant *warrant) {
    bool naming = false;
    for (size_t i = 0; warrant && warrant->kind == WARRANT_FACT && warrant->formula->kind == F_EQUAL && i < 2;
         i++)
        naming |= map_get(&writer->scribe.aliases, warrant->formula->args[i]->id) != 0;
    return !warrant || naming || (warrant->proposition && warrant->proposition->kind >= RESULT_IS_SORTING);
}

bool defines_function(const Writer *writer, const Warrant *warrant) {
    return warrant->kind == WARRANT_RULE && is_function(writer->scribe.theory, warrant->rule->set) &&
           !(warrant->rule->statement && warrant->rule->statement->name &&
             warrant->rule->set->role != ROLE_CONSTANT);
}

bool is_same_reason(const Writer *writer, const Warrant *a, const Warrant *b) {
    if (a->kind != b->kind || a->kind == WARRANT_FACT)
        return a->kind == b->kind && a->formula == b->formula;
    return a->kind == WARRANT_RULE
               ? a->rule == b->rule || (defines_function(writer, a) && defines_function(writer, b) &&
                                        a->rule->set == b->rule->set)
               : a->proposition == b->proposition;
}

void add_reason(Writer *writer, Reasons *reasons, const Warrant *warrant) {
    for (size_t i = 0; warrant && i < reasons->count; i++)
        if (is_same_reason(writer, reasons->items[i], warrant))
            return;
    if (!is_silent(writer, warrant))
        PUSH(writer->region, *reasons, warrant);
}

Reasons reasons_in(Writer *writer, StepList steps) {
    Reasons reasons = {0};
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i]->purpose != STEP_QUIET && steps.items[i]->by != BY_CASE)
            add_reason(writer, &reasons, remark_of(steps.items[i])->warrant);
    return reasons;
}

static Phrase reason_phrase(Writer *writer, const Warrant *warrant) {
    const Explainer *explainer = writer->explainer;
    size_t number = 0;
    while (number < writer->helpers.count && writer->helpers.items[number] != warrant->proposition)
        number++;
    switch (warrant->kind) {
    case WARRANT_RULE: return worded(explainer, "rule $r", warrant->rule->name);
    case WARRANT_INDUCTION: return worded(explainer, "the induction hypothesis");
    case WARRANT_LAW:
        return worded(explainer, "splitting the $s",
                      applies(warrant->parts.goal->args[0], DO_SUM) ? "sum" : "list");
    case WARRANT_PROPOSITION:
        return warrant->proposition->lemma
                   ? worded(explainer, "lemma $r", warrant->proposition->lemma->name)
                   : worded(explainer, "$s $n",
                            warrant->proposition->kind == RESULT_IS_INVARIANT ? "Invariant" : "Lemma",
                            number + 1);
    default:
        return warrant->formula->kind == F_EQUAL ? formula_phrase(&writer->scribe, warrant->formula)
                                                 : worded(explainer, "assumption");
    }
}

Phrase reasons_phrase(Writer *writer, Reasons reasons, bool arithmetic) {
    Phrases phrases = {0}, defined = {0};
    for (size_t i = 0; i < reasons.count; i++) {
        const Set *set = defines_function(writer, reasons.items[i]) ? reasons.items[i]->rule->set : NULL;
        if (set)
            PUSH(writer->region, defined, (Phrase){0});
        if (set)
            phrase_add(writer->region, &LAST(defined), WORD_NAME, set->role == ROLE_OWN ? "N" : set->name);
    }
    if (defined.count)
        PUSH(writer->region, phrases,
             worded(writer->explainer, "the definition$s of $p", plural(defined.count),
                    listed_phrases(writer->region, defined.items, defined.count, " and ")));
    for (size_t i = 0; i < reasons.count; i++)
        if (!defines_function(writer, reasons.items[i]))
            PUSH(writer->region, phrases, reason_phrase(writer, reasons.items[i]));
    if (arithmetic || phrases.count == 0)
        PUSH(writer->region, phrases, worded(writer->explainer, arithmetic ? "arithmetic" : "simplifying"));
    return listed_phrases(writer->region, phrases.items, phrases.count,
                          defined.count > 1 && phrases.count > 1 ? ", and " : " and ");
}

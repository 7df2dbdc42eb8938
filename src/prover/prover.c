#include "prover/samples.h"

#include "checker/meaning.h"
#include "checker/tidying.h"

Prover *prover_new(const Explainer *explainer, size_t lemmas) {
    Region *region = explainer->region;
    Prover *prover = NEW(region, Prover);
    *prover = (Prover){
        theory_new(explainer->program, region),
        region,
        explainer_new(explainer->program, explainer->diagnostics, explainer->sink, explainer->engine.bound),
        NEW(region, Sampler),
        lemmas,
        .until = UINT64_MAX};
    prover->sampler->hole = f_variable(prover->theory, F_FREE, NULL);
    prover->sampler->effort = EFFORT_GLANCE;
    return prover;
}

Theory *prover_theory(const Prover *prover) {
    return prover->theory;
}

size_t prover_refusals(const Prover *prover) {
    return prover->refusals;
}

static bool has_fraction(const Node *node) {
    bool found = node->kind == NODE_FRACTION || is_named(node, NODE_NAME, "Rat");
    for (size_t i = 0; !found && i < node->children.count; i++)
        found = has_fraction(child(node, i));
    return found;
}

typedef struct {
    Prover *prover;
    bool any, reached;
} Relevance;

static void note_relevance(void *context, Part *part) {
    Relevance *relevance = context;
    if (part->kind != PART_JUDGE || is_hidden(part->set) || is_sort_set(part->set))
        return;
    relevance->any = true;
    relevance->reached |= study_of(relevance->prover, part->set)->reached;
}

/* The lemmas about the sets that the claim reaches, up to the claim itself if it is one. One with fractions
 * would change how a search goes on. */
static void read_lemmas(Prover *prover, Formula *statement) {
    const Program *program = prover->theory->program;
    Diagnostics *diagnostics = prover->explainer->diagnostics;
    for (size_t i = 0; i < prover->visible; i++) {
        const Lemma *lemma = &program->lemmas.items[i];
        size_t messages = diagnostics->list.count;
        const Rule *question = *program->module->fractions || !has_fraction(lemma->claim)
                                   ? ask_lemma(program, diagnostics, lemma)
                                   : NULL;
        diagnostics->list.count = messages;
        Relevance relevance = {prover, false, false};
        if (question)
            block_parts(&question->body, note_relevance, &relevance);
        if (!question || (relevance.any && !relevance.reached))
            continue;
        prepare_sets(prover, question);
        Formula *said = meaning_of_claim(prover->theory, question);
        Proposition *proposition = proposition_for(prover, said, RESULT_IS_LEMMA);
        if (numbered_form(prover, said) == numbered_form(prover, statement))
            prover->visible = i;
        if (i == prover->visible || proposition->lemma)
            continue;
        proposition->kind = RESULT_IS_LEMMA;
        proposition->lemma = lemma;
        if (lemma->subject)
            choose_subject(prover, proposition, lemma->subject);
        offer_lemma(prover, proposition);
    }
}

static void note_range(void *context, Part *part) {
    Prover *prover = context;
    if (part->kind == PART_JUDGE && part->set->width == 1 && !part->set->valued && !is_hidden(part->set))
        PUSH(prover->region, prover->ranges, part->set);
}

/* Two facts with the same arguments among the conditions. */
static void note_uniqueness(Prover *prover, Formula *statement) {
    Formulas conditions = implication_of(prover->theory, statement).conditions;
    for (size_t i = 0; i < conditions.count; i++)
        for (size_t j = 0; j < i && conditions.items[i]->kind == F_JUDGE; j++) {
            const Formula *a = conditions.items[i], *b = conditions.items[j];
            bool same =
                is_same_symbol(a, b) && a->count && last_of(a)->kind == F_BOUND && variable_name(last_of(a));
            for (size_t k = 0; same && k + 1 < a->count; k++)
                same = a->args[k] == b->args[k];
            study_of(prover, set_of_formula(a))->relational |= same;
        }
}

static Formula *statement_for(Theory *theory, const Rule *question, int answers) {
    if (answers < 0)
        return meaning_of_claim(theory, question);
    Formula *some = meaning_of_question(theory, question);
    return f_gathered(theory, answers ? some : f_of(theory, F_NOT, 0, some, NULL));
}

/* The statement is read twice, since how it is written depends on which sets are functions. */
static Proposition *state(Prover *prover, const Rule *question, int answers) {
    bool first = prover->propositions.count == 0;
    Sets sets = prover->theory->program->sets;
    if (first) {
        block_parts(&question->body, note_range, prover);
        Formula *statement = statement_for(prover->theory, question, answers);
        note_uniqueness(prover, statement);
        type_of(prover, statement);
        for (size_t i = 0; i < sets.count; i++)
            if (is_sort_set(sets.items[i]))
                column_type(prover, sets.items[i], 0);
        prepare_sets(prover, question);
    }
    Formula *statement = statement_for(prover->theory, question, answers);
    type_of(prover, statement);
    if (first) {
        read_lemmas(prover, statement);
        statement = statement_for(prover->theory, question, answers);
        type_of(prover, statement);
    }
    Proposition *claim =
        region_copy(prover->region, &(Proposition){.theorem.statement = statement}, sizeof(Proposition));
    *map_at(prover->region, &prover->propositions, numbered_form(prover, statement)->id * 2ULL) =
        word_of(claim);
    return claim;
}

Proposition *state_claim(Prover *prover, const Rule *question) {
    return state(prover, question, -1);
}

Proposition *state_answer(Prover *prover, const Rule *question, bool some) {
    return state(prover, question, some);
}

/* How well the text fits a judgment: it has the set's name or not, and so many of its variables. */
static size_t likeness(Prover *prover, const Node *subject, Formula *judgment, Formulas variables) {
    const Node *named = subject->kind == NODE_EQUAL || subject->kind == NODE_IN
                            ? child(subject, subject->kind == NODE_IN)
                            : subject;
    const Set *set = set_of_formula(judgment);
    bool own = set == prover->theory->program->module->main || set->role == ROLE_OWN;
    size_t fit =
        named->text && (strcmp(named->text, set->name) == 0 || (own && strcmp(named->text, "N") == 0));
    for (size_t i = 0; fit && i < variables.count; i++)
        fit +=
            occurs_in(variables.items[i], judgment) && mentions(subject, variable_name(variables.items[i]));
    return fit;
}

bool choose_subject(Prover *prover, Proposition *claim, const Node *subject) {
    Theory *theory = prover->theory;
    Formula *statement = claim->theorem.statement;
    Implication parts = implication_of(theory, statement);
    const Node *name =
        subject->kind == NODE_MEASURE || is_named(subject, NODE_CALL, "size") ? child(subject, 0) : subject;
    Formulas judgments = {0};
    for (size_t i = 0; i < parts.variables.count; i++) {
        Formula *variable = parts.variables.items[i];
        if (name->kind != NODE_NAME || !mentions(name, variable_name(variable)))
            continue;
        claim->chosen = variable;
        for (size_t j = 0; j < parts.conditions.count && !can_induct_on(prover, statement, claim->chosen);
             j++)
            claim->chosen = occurs_in(variable, parts.conditions.items[j]) &&
                                    judgment_in(theory, parts.conditions.items[j])
                                ? judgment_in(theory, parts.conditions.items[j])
                                : variable;
        return can_induct_on(prover, statement, claim->chosen);
    }
    add_ranks_of(prover, statement, &judgments);
    for (size_t i = 0, best = 0; i < judgments.count; i++)
        if (likeness(prover, subject, judgments.items[i], parts.variables) > best) {
            best = likeness(prover, subject, judgments.items[i], parts.variables);
            claim->chosen = judgments.items[i];
        }
    return claim->chosen;
}

bool has_unranged_variable(Prover *prover, Formula *statement) {
    Implication parts = implication_of(prover->theory, statement);
    for (size_t i = 0; i < parts.variables.count; i++) {
        bool ranged = false;
        for (size_t j = 0; j < parts.conditions.count; j++) {
            Formula *condition = parts.conditions.items[j];
            ranged |= (is_sorting(condition) || judgment_in(prover->theory, condition)) &&
                      occurs_in(parts.variables.items[i], condition);
        }
        if (!ranged)
            return true;
    }
    return false;
}

bool prove_lemma(Prover *prover, Proposition *lemma) {
    if (lemma->proved || !lemma->lemma)
        return lemma->proved;
    Loan loan = borrow_effort(prover, PROOF_EFFORT);
    size_t visible = prover->visible;
    prover->visible = (size_t)(lemma->lemma - prover->theory->program->lemmas.items);
    if (!seems_true(prover, lemma->theorem.statement) ||
        !prove_proposition(prover, lemma, DEEPEST_HELPERS, PROOF_EFFORT / 2))
        lemma->tried = DEEPEST_HELPERS + 1;
    prover->visible = visible;
    end_loan(prover, loan);
    return lemma->proved;
}

/* Whether the proof uses no rule, and so only repeats what has been shown of sorts in passing. */
static bool begs_question(const Proposition *claim) {
    bool sorts = false;
    for (size_t i = 0; i < claim->theorem.steps.count; i++) {
        const ProofStep *step = &claim->theorem.steps.items[i];
        const Warrant *warrant = step->detail ? ((const Remark *)step->detail)->warrant : NULL;
        if (warrant && (warrant->kind == WARRANT_RULE ||
                        (warrant->proposition && warrant->proposition->kind != RESULT_IS_SORTING)))
            return false;
        sorts |= warrant && warrant->proposition;
    }
    return sorts;
}

static void withhold(Prover *prover, const Formula *formula, bool withheld) {
    if ((formula->kind == F_CALL || formula->kind == F_JUDGE) && !is_sorting(formula))
        study_of(prover, set_of_formula(formula))->withheld = withheld;
    for (size_t i = 0; i < formula->count; i++)
        withhold(prover, formula->args[i], withheld);
}

bool prove_claim(Prover *prover, Proposition *claim, int helpers, Effort effort) {
    prover->until = UINT64_MAX;
    if (!prove_proposition(prover, claim, helpers, effort) || !begs_question(claim))
        return claim->proved;
    Proposition *again =
        region_copy(prover->region,
                    &(Proposition){.theorem.statement = claim->theorem.statement, .chosen = claim->chosen},
                    sizeof *again);
    withhold(prover, claim->theorem.statement, true);
    if (prove_proposition(prover, again, 0, 4 * EFFORT_BRIEF))
        *claim = *again;
    withhold(prover, claim->theorem.statement, false);
    return true;
}

void prove_fact(Prover *prover, Formula *fact) {
    prover->until = UINT64_MAX;
    prove_proposition(prover, proposition_for(prover, fact, RESULT_IS_HELPER), 1, EFFORT_THOROUGH);
}

#include "explain/candidates.h"

#include "explain/spelling.h"
#include "program/lower_bounds.h"
#include "value/collection.h"

enum { PATIENCE = 1 << 21 }; /* steps, for each premise that is shown */

/* Lists share their tails, so that a hidden premise is replaced by its own in constant time. */
typedef struct Link {
    Premise premise;
    const struct Link *next;
} Link;

typedef struct {
    const Rule *rule;
    const Link *done; /* last first */
    const Link *rest;
} Draft;

typedef struct {
    Explainer *explainer;
    VECTOR(Draft) drafts;
    Draft around; /* of the instances being reported */
    Premises listed;
} Drafting;

static const Link *linked(Region *region, Premise premise, const Link *next) {
    return region_copy(region, &(Link){premise, next}, sizeof(Link));
}

static bool is_ruled_out(Premise premise) {
    for (size_t i = 0; premise.set->lower_bounds && i < premise.set->arity; i++)
        if (is_below(premise.row[i], premise.set->lower_bounds[i]))
            return true;
    return false;
}

static bool add_draft(void *context, const Report *report) {
    Drafting *drafting = context;
    Region *region = drafting->explainer->region;
    Draft draft = drafting->around;
    draft.rule = draft.rule ? draft.rule : report->rule;
    list_premises(region, report->notes, &drafting->listed);
    for (size_t i = 0; i < drafting->listed.count; i++)
        if (is_ruled_out(drafting->listed.items[i]))
            return true;
    while (drafting->listed.count)
        draft.rest = linked(region, POP(drafting->listed), draft.rest);
    PUSH(region, drafting->drafts, draft);
    return true;
}

static const Plan *candidate_plan(Explainer *explainer, const Rule *rule) {
    const Plan *plan = pointer_of(map_get(&explainer->plans, word_of(rule)));
    if (!plan) {
        bool *known = memset(NEW_ARRAY(explainer->region, bool, rule->set->width), true, rule->set->arity);
        plan = plan_rule(&explainer_search(explainer)->planner,
                         &(PlanRequest){.purpose = PURPOSE_CANDIDATES, .rule = rule, .known = known});
        *map_at(explainer->region, &explainer->plans, word_of(rule)) = word_of(plan);
    }
    return plan;
}

static void add_drafts(Drafting *drafting, const Set *set, const Value *arguments, Draft around) {
    drafting->around = around;
    for (size_t i = 0; i < set->rules.count; i++)
        if (is_hidden(set) || set->rules.items[i]->body.has_premises)
            search_run(explainer_search(drafting->explainer),
                       candidate_plan(drafting->explainer, set->rules.items[i]), arguments,
                       (Observer){.report = add_draft, .context = drafting});
}

static Value premise_element(Store *store, const Set *set, Premise premise) {
    size_t arity = premise.set->arity;
    if (premise.set == set)
        return element_value(store, premise.row, arity);
    return store_object(store, term_shape(store_constructor(store, premise.set->name, (uint32_t)arity)),
                        premise.row, arity);
}

static Candidate *finished(Explainer *explainer, const Set *set, Draft draft) {
    Candidate *candidate = NEW(explainer->region, Candidate);
    size_t count = 0;
    for (const Link *link = draft.done; link; link = link->next)
        count++;
    RESERVE(explainer->region, candidate->premises, count);
    candidate->premises.count = count;
    Value *elements = NEW_ARRAY(explainer->region, Value, count);
    size_t at = count;
    for (const Link *link = draft.done; link; link = link->next) {
        candidate->premises.items[--at] = link->premise;
        elements[at] = premise_element(explainer->store, set, link->premise);
    }
    candidate->rule = draft.rule;
    candidate->element = element_value(explainer->store, elements, count);
    region_release(explainer->region, elements, count * sizeof *elements);
    return candidate;
}

static int compare_candidates(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    const Candidate *first = pointer_of(a), *second = pointer_of(b);
    int order = value_compare(first->element, second->element);
    return order ? order
                 : (first->rule->span.start > second->rule->span.start) -
                       (first->rule->span.start < second->rule->span.start);
}

Candidates candidates_of(Explainer *explainer, Set *set, const Value *arguments) {
    Region *region = explainer->region;
    Drafting drafting = {.explainer = explainer};
    VECTOR(uint64_t) found = {0};
    add_drafts(&drafting, set, arguments, (Draft){0});
    while (drafting.drafts.count) {
        Draft draft = POP(drafting.drafts);
        for (; draft.rest && !is_hidden(draft.rest->premise.set); draft.rest = draft.rest->next)
            draft.done = linked(region, draft.rest->premise, draft.done);
        if (draft.rest)
            add_drafts(&drafting, draft.rest->premise.set, draft.rest->premise.row,
                       (Draft){draft.rule, draft.done, draft.rest->next});
        else if (draft.done)
            PUSH(region, found, word_of(finished(explainer, set, draft)));
        budget_spend(region->budget, 1);
    }
    sort_words(region, found.items, found.count, compare_candidates, NULL);
    Candidates candidates = {0};
    for (size_t i = 0; i < found.count; i++)
        if (i == 0 || compare_candidates(NULL, found.items[i - 1], found.items[i]) != 0)
            PUSH(region, candidates, pointer_of(found.items[i]));
    return candidates;
}

Value candidate_set(Explainer *explainer, Set *set, const Value *arguments) {
    Candidates candidates = candidates_of(explainer, set, arguments);
    Value *elements = NEW_ARRAY(explainer->region, Value, candidates.count);
    for (size_t i = 0; i < candidates.count; i++)
        elements[i] = candidates.items[i]->element;
    return set_value(explainer->store, elements, candidates.count);
}

static CandidatePremise show_premise(Explainer *explainer, Premise premise) {
    Set *set = premise.set;
    bool *known = memset(NEW_ARRAY(explainer->region, bool, set->width), true, set->arity);
    Search *search = explainer_search(explainer);
    search->patience = PATIENCE;
    Facts facts = search_facts(search, set, known, premise.row);
    search->patience = 0;
    CandidatePremise shown = {show_fact(explainer, set, premise.row),
                              facts.count      ? DERIVABLE_YES
                              : facts.complete ? DERIVABLE_NO
                                               : DERIVABLE_UNKNOWN,
                              {0}};
    for (size_t i = 0; set->valued && facts.complete && i < facts.count; i++)
        PUSH(explainer->region, shown.values, facts.cells[i * set->width + set->arity]);
    return shown;
}

static ShownCandidate show_candidate(Explainer *explainer, const Candidate *candidate) {
    ShownCandidate shown = {
        .rule = candidate->rule->name, .element = candidate->element, .derivable = DERIVABLE_YES};
    for (size_t i = 0; i < candidate->premises.count; i++) {
        PUSH(explainer->region, shown.premises, show_premise(explainer, candidate->premises.items[i]));
        if (shown.derivable != DERIVABLE_NO && LAST(shown.premises).derivable != DERIVABLE_YES)
            shown.derivable = LAST(shown.premises).derivable;
    }
    return shown;
}

void explain_candidates(Explainer *explainer, Set *set, const Value *arguments) {
    Region *region = explainer->region;
    Candidates candidates = candidates_of(explainer, set, arguments);
    Value *row = memcpy(NEW_ARRAY(region, Value, set->width), arguments, set->arity * sizeof(Value));
    CandidatesResult result = {.goal = show_fact(explainer, set, row),
                               .left_out = candidates.count - listed(explainer, candidates.count)};
    phrase_add(region, &result.question, WORD_NAME, "K");
    phrase_add(region, &result.question, WORD_SYMBOL, "(");
    for (size_t i = 0; set == explainer->program->module->main && i < set->arity; i++) {
        if (i > 0)
            phrase_add(region, &result.question, WORD_SYMBOL, ", ");
        phrase_value(region, &result.question, row[i]);
    }
    if (set != explainer->program->module->main)
        phrase_append(region, &result.question, result.goal.phrase);
    phrase_add(region, &result.question, WORD_SYMBOL, ")");
    for (size_t i = 0; i < listed(explainer, candidates.count); i++)
        PUSH(region, result.candidates, show_candidate(explainer, candidates.items[i]));
    sink_send(explainer->sink, (Result){.kind = RESULT_CANDIDATES, .candidates = result});
}

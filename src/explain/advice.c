#include "explain/advice.h"

/* The search's steps for each of the adviser's. All of the adviser's turns together take twice the last. */
enum { USUAL_SHARE = 128, STALLING_SHARE = 4, ENDLESS_SHARE = 1 };

#define FIRST_TURN (4 * EFFORT_BRIEF)

static bool has_no_end(const void *context, const Part *part) {
    (void)context;
    return (part->kind == PART_JUDGE && part->set->recursive && !part->set->finite) ||
           (part->kind == PART_MEMBER && part->member.among == AMONG_DOMAIN && !part->member.checking);
}

static bool is_limit(const void *context, const Part *part) {
    (void)context;
    return is_inequality(part) ? term(part, 0)->kind != EXPR_VALUE
                               : part->kind == PART_MEMBER && part->member.among != AMONG_DOMAIN;
}

static bool is_endless_loop(const void *context, const Part *part) {
    return part->kind == PART_FORALL && block_has_part(block_of(part, 0), has_no_end, context) &&
           !block_has_part(block_of(part, 0), is_limit, context);
}

bool has_endless_range(const Rule *question) {
    return block_has_part(&question->body, is_endless_loop, NULL);
}

Consultation start_consultation(Explainer *explainer, const Rule *question) {
    bool wanted = explainer->adviser && !block_has_part(&question->body, asks_host, NULL);
    return (Consultation){explainer,
                          question,
                          explainer->region->budget->work,
                          0,
                          FIRST_TURN,
                          wanted && has_endless_range(question),
                          wanted ? ADVICE_LATER : ADVICE_NEVER};
}

static void take_turn(void *context) {
    Consultation *consultation = context;
    consultation->advice = consultation->explainer->adviser->advise(
        consultation->explainer, consultation->question, consultation->effort);
}

static void try_turn(void *context) {
    Consultation *consultation = context;
    effort_try(consultation->explainer->region->budget, consultation->effort, take_turn, consultation);
}

/* Afterwards, the budget is as if the turn had taken nothing but time. */
void consult(Consultation *consultation, bool stalling) {
    Budget *budget = consultation->explainer->region->budget, before = *budget;
    uint64_t share = consultation->endless ? ENDLESS_SHARE : stalling ? STALLING_SHARE : USUAL_SHARE;
    if (consultation->advice != ADVICE_LATER ||
        (budget->work - consultation->start) / share < consultation->spent + consultation->effort)
        return;
    Diagnostics *diagnostics = consultation->explainer->diagnostics, messages = *diagnostics;
    Stop stop = budget_protect(budget, try_turn, consultation);
    if (stop == STOP_TIME || stop == STOP_INTERRUPT)
        budget_stop(budget, stop);
    diagnostics->list.count = messages.list.count;
    diagnostics->errors = messages.errors;
    consultation->advice = stop == STOP_NONE ? consultation->advice : ADVICE_NEVER;
    consultation->spent += budget->work - before.work;
    consultation->effort *= 2;
    budget->memory_limit +=
        budget->memory_limit && budget->memory > before.memory ? budget->memory - before.memory : 0;
    budget->work = before.work;
    budget->next_poll = before.next_poll;
    budget->facts = before.facts;
    budget->layer = before.layer;
    if (consultation->advice >= ADVICE_NO)
        budget_stop(budget, STOP_ADVISED);
}

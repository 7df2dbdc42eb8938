#include "classroom/contest.h"

#include "classroom/allowance.h"
#include "classroom/outline.h"
#include "classroom/universe.h"

Value *row_in(const Side *side, Value element) {
    return row_from(side->explainer, side->set, element, side->set->width);
}

static uint64_t element_size(const Set *set, Value element) {
    if (kind_of(element) != KIND_TUPLE)
        return row_size(&element, 1);
    return row_size(items_of(element), size_of(element) - (set->valued && size_of(element) == set->width));
}

Suspect *add_suspect(Contest *contest, Side *side, Value element) {
    const Side *key = contest->sides;
    Region *region = key->explainer->region;
    uint64_t *known = map_at(region, &side->suspects, element);
    if (*known)
        return pointer_of(*known);
    Suspect *suspect = NEW(region, Suspect);
    *known = word_of(suspect);
    *suspect = (Suspect){side, element, .translated = translate(&side->outward, element)};
    suspect->in_key = side == key ? element : suspect->translated;
    suspect->size = element_size(key->set, element);
    suspect->length = written_length(side->explainer, element);
    PUSH(region, contest->suspects, word_of(suspect));
    return suspect;
}

static int by_size(const void *context, uint64_t a, uint64_t b) {
    (void)context;
    const Suspect *first = pointer_of(a), *second = pointer_of(b);
    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    if (first->length != second->length)
        return first->length < second->length ? -1 : 1;
    return value_compare(first->in_key, second->in_key);
}

void convict(Contest *contest, Suspect *suspect) {
    suspect->lacking = true;
    if (!contest->difference || by_size(NULL, word_of(suspect), word_of(contest->difference)) < 0)
        contest->difference = suspect;
}

typedef struct {
    Contest *contest;
    Suspect *suspect;
    Effort effort;
} Hearing;

static void ask_suspect(void *context) {
    const Hearing *hearing = context;
    Suspect *suspect = hearing->suspect;
    const Side *other = suspect->side->other;
    const Value *row = row_in(other, suspect->translated);
    /* A lesser effort gives up where a rule cannot be planned; the last round is to report that. */
    Effort effort = hearing->effort < EFFORT_THOROUGH ? hearing->effort : EFFORT_FULL;
    Facts facts = row ? facts_within(other->explainer, other->set, row, effort) : (Facts){.complete = true};
    suspect->shared = facts.count > 0;
    if (facts.complete && facts.count == 0)
        convict(hearing->contest, suspect);
}

static void ask_round(Contest *contest, Effort effort) {
    const Budget *budget = contest->sides[0].explainer->region->budget;
    uint64_t wasted = 0;
    for (size_t i = 0; i < contest->suspects.count && wasted < EFFORT_THOROUGH; i++) {
        Suspect *suspect = suspect_at(contest, i);
        uint64_t before = budget->work;
        if (suspect->shared)
            continue;
        if (suspect->lacking ||
            !within(suspect->side->other->explainer,
                    (Allowance){EFFORT_THOROUGH, 0.5, contest->difference != NULL}, ask_suspect,
                    &(Hearing){contest, suspect, effort}) ||
            suspect->lacking)
            return;
        wasted += suspect->shared ? 0 : budget->work - before;
    }
}

void question_suspects(Contest *contest) {
    sort_words(contest->sides[0].explainer->region, contest->suspects.items, contest->suspects.count, by_size,
               NULL);
    /* Every element gets a little effort before any gets more. */
    for (Effort effort = EFFORT_LEAST; effort <= EFFORT_THOROUGH; effort = effort_more(effort))
        ask_round(contest, effort);
}

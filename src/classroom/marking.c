#include "classroom/marking.h"

#include "classroom/allowance.h"
#include "classroom/grounds.h"
#include "classroom/reply.h"

#include "classroom/outline.h"
#include "explain/candidates.h"
#include "explain/layering.h"
#include "explain/lowest.h"
#include "explain/schemas.h"
#include "value/collection.h"
#include "value/schema.h"

enum { MOST_EXPLAINED = 8 };

typedef struct {
    Explainer *explainer;
    const Exercise *exercise;
    OutlineResult verdict;
    Value element;
    Phrase reason;
    const Value *underivable; /* the first row of the answer that is */
} Marking;

static Value read_answer(Explainer *explainer, const Exercise *exercise, const Source *reply) {
    if (exercise->kind == ASK_MEMBER) {
        bool yes = reply_is(reply, "yes") || reply_is(reply, "y");
        if (!yes && !reply_is(reply, "no") && !reply_is(reply, "n"))
            fail_at(explainer->diagnostics, whole_reply(reply), "answer `yes` or `no`, or `skip` or `quit`");
        return yes ? small_value(1) : small_value(0);
    }
    const Set *set = exercise->set;
    WordPlaces words = word_places_in(explainer, set, exercise->kind == ASK_VALUE ? set->arity : 0,
                                      exercise->kind == ASK_CANDIDATES ? set->arity : set->width);
    Values values = reply_values(explainer, reply, exercise->kind == ASK_HEIGHT ? 0 : words);
    if (exercise->kind == ASK_HEIGHT && (values.count > 1 || !is_integer(values.items[0])))
        fail_at(explainer->diagnostics, whole_reply(reply), "answer with a layer's number, such as 2");
    if (exercise->kind != ASK_VALUE && is_schematic(explainer->store, values.items, values.count))
        fail_at(explainer->diagnostics, whole_reply(reply), "this answer has no logic variables");
    if (exercise->kind > ASK_CANDIDATES)
        return *renamed_values(explainer,
                               &(Value){element_value(explainer->store, values.items, values.count)}, 1);
    /* The braces around a set may be left out. */
    return values.count == 1 && kind_of(values.items[0]) == KIND_SET
               ? values.items[0]
               : set_value(explainer->store, values.items, values.count);
}

static Phrase word_last_step(Explainer *explainer, Set *set, const Value *row) {
    DerivationResult derivation = lowest_derivation(explainer, set, row);
    const ShownStep *last = &LAST(derivation.steps);
    Phrase phrase = worded(explainer, "by $r", last->rule);
    for (size_t i = 0; i < last->premises.count; i++)
        phrase_append(explainer->region, &phrase,
                      worded(explainer, i ? ", $p" : " from $p",
                             derivation.steps.items[last->premises.items[i]].fact.phrase));
    return phrase;
}

static void explain_element(void *context) {
    Marking *marking = context;
    Explainer *explainer = marking->explainer;
    Exercise height = {ASK_HEIGHT, marking->exercise->set, marking->element};
    const Value *row = exercise_row(explainer, &height);
    if (!row) {
        marking->reason = worded(explainer, "an element has $n places", height.set->width);
    } else if (facts_like(explainer, height.set, row).count == 0) {
        marking->reason = worded(explainer, "it is not derivable");
        marking->underivable = marking->underivable ? marking->underivable : row;
    } else {
        marking->reason =
            worded(explainer, "it is first in $p, $p",
                   word_layer(explainer, height.set, layer_number(solution_of(explainer, &height))),
                   word_last_step(explainer, height.set, row));
    }
}

static Value items_as_set(Explainer *explainer, Value tuple) {
    return set_value(explainer->store,
                     region_copy(explainer->region, items_of(tuple), size_of(tuple) * sizeof(Value)),
                     size_of(tuple));
}

static bool has_premises_of(Explainer *explainer, Value element, const Candidate *candidate) {
    return candidate->premises.count > 1 && kind_of(element) == KIND_TUPLE &&
           items_as_set(explainer, element) == items_as_set(explainer, candidate->element);
}

static void explain_candidate(void *context) {
    Marking *marking = context;
    Explainer *explainer = marking->explainer;
    const Exercise *exercise = marking->exercise;
    Candidates candidates = candidates_of(explainer, exercise->set, exercise_row(explainer, exercise));
    marking->reason =
        worded(explainer, "no rule leads to $v from premises with these arguments", exercise->subject);
    for (size_t i = 0; i < candidates.count; i++) {
        const Candidate *candidate = candidates.items[i];
        if (candidate->element == marking->element) {
            marking->reason =
                worded(explainer, "these are the arguments of the premises of $r, derivable or not",
                       candidate->rule->name);
            return;
        }
        if (has_premises_of(explainer, marking->element, candidate))
            marking->reason =
                worded(explainer, "premises stand in the order in which $r has them", candidate->rule->name);
    }
}

/* Whether some of its premises come from a comprehension or a `forall`, which gives them in no order. */
static bool gathers_premises(const Block *block) {
    for (size_t i = 0; i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        if (part->premise && (part->kind == PART_COLLECT || part->kind == PART_FORALL))
            return true;
        for (size_t j = 0; part->premise && j < part->blocks.count; j++)
            if (gathers_premises(part->blocks.items[j]))
                return true;
    }
    return false;
}

Value reordered(Explainer *explainer, Set *set, const Value *row, Value answer) {
    Candidates candidates = candidates_of(explainer, set, row);
    Values elements = {0};
    for (size_t i = 0; i < size_of(answer); i++) {
        size_t before = elements.count;
        for (size_t j = 0; j < candidates.count; j++)
            if (gathers_premises(&candidates.items[j]->rule->body) &&
                has_premises_of(explainer, items_of(answer)[i], candidates.items[j]))
                PUSH(explainer->region, elements, candidates.items[j]->element);
        if (elements.count == before)
            PUSH(explainer->region, elements, items_of(answer)[i]);
    }
    return set_value(explainer->store, elements.items, elements.count);
}

static void list_slips(Marking *marking, const char *label, Value elements) {
    Explainer *explainer = marking->explainer;
    size_t count = size_of(elements);
    for (size_t i = 0; i < count && i < MOST_EXPLAINED; i++) {
        marking->element = items_of(elements)[i];
        Phrase line = worded(explainer, "$s $v", label, marking->element);
        if (within(explainer, (Allowance){EFFORT_BRIEF, 0.5, true},
                   marking->exercise->kind == ASK_CANDIDATES ? explain_candidate : explain_element, marking))
            line = worded(explainer, "$p: $p", line, marking->reason);
        outline_add(explainer, &marking->verdict, 1, MARK_NONE, line);
    }
    if (count > MOST_EXPLAINED)
        outline_add(explainer, &marking->verdict, 1, MARK_NONE,
                    worded(explainer, "$s $n more", label, count - MOST_EXPLAINED));
}

static void explain_mistake(Explainer *explainer, const Exercise *exercise, Value answer, Value solution) {
    Set *set = exercise->set;
    Marking marking = {explainer, exercise, .verdict.topic = "verdict"};
    outline_add(explainer, &marking.verdict, 0, MARK_FAILS,
                worded(explainer, "Wrong. The solution: $p", word_solution(explainer, exercise, solution)));
    if (exercise->kind <= ASK_CANDIDATES) {
        list_slips(&marking, "missing", set_merge(explainer->store, solution, answer, KEEP_LEFT));
        list_slips(&marking, "extra", set_merge(explainer->store, solution, answer, KEEP_RIGHT));
        send_outline(explainer, marking.verdict);
        if (marking.underivable)
            send_why_not(explainer, set, marking.underivable);
        return;
    }
    Value *row = exercise_row(explainer, exercise);
    if (exercise->kind == ASK_VALUE)
        row[set->arity] = answer;
    bool overlaps = exercise->kind == ASK_VALUE &&
                    is_schematic(explainer->store, (Value[]){answer, solution}, 2) &&
                    facts_within(explainer, set, row, EFFORT_THOROUGH).count;
    if (overlaps)
        outline_add(explainer, &marking.verdict, 1, MARK_NONE,
                    worded(explainer, "the answer must stand for all the values, and for no others"));
    send_outline(explainer, marking.verdict);
    if (overlaps) {
        row[set->arity] = NO_VALUE;
        send_derivation(explainer, set, row);
        return;
    }
    if (exercise->kind == ASK_VALUE || (exercise->kind == ASK_MEMBER && !small_of(solution)))
        send_why_not(explainer, set, row);
    else
        send_derivation(explainer, set, row);
}

bool mark_answer(Explainer *explainer, const Exercise *exercise, const Source *reply) {
    /* The solution comes first: a candidate set makes constructors of the names of other sets. */
    Value solution = solution_of(explainer, exercise), answer = read_answer(explainer, exercise, reply);
    if (exercise->kind == ASK_CANDIDATES)
        answer = reordered(explainer, exercise->set, exercise_row(explainer, exercise), answer);
    if (exercise->kind == ASK_VALUE && is_same_result(explainer->program, exercise->set, answer, solution))
        answer = solution;
    if (answer == solution)
        send_line(explainer, "verdict", MARK_HOLDS, worded(explainer, "Right."));
    else
        explain_mistake(explainer, exercise, answer, solution);
    return answer == solution;
}

#include "classroom/exercise.h"

#include "classroom/allowance.h"
#include "explain/candidates.h"
#include "explain/layering.h"
#include "explain/lowest.h"
#include "explain/provisos.h"
#include "explain/wording.h"
#include "value/collection.h"

enum { MOST_DRAWN_STEPS = 9 };

Value *exercise_row(Explainer *explainer, const Exercise *exercise) {
    bool open = exercise->kind == ASK_CANDIDATES || exercise->kind == ASK_VALUE;
    return row_from(explainer, exercise->set, exercise->subject,
                    open ? exercise->set->arity : exercise->set->width);
}

Value solution_of(Explainer *explainer, const Exercise *exercise) {
    Set *set = exercise->set;
    if (exercise->kind == ASK_LAYER || exercise->kind == ASK_ADDITIONS) {
        uint64_t number = layer_number(exercise->subject);
        Value layer = exact_layer(explainer, set, number, false);
        return exercise->kind == ASK_LAYER
                   ? layer
                   : set_merge(explainer->store, layer, exact_layer(explainer, set, number - 1, false),
                               KEEP_LEFT);
    }
    const Value *row = exercise_row(explainer, exercise);
    if (exercise->kind == ASK_CANDIDATES)
        return candidate_set(explainer, set, row);
    if (exercise->kind == ASK_HEIGHT)
        return small_value(fact_height(explainer, set, row, NONE));
    bool complete;
    Answers facts = answers_within(explainer, set, row, EFFORT_FULL, &complete);
    if (exercise->kind == ASK_MEMBER)
        return small_value(facts.count > 0);
    return facts.count == 1 && (!facts.schemas || is_unconditional(explainer, set, facts.schemas[0]))
               ? facts.cells[set->arity]
               : NO_VALUE;
}

bool is_drawable(Explainer *explainer, const Exercise *exercise) {
    return exercise->kind == ASK_HEIGHT &&
           lowest_derivation(explainer, exercise->set, exercise_row(explainer, exercise)).steps.count <=
               MOST_DRAWN_STEPS;
}

static bool is_main(const Explainer *explainer, const Set *set) {
    return set == explainer->program->module->main;
}

static Phrase word_call(const Explainer *explainer, const char *name, const Value *arguments, size_t count) {
    Phrase phrase = {0};
    phrase_add(explainer->region, &phrase, WORD_NAME, name);
    for (size_t i = 0; i < count; i++)
        phrase_append(explainer->region, &phrase, worded(explainer, "$m$v", i ? ", " : "(", arguments[i]));
    return count ? worded(explainer, "$p$m", phrase, ")") : phrase;
}

Phrase word_layer(const Explainer *explainer, const Set *set, uint64_t number) {
    if (is_main(explainer, set))
        return word_call(explainer, format_string(explainer->region, "D%zu", (size_t)number), NULL, 0);
    return worded(explainer, "$p$m$v$m$p$m", word_call(explainer, "D", NULL, 0), "(",
                  small_value((int64_t)number), ", ", word_call(explainer, set->name, NULL, 0), ")");
}

static bool is_notated(const Explainer *explainer, const Set *set) {
    return column_sort(explainer->program->module->notation, set, 0);
}

/* What is asked for, as it would be typed in a command. */
static Phrase word_subject(Explainer *explainer, const Exercise *exercise) {
    const Set *set = exercise->set;
    if (exercise->kind == ASK_LAYER || exercise->kind == ASK_ADDITIONS) {
        uint64_t number = layer_number(exercise->subject);
        Phrase layer = word_layer(explainer, set, number);
        return exercise->kind == ASK_LAYER
                   ? layer
                   : worded(explainer, "$p$m$p", layer, " minus ", word_layer(explainer, set, number - 1));
    }
    const Value *row = exercise_row(explainer, exercise);
    bool notated = is_notated(explainer, set);
    if (exercise->kind == ASK_VALUE && !notated)
        return word_call(explainer, called_name(set), row, set->arity);
    if (exercise->kind != ASK_CANDIDATES)
        return worded(explainer, "$f", set, row);
    if (notated)
        return worded(explainer, "$p$m$f$m", word_call(explainer, "K", NULL, 0), "(", set, row,
                      set->valued && !is_relation(explainer->program, set) ? " = _)" : ")");
    if (is_main(explainer, set))
        return word_call(explainer, "K", row, set->arity);
    return worded(explainer, "$p$m$p$m", word_call(explainer, "K", NULL, 0), "(",
                  word_call(explainer, called_name(set), row, set->arity), set->valued ? " = _)" : ")");
}

Phrase word_question(Explainer *explainer, const Exercise *exercise) {
    static const char *const QUESTIONS[] = {[ASK_LAYER] = "Give the layer $p.",
                                            [ASK_ADDITIONS] = "Give the new elements $p.",
                                            [ASK_CANDIDATES] = "Give the candidate set $p.",
                                            [ASK_VALUE] = "Give the value $p.",
                                            [ASK_MEMBER] = "Is $p derivable?",
                                            [ASK_HEIGHT] = "Give the number of the first layer with $p."};
    bool gap = exercise->kind == ASK_VALUE && is_relation(explainer->program, exercise->set);
    return worded(explainer, gap ? "Fill the gap in $p." : QUESTIONS[exercise->kind],
                  word_subject(explainer, exercise));
}

Phrase word_solution(Explainer *explainer, const Exercise *exercise, Value solution) {
    if (exercise->kind == ASK_VALUE && is_notated(explainer, exercise->set)) {
        Value *row = exercise_row(explainer, exercise);
        row[exercise->set->arity] = solution;
        return worded(explainer, "$f", exercise->set, row);
    }
    Phrase subject = word_subject(explainer, exercise);
    switch (exercise->kind) {
    case ASK_MEMBER:
        return worded(explainer, "$p is $sderivable.", subject, small_of(solution) ? "" : "not ");
    case ASK_HEIGHT: return worded(explainer, "$p is first in layer $v.", subject, solution);
    default: return worded(explainer, "$p$m$v", subject, " = ", solution);
    }
}

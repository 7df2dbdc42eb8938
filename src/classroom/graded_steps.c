/* An answer that is a derivation. docs/teachers.md states how its steps earn points. */
#include "classroom/grading.h"

#include "classroom/allowance.h"
#include "classroom/chain.h"
#include "explain/counting.h"
#include "explain/lowest.h"

typedef struct {
    Explainer *explainer;
    const Goal *goal;
    Answers facts;
    bool unique; /* the goal has just one derivation */
} Counting;

static void note_count(void *context, const Result *result) {
    const Values *count = &result->values.values;
    ((Counting *)context)->unique =
        result->kind == RESULT_COUNT && count->count && count->items[0] == small_value(1);
}

static void count_derivations(void *context) {
    Counting *counting = context;
    explain_count(counting->explainer, counting->goal->set, counting->facts, (Phrase){0}, &(size_t){0});
}

static bool has_one_derivation(Explainer *explainer, const Goal *goal, Answers facts) {
    Counting counting = {explainer, goal, facts, false};
    const Sink *sink = explainer->sink,
               *counter =
                   region_copy(explainer->region, &(Sink){note_count, &counting, DIALECT_NONE, .all = false},
                               sizeof *sink);
    explainer->sink = counter;
    if (!goal->set->greatest)
        within(explainer, (Allowance){EFFORT_BRIEF, 0.5, true}, count_derivations, &counting);
    explainer->sink = sink;
    return counting.unique;
}

/* A value may differ, since a slip further up changes it. */
static bool is_about(const WrittenStep *step, const ShownFact *fact) {
    return step->set->arity == fact->arity && strcmp(step->set->name, fact->set) == 0 &&
           words_equal(step->row, fact->arguments, fact->arity);
}

static bool states(const Explainer *explainer, const WrittenStep *step, const Set *set, const Value *row) {
    bool same = step->set == set;
    for (size_t i = 0; same && i < set->width; i++)
        same = is_same_answer(explainer, step->row[i], row[i]);
    return same;
}

static void give_part(Explainer *explainer, const Goal *goal, const JudgedSteps *judged, ExerciseMark *mark) {
    enum { HALF = ONE_POINT / 2 };
    Answers facts = ask_to_explain(explainer, goal);
    if (facts.count == 0)
        give_up(explainer->diagnostics, "what is to be derived has no derivation");
    DerivationResult solution = lowest_derivation(explainer, goal->set, answer_row(facts, 0));
    /* With the goal among its steps, it may be drawn upside down, or have other bound names. */
    for (size_t i = 0; !judged->reaches && i < judged->steps.count; i++)
        if (states(explainer, &judged->steps.items[i], goal->set, answer_row(facts, 0))) {
            add_feedback(
                explainer, mark,
                worded(explainer, "a step states the goal, but in another place or with other bound names"));
            return;
        }
    size_t earned = 0, right = 0;
    bool *counted = NEW_ARRAY(explainer->region, bool, solution.steps.count), strays = false;
    for (size_t i = 0; i < judged->steps.count; i++) {
        bool known = false;
        for (size_t j = 0; judged->holds[i] && j < solution.steps.count; j++) {
            bool about = is_about(&judged->steps.items[i], &solution.steps.items[j].fact);
            budget_spend(explainer->region->budget, 1);
            known |= about;
            if (about && !counted[j]) {
                counted[j] = true;
                earned++;
                break;
            }
        }
        right += judged->holds[i];
        strays |= judged->holds[i] && !known;
    }
    if (strays && !has_one_derivation(explainer, goal, facts)) {
        add_feedback(explainer, mark,
                     worded(explainer, "$n step$s right, but on another way than the solution takes", right,
                            right == 1 ? " is" : "s are"));
        return;
    }
    Points share = earned ? mark->most * earned / solution.steps.count / HALF * HALF : 0;
    mark->points = share < mark->most ? share : share - (share ? HALF : 0);
    mark->grade = mark->points ? GRADE_PARTLY : GRADE_WRONG;
    add_feedback(explainer, mark,
                 worded(explainer, "$n of the $n step$s that it takes $s right", earned, solution.steps.count,
                        plural(solution.steps.count), earned == 1 ? "is" : "are"));
}

/* Steps that all cite nothing may be right, with their premises left for the reader to find. */
static bool lacks_citations(const WrittenSteps *steps) {
    bool lacks = steps->count > 1;
    for (size_t i = 0; i < steps->count; i++)
        lacks &= steps->items[i].citations.count == 0;
    return lacks;
}

/* `S ⇒* w` alone holds, but only repeats the question. */
static void grade_chain(Explainer *explainer, const Goal *goal, const Source *answer, ExerciseMark *mark) {
    if (verify_chain(explainer, answer, goal) != VERDICT_HOLDS)
        add_feedback(explainer, mark, worded(explainer, "this chain does not show what is asked"));
    else if (skips_steps(explainer, answer))
        add_feedback(explainer, mark, worded(explainer, "this holds, but leaves steps out"));
    else
        decide(mark, true);
}

void grade_derivation(Explainer *explainer, const Goal *goal, const Selection *known, const Source *answer,
                      ExerciseMark *mark) {
    if (holds_chain(explainer, answer)) {
        grade_chain(explainer, goal, answer, mark);
        return;
    }
    JudgedSteps judged = {0};
    Verdict verdict = judge_derivation(explainer, answer, goal, known, &judged);
    if (verdict == VERDICT_HOLDS)
        decide(mark, true);
    else if (goal->set->sign) /* no sheet shows a closure's rules, so its steps alone may be a whole answer */
        add_feedback(explainer, mark,
                     worded(explainer, "a person marks steps that are not joined by the rules $s and Step",
                            goal->set->sign == '+' ? "One" : "Refl"));
    else if (verdict == VERDICT_WRONG && !judged.doubtful &&
             !(judged.reaches && lacks_citations(&judged.steps)))
        give_part(explainer, goal, &judged, mark);
}

/* A hint: the first move of a lowest derivation that leaves all the other goals derivable too. */
#include "classroom/builder.h"

#include "classroom/allowance.h"
#include "explain/lowest.h"
#include "explain/schemas.h"
#include "explain/wording.h"
#include "value/schema.h"

#define HINT_EFFORT (2 * EFFORT_THOROUGH)
enum { MOST_HEIGHT = 12 };

typedef struct {
    Builder *builder;
    const Schema *fact; /* the chosen goal, in a solution of all */
    DerivationResult lowest;
    Phrase advice;
} Hint;

static bool is_hopeless(const Builder *builder, const Sketch *sketch) {
    SolverState state;
    return !sketch_solve(builder->logic, sketch, 0, ANY_HEIGHT, EFFORT_BRIEF, &state) &&
           state == SOLVER_FINISHED;
}

static Phrase advise_undoing(const Builder *builder) {
    size_t moves = builder->history.count - 1, back = 1;
    while (back <= moves && is_hopeless(builder, builder->history.items[moves - back]))
        back++;
    if (back > moves)
        return worded(builder->explainer, "What is to be built has no derivation.");
    return worded(builder->explainer,
                  back == 1 ? "This cannot be finished. Undo the last move."
                            : "This cannot be finished. Undo the last $n moves.",
                  back);
}

/* The first values that are found may need a detour, and the next hint another one. Those of the lowest tree
 * cannot. */
static void find_lowest_values(void *context) {
    Hint *hint = context;
    const Builder *builder = hint->builder;
    const Schema *fact = NULL;
    SolverState state = SOLVER_FINISHED;
    for (uint32_t height = 1; !fact && state != SOLVER_UNFINISHED && height <= MOST_HEIGHT; height++)
        fact = sketch_solve(builder->logic, sketch_of(builder), builder->next.goal,
                            chosen_step(builder)->depth + height, EFFORT_THOROUGH, &state);
    hint->fact = fact ? fact : hint->fact;
}

/* Work that does not finish takes the explainer's searches with it. */
static void try_within(Hint *hint, Allowance allowance, void (*work)(void *context)) {
    Builder *builder = hint->builder;
    if (within(builder->explainer, allowance, work, hint))
        return;
    builder->logic = explainer_logic(builder->explainer);
    builder->probes = (Map){0};
}

static void derive_goal(Hint *hint) {
    Explainer *explainer = hint->builder->explainer;
    size_t messages = explainer->diagnostics->list.count;
    Set *set = chosen_step(hint->builder)->set;
    hint->lowest = is_family(hint->fact)
                       ? show_schema(explainer, derive_schema(explainer, set, hint->fact, false))
                       : lowest_derivation(explainer, set, schema_row(hint->builder->logic, hint->fact));
    explainer->diagnostics->list.count = messages;
}

static size_t common_columns(const SketchStep *step, const ShownFact *fact) {
    size_t common = step->set->valued && step->row[step->set->arity] == fact->value;
    for (size_t i = 0; i < step->set->arity && i < fact->arity; i++)
        common += step->row[i] == fact->arguments[i];
    return common;
}

/* How much of the lowest derivation's last step the way has. */
static size_t likeness(const Hint *hint, const Sketch *way) {
    const SketchStep *goal = &way->steps.items[hint->builder->next.goal];
    const ShownStep *root = &LAST(hint->lowest.steps);
    size_t total = common_columns(goal, &root->fact);
    for (size_t i = 0; i < goal->premises.count; i++) {
        size_t best = 0;
        for (size_t j = 0; j < root->premises.count; j++) {
            size_t common = common_columns(&way->steps.items[goal->premises.items[i]],
                                           &hint->lowest.steps.items[root->premises.items[j]].fact);
            best = common > best ? common : best;
        }
        total += best;
    }
    return total;
}

/* 1 + the place of the best way that is not hopeless, or 0. */
static size_t best_way(const Hint *hint, Ways ways) {
    size_t best = 0, most = 0;
    for (size_t i = 0; i < ways.sketches.count; i++) {
        size_t like = likeness(hint, ways.sketches.items[i]);
        if ((!best || like > most) && !is_hopeless(hint->builder, ways.sketches.items[i])) {
            best = i + 1;
            most = like;
        }
    }
    return best;
}

static Phrase advise_move(const Hint *hint) {
    Builder *builder = hint->builder;
    Explainer *explainer = builder->explainer;
    if (builder->next.action) {
        size_t way = best_way(hint, ways_of(builder, builder->next));
        return way ? worded(explainer, "Try way $n.", way)
                   : worded(explainer, "None of these can be finished. Undo.");
    }
    return best_way(hint, ways_of(builder, (BuildMove){ACTION_AGAIN, builder->next.goal}))
               ? worded(explainer, "Try `again`.")
               : worded(explainer, "Try $r.", LAST(hint->lowest.steps).rule);
}

static void find_hint(void *context) {
    Hint *hint = context;
    Builder *builder = hint->builder;
    const SketchStep *goal = chosen_step(builder);
    SolverState state;
    hint->fact =
        sketch_solve(builder->logic, sketch_of(builder), builder->next.goal, ANY_HEIGHT, HINT_EFFORT, &state);
    if (!hint->fact && state == SOLVER_FINISHED) {
        hint->advice = advise_undoing(builder);
        return;
    }
    if (!builder->next.action && !is_open_goal(goal))
        return;
    if (is_schematic(builder->explainer->store, goal->row, goal->set->width))
        try_within(hint, (Allowance){.effort = HINT_EFFORT}, find_lowest_values);
    if (hint->fact) {
        derive_goal(hint);
        hint->advice = advise_move(hint);
    }
}

Phrase build_hint(Builder *builder) {
    Hint hint = {.builder = builder};
    try_within(&hint, (Allowance){.effort = 8 * HINT_EFFORT, .share = 0.25}, find_hint);
    return hint.advice.count ? hint.advice
                             : worded(builder->explainer, "Induct finds no way to finish this. There may be "
                                                          "none: undo, or fill in an unknown.");
}

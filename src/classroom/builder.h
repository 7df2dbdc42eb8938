/* What the parts of `build` share: a goal, and the moves that a student has made on it. Only the moves
 * outlast a reply, and they are made again for the next. All of it lives in the command's region. */
#ifndef INDUCT_BUILDER_H
#define INDUCT_BUILDER_H

#include "classroom/dialogue.h"
#include "logic/sketch.h"

/* A move's action is the place of a rule in its set, or this, or the string `?a = VALUE`. */
#define ACTION_AGAIN small_value(-1)

typedef struct {
    Value action;
    size_t goal; /* a step of the sketch */
} BuildMove;

typedef struct {
    const Dialogue *dialogue;
    Explainer *explainer;
    Logic *logic;
    Sketches history; /* before each move, and after the last */
    BuildMove next;   /* its action is NO_VALUE unless one of its ways is to be chosen */
    Map probes;       /* by rule */
} Builder;

static inline const Sketch *sketch_of(const Builder *builder) {
    return LAST(builder->history);
}

static inline const SketchStep *chosen_step(const Builder *builder) {
    return &sketch_of(builder)->steps.items[builder->next.goal];
}

/* builder.c */
/* Unwinds unless the question is one goal. */
Builder builder_new(const Dialogue *dialogue, const Goal *goal);
Ways ways_of(Builder *builder, BuildMove move);
/* What a way comes to once no goal is left and its conditions are decided; NULL if they cannot be met. */
const Sketch *settled_way(const Builder *builder, const Sketch *way);
Numbers open_goals(const Builder *builder, const Sketch *sketch);
bool is_built(const Builder *builder, const Sketch *sketch);

/* build_writing.c */
/* For each step, 0 unless it is derived in full. */
const uint32_t *finished_steps(const Builder *builder, const Sketch *sketch);
/* What still waits on its unknowns. */
Phrase sketch_conditions(const Builder *builder, const Sketch *sketch);
/* As numbered lines; unless it is built, just the steps that are derived in full. */
OutlineResult written_sketch(const Builder *builder, const Sketch *sketch);

/* build_showing.c */
/* With buttons, also as it would be written. */
void show_sketch(Builder *builder);
void show_goal_rules(Builder *builder);
/* The ways of the next move if it has an action, and else the rules. */
void offer_moves(Builder *builder);

/* build_hint.c */
Phrase build_hint(Builder *builder);

#endif

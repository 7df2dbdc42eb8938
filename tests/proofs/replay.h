/* Goes through an accepted proof, and keeps track of what is known before each step. It checks nothing. */
#ifndef INDUCT_REPLAY_H
#define INDUCT_REPLAY_H

#include "checker/checker.h"

typedef struct {
    Formulas cases;
    size_t next, mark, names;
} ReplayedSplit;

typedef struct {
    Theory *theory;
    const Theorem *theorem;
    size_t at; /* the step that comes next */
    Branch branch;
    Formulas opening, names;
    VECTOR(ReplayedSplit) splits;
} Replay;

Replay start_replay(Theory *theory, const Theorem *theorem);
void advance(Replay *replay);

static inline const ProofStep *next_step(const Replay *replay) {
    return &replay->theorem->steps.items[replay->at];
}

/* The proof so far, then this in place of the next step, and then every case left open. So the checker calls
 * it unfinished, unless it objects to this very step. */
Theorem cut_short(const Replay *replay, ProofStep step);

#endif

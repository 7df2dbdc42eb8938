#include "replay.h"

Replay start_replay(Theory *theory, const Theorem *theorem) {
    Replay replay = {theory, theorem, 0, {.theory = theory}, .opening = opening_of(theory, theorem)};
    if (theorem->height)
        PUSH(theory->region, replay.names, theorem->height);
    for (size_t i = 0; i < replay.opening.count; i++)
        branch_add(&replay.branch, replay.opening.items[i]);
    return replay;
}

void advance(Replay *replay) {
    Region *region = replay->theory->region;
    const ProofStep *step = next_step(replay);
    replay->at++;
    if (step->by == BY_SPLITTING) {
        ReplayedSplit split = {.mark = branch_mark(&replay->branch), .names = replay->names.count};
        alternatives_of(replay->theory, step->from, &split.cases);
        PUSH(region, replay->splits, split);
    }
    if (step->by == BY_SPLITTING || step->by == BY_CLOSING) {
        while (replay->splits.count && LAST(replay->splits).next == LAST(replay->splits).cases.count)
            replay->splits.count--;
        return;
    }
    if (step->by == BY_CASE && replay->splits.count) {
        branch_undo(&replay->branch, LAST(replay->splits).mark);
        replay->names.count = LAST(replay->splits).names;
        LAST(replay->splits).next++;
    }
    for (size_t i = 0; step->by == BY_NAMING && i < step->terms.count; i++)
        PUSH(region, replay->names, step->terms.items[i]);
    branch_add(&replay->branch, step->result);
}

Theorem cut_short(const Replay *replay, ProofStep step) {
    Region *region = replay->theory->region;
    Theorem cut = *replay->theorem;
    cut.steps = (ProofSteps){0};
    for (size_t i = 0; i <= replay->at; i++)
        PUSH(region, cut.steps, i < replay->at ? replay->theorem->steps.items[i] : step);
    if (step.by != BY_CLOSING && step.by != BY_LEAVING)
        PUSH(region, cut.steps, (ProofStep){.by = BY_LEAVING});
    size_t taken = next_step(replay)->by == BY_CASE;
    for (size_t i = replay->splits.count; i-- > 0; taken = 0) {
        const ReplayedSplit *split = &replay->splits.items[i];
        for (size_t j = split->next + taken; j < split->cases.count; j++) {
            PUSH(region, cut.steps, (ProofStep){BY_CASE, .result = split->cases.items[j]});
            PUSH(region, cut.steps, (ProofStep){.by = BY_LEAVING});
        }
    }
    return cut;
}

/* What a part with blocks costs, found by compiling it and throwing that away. */
#include "plan/compiler.h"

#include "base/hash.h"

static uint64_t cost_key(const Compiler *compiler, const void *what, const Numbers *shared,
                         const bool *wanted) {
    const Context *context = &compiler->context;
    uint64_t key =
        hash_step(word_of(what), (wanted != NULL) + 2U * context->noting + 4U * (context->fence == UNKNOWN));
    for (size_t i = 0; i < shared->count; i++)
        key = hash_step(key, (compiler->places[shared->items[i]] == UNKNOWN) +
                                 2U * (wanted && wanted[shared->items[i]]));
    return key | 1;
}

/* The cost of the dearest step in a part, or else in a block. Remembering it keeps nested parts from
 * being compiled exponentially often. */
static int trial_cost(Compiler *compiler, const Part *part, const Block *block, uint64_t key,
                      const bool *wanted) {

    if (map_get(&compiler->costs, key))
        return (int)map_get(&compiler->costs, key) - 1;
    Compiler trial = *compiler;
    trial.places = copy_places(compiler);
    trial.code = (Code){0};
    trial.constants = (Values){0};
    trial.dry = true;
    trial.worst = COST_PURE;
    Tasks tasks = {0};
    if (part)
        run_compound(&trial, &tasks, part, wanted);
    else
        compile_block(&trial, block, tasks, NULL);
    release_places(compiler, trial.places);
    RELEASE(compiler->region, trial.code);
    RELEASE(compiler->region, trial.constants);
    compiler->costs = trial.costs;
    *map_at(compiler->region, &compiler->costs, key) = (uint64_t)trial.worst + 1;
    return trial.worst;
}

int block_cost(Compiler *compiler, const Block *block) {
    return trial_cost(compiler, NULL, block, cost_key(compiler, block, &block->shared, NULL), NULL);
}

int compound_cost(Compiler *compiler, const Part *part, const bool *wanted) {
    if (!all_known(compiler, &part->inputs) && !(wanted && lists_without_values(compiler, part)))
        return COST_NEVER;
    int cost = trial_cost(compiler, part, NULL, cost_key(compiler, part, &part->shared, wanted), wanted);
    bool generates = part->kind != PART_COLLECT && !is_test(compiler, part);
    if (cost >= COST_STUCK)
        return COST_STUCK + (generates && part->kind != PART_REQUIRE ? 2 : 0);
    /* Generators keep the order that they are written in. */
    if (part->kind == PART_REQUIRE || (generates && is_generator(part)))
        return COST_GENERATE;
    int origin = origin_cost(part);
    if (cost < origin)
        return part->premise || part->origin == ORIGIN_CONCLUSION ? origin : cost;
    return generates ? cost : origin;
}

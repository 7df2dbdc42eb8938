/* A list comprehension's generators run in the order written, so `[n | even(n), n in 1..10]` would
 * never end. But a range counts up just as a judgment generates, so it may take the judgment's place. */
#include "plan/compiler.h"

/* The only variable of the condition that is not known, or UINT32_MAX. */
static uint32_t only_unknown(const Compiler *compiler, const Part *condition) {
    uint32_t found = UINT32_MAX;
    for (size_t i = 0; i < condition->generator->variables.count; i++) {
        uint32_t variable = condition->generator->variables.items[i];
        if (compiler->places[variable] != UNKNOWN || variable == found)
            continue;
        if (found != UINT32_MAX)
            return UINT32_MAX;
        found = variable;
    }
    return condition->generator->anonymous ? UINT32_MAX : found;
}

static bool is_variable_at(const Part *part, size_t index) {
    return term(part, index)->kind == EXPR_VARIABLE;
}

static bool counts_up(const Block *block) {
    const Part *part = block->parts.count == 1 ? block->parts.items[0] : NULL;
    if (part && part->kind == PART_MEMBER)
        return part->member.among == AMONG_DOMAIN && part->member.domain == DOMAIN_NAT &&
               is_variable_at(part, 0);
    bool plain = part && part->kind == PART_JUDGE && !part->set->finite;
    for (size_t i = 0; plain && i < part->terms.count; i++)
        plain = term(part, i)->kind != EXPR_APPLY;
    return plain;
}

static bool is_range(const Block *block) {
    bool range = true;
    for (size_t i = 0; range && i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        range = (part->kind == PART_MEMBER && part->member.among == AMONG_RANGE && is_variable_at(part, 0)) ||
                (part->kind == PART_COMPARE && (part->test == TEST_LESS || part->test == TEST_AT_MOST));
    }
    return range;
}

const Part *with_upper_ends(Compiler *compiler, Tasks *tasks, const Part *generator) {
    uint32_t variable = only_unknown(compiler, generator);
    if (variable == UINT32_MAX || !counts_up(block_of(generator, 0)))
        return generator;
    Block *block = NEW(compiler->region, Block);
    PUSH(compiler->region, block->parts, block_of(generator, 0)->parts.items[0]);
    for (size_t i = 0; i < tasks->count;) {
        const Part *later = tasks->items[i].kind == TASK_PART ? tasks->items[i].part : NULL;
        if (!later || !is_generator(later) || only_unknown(compiler, later) != variable ||
            !is_range(block_of(later, 0))) {
            i++;
            continue;
        }
        for (size_t j = 0; j < block_of(later, 0)->parts.count; j++)
            PUSH(compiler->region, block->parts, block_of(later, 0)->parts.items[j]);
        take_task(tasks, i);
    }
    Part *joined = region_copy(compiler->region, generator, sizeof *generator);
    joined->blocks.items = region_copy(compiler->region, (const void *)&block, sizeof(Block *));
    return joined;
}

/* Parts that have blocks: connectives, quantifiers and comprehensions. */
#include "plan/compiler.h"

Operand *copy_places(const Compiler *compiler) {
    return region_copy(compiler->region, compiler->places, compiler->rule->variables.count * sizeof(Operand));
}

static void restore_places(Compiler *compiler, const Operand *places) {
    memcpy(compiler->places, places, compiler->rule->variables.count * sizeof(Operand));
    budget_spend(compiler->region->budget, compiler->rule->variables.count / 16);
}

void release_places(Compiler *compiler, Operand *places) {
    region_release(compiler->region, places, compiler->rule->variables.count * sizeof(Operand));
}

static int32_t state_of(const Compiler *compiler, size_t choice) {
    return compiler->code.items[choice].state;
}

/* From here on, waiting for a table holds up the whole scope, which sees only finished sets. */
static void fence_at(Compiler *compiler, size_t choice) {
    if (compiler->context.fence == UNKNOWN)
        compiler->context.fence = state_of(compiler, choice);
    compiler->context.negative = true;
}

static void call_lifted(Compiler *compiler, const void *key, const Block *block, const Part *around) {
    Part *judgment = pointer_of(map_get(&compiler->planner->lifted, word_of(key)));
    if (!judgment) {
        judgment = block_lift(compiler->region, compiler->rule, block, around);
        judgment->premise = false;
        *map_at(compiler->region, &compiler->planner->lifted, word_of(key)) = word_of(judgment);
    }
    Tasks none = {0};
    if (!can_answer(compiler->planner, judgment->set, call_pattern(compiler, judgment, SIZE_MAX),
                    PURPOSE_SEARCH))
        compiler->worst = COST_STUCK;
    run_judgment(compiler, &none, judgment);
}

static bool tracks_premises(const Compiler *compiler, bool has_premises) {
    return has_premises && (compiler->context.noting || compiler->context.listing ||
                            compiler->request.purpose == PURPOSE_GIVEN);
}

/* A block of which one solution is enough. If it may never end, it gets a table of its own, in which
 * its branches take turns. */
static void compile_test(Compiler *compiler, const Block *block, const Part *around) {
    int cost = tracks_premises(compiler, block->has_premises) || !all_known(compiler, &block->shared)
                   ? 0
                   : block_cost(compiler, block);
    if (cost >= COST_OPEN && cost < COST_STUCK)
        call_lifted(compiler, block, block, around);
    else
        compile_block(compiler, block, (Tasks){0}, NULL);
}

static void compile_not(Compiler *compiler, const Part *part) {
    size_t choice = emit_try(compiler);
    fence_at(compiler, choice);
    compiler->context.noting = compiler->context.listing = compiler->context.sorted = false;
    compile_test(compiler, block_of(part, 0), part);
    emit_cut(compiler, state_of(compiler, choice));
    emit(compiler, OP_FAIL);
    land(compiler, choice);
    compiler->dead = false;
}

static bool block_contains(const Block *block, const Part *wanted);

static bool part_contains(const Part *part, const Part *wanted) {
    bool found = part == wanted;
    for (size_t i = 0; !found && part->premise && i < part->blocks.count; i++)
        found = block_contains(block_of(part, i), wanted);
    return found;
}

static bool block_contains(const Block *block, const Part *wanted) {
    for (size_t i = 0; i < block->parts.count; i++)
        if (part_contains(block->parts.items[i], wanted))
            return true;
    return false;
}

/* Where the branches of an `or` or an `if` meet again. */
typedef struct {
    const Part *part;
    const bool *wanted;
    Operand *before;
    Operand notes_before;
    int32_t registers;      /* one for each shared variable that is not known before */
    int32_t notes;          /* or UNKNOWN if no branch adds any */
    bool *missing;          /* for each shared variable: some branch leaves it unknown */
    int32_t most_registers; /* the branches use the same ones */
    bool alive;
    VECTOR(size_t) jumps;
} Merge;

static Merge merge_start(Compiler *compiler, const Part *part, const bool *wanted) {
    Merge merge = {.part = part,
                   .wanted = wanted,
                   .before = copy_places(compiler),
                   .notes_before = compiler->notes,
                   .registers = compiler->registers,
                   .notes = UNKNOWN,
                   .missing = NEW_ARRAY(compiler->region, bool, part->shared.count)};
    for (size_t i = 0; i < part->shared.count; i++)
        new_registers(compiler, merge.before[part->shared.items[i]] == UNKNOWN);
    if (tracks_premises(compiler, part->premise))
        merge.notes = new_registers(compiler, 1);
    return merge;
}

static void compile_branch(Compiler *compiler, Merge *merge, const Block *block) {
    const Part *newest = compiler->request.purpose == PURPOSE_LAYER ? compiler->request.premise : NULL;
    if (newest && part_contains(merge->part, newest) && !block_contains(block, newest))
        emit_dead_end(compiler);
    compile_block(compiler, block, (Tasks){0}, merge->wanted);
    int32_t to = merge->registers;
    for (size_t i = 0; i < merge->part->shared.count && !compiler->dead; i++) {
        uint32_t variable = merge->part->shared.items[i];
        if (merge->before[variable] != UNKNOWN)
            continue;
        if (compiler->places[variable] != UNKNOWN)
            emit_move(compiler, to, compiler->places[variable]);
        else if (merge->wanted)
            merge->missing[i] = true;
        else
            emit_stuck(compiler, &compiler->rule->variables.items[variable]);
        to++;
    }
    if (merge->notes != UNKNOWN)
        emit_move(compiler, merge->notes, compiler->notes);
    emit(compiler, OP_JUMP);
    PUSH(compiler->region, merge->jumps, compiler->code.count - 1);
    merge->alive |= !compiler->dead;
    if (compiler->registers > merge->most_registers)
        merge->most_registers = compiler->registers;
    compiler->dead = false;
    compiler->notes = merge->notes_before;
    restore_places(compiler, merge->before);
}

static void merge_end(Compiler *compiler, Merge *merge) {
    compiler->code.count--; /* the last branch needs no jump */
    for (size_t i = 0; i + 1 < merge->jumps.count; i++)
        land(compiler, merge->jumps.items[i]);
    int32_t at = merge->registers;
    for (size_t i = 0; i < merge->part->shared.count; i++) {
        uint32_t variable = merge->part->shared.items[i];
        if (merge->before[variable] == UNKNOWN)
            compiler->places[variable] = merge->missing[i] ? UNKNOWN : at;
        at += merge->before[variable] == UNKNOWN;
    }
    compiler->notes = merge->notes == UNKNOWN ? compiler->notes : merge->notes;
    compiler->dead = !merge->alive;
    compiler->registers = merge->most_registers;
    release_places(compiler, merge->before);
}

static void compile_or(Compiler *compiler, const Part *part, const bool *wanted) {
    Merge merge = merge_start(compiler, part, wanted);
    int32_t first = compiler->registers;
    for (size_t i = 0; i < part->blocks.count; i++) {
        compiler->registers = first;
        size_t choice = i + 1 < part->blocks.count ? emit_try(compiler) : 0;
        compile_branch(compiler, &merge, block_of(part, i));
        if (choice)
            land(compiler, choice);
    }
    merge_end(compiler, &merge);
}

static void compile_if(Compiler *compiler, const Part *part, const bool *wanted) {
    Merge merge = merge_start(compiler, part, wanted);
    Context context = compiler->context;
    /* Each way for the test's premises to hold is an instance of its own. */
    bool every_way = tracks_premises(compiler, block_of(part, 0)->has_premises) && !context.ordered;
    int32_t held = every_way ? new_registers(compiler, 1) : 0;
    if (every_way)
        emit_move(compiler, held, constant(compiler, NO_VALUE));
    size_t choice = emit_try(compiler);
    fence_at(compiler, choice);
    compiler->context.noting |= context.listing;
    compiler->context.listing = compiler->context.sorted = false;
    compile_test(compiler, block_of(part, 0), part);
    compiler->context = context;
    if (every_way)
        emit_move(compiler, held, constant(compiler, HASH_VALUE));
    else
        emit_cut(compiler, state_of(compiler, choice));
    compile_branch(compiler, &merge, block_of(part, 1));
    land(compiler, choice);
    compiler->registers = state_of(compiler, choice);
    if (every_way)
        emit_test(compiler, TEST_EQUAL, held, constant(compiler, NO_VALUE));
    compile_branch(compiler, &merge, block_of(part, 2));
    merge_end(compiler, &merge);
}

static void compile_require(Compiler *compiler, const Part *part) {
    emit(compiler, OP_REQUIRE)->x = compiler->context.abort;
    emit_twin(compiler, 2);
    size_t choice = compiler->code.count - 1;
    compile_block(compiler, block_of(part, 0), (Tasks){0}, NULL);
    Instruction *met = emit(compiler, OP_MET);
    met->state = state_of(compiler, choice);
    met->target = (uint32_t)choice;
}

/* The register that gathers the notes of a loop's rounds, or UNKNOWN if there will be none. */
static int32_t start_keeping(Compiler *compiler, const Part *part) {
    if (!part->premise || !(compiler->context.noting || compiler->context.listing))
        return UNKNOWN;
    int32_t kept = new_registers(compiler, 1);
    emit_move(compiler, kept, compiler->notes);
    compiler->notes = constant(compiler, NO_VALUE);
    compiler->context.sorted = true;
    return kept;
}

static void keep_notes(Compiler *compiler, const Part *part, int32_t kept) {
    if (kept == UNKNOWN)
        return;
    Instruction *keep = emit(compiler, OP_KEEP);
    keep->part = part;
    keep->x = compiler->notes;
    keep->to = kept;
}

/* The blocks of a loop as one, for K: it lists their premises and tests none. */
static void list_together(Compiler *compiler, const Block *first, const Parts *more) {
    Tasks tasks = {0};
    for (size_t i = 0; i < more->count; i++)
        if (more->items[i]->premise)
            PUSH(compiler->region, tasks,
                 (Task){.kind = TASK_PART, .part = more->items[i], .unlisted = true});
    compile_block(compiler, first, tasks, loop_variables(compiler, first));
}

static void compile_forall(Compiler *compiler, const Part *part) {
    Context context = compiler->context;
    Operand notes = compiler->notes;
    int32_t kept = start_keeping(compiler, part);
    size_t loop = emit_try(compiler), round = 0;
    fence_at(compiler, loop);
    compiler->context.abort = state_of(compiler, loop);
    if (context.listing) {
        list_together(compiler, block_of(part, 0), &block_of(part, 1)->parts);
    } else {
        compile_block(compiler, block_of(part, 0), (Tasks){0}, NULL);
        compiler->context.negative = context.negative;
        compiler->context.sorted = false;
        round = emit_try(compiler);
        if (!compiler->dead)
            compile_test(compiler, block_of(part, 1), part);
        emit_cut(compiler, state_of(compiler, round));
    }
    keep_notes(compiler, part, kept);
    emit(compiler, OP_FAIL);
    if (round) {
        land(compiler, round);
        emit_cut(compiler, state_of(compiler, loop));
        emit(compiler, OP_FAIL);
    }
    land(compiler, loop);
    compiler->notes = kept == UNKNOWN ? notes : kept;
    compiler->dead = false;
}

static void compile_clause(Compiler *compiler, const Part *part, const Block *clause, int32_t state,
                           int32_t kept) {
    const Expr *tuple = NULL;
    bool distinct = never_repeats(compiler, part);
    if (compiler->context.listing) {
        Part *element = clause->element;
        list_together(compiler, clause, &(Parts){&element, 1, 1});
    } else {
        Enclosure enclosure = {compiler->context.enclosure, clause};
        compile_block(compiler, clause, (Tasks){0}, NULL);
        compiler->context.enclosure = &enclosure;
        compiler->part = clause->element;
        if (!compiler->dead && !(tuple = counted_tuple(compiler, part)))
            compile_require(compiler, clause->element);
        compiler->context.enclosure = enclosure.outer;
    }
    keep_notes(compiler, part, kept);
    Operand *items = tuple ? new_operands(compiler, tuple->operands.count) : NULL;
    for (size_t i = 0; tuple && i < tuple->operands.count; i++)
        items[i] = evaluate(compiler, operand(tuple, i));
    Instruction *yield = emit(compiler, compiler->context.listing || compiler->dead ? OP_FAIL : OP_YIELD);
    yield->fold = part->fold;
    yield->distinct = distinct;
    yield->state = state;
    yield->operands = items;
    yield->count = tuple ? (uint32_t)tuple->operands.count : 0;
    yield->x = compiler->places[term(clause->element, 0)->index];
    compiler->dead = false;
}

/* Gives the register of the result. */
static int32_t compile_collect(Compiler *compiler, const Part *part) {
    Operand notes = compiler->notes, *before = copy_places(compiler);
    compiler->context.sorted = compiler->context.ordered = part->fold == FOLD_LIST;
    int32_t kept = start_keeping(compiler, part), state = new_registers(compiler, 1);
    Operand inner_notes = compiler->notes;
    emit(compiler, OP_COLLECT)->state = state;
    size_t loop = emit_try(compiler);
    fence_at(compiler, loop);
    compiler->context.abort = state_of(compiler, loop);
    for (size_t i = 0; i < part->blocks.count; i++) {
        size_t choice = i + 1 < part->blocks.count ? emit_try(compiler) : loop;
        compile_clause(compiler, part, block_of(part, i), state, kept);
        land(compiler, choice);
        restore_places(compiler, before);
        compiler->notes = inner_notes;
    }
    release_places(compiler, before);
    compiler->notes = kept == UNKNOWN ? notes : kept;
    if (compiler->context.listing)
        return UNKNOWN;
    Instruction *collected = emit(compiler, OP_COLLECTED);
    collected->fold = part->fold;
    collected->state = state;
    return collected->to = new_registers(compiler, 1);
}

bool is_test(const Compiler *compiler, const Part *part) {
    return all_known(compiler, &part->shared) &&
           (!is_generator(part) ||
            (all_known(compiler, &part->generator->variables) && !part->generator->anonymous));
}

static void note_recursion(void *context, Part *part) {
    *(bool *)context |= part->kind == PART_JUDGE && part->set->recursive;
}

/* Inside a fence, a first branch that never ends would hide the others. */
static bool needs_turns(Compiler *compiler, const Part *part) {
    if (compiler->context.fence == UNKNOWN || tracks_premises(compiler, part->premise))
        return false;
    bool endless = false;
    for (size_t i = 0; i < part->blocks.count; i++) {
        int cost = block_cost(compiler, block_of(part, i));
        if (cost >= COST_STUCK)
            return false;
        if (i + 1 < part->blocks.count)
            block_parts(block_of(part, i), note_recursion, &endless);
        endless |= cost >= COST_OPEN;
    }
    return endless;
}

static void compile_once(Compiler *compiler, const Part *part) {
    size_t choice = emit_try(compiler);
    compiler->context.sorted = false;
    if (part->kind == PART_GROUP) {
        compile_test(compiler, block_of(part, 0), part);
    } else if (needs_turns(compiler, part)) {
        Block alone = {.shared = part->shared};
        PUSH(compiler->region, alone.parts, (Part *)part);
        call_lifted(compiler, part, &alone, part);
    } else {
        compile_or(compiler, part, NULL);
    }
    emit_cut(compiler, state_of(compiler, choice));
}

/* Where premises matter, each witness is an instance of its own; but not within a list. */
static bool passes_once(const Compiler *compiler, const Part *part) {
    return is_test(compiler, part) && !compiler->context.listing &&
           (compiler->context.ordered || !tracks_premises(compiler, part->premise));
}

void run_compound(Compiler *compiler, Tasks *tasks, const Part *part, const bool *wanted) {
    Context context = compiler->context;
    Operand *before = part->kind == PART_NOT || part->kind == PART_FORALL ? copy_places(compiler) : NULL;
    compiler->context.listing = wanted != NULL;
    compiler->context.decisive =
        part->kind == PART_REQUIRE ||
        (context.decisive && part->kind != PART_COLLECT && part->kind != PART_FORALL);
    int32_t result = UNKNOWN;
    if (part->kind == PART_NOT)
        compile_not(compiler, part);
    else if (part->kind == PART_FORALL)
        compile_forall(compiler, part);
    else if (part->kind == PART_COLLECT)
        result = compile_collect(compiler, part);
    else if (part->kind == PART_IF)
        compile_if(compiler, part, wanted);
    else if (part->kind == PART_REQUIRE && !wanted)
        compile_require(compiler, part);
    else if (part->kind != PART_REQUIRE && passes_once(compiler, part))
        compile_once(compiler, part);
    else if (part->kind == PART_OR)
        compile_or(compiler, part, wanted);
    else
        compile_block(compiler, block_of(part, 0), (Tasks){0}, wanted);
    compiler->context = context;
    compiler->part = part;
    if (before) {
        restore_places(compiler, before);
        release_places(compiler, before);
    }
    if (result != UNKNOWN)
        add_match(compiler, tasks, term(part, 0), result);
}

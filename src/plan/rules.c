/* Whole plans: a rule from its known columns to its conclusion, and all the rules of a mode. */
#include "plan/compiler.h"

enum { MANY_ATOMS = 16 }; /* from here on, atoms are looked up rather than tried in turn */
enum { MANY_RULES = 64 }; /* so many guards are compared with each other */
enum { NO_NOTES = -1 };   /* the first constant */

static Compiler start_plan(Planner *planner, PlanRequest request, size_t inputs) {
    Compiler compiler = {.planner = planner,
                         .region = planner->region,
                         .request = request,
                         .notes = NO_NOTES,
                         .context.fence = UNKNOWN};
    constant(&compiler, NO_VALUE);
    new_registers(&compiler, inputs);
    emit(&compiler, OP_DONE);
    emit(&compiler, OP_FAIL);
    return compiler;
}

static Outlook outlook_for(int cost) {
    return cost >= COST_STUCK ? OUTLOOK_STUCK : cost >= COST_ENDLESS ? OUTLOOK_ENDLESS : OUTLOOK_FINE;
}

static Plan finish_plan(Compiler *compiler, size_t inputs, Outlook outlook) {
    size_t count = compiler->constants.count;
    Value *constants = NEW_ARRAY(compiler->region, Value, count);
    for (size_t i = 0; i < count; i++)
        constants[count - 1 - i] = compiler->constants.items[i];
    RELEASE(compiler->region, compiler->constants);
    return (Plan){compiler->code.items,
                  constants + count,
                  (uint32_t)compiler->code.count,
                  (uint32_t)compiler->most_registers,
                  (uint32_t)inputs,
                  compiler->walks,
                  outlook};
}

static void start_rule(Compiler *compiler, const Rule *rule) {
    Purpose purpose = compiler->request.purpose;
    compiler->rule = rule;
    compiler->places = new_operands(compiler, rule->variables.count);
    for (size_t i = 0; i < rule->variables.count; i++)
        compiler->places[i] = UNKNOWN;
    compiler->notes = NO_NOTES;
    compiler->part = NULL;
    compiler->costs = (Map){0};
    compiler->dead = compiler->keep_slices = false;
    compiler->worst = COST_TEST;
    compiler->context = (Context){.fence = UNKNOWN,
                                  .abort = UNKNOWN,
                                  .sorted = compiler->request.sorted,
                                  .noting = (compiler->request.noting || purpose == PURPOSE_LAYER) &&
                                            purpose != PURPOSE_CANDIDATES};
}

/* Gives each column's operand: the input of a known one, and the register where a prefix will end. */
static Operand *match_head(Compiler *compiler, Tasks *tasks, const Exprs *head, const char *pattern) {
    Operand *row = new_operands(compiler, head->count), input = 0;
    for (size_t i = 0; i < head->count; i++) {
        const Expr *column = head->items[i];
        row[i] = pattern[i] == COLUMN_KNOWN    ? input++
                 : pattern[i] == COLUMN_PREFIX ? new_registers(compiler, 1)
                                               : UNKNOWN;
        if (pattern[i] == COLUMN_KNOWN)
            add_match(compiler, tasks, column, row[i]);
        if (pattern[i] != COLUMN_PREFIX)
            continue;
        bool joined = is_apply(column, DO_JOIN);
        PUSH(compiler->region, *tasks,
             (Task){.kind = TASK_CUT,
                    .pieces = joined ? column->operands.items : &head->items[i],
                    .count = joined ? column->operands.count : 1,
                    .buffer = input,
                    .limit = input + 1,
                    .low = input + 2,
                    .high = row[i],
                    .open_end = true});
        input += 3;
    }
    return row;
}

static void blame_unknown(void *context, uint32_t variable) {
    Compiler *compiler = context;
    if (!compiler->dead && compiler->places[variable] == UNKNOWN)
        emit_stuck(compiler, &compiler->rule->variables.items[variable]);
}

static void conclude(Compiler *compiler, Operand *row) {
    const Exprs *head = &compiler->rule->head;
    compiler->part = NULL;
    for (size_t i = 0; i < head->count; i++) {
        if (row[i] == UNKNOWN)
            expr_variables(head->items[i], blame_unknown, compiler);
        if (row[i] == UNKNOWN && !compiler->dead) {
            emit_watch(compiler, (Watch){.expr = head->items[i], .matched = UNKNOWN});
            row[i] = evaluate(compiler, head->items[i]);
        }
    }
}

static void emit_report(Compiler *compiler, Operand rule, const Operand *row, size_t width) {
    Instruction *report = emit(compiler, OP_REPORT);
    report->x = rule;
    report->y = compiler->notes;
    report->operands = row;
    report->count = (uint32_t)width;
}

static void emit_answer(Compiler *compiler, Operand rule, const Operand *row) {
    const Mode *mode = compiler->mode;
    if (mode->purpose == PURPOSE_RECORD)
        emit_report(compiler, rule, row, mode->set->width);
    Operand *answer = new_operands(compiler, mode->answer_width);
    for (size_t i = 0, at = 0; mode->pattern[i]; i++)
        if (mode->pattern[i] != COLUMN_KNOWN)
            answer[at++] = row[i];
    Instruction *instruction = emit(compiler, OP_ANSWER);
    instruction->operands = answer;
    instruction->count = mode->answer_width;
}

static Guard guard_for(const Rule *rule, const char *pattern, size_t start) {
    Guard guard = {.reg = UNKNOWN, .start = (uint32_t)start};
    Operand input = 0;
    for (size_t i = 0; pattern[i] && guard.reg == UNKNOWN; i++) {
        const Expr *column = rule->head.items[i];
        if (pattern[i] == COLUMN_KNOWN && (column->kind == EXPR_VALUE || is_apply(column, DO_TERM)))
            guard = (Guard){.reg = input,
                            .value = column->value,
                            .shape = term_shape(column->index),
                            .start = (uint32_t)start};
        input += pattern[i] == COLUMN_PREFIX ? 3 : pattern[i] == COLUMN_KNOWN;
    }
    return guard;
}

static bool excludes(const Guard *a, const Guard *b) {
    if (a->value && b->value)
        return a->value != b->value;
    const Guard *shaped = a->value ? b : a, *other = a->value ? a : b;
    return other->value ? !is_object(other->value) || object_of(other->value)->shape != shaped->shape
                        : other->shape != shaped->shape;
}

static void link_guards(Guard *guards, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Guard *guard = &guards[i];
        size_t next = i + 1;
        while (guard->reg != UNKNOWN && next < count && next < i + MANY_RULES &&
               guards[next].reg == guard->reg && excludes(guard, &guards[next]))
            next++;
        guards[i].next = (uint32_t)next;
    }
}

/* Whether the code runs straight to its answer, in constant time. */
static bool is_quick(const Instruction *at) {
    while ((at->op >= OP_EQUAL && at->op <= OP_UNPACK && at->op != OP_TEST && at->op != OP_IN_DOMAIN &&
            at->op != OP_APPLY) ||
           (at->op == OP_APPLY && at->operation == DO_LOOK_UP))
        at++;
    return at->op == OP_ANSWER;
}

static bool find_leaves(const Instruction *code, Guard *guards, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count && count <= MANY_RULES; i++) {
        Guard *guard = &guards[i];
        guard->leaf = guard->reg != UNKNOWN && !guard->value && is_quick(code + guard->start);
        for (size_t j = 0; guard->leaf && j < count; j++)
            guard->leaf = j == i || (guards[j].reg == guard->reg && excludes(guard, &guards[j]));
        found |= guard->leaf;
    }
    return found;
}

static bool has_many_atoms(const Mode *mode) {
    size_t atoms = 0;
    for (size_t i = 0; i < mode->set->rules.count && atoms < MANY_ATOMS; i++)
        atoms += is_atom(mode->set->rules.items[i]);
    return atoms == MANY_ATOMS && !strchr(mode->pattern, COLUMN_PREFIX);
}

static void compile_atoms(Compiler *compiler) {
    const Mode *mode = compiler->mode;
    Operand *key = new_operands(compiler, mode->key_width), *row = new_operands(compiler, mode->set->width);
    for (uint32_t i = 0; i < mode->key_width; i++)
        key[i] = (Operand)i;
    int32_t first =
        emit_scan(compiler, (Scan){.set = mode->set, .rows = ROWS_ATOMS, .pattern = mode->pattern}, key);
    for (size_t i = 0; i < mode->set->width; i++)
        row[i] = first + (int32_t)i;
    emit_answer(compiler, first + (int32_t)mode->set->width, row);
}

static Outlook compile_mode_rule(Compiler *compiler, const Rule *rule) {
    start_rule(compiler, rule);
    Tasks tasks = {0};
    Operand *row = match_head(compiler, &tasks, &rule->head, compiler->mode->pattern);
    compile_block(compiler, &rule->body, tasks, NULL);
    conclude(compiler, row);
    if (compiler->dead)
        emit(compiler, OP_FAIL);
    else
        emit_answer(compiler, constant(compiler, word_of(rule)), row);
    /* A prefix is worth asking for only if no rule has to try every end. */
    if (strchr(compiler->mode->pattern, COLUMN_PREFIX) && compiler->worst >= COST_SPLIT)
        return OUTLOOK_STUCK;
    return outlook_for(compiler->worst);
}

void compile_mode(Planner *planner, Mode *mode) {
    PlanRequest request = {.purpose = mode->purpose, .noting = mode->purpose == PURPOSE_RECORD};
    Compiler compiler = start_plan(planner, request, mode->key_width);
    compiler.mode = mode;
    emit(&compiler, OP_RULES);
    emit_twin(&compiler, 2);
    int32_t base = compiler.registers;
    VECTOR(Guard) guards = {0}, late = {0};
    Outlook worst = OUTLOOK_FINE;
    bool looked_up = has_many_atoms(mode);
    if (looked_up) {
        PUSH(compiler.region, guards, (Guard){.reg = UNKNOWN, .start = (uint32_t)compiler.code.count});
        compile_atoms(&compiler);
    }
    for (size_t i = 0; i < mode->set->rules.count; i++) {
        const Rule *rule = mode->set->rules.items[i];
        if (looked_up && is_atom(rule))
            continue;
        Guard guard = guard_for(rule, mode->pattern, compiler.code.count);
        compiler.registers = base;
        Outlook outlook = compile_mode_rule(&compiler, rule);
        worst = outlook > worst ? outlook : worst;
        /* A rule that may not end well goes last, since another may settle the question. */
        if (outlook == OUTLOOK_FINE && compiler.worst < COST_OPEN)
            PUSH(compiler.region, guards, guard);
        else
            PUSH(compiler.region, late, guard);
    }
    for (size_t i = 0; i < late.count; i++)
        PUSH(compiler.region, guards, late.items[i]);
    link_guards(guards.items, guards.count);
    mode->has_leaves =
        mode->purpose == PURPOSE_SEARCH && find_leaves(compiler.code.items, guards.items, guards.count);
    for (size_t i = PLAN_START; i <= PLAN_START + 1; i++) {
        compiler.code.items[i].guards = guards.items;
        compiler.code.items[i].count = (uint32_t)guards.count;
    }
    mode->plan = finish_plan(&compiler, mode->key_width, worst);
}

Plan compile_request(Planner *planner, const PlanRequest *request) {
    const Rule *rule = request->rule;
    bool probing = request->purpose == PURPOSE_PROBE, listing = request->purpose == PURPOSE_CANDIDATES;
    const Exprs none = {0}, *head = request->block ? &none : probing ? &request->premise->terms : &rule->head;
    size_t count = request->block ? rule->variables.count : head->count, inputs = 0;
    char *pattern = region_array(planner->region, count + 1, 1);
    for (size_t i = 0; i < count; i++) {
        pattern[i] = request->known && request->known[i] ? COLUMN_KNOWN : COLUMN_UNKNOWN;
        inputs += pattern[i] == COLUMN_KNOWN;
    }
    Compiler compiler = start_plan(planner, *request, inputs);
    start_rule(&compiler, rule);
    for (size_t i = 0, input = 0; request->block && i < count; i++)
        if (pattern[i] == COLUMN_KNOWN)
            compiler.places[i] = (Operand)input++;
    /* The order of the reports is kept only while the plan is not split. */
    if (request->sorted || request->block) {
        size_t choice = emit_try(&compiler);
        compiler.context.fence = compiler.context.abort = compiler.code.items[choice].state;
    }
    Tasks tasks = {0};
    Operand *row = match_head(&compiler, &tasks, head, pattern);
    compile_block(&compiler, request->block ? request->block : &rule->body, tasks,
                  listing ? NEW_ARRAY(planner->region, bool, rule->variables.count) : NULL);
    bool concludes = !request->block && !probing && !listing;
    if (concludes)
        conclude(&compiler, row);
    emit_watch(&compiler, (Watch){.matched = UNKNOWN, .last = true});
    if (!compiler.dead)
        emit_report(&compiler, constant(&compiler, word_of(rule)), row, concludes ? head->count : 0);
    emit(&compiler, OP_FAIL);
    return finish_plan(&compiler, inputs, outlook_for(compiler.worst));
}

static void add_direct(Region *region, const Block *block, Parts *premises) {
    for (size_t i = 0; i < block->parts.count; i++) {
        Part *part = block->parts.items[i];
        if (part->kind == PART_JUDGE && part->premise)
            PUSH(region, *premises, part);
        bool open = part->kind == PART_OR || part->kind == PART_GROUP || part->kind == PART_IF;
        for (size_t j = part->kind == PART_IF; open && j < part->blocks.count; j++)
            add_direct(region, block_of(part, j), premises);
    }
}

Parts direct_premises(Region *region, const Rule *rule) {
    Parts premises = {0};
    add_direct(region, &rule->body, &premises);
    return premises;
}

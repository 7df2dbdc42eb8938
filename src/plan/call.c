/* Judgments: calls to tables, scans of rows, and the questions that the host answers. */
#include "plan/compiler.h"

int origin_cost(const Part *part) {
    if (part->origin == ORIGIN_CONCLUSION)
        return COST_CONCLUSION;
    return !part->premise ? COST_SIDE : part->origin == ORIGIN_ABOVE ? COST_ABOVE : COST_WHERE;
}

static bool is_direct(const Compiler *compiler, const Part *part) {
    return part->premise && compiler->context.fence == UNKNOWN;
}

static bool is_cut_short(const Compiler *compiler, const Part *part) {
    return compiler->request.purpose == PURPOSE_LAYER && map_get(&compiler->planner->endless, word_of(part));
}

bool reads_rows(const Compiler *compiler, const Part *part) {
    Purpose purpose = compiler->request.purpose;
    return (purpose == PURPOSE_LAYER && is_direct(compiler, part)) ||
           (purpose == PURPOSE_GIVEN && !is_hidden(part->set) &&
            (compiler->request.trusting ? part->premise : is_direct(compiler, part)));
}

/* A table would keep what it had read from one list of given rows for the next. */
static bool is_assumed(const Compiler *compiler, const Part *part, const char *pattern) {
    return compiler->request.purpose == PURPOSE_GIVEN && part->premise && is_hidden(part->set) &&
           !compiler->context.negative && !strchr(pattern, COLUMN_UNKNOWN);
}

static Purpose call_purpose(const Compiler *compiler, const Part *part) {
    bool inherited = compiler->request.purpose == PURPOSE_RECORD && is_direct(compiler, part);
    return inherited ? PURPOSE_RECORD : PURPOSE_SEARCH;
}

static char *known_columns(Compiler *compiler, const Part *part) {
    char *pattern = region_array(compiler->region, part->terms.count + 1, 1);
    for (size_t i = 0; i < part->terms.count; i++)
        pattern[i] = is_known(compiler, term(part, i)) ? COLUMN_KNOWN : COLUMN_UNKNOWN;
    return pattern;
}

const char *call_pattern(Compiler *compiler, const Part *part, size_t prefix) {
    char *pattern = known_columns(compiler, part);
    if (prefix != SIZE_MAX)
        pattern[prefix] = COLUMN_PREFIX;
    return tabled_pattern(compiler->planner, part->set, pattern,
                          prefix != SIZE_MAX ? PURPOSE_SEARCH : call_purpose(compiler, part));
}

static size_t count_known(const char *pattern, size_t columns) {
    size_t known = 0;
    for (size_t i = 0; i < columns; i++)
        known += pattern[i] == COLUMN_KNOWN;
    return known;
}

static Rows rows_for(const Compiler *compiler, const Part *part) {
    const Part *newest = compiler->request.premise;
    if (!reads_rows(compiler, part))
        return ROWS_FIRST;
    return part == newest ? ROWS_NEW : newest && part->order < newest->order ? ROWS_OLD : ROWS_ALL;
}

static bool has_no_rows(const Compiler *compiler, const Part *part) {
    const PlanRequest *request = &compiler->request;
    return request->purpose == PURPOSE_LAYER && !request->premise && !request->naive &&
           reads_rows(compiler, part);
}

/* Whether the call is the very one being answered, whose answers are being found anyway. */
static bool is_own_call(const Compiler *compiler, const Part *part, const char *pattern) {
    const Mode *mode = compiler->mode;
    bool same = mode && mode->set == part->set && strcmp(mode->pattern, pattern) == 0;
    for (size_t i = 0, input = 0; same && pattern[i]; i++)
        if (pattern[i] == COLUMN_KNOWN)
            same = term(part, i)->kind == EXPR_VARIABLE &&
                   compiler->places[term(part, i)->index] == (Operand)input++;
    return same && compiler->context.fence == UNKNOWN;
}

static int cost_of_pattern(Compiler *compiler, const Part *part, const char *pattern) {
    const Set *set = part->set;
    size_t known = count_known(pattern, set->arity);
    if (reads_rows(compiler, part)) {
        if (has_no_rows(compiler, part) || rows_for(compiler, part) == ROWS_NEW)
            return COST_TEST;
        return known == set->arity                ? COST_ROW
               : count_known(pattern, set->width) ? COST_LOOK_UP - 1
                                                  : COST_SCAN;
    }
    if (!can_answer(compiler->planner, set, pattern, call_purpose(compiler, part)))
        return known == set->arity ? COST_STUCK : known ? COST_STUCK + 1 : COST_NEVER;
    if (known == set->arity)
        return origin_cost(part);
    if (is_own_call(compiler, part, pattern))
        return COST_GENERATE;
    known = count_known(pattern, set->width);
    if (set->finite)
        return known ? COST_LOOK_UP : COST_GENERATE + 1;
    if (outlook_of(compiler->planner, set, pattern, call_purpose(compiler, part)) == OUTLOOK_ENDLESS)
        return COST_ENDLESS;
    if (is_from_grammar(set) && set->recursive)
        return COST_ENDLESS - 1;
    /* A function is seldom meant to be run on unknown arguments. */
    bool function = set->valued && !part->stated && part->node->kind == NODE_CALL;
    return COST_OPEN + (function ? 3 : 0) + (known ? 0 : 10) + (set->recursive ? 4 : 0) +
           (part->premise ? 1 : 0);
}

int judgment_cost(Compiler *compiler, const Part *part) {
    const char *pattern = call_pattern(compiler, part, SIZE_MAX);
    int cost = cost_of_pattern(compiler, part, pattern);
    region_release(compiler->region, (void *)pattern, part->terms.count + 1);
    return cost;
}

Operand emit_call(Compiler *compiler, Tasks *tasks, const Part *part, Mode *mode, const Task *cut,
                  Operand *row) {
    Operand *key = new_operands(compiler, mode->key_width), end = UNKNOWN;
    for (size_t i = 0, at = 0; mode->pattern[i]; i++) {
        if (mode->pattern[i] == COLUMN_KNOWN) {
            key[at++] = row[i] = evaluate(compiler, term(part, i));
        } else if (cut && mode->pattern[i] == COLUMN_PREFIX) {
            key[at++] = cut->buffer;
            key[at++] = cut->limit;
            key[at++] = cut->low;
        }
    }
    bool open = !cut && count_known(mode->pattern, part->set->arity) < part->set->arity;
    Instruction *call = emit(compiler, OP_CALL);
    call->mode = mode;
    call->operands = key;
    call->count = mode->key_width;
    call->negative = compiler->context.negative;
    call->capped = open && !part->set->finite && compiler->request.purpose == PURPOSE_LAYER &&
                   compiler->context.fence == UNKNOWN;
    call->whole = call->capped || (compiler->context.sorted && mode->answer_width > 0);
    int32_t answer = call->to = new_registers(compiler, mode->answer_width);
    emit_twin(compiler, 3);
    for (size_t i = 0; mode->pattern[i]; i++) {
        if (mode->pattern[i] == COLUMN_PREFIX)
            end = answer++;
        else if (mode->pattern[i] == COLUMN_UNKNOWN)
            add_match(compiler, tasks, term(part, i), row[i] = answer++);
    }
    /* A prefix is not what the user asked about, so it must not lead to the error for a cycle. */
    if (compiler->mode && strchr(compiler->mode->pattern, COLUMN_PREFIX) && compiler->context.negative &&
        part->set->component == compiler->mode->set->component)
        compiler->worst = COST_STUCK;
    return end;
}

int32_t emit_scan(Compiler *compiler, Scan scan, const Operand *known) {
    Instruction *instruction = emit(compiler, OP_SCAN);
    instruction->scan = region_copy(compiler->region, &scan, sizeof scan);
    instruction->operands = known;
    instruction->count = (uint32_t)count_known(scan.pattern, scan.set->width);
    int32_t first = instruction->to = new_registers(compiler, scan.set->width + (scan.rows == ROWS_ATOMS));
    emit_twin(compiler, 3);
    return first;
}

static void scan_rows(Compiler *compiler, Tasks *tasks, const Part *part, Operand *row) {
    char *pattern = known_columns(compiler, part);
    Rows rows = rows_for(compiler, part);
    /* The newest rows are read once, so an index on them would not pay. */
    if (rows == ROWS_NEW)
        memset(pattern, COLUMN_UNKNOWN, part->terms.count);
    Operand *known = new_operands(compiler, part->terms.count);
    for (size_t i = 0, at = 0; pattern[i]; i++)
        if (pattern[i] == COLUMN_KNOWN)
            known[at++] = evaluate(compiler, term(part, i));
    int32_t first = emit_scan(compiler, (Scan){.set = part->set, .rows = rows, .pattern = pattern}, known);
    for (size_t i = 0; pattern[i]; i++) {
        row[i] = first + (int32_t)i;
        if (pattern[i] == COLUMN_UNKNOWN)
            add_match(compiler, tasks, term(part, i), row[i]);
    }
}

void emit_note(Compiler *compiler, const Part *part, const Operand *row, bool computed) {
    Instruction *note = emit(compiler, OP_NOTE);
    note->operands = row;
    note->count = (uint32_t)part->terms.count;
    note->computed = computed;
    note->x = compiler->notes;
    compiler->notes = note->to = new_registers(compiler, 1);
}

void run_judgment(Compiler *compiler, Tasks *tasks, const Part *part) {
    if (has_no_rows(compiler, part)) {
        emit_dead_end(compiler);
        return;
    }
    Operand *row = new_operands(compiler, part->terms.count);
    const char *pattern = call_pattern(compiler, part, SIZE_MAX);
    bool scanned = reads_rows(compiler, part);
    if (scanned ||
        (is_cut_short(compiler, part) && count_known(pattern, part->set->arity) < part->set->arity))
        scan_rows(compiler, tasks, part, row);
    else if (is_assumed(compiler, part, pattern))
        for (size_t i = 0; pattern[i]; i++)
            row[i] = evaluate(compiler, term(part, i));
    else
        emit_call(compiler, tasks, part, use_mode(compiler, part->set, pattern, call_purpose(compiler, part)),
                  NULL, row);
    if (part->premise && compiler->context.noting && (compiler->request.noting || !scanned))
        emit_note(compiler, part, row, !scanned && call_purpose(compiler, part) == PURPOSE_SEARCH);
}

int host_cost(const Compiler *compiler, const Part *part) {
    for (size_t i = 1; i < part->terms.count; i++)
        if (!is_known(compiler, term(part, i)))
            return COST_NEVER;
    if (part->host.question == HOST_IN_LAYER && !is_known(compiler, term(part, 0)))
        return COST_GENERATE;
    return COST_CONCLUSION + 1;
}

void run_host(Compiler *compiler, Tasks *tasks, const Part *part) {
    bool testing = part->host.question == HOST_IN_LAYER && is_known(compiler, term(part, 0));
    size_t count = part->terms.count - !testing;
    Operand *operands = new_operands(compiler, count);
    for (size_t i = 0; i < count; i++)
        operands[i] = evaluate(compiler, term(part, i + !testing));
    Instruction *host = emit(compiler, OP_HOST);
    host->question = part->host.question == HOST_IN_LAYER && !testing ? HOST_LAYER : part->host.question;
    host->operands = operands;
    host->count = (uint32_t)count;
    int32_t answer = host->to = new_registers(compiler, 1);
    if (part->host.question != HOST_IN_LAYER)
        add_match(compiler, tasks, term(part, 0), answer);
    else if (!testing)
        emit_each(compiler, tasks, term(part, 0), answer);
}

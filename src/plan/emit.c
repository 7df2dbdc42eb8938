/* Instructions, registers and constants, and expressions whose variables are all known. */
#include "plan/compiler.h"

Instruction *emit(Compiler *compiler, Opcode op) {
    PUSH(compiler->region, compiler->code,
         (Instruction){.op = (uint8_t)op,
                       .notes = compiler->notes,
                       .rule = compiler->rule,
                       .part = compiler->part,
                       .node = compiler->part ? compiler->part->node : NULL});
    return &LAST(compiler->code);
}

int32_t new_registers(Compiler *compiler, size_t count) {
    int32_t first = compiler->registers;
    compiler->registers += (int32_t)count;
    if (compiler->registers > compiler->most_registers)
        compiler->most_registers = compiler->registers;
    return first;
}

Operand constant(Compiler *compiler, Value value) {
    PUSH(compiler->region, compiler->constants, value);
    return -(Operand)compiler->constants.count;
}

Operand *new_operands(Compiler *compiler, size_t count) {
    return NEW_ARRAY(compiler->region, Operand, count);
}

void emit_twin(Compiler *compiler, int32_t states) {
    Instruction *first = &LAST(compiler->code);
    first->state = new_registers(compiler, (size_t)states);
    first->fence = compiler->context.fence == UNKNOWN ? first->state : compiler->context.fence;
    Instruction twin = *first;
    twin.op++;
    PUSH(compiler->region, compiler->code, twin);
}

size_t emit_try(Compiler *compiler) {
    emit(compiler, OP_TRY)->target = OP_FAIL;
    emit_twin(compiler, 1);
    return compiler->code.count - 1;
}

void land(Compiler *compiler, size_t jump) {
    compiler->code.items[jump].target = (uint32_t)compiler->code.count;
}

void emit_cut(Compiler *compiler, int32_t state) {
    emit(compiler, OP_CUT)->state = state;
}

void emit_move(Compiler *compiler, int32_t to, Operand from) {
    Instruction *move = emit(compiler, OP_MOVE);
    move->to = to;
    move->x = from;
}

void emit_test(Compiler *compiler, Test test, Operand x, Operand y) {
    Instruction *instruction = emit(compiler, test <= TEST_AT_MOST ? (Opcode)(OP_EQUAL + test) : OP_TEST);
    instruction->test = test;
    instruction->x = x;
    instruction->y = y;
}

Operand emit_range(Compiler *compiler, Operand low, Operand high) {
    Instruction *range = emit(compiler, OP_RANGE);
    range->x = low;
    range->y = high;
    int32_t to = range->to = new_registers(compiler, 1);
    emit_twin(compiler, 1);
    return to;
}

static Instruction *emit_operation(Compiler *compiler, Operation operation, const Operand *operands,
                                   size_t count) {
    static const Opcode OPCODES[OPERATION_COUNT] = {
        [DO_ADD] = OP_ADD,       [DO_SUBTRACT] = OP_SUBTRACT, [DO_MULTIPLY] = OP_MULTIPLY,
        [DO_XOR] = OP_XOR,       [DO_DIVIDE] = OP_DIVIDE,     [DO_MODULO] = OP_MODULO,
        [DO_NEGATE] = OP_NEGATE, [DO_TUPLE] = OP_BUILD,       [DO_TERM] = OP_BUILD};
    Instruction *instruction = emit(compiler, OPCODES[operation] ? OPCODES[operation] : OP_APPLY);
    instruction->operation = operation;
    instruction->operands = operands;
    instruction->count = (uint32_t)count;
    instruction->x = count > 0 ? operands[0] : 0;
    instruction->y = count > 1 ? operands[1] : 0;
    instruction->to = new_registers(compiler, 1);
    return instruction;
}

Operand emit_inverse(Compiler *compiler, Operation operation, Operand x, Operand y) {
    Operand *operands = new_operands(compiler, 2);
    operands[0] = x;
    operands[1] = y;
    Instruction *instruction = emit_operation(compiler, operation, operands, 2);
    instruction->inverse = true;
    return instruction->to;
}

void emit_dead_end(Compiler *compiler) {
    emit(compiler, OP_FAIL);
    compiler->dead = true;
}

void emit_stuck(Compiler *compiler, const Variable *variable) {
    Instruction *stuck = emit(compiler, OP_STUCK);
    stuck->variable = variable;
    stuck->fence = compiler->context.fence;
    compiler->worst = COST_STUCK;
    compiler->dead = true;
}

bool is_known(const Compiler *compiler, const Expr *expr) {
    compiler->region->budget->work++;
    if (expr->kind == EXPR_VARIABLE)
        return compiler->places[expr->index] != UNKNOWN;
    for (size_t i = expr->operands.count; i-- > 0;)
        if (!is_known(compiler, operand(expr, i)))
            return false;
    return true;
}

bool all_known(const Compiler *compiler, const Numbers *variables) {
    for (size_t i = 0; i < variables->count; i++)
        if (compiler->places[variables->items[i]] == UNKNOWN)
            return false;
    return true;
}

int risk(const Expr *expr, int otherwise) {
    if (is_apply(expr, DO_POWER) || is_apply(expr, DO_RANGE) || is_apply(expr, DO_WORDS))
        return otherwise > COST_RISKY ? otherwise : COST_RISKY;
    for (size_t i = 0; i < expr->operands.count; i++)
        otherwise = risk(operand(expr, i), otherwise);
    return otherwise;
}

Operand evaluate(Compiler *compiler, const Expr *expr) {
    if (expr->kind == EXPR_OPERAND)
        return (Operand)expr->index;
    if (expr->kind != EXPR_APPLY)
        return expr->kind == EXPR_VALUE ? constant(compiler, expr->value) : compiler->places[expr->index];
    Operand *operands = new_operands(compiler, expr->operands.count);
    for (size_t i = 0; i < expr->operands.count; i++)
        operands[i] = evaluate(compiler, operand(expr, i));
    Instruction *instruction = emit_operation(compiler, expr->operation, operands, expr->operands.count);
    instruction->node = expr->node;
    if (instruction->op == OP_BUILD)
        instruction->shape = expr->operation == DO_TERM ? term_shape(expr->index) : KIND_TUPLE;
    return instruction->to;
}

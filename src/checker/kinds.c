/* The kinds of values that operations take and give. It must agree with value/operation.c. */
#include "checker/branch.h"

#define ANYTHING (IS_VALUE | IS_MISSING)

Kinds value_kinds(Value value) {
    switch (kind_of(value)) {
    case KIND_HASH: return IS_HASH;
    case KIND_INTEGER:
        return is_negative(value) ? IS_NEGATIVE : value == small_value(0) ? IS_ZERO : IS_POSITIVE;
    case KIND_FRACTION: return IS_FRACTION;
    case KIND_STRING: return size_of(value) == 1 ? IS_LETTER : IS_OTHER_STRING;
    case KIND_TERM: return IS_TERM;
    case KIND_TUPLE: return IS_TUPLE;
    case KIND_LIST: return IS_LIST;
    case KIND_SET: return size_of(value) ? IS_OTHER_SET : IS_EMPTY_SET;
    default: return IS_OTHER_MAP;
    }
}

/* Strings if the kinds have one, and lists likewise. */
static Kinds sequences_among(Kinds kinds) {
    return (kinds & IS_STRING ? IS_STRING : 0) | (kinds & IS_LIST);
}

Kinds operand_kinds(const Formula *term, size_t operand, Kinds result) {
    if (term->kind == F_LISTED || (term->kind == F_COUNT && operand == 0))
        return IS_COLLECTION;
    switch (term->kind == F_APPLY ? (Operation)term->data : OPERATION_COUNT) {
    case DO_ADD:
    case DO_SUBTRACT:
    case DO_MULTIPLY:
    case DO_NEGATE:
    case DO_RESIDUE:
    case DO_RANGE:
    case DO_ABS: return IS_NUMBER;
    case DO_FRACTION:
    case DO_DIVIDE:
    case DO_MODULO: return operand ? IS_NUMBER & ~IS_ZERO : IS_NUMBER;
    case DO_POWER:
        return operand ? IS_NATURAL : (result & IS_NUMBER ? IS_NUMBER : 0) | sequences_among(result);
    case DO_XOR: return IS_INTEGER;
    case DO_JOIN:
    case DO_REVERSE: return sequences_among(result);
    case DO_UNION:
    case DO_INTER:
    case DO_MINUS: return IS_SET;
    case DO_SIZE: return IS_SIZED;
    case DO_MEASURE: return IS_SIZED | IS_NUMBER;
    case DO_CHARS: return IS_STRING;
    case DO_KEYS:
    case DO_VALUES: return IS_MAP;
    case DO_MEX:
    case DO_SUM:
    case DO_SORT:
    case DO_TO_SET:
    case DO_TO_LIST: return IS_COLLECTION;
    default: return IS_VALUE;
    }
}

static Kinds opposite(Kinds kinds) {
    return (kinds & (IS_ZERO | IS_FRACTION)) | (kinds & IS_POSITIVE ? IS_NEGATIVE : 0) |
           (kinds & IS_NEGATIVE ? IS_POSITIVE : 0);
}

static Kinds sum_kinds(Kinds a, Kinds b) {
    if ((a | b) & IS_FRACTION)
        return IS_NUMBER;
    return (a | b) & IS_NEGATIVE ? IS_INTEGER : a & b & IS_ZERO ? IS_NATURAL : IS_POSITIVE;
}

static Kinds product_kinds(Kinds a, Kinds b) {
    if ((a | b) & IS_FRACTION)
        return (a | b) & IS_ZERO ? IS_NUMBER : IS_NUMBER & ~IS_ZERO;
    return IS_POSITIVE | ((a | b) & (IS_NEGATIVE | IS_ZERO));
}

/* If the operands, which have values, are of these kinds and the operation has a value. IS_MISSING is added
 * where the kinds of operand_kinds are not enough for it to have one. */
static Kinds result_kinds(Operation operation, Kinds a, Kinds b) {
    switch (operation) {
    case DO_ADD: return sum_kinds(a, b);
    case DO_SUBTRACT: return sum_kinds(a, opposite(b));
    case DO_MULTIPLY: return product_kinds(a, b);
    case DO_NEGATE: return opposite(a);
    case DO_FRACTION: return a & IS_ZERO ? IS_NUMBER : IS_NUMBER & ~IS_ZERO;
    case DO_DIVIDE: return (a | b) & ~IS_NATURAL ? IS_INTEGER : IS_NATURAL;
    case DO_MODULO:
    case DO_RESIDUE: return (a | b) & IS_FRACTION ? IS_NUMBER : b == IS_POSITIVE ? IS_NATURAL : IS_INTEGER;
    case DO_POWER:
        return (a & IS_NUMBER ? product_kinds(a & IS_NUMBER, a & IS_NUMBER) : 0) | sequences_among(a);
    case DO_XOR: return (a | b) & IS_NEGATIVE ? IS_INTEGER : IS_NATURAL;
    case DO_ABS:
    case DO_MEASURE: return IS_NATURAL | (a & IS_FRACTION);
    case DO_SIZE:
    case DO_MEX: return IS_NATURAL;
    case DO_SUM: return IS_NUMBER | IS_MISSING;
    case DO_REVERSE: return a;
    case DO_UNION:
    case DO_INTER:
    case DO_MINUS:
    case DO_RANGE:
    case DO_KEYS:
    case DO_TO_SET:
    case DO_SET: return IS_SET;
    case DO_CHARS:
    case DO_VALUES:
    case DO_SORT:
    case DO_TO_LIST:
    case DO_LIST: return IS_LIST;
    case DO_TUPLE: return IS_TUPLE;
    case DO_STR: return IS_STRING;
    case DO_REPLACE: return a & ~IS_MAP ? ANYTHING : IS_OTHER_MAP;
    default: return ANYTHING;
    }
}

/* An element that needs no call may be seen to have a value for each item. */
static Kinds listed_kinds(Branch *branch, const Formula *listed) {
    Formula *source = last_of(listed), *element = listed->args[2];
    Kinds items = !applies(source, DO_RANGE)                        ? IS_VALUE
                  : is_surely(branch, source->args[0], IS_POSITIVE) ? IS_POSITIVE
                  : is_surely(branch, source->args[0], IS_NATURAL)  ? IS_NATURAL
                                                                    : IS_INTEGER;
    size_t mark = branch_mark(branch);
    Formula *item = f_variable(branch->theory, F_FREE, NULL);
    branch_add(branch, f_kind(branch->theory, items, item));
    Kinds missing = kinds_of(branch, f_with(branch->theory, element, listed->args[0], item)) & IS_MISSING;
    branch_undo(branch, mark);
    return IS_LIST | missing;
}

Kinds computed_kinds(Branch *branch, const Formula *term) {
    if (term->kind == F_IF)
        return kinds_of(branch, term->args[1]) | kinds_of(branch, term->args[2]);
    if (term->kind == F_CALL || term->kind == F_OPAQUE_VALUE)
        return ANYTHING;
    Kinds missing = 0, first[2] = {0, 0}, some = 0, all = IS_SEQUENCE;
    for (size_t i = first_needed(term); i < term->count; i++) {
        Kinds given = kinds_of(branch, term->args[i]), taken = given & operand_kinds(term, i, IS_VALUE);
        if (!taken)
            return IS_MISSING;
        missing |= given != taken ? IS_MISSING : 0;
        first[i > 0] = i < 2 ? taken : first[1];
        some |= taken;
        all &= sequences_among(taken);
    }
    if (applies(term, DO_JOIN))
        return all | (sequences_among(some) == IS_SEQUENCE ? IS_MISSING : missing);
    if ((applies(term, DO_MIN) || applies(term, DO_MAX)) && term->count > 1)
        return some | missing;
    switch (term->kind) {
    case F_APPLY: return result_kinds((Operation)term->data, first[0], first[1]) | missing;
    case F_TERM: return IS_TERM | missing;
    case F_COUNT:
    case F_NODES: return IS_NATURAL | missing;
    case F_LISTED: return listed_kinds(branch, term) | missing;
    default: return IS_VALUE;
    }
}

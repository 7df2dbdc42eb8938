#include "world.h"

#include "value/print.h"
#include "value/sequence.h"

enum { LARGEST_COUNT = 40 };

void assign(World *world, const Formula *variable, Value value) {
    *map_at(world->theory->region, &world->values, variable->id) = value;
}

static Value applied(World *world, Operation operation, Value operand) {
    return operation_apply(world->theory->store, operation, &operand, 1);
}

/* A string's are its letters, and a map's its keys and values. */
static Values parts_of(World *world, Value value) {
    Values parts = {0};
    value = kind_of(value) == KIND_STRING ? applied(world, DO_CHARS, value) : value;
    for (size_t i = 0; kind_of(value) >= KIND_TERM && i < size_of(value); i++)
        PUSH(world->theory->region, parts, item_at(value, i));
    return parts;
}

/* `counted` is the data of an F_NODES. */
static int64_t nodes_in(Value value, uint64_t counted) {
    Kind kind = kind_of(value);
    if (kind < KIND_STRING || kind > KIND_LIST)
        return 0;
    int64_t nodes = counted              ? kind == KIND_TERM && constructor_of(value) + 1 == counted
                    : is_sequence(value) ? (int64_t)size_of(value)
                                         : 1;
    for (size_t i = 0; kind != KIND_STRING && i < size_of(value); i++)
        nodes += nodes_in(item_at(value, i), counted);
    return nodes;
}

static Value listed_value(World *world, const Formula *listed) {
    Value source = value_in(world, last_of(listed));
    if (!source || !is_collection(source))
        return NO_VALUE;
    Values items = {0};
    for (size_t i = 0; i < size_of(source); i++) {
        assign(world, listed->args[0], item_at(source, i));
        if (!holds_in(world, listed->args[1]))
            continue;
        PUSH(world->theory->region, items, value_in(world, listed->args[2]));
        if (!LAST(items))
            return NO_VALUE;
    }
    return operation_apply(world->theory->store, DO_LIST, items.items, items.count);
}

static bool is_large(Value value) {
    return is_number(value) && (value_compare(value, small_value(LARGEST_COUNT)) > 0 ||
                                value_compare(value, small_value(-LARGEST_COUNT)) < 0);
}

static Value count_of(Value collection, Value item) {
    int64_t count = 0;
    for (size_t i = 0; is_collection(collection) && i < size_of(collection); i++)
        count += item_at(collection, i) == item;
    return is_collection(collection) ? small_value(count) : NO_VALUE;
}

/* False if one has no value. */
static bool find_operands(World *world, const Formula *formula, Value *operands) {
    bool all = true;
    for (size_t i = 0; i < formula->count; i++) {
        operands[i] = value_in(world, formula->args[i]);
        all &= operands[i] != NO_VALUE;
    }
    return all;
}

Value value_in(World *world, const Formula *term) {
    Store *store = world->theory->store;
    switch (term->kind) {
    case F_FREE:
    case F_BOUND:
    case F_OPAQUE_VALUE: return map_get(&world->values, term->id);
    case F_VALUE: return term->data;
    case F_LISTED: return listed_value(world, term);
    case F_IF: {
        /* Either may be too large. */
        Value then = value_in(world, term->args[1]), otherwise = value_in(world, term->args[2]);
        return holds_in(world, term->args[0]) ? then : otherwise;
    }
    default: break;
    }
    Value *operands = NEW_ARRAY(world->theory->region, Value, term->count + 2);
    if (!find_operands(world, term, operands))
        return NO_VALUE;
    if ((applies(term, DO_RANGE) && is_large(operands[0])) ||
        ((applies(term, DO_RANGE) || applies(term, DO_POWER)) && is_large(operands[1])))
        budget_stop(store->budget, STOP_SIZE);
    switch (term->kind) {
    case F_TERM: return store_object(store, term_shape((uint32_t)term->data), operands, term->count);
    case F_COUNT: return count_of(operands[0], operands[1]);
    case F_NODES: return small_value(nodes_in(operands[0], term->data));
    default: return operation_apply(store, (Operation)term->data, operands, term->count);
    }
}

static void add_candidate(World *world, Values *candidates, Value value) {
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i] == value)
            return;
    PUSH(world->theory->region, *candidates, value);
}

static void find_candidates(World *world, const Formula *formula, Values *candidates) {
    Value value = is_term(formula) && is_closed_formula(formula) ? value_in(world, formula) : NO_VALUE;
    if (!value) {
        for (size_t i = binder_count(formula); i < formula->count; i++)
            find_candidates(world, formula->args[i], candidates);
        return;
    }
    add_candidate(world, candidates, value);
    Values parts = parts_of(world, value);
    for (size_t i = 0; i < parts.count; i++)
        add_candidate(world, candidates, parts.items[i]);
    for (size_t i = 0; is_sequence(value) && i <= parts.count; i++) {
        add_candidate(world, candidates, sequence_part(world->theory->store, value, 0, i));
        add_candidate(world, candidates, sequence_part(world->theory->store, value, i, parts.count));
    }
}

/* Whether the body has this truth for some values of the variables from `next` on. */
static bool has_instance(World *world, const Formula *quantifier, Values candidates, size_t next,
                         bool truth) {
    if (next == binder_count(quantifier))
        return holds_in(world, last_of(quantifier)) == truth;
    for (size_t i = 0; i < candidates.count; i++) {
        assign(world, quantifier->args[next], candidates.items[i]);
        if (has_instance(world, quantifier, candidates, next + 1, truth))
            return true;
    }
    return false;
}

static bool quantifier_holds(World *world, const Formula *quantifier) {
    Values candidates = {0};
    find_candidates(world, quantifier, &candidates);
    bool some = quantifier->kind == F_EXISTS;
    return has_instance(world, quantifier, candidates, 0, some) == some;
}

static bool every_holds(World *world, const Formula *every) {
    Value whole = value_in(world, last_of(every));
    if (!whole || !(value_kinds(whole) & every->data))
        return false;
    return !has_instance(world, f_of(world->theory, F_FORALL, 0, every->args[0], every->args[1]),
                         parts_of(world, whole), 0, false);
}

static bool atom_holds(World *world, const Formula *atom) {
    static const Test TESTS[] = {
        [F_EQUAL] = TEST_EQUAL,     [F_UNEQUAL] = TEST_UNEQUAL, [F_LESS] = TEST_LESS,
        [F_AT_MOST] = TEST_AT_MOST, [F_IN] = TEST_IN,           [F_SUBSET] = TEST_SUBSET};
    Value operands[2] = {NO_VALUE, NO_VALUE};
    if (!find_operands(world, atom, operands))
        return false;
    return atom->kind == F_KIND
               ? (value_kinds(operands[0]) & atom->data) != 0
               : test_holds(world->theory->store, TESTS[atom->kind], operands[0], operands[1]);
}

bool holds_in(World *world, const Formula *formula) {
    if (is_atomic(formula))
        return formula->kind == F_EVERY ? every_holds(world, formula) : atom_holds(world, formula);
    if (formula->kind >= F_FORALL)
        return quantifier_holds(world, formula);
    size_t holding = 0;
    bool last = false;
    for (size_t i = 0; i < formula->count; i++)
        holding += last = holds_in(world, formula->args[i]);
    switch (formula->kind) {
    case F_NOT: return !last;
    case F_AND: return holding == formula->count;
    case F_OR: return holding > 0;
    case F_IMPLIES: return last || holding == 0;
    case F_IFF: return holding != 1;
    default: return formula->kind == F_TRUE;
    }
}

static const char *symbol_of(Store *store, const Formula *formula) {
    static const char *const KINDS[F_EXISTS + 1] = {
        [F_IF] = "if",         [F_COUNT] = "count",     [F_NODES] = "nodes",  [F_LISTED] = "listed",
        [F_EQUAL] = "=",       [F_UNEQUAL] = "!=",      [F_LESS] = "<",       [F_AT_MOST] = "<=",
        [F_IN] = "in",         [F_SUBSET] = "subset",   [F_KIND] = "kind",    [F_EVERY] = "every",
        [F_TRUE] = "true",     [F_FALSE] = "false",     [F_NOT] = "not",      [F_AND] = "and",
        [F_OR] = "or",         [F_IMPLIES] = "implies", [F_IFF] = "iff",      [F_FORALL] = "forall",
        [F_EXISTS] = "exists", [F_RANKED] = "ranked",   [F_OPAQUE] = "opaque"};
    static const char *const OPERATIONS[OPERATION_COUNT] = {
        [DO_ADD] = "+",           [DO_SUBTRACT] = "-",    [DO_MULTIPLY] = "*",      [DO_FRACTION] = "/",
        [DO_DIVIDE] = "div",      [DO_MODULO] = "mod",    [DO_RESIDUE] = "residue", [DO_POWER] = "^",
        [DO_XOR] = "xor",         [DO_NEGATE] = "-",      [DO_JOIN] = "++",         [DO_UNION] = "union",
        [DO_INTER] = "inter",     [DO_MINUS] = "minus",   [DO_RANGE] = "..",        [DO_LOOK_UP] = "at",
        [DO_REPLACE] = "put",     [DO_TUPLE] = "()",      [DO_LIST] = "[]",         [DO_SET] = "{}",
        [DO_MEASURE] = "measure", [DO_VALUES] = "values", [DO_MAP] = "map"};
    for (const Builtin *builtin = BUILTINS; formula->kind == F_APPLY && builtin->name; builtin++)
        if (builtin->operation == formula->data)
            return builtin->name;
    const char *symbol = formula->kind == F_TERM    ? store->constructors.items[formula->data].name
                         : formula->kind == F_APPLY ? OPERATIONS[formula->data]
                         : formula->kind == F_JUDGE || formula->kind == F_CALL ? set_of_formula(formula)->name
                                                                               : KINDS[formula->kind];
    return symbol ? symbol : "other";
}

void write_formula(Store *store, Text *text, const Formula *formula) {
    if (formula->value) {
        value_write(store, text, formula->value);
    } else if (formula->kind == F_FREE || formula->kind == F_BOUND || formula->kind == F_OPAQUE_VALUE) {
        text_format(text, "%s%u", formula->kind == F_OPAQUE_VALUE ? "call" : "x", formula->id);
    } else {
        text_format(text, "(%s", symbol_of(store, formula));
        if (formula->kind == F_KIND || formula->kind == F_EVERY || formula->kind == F_NODES)
            text_format(text, ":%#x", (unsigned)formula->data);
        for (size_t i = 0; i < formula->count; i++) {
            text_char(text, ' ');
            write_formula(store, text, formula->args[i]);
        }
        text_char(text, ')');
    }
}

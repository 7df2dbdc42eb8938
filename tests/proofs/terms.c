#include "terms.h"

#include "checker/meaning.h"
#include "value/sequence.h"

enum { VARIABLES = 8, CALLS = 2 };
enum { LEAF = 2, FORK }; /* the constructors after `true` and `false` */

/* The operands are types, or `k` for a written integer and `c` for a written letter. */
typedef struct {
    const char *results;
    FormulaKind kind;
    uint64_t data;
    const char *operands;
} Shaping;

static const Shaping SHAPINGS[] = {{"i", F_APPLY, DO_ADD, "ii"},
                                   {"i", F_APPLY, DO_ADD, "ik"},
                                   {"i", F_APPLY, DO_SUBTRACT, "ii"},
                                   {"i", F_APPLY, DO_MULTIPLY, "ii"},
                                   {"i", F_APPLY, DO_MULTIPLY, "ki"},
                                   {"i", F_APPLY, DO_NEGATE, "i"},
                                   {"iq", F_APPLY, DO_DIVIDE, "ik"},
                                   {"iq", F_APPLY, DO_MODULO, "ik"},
                                   {"i", F_APPLY, DO_DIVIDE, "ii"},
                                   {"i", F_APPLY, DO_MODULO, "ii"},
                                   {"i", F_APPLY, DO_RESIDUE, "ii"},
                                   {"i", F_APPLY, DO_POWER, "ie"},
                                   {"i", F_APPLY, DO_POWER, "ke"},
                                   {"i", F_APPLY, DO_XOR, "ii"},
                                   {"i", F_APPLY, DO_MIN, "ii"},
                                   {"i", F_APPLY, DO_MAX, "iii"},
                                   {"i", F_APPLY, DO_ABS, "i"},
                                   {"i", F_APPLY, DO_MEASURE, "*"},
                                   {"i", F_APPLY, DO_SIZE, "*"},
                                   {"i", F_NODES, 0, "*"},
                                   {"q", F_APPLY, DO_ADD, "qq"},
                                   {"q", F_APPLY, DO_SUBTRACT, "qi"},
                                   {"q", F_APPLY, DO_MULTIPLY, "qq"},
                                   {"q", F_APPLY, DO_MULTIPLY, "kq"},
                                   {"q", F_APPLY, DO_FRACTION, "qq"},
                                   {"q", F_APPLY, DO_FRACTION, "ik"},
                                   {"q", F_APPLY, DO_FRACTION, "ii"},
                                   {"q", F_APPLY, DO_DIVIDE, "qq"},
                                   {"q", F_APPLY, DO_MODULO, "qq"},
                                   {"q", F_APPLY, DO_MODULO, "qk"},
                                   {"q", F_APPLY, DO_DIVIDE, "qk"},
                                   {"q", F_APPLY, DO_RESIDUE, "qq"},
                                   {"q", F_APPLY, DO_POWER, "qe"},
                                   {"q", F_APPLY, DO_NEGATE, "q"},
                                   {"q", F_APPLY, DO_ABS, "q"},
                                   {"q", F_APPLY, DO_MEASURE, "q"},
                                   {"q", F_APPLY, DO_MIN, "qq"},
                                   {"q", F_APPLY, DO_MAX, "qi"},
                                   {"q", F_APPLY, DO_NUMERATOR, "q"},
                                   {"q", F_APPLY, DO_DENOMINATOR, "q"},
                                   {"e", F_APPLY, DO_ADD, "ee"},
                                   {"e", F_APPLY, DO_ADD, "ek"},
                                   {"e", F_APPLY, DO_SUBTRACT, "ee"},
                                   {"e", F_APPLY, DO_MULTIPLY, "ee"},
                                   {"w", F_APPLY, DO_JOIN, "ww"},
                                   {"w", F_APPLY, DO_JOIN, "cw"},
                                   {"w", F_APPLY, DO_JOIN, "wcw"},
                                   {"w", F_APPLY, DO_REVERSE, "w"},
                                   {"w", F_APPLY, DO_POWER, "we"},
                                   {"w", F_APPLY, DO_STR, "*"},
                                   {"w", F_APPLY, DO_LOOK_UP, "we"},
                                   {"w", F_APPLY, DO_REPLACE, "wec"},
                                   {"w", F_APPLY, DO_MAX, "ww"},
                                   {"l", F_APPLY, DO_JOIN, "ll"},
                                   {"l", F_APPLY, DO_JOIN, "lll"},
                                   {"l", F_APPLY, DO_LIST, "e"},
                                   {"l", F_APPLY, DO_LIST, "q*"},
                                   {"l", F_APPLY, DO_REVERSE, "l"},
                                   {"l", F_APPLY, DO_POWER, "le"},
                                   {"l", F_APPLY, DO_CHARS, "w"},
                                   {"l", F_APPLY, DO_SORT, "l"},
                                   {"l", F_APPLY, DO_TO_LIST, "s"},
                                   {"l", F_APPLY, DO_VALUES, "m"},
                                   {"l", F_APPLY, DO_REPLACE, "lee"},
                                   {"s", F_APPLY, DO_UNION, "ss"},
                                   {"s", F_APPLY, DO_INTER, "ss"},
                                   {"s", F_APPLY, DO_MINUS, "ss"},
                                   {"s", F_APPLY, DO_SET, "e"},
                                   {"s", F_APPLY, DO_SET, "e*"},
                                   {"s", F_APPLY, DO_RANGE, "ee"},
                                   {"s", F_APPLY, DO_RANGE, "qq"},
                                   {"s", F_APPLY, DO_TO_SET, "l"},
                                   {"s", F_APPLY, DO_KEYS, "m"},
                                   {"m", F_APPLY, DO_REPLACE, "mee"},
                                   {"m", F_APPLY, DO_REPLACE, "m**"},
                                   {"m", F_APPLY, DO_MAP, "ee"},
                                   {"t", F_TERM, FORK, "tt"},
                                   {"t", F_TERM, FORK, "t*"},
                                   {"t", F_APPLY, DO_TUPLE, "t*"},
                                   {"t", F_APPLY, DO_MIN, "t*"},
                                   {"t", F_APPLY, DO_LOOK_UP, "te"},
                                   {"#", F_APPLY, DO_SIZE, "w"},
                                   {"#", F_APPLY, DO_SIZE, "l"},
                                   {"#", F_APPLY, DO_SIZE, "s"},
                                   {"#", F_APPLY, DO_SIZE, "m"},
                                   {"#", F_APPLY, DO_SUM, "l"},
                                   {"#", F_APPLY, DO_SUM, "s"},
                                   {"#", F_APPLY, DO_MEX, "s"},
                                   {"#", F_APPLY, DO_NIMSUM, "l"},
                                   {"#", F_APPLY, DO_MAX, "s"},
                                   {"#", F_APPLY, DO_MIN, "l"},
                                   {"#", F_APPLY, DO_LOOK_UP, "le"},
                                   {"#", F_APPLY, DO_LOOK_UP, "me"},
                                   {"#", F_APPLY, DO_INT, "w"},
                                   {"#", F_COUNT, 0, "le"},
                                   {"#", F_COUNT, 0, "lc"},
                                   {"#", F_COUNT, 0, "se"},
                                   {"#", F_NODES, 0, "t"},
                                   {"#", F_NODES, 0, "l"},
                                   {"#", F_NODES, 0, "w"},
                                   {"#", F_NODES, FORK + 1, "t"},
                                   {"#", F_NODES, LEAF + 1, "l"}};

static uint64_t draw(Maker *maker, uint64_t bound) {
    return below(&maker->chance, bound);
}

static Type one_of(Maker *maker, const char *types) {
    return types[draw(maker, strlen(types))];
}

static bool is_numeric(Type type) {
    return type == 'i' || type == 'q' || type == 'e';
}

static Value random_value(Maker *maker, Type type);

static Value random_items(Maker *maker, Operation operation, size_t count, const char *types) {
    Value items[8];
    for (size_t i = 0; i < count; i++)
        items[i] = random_value(maker, one_of(maker, types));
    return operation_apply(maker->world.theory->store, operation, items, count);
}

static Value random_value(Maker *maker, Type type) {
    static const char *const WORDS[] = {"", "", "a", "a", "b", "aa", "ab", "ba", "aba", "12"};
    static const int64_t FAR[] = {SMALL_MAX, SMALL_MIN, 12, -9, 1000};
    Store *store = maker->world.theory->store;
    const char *word = WORDS[draw(maker, COUNT_OF(WORDS))];
    Value two[] = {small_value((int64_t)draw(maker, 11) - 4), NO_VALUE};
    switch (type) {
    case 'i':
    case 'k': return draw(maker, 40) ? two[0] : small_value(FAR[draw(maker, COUNT_OF(FAR))]);
    case 'e': return small_value((int64_t)draw(maker, 4));
    case 'q':
        two[1] = small_value((int64_t)draw(maker, 3) + 1);
        return operation_apply(store, DO_FRACTION, two, 2);
    case 'c': return string_value(store, draw(maker, 2) ? "a" : "b", 1);
    case 'w': return string_value(store, word, strlen(word));
    case 'l': return random_items(maker, DO_LIST, draw(maker, 4), "eeeeeeqct");
    case 's': return random_items(maker, DO_SET, draw(maker, 4), "eeeeeeqc");
    case 'm': return random_items(maker, DO_MAP, 2 * draw(maker, 2), "e");
    case 't':
        if (draw(maker, 3))
            return store_object(store, term_shape(LEAF), two, 0);
        for (size_t i = 0; i < 2; i++)
            two[i] = random_value(maker, 't');
        return store_object(store, term_shape(FORK), two, 2);
    default:
        return draw(maker, 10)  ? random_value(maker, one_of(maker, "iqwlsmt"))
               : draw(maker, 2) ? HASH_VALUE
                                : random_items(maker, DO_TUPLE, 2, "e");
    }
}

Maker start_making(Theory *theory, uint64_t seed) {
    Maker maker = {{theory, {0}}, {seed}, .item = f_variable(theory, F_BOUND, NULL)};
    store_constructor(theory->store, "Leaf", 0);
    store_constructor(theory->store, "Fork", 2);
    maker.theme = one_of(&maker, "iiiiqqqwwllsmt");
    for (size_t i = 0; i < VARIABLES + CALLS; i++) {
        Type type = maker.theme;
        if (i >= 2 && i < VARIABLES)
            type = one_of(&maker, i < 4 ? "e" : i < 5 ? "i" : "qwlsmt");
        Formula *variable =
            i < VARIABLES ? f_variable(theory, F_FREE, NULL) : f_make(theory, F_OPAQUE_VALUE, i, NULL, 0);
        Value value = draw(&maker, 16) ? random_value(&maker, type) : random_value(&maker, '*');
        assign(&maker.world, variable, i < VARIABLES || draw(&maker, 4) ? value : NO_VALUE);
        PUSH(theory->region, maker.variables, (Typed){variable, type});
    }
    return maker;
}

static bool fits(Type given, Type wanted) {
    return given == wanted || (wanted == 'q' && is_numeric(given)) || (wanted == 'i' && given == 'e');
}

/* NULL if none fits. */
static Formula *pick(Maker *maker, const Typed *terms, size_t count, Type type) {
    Formula *picked = NULL;
    for (size_t i = 0, seen = 0; i < count; i++)
        if (fits(terms[i].type, type) && draw(maker, ++seen) == 0)
            picked = terms[i].term;
    return picked;
}

static Formula *random_leaf(Maker *maker, Type type) {
    if (maker->inside && is_numeric(type) && draw(maker, 2))
        return maker->item;
    Formula *variable =
        draw(maker, 4) ? pick(maker, maker->variables.items, maker->variables.count, type) : NULL;
    return variable ? variable : f_value(maker->world.theory, random_value(maker, type));
}

/* An F_LISTED or F_EVERY. They do not nest. */
static Formula *over_items(Maker *maker, FormulaKind kind, int depth) {
    Theory *theory = maker->world.theory;
    Type type = one_of(maker, kind == F_EVERY ? "llsw" : "ls");
    Formula *source = random_term(maker, type, depth);
    maker->inside = true;
    Formula *test = kind == F_EVERY || draw(maker, 2) ? random_atom(maker, 0) : f_truth(theory, true);
    if (draw(maker, 2) && kind == F_EVERY)
        test = f_kind(theory, type == 'w' ? IS_LETTER : IS_NATURAL, maker->item);
    Formula *element = kind == F_EVERY ? source : random_term(maker, 'i', 1);
    maker->inside = false;
    Kinds kinds = type == 'l' ? IS_LIST : type == 's' ? IS_SET : IS_STRING;
    return f_over_items(theory, kind, kind == F_EVERY ? kinds : 0,
                        (Formula *[]){maker->item, test, element, source}, kind == F_EVERY ? 3 : 4);
}

static Formula *random_application(Maker *maker, Type type, int depth) {
    if (type == 'i' && draw(maker, is_numeric(maker->theme) ? 10 : 2) == 0)
        type = '#';
    const Shaping *shaping = &SHAPINGS[draw(maker, COUNT_OF(SHAPINGS))];
    while (!strchr(shaping->results, type))
        shaping = &SHAPINGS[draw(maker, COUNT_OF(SHAPINGS))];
    Formula *args[3];
    size_t count = strlen(shaping->operands);
    for (size_t i = 0; i < count; i++)
        args[i] = random_term(maker, shaping->operands[i], depth - 1);
    return f_make(maker->world.theory, shaping->kind, shaping->data, args, count);
}

Formula *random_term(Maker *maker, Type type, int depth) {
    Theory *theory = maker->world.theory;
    if (type == 'k' || type == 'c')
        return f_value(theory, random_value(maker, type));
    if (type == '*' || draw(maker, 50) == 0)
        type = one_of(maker, "iqwlsmt");
    if (depth <= 0 || draw(maker, type == 'e' ? 2 : 6) == 0)
        return random_leaf(maker, type);
    Formula *term = draw(maker, 4) ? NULL : pick(maker, maker->made.items, maker->made.count, type);
    if (term)
        return term;
    if (draw(maker, 20) == 0) {
        Formula *test = random_atom(maker, depth - 1), *then = random_term(maker, type, depth - 1);
        term = f_if(theory, test, then, random_term(maker, type, depth - 1));
    } else {
        term = type == 'l' && !maker->inside && draw(maker, 6) == 0 ? over_items(maker, F_LISTED, depth - 1)
                                                                    : random_application(maker, type, depth);
    }
    if (!maker->inside && term->size < 16)
        PUSH(theory->region, maker->made, (Typed){term, type});
    return term;
}

static Kinds random_kinds(Maker *maker) {
    static const Kinds USUAL[] = {IS_NATURAL, IS_INTEGER, IS_NUMBER, IS_STRING,   IS_LIST,
                                  IS_SET,     IS_MAP,     IS_VALUE,  IS_SEQUENCE, IS_VALUE & ~IS_FRACTION};
    return draw(maker, 4) ? USUAL[draw(maker, COUNT_OF(USUAL))] : (Kinds)draw(maker, IS_VALUE) & IS_VALUE;
}

/* A term whose value is that of `left`, or very near it: only such a comparison shows a small mistake. */
static Formula *close_to(Maker *maker, Formula *left, Formula *other) {
    Theory *theory = maker->world.theory;
    Value value = value_in(&maker->world, left),
          gap = value_in(&maker->world, f_apply(theory, DO_SUBTRACT, left, other));
    if (gap && draw(maker, 2))
        return f_apply(theory, DO_ADD, other, f_value(theory, gap));
    if (!value || !is_sequence(value) || draw(maker, 2))
        return value ? f_value(theory, value) : left;
    size_t cut = draw(maker, size_of(value) + 1);
    Formula *rest = f_value(theory, sequence_part(theory->store, value, cut, size_of(value)));
    return f_apply(theory, DO_JOIN,
                   draw(maker, 2) ? other : f_value(theory, sequence_part(theory->store, value, 0, cut)),
                   rest);
}

Formula *random_atom(Maker *maker, int depth) {
    static const FormulaKind ORDERS[] = {F_EQUAL, F_UNEQUAL, F_LESS, F_AT_MOST, F_LESS, F_AT_MOST};
    Theory *theory = maker->world.theory;
    Type type = maker->theme;
    if (draw(maker, 3) == 0 || maker->inside)
        type = 'i';
    Formula *left = random_term(maker, type, depth);
    switch (draw(maker, is_numeric(maker->theme) ? 24 : 10)) {
    case 0: return f_kind(theory, random_kinds(maker), left);
    case 1:
    case 2:
        left = random_term(maker, one_of(maker, "eeeqc*"), depth - 1);
        return f_of(theory, F_IN, 0, left, random_term(maker, one_of(maker, "ls"), depth));
    case 3:
        if (!maker->inside)
            return over_items(maker, F_EVERY, depth);
        break;
    default: break;
    }
    Formula *sides[] = {left, random_term(maker, type, depth)};
    if (!maker->inside && draw(maker, 3))
        sides[1] = close_to(maker, left, sides[1]);
    FormulaKind kind = ORDERS[draw(maker, is_numeric(type) ? COUNT_OF(ORDERS) : 2)];
    size_t first = draw(maker, 2);
    return f_of(theory, type == 's' && draw(maker, 2) ? F_SUBSET : kind, 0, sides[first], sides[1 - first]);
}

Formula *random_formula(Maker *maker, int depth) {
    static const FormulaKind CONNECTIVES[] = {F_AND, F_OR, F_IMPLIES, F_IFF};
    Theory *theory = maker->world.theory;
    if (draw(maker, 4))
        return random_atom(maker, depth);
    Formula *left = random_formula(maker, depth - 1), *right = random_formula(maker, depth - 1);
    left = draw(maker, 3) ? left : f_not(theory, left);
    return f_of(theory, CONNECTIVES[draw(maker, COUNT_OF(CONNECTIVES))], 0, left, right);
}

Formula *with_truth(Maker *maker, Formula *formula, bool truth) {
    return holds_in(&maker->world, formula) == truth ? formula : f_not(maker->world.theory, formula);
}

Formula *true_kinds(Maker *maker, Formula *term) {
    Value value = value_in(&maker->world, term);
    Kinds own = value ? value_kinds(value) : IS_VALUE, kinds = own;
    for (int tries = draw(maker, 3) ? 4 : 0; tries > 0 && kinds == own; tries--) {
        Kinds wider = random_kinds(maker);
        kinds = wider & own ? wider : own;
    }
    return with_truth(maker, f_kind(maker->world.theory, kinds, term), true);
}

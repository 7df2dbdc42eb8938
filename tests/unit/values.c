/* The order of values, their text, and the operations on them. Operands are written as literals. */
#include "trees.h"
#include "value/domain.h"
#include "value/integer.h"
#include "value/operation.h"
#include "value/sequence.h"

static Value value_of(const Node *node) {
    size_t count = node->children.count;
    Value *items = NEW_ARRAY(&region, Value, count);
    for (size_t i = 0; i < count; i++)
        items[i] = value_of(child(node, i));
    switch (node->kind) {
    case NODE_HASH: return HASH_VALUE;
    case NODE_NUMBER: return integer_parse(&store, node->text);
    case NODE_STRING: return string_value(&store, node->text, strlen(node->text));
    case NODE_NEGATE: return operation_apply(&store, DO_NEGATE, items, count);
    case NODE_TUPLE: return operation_apply(&store, DO_TUPLE, items, count);
    case NODE_LIST: return operation_apply(&store, DO_LIST, items, count);
    case NODE_SET: return operation_apply(&store, DO_SET, items, count);
    case NODE_MAP: return operation_apply(&store, DO_MAP, items, count);
    default:
        return store_object(&store, term_shape(store_constructor(&store, node->text, (uint32_t)count)), items,
                            count);
    }
}

static Value literal(const char *text) {
    Diagnostics diagnostics = {.region = &region};
    Statements statements =
        parse_file(&diagnostics, source_new(&diagnostics, "a", text, strlen(text)), NULL, &(Sheet){0});
    assert_int_equal(statements.count, 1);
    return value_of(statements.items[0].body);
}

static Value *operands_of(const char *operands, size_t *count) {
    Value list = literal(format_string(&region, "[%s]", operands));
    *count = size_of(list);
    return region_copy(&region, items_of(list), *count * sizeof(Value));
}

static const char *applied(Operation operation, const char *operands) {
    size_t count;
    Value *items = operands_of(operands, &count);
    Value result = operation_apply(&store, operation, items, count);
    return !result && operation_misuse(operation, items) ? "misuse" : written(result);
}

static const char *tested(Test test, const char *operands) {
    size_t count;
    Value *items = operands_of(operands, &count);
    return test_holds(&store, test, items[0], items[1]) ? "yes"
           : test_misuse(test, items[0], items[1])      ? "misuse"
                                                        : "no";
}

#define assert_gives(operation, operands, wanted) assert_string_equal(applied(operation, operands), wanted)
#define assert_test(test, operands, wanted) assert_string_equal(tested(test, operands), wanted)

TEST(values_print_as_typed_and_sort_in_one_order) {
    static const char *const ASCENDING[] = {"#",        "-100000000000000000000",
                                            "-1",       "0",
                                            "2",        "100000000000000000000",
                                            "\"\"",     "\"b\"",
                                            "\"ä\"",    "\"aa\"",
                                            "\"ab\"",   "true",
                                            "false",    "Z",
                                            "S(Z)",     "S(S(Z))",
                                            "A",        "(1, 2)",
                                            "(2, 1)",   "(0, 0, 0)",
                                            "[]",       "[2]",
                                            "[\"a\"]",  "[1, 1]",
                                            "{}",       "{3}",
                                            "{1, 2}",   "{1, {}}",
                                            "{1 -> 2}", "{1 -> 3}",
                                            "{2 -> 0}", "{0 -> 0, 1 -> [#]}"};
    Value values[COUNT_OF(ASCENDING)];
    for (size_t i = 0; i < COUNT_OF(ASCENDING); i++) {
        values[i] = literal(ASCENDING[i]);
        assert_string_equal(written(values[i]), ASCENDING[i]);
        assert_int_equal(literal(ASCENDING[i]), values[i]);
        for (size_t j = 0; j < i; j++)
            assert_true(value_compare(values[j], values[i]) < 0 && value_compare(values[i], values[j]) > 0);
    }
}

TEST(every_string_reads_back_as_itself) {
    /* Escapes, letters and marks that compose or change places, and characters that NFC replaces. */
    static const Value AWKWARD[] = {'"',   '\\',  '\n',   '\t',   '\r',   'a',    'n',    '=',
                                    0x7F,  0xA0,  0xE1,   0x301,  0x303,  0x307,  0x323,  0x338,
                                    0x344, 0x958, 0x1100, 0x1161, 0x11A8, 0x2126, 0xFEFF, 0x1F600};
    for (int round = 0; round < 5000; round++) {
        Value items[4];
        for (size_t i = 0; i < COUNT_OF(items); i++)
            items[i] = AWKWARD[random_below(COUNT_OF(AWKWARD))];
        Value string = sequence_value(&store, KIND_STRING, items, COUNT_OF(items));
        assert_int_equal(literal(written(string)), string);
    }
    assert_string_equal(written(literal("\"हिन्दी 한국어 Ω\"")), "\"हिन्दी 한국어 Ω\"");
}

TEST(depth_needs_no_stack) {
    Value a = small_value(0), b = small_value(1);
    for (int depth = 0; depth < 200000; depth++) {
        a = store_object(&store, KIND_SET, &a, 1);
        b = store_object(&store, KIND_SET, &b, 1);
    }
    assert_true(value_compare(a, b) < 0);
    assert_string_equal(written(a), repeated("{", "0", "}", 200000));
    assert_string_equal(value_brief(&store, a, 4), "{{{{...");
    assert_string_equal(value_brief(&store, literal("\"äöü\""), 4), "\"ä...");
    assert_string_equal(value_brief(&store, literal("[1, 2]"), 6), "[1, 2]");
}

TEST(sets_and_maps) {
    assert_gives(DO_SET, "3, 1, 3, 2", "{1, 2, 3}");
    assert_gives(DO_UNION, "{1, 3}, {2, 3}", "{1, 2, 3}");
    assert_gives(DO_INTER, "{1, 3}, {2, 3}", "{3}");
    assert_gives(DO_MINUS, "{1, 3}, {2, 3}", "{1}");
    assert_gives(DO_UNION, "{1}, [2]", "no value");
    assert_gives(DO_RANGE, "-1, 1", "{-1, 0, 1}");
    assert_gives(DO_RANGE, "1, -100000000000000000000", "{}");
    assert_gives(DO_MAP, "2, 0, 1, 5, 2, 0", "{1 -> 5, 2 -> 0}");
    assert_gives(DO_MAP, "1, 2, 1, 3", "no value");
    assert_gives(DO_LOOK_UP, "{1 -> 5, 2 -> 6}, 2", "6");
    assert_gives(DO_LOOK_UP, "{1 -> 5}, 5", "no value");
    assert_gives(DO_REPLACE, "{}, 1, 2", "{1 -> 2}");
    assert_gives(DO_REPLACE, "{1 -> 5, 3 -> 6}, 2, 0", "{1 -> 5, 2 -> 0, 3 -> 6}");
    assert_gives(DO_REPLACE, "{1 -> 5, 3 -> 6}, 3, 0", "{1 -> 5, 3 -> 0}");
    assert_gives(DO_KEYS, "{1 -> 5, 3 -> 5}", "{1, 3}");
    assert_gives(DO_VALUES, "{1 -> 5, 3 -> 5}", "[5, 5]");
    assert_gives(DO_ZIP, "[2, 1], [3, 4]", "{1 -> 4, 2 -> 3}");
    assert_gives(DO_ZIP, "[], []", "{}");
}

TEST(strings_and_lists) {
    assert_gives(DO_JOIN, "\"a\", \"\", \"ä\"", "\"aä\"");
    assert_gives(DO_LOOK_UP, "\"aäb\", 1", "\"ä\"");
    assert_gives(DO_LOOK_UP, "[5], -1", "no value");
    assert_gives(DO_LOOK_UP, "[5], 1", "no value");
    assert_gives(DO_REPLACE, "[5, 6], 0, #", "[#, 6]");
    assert_gives(DO_REPLACE, "(5, 6), 1, 7", "(5, 7)");
    assert_gives(DO_REPLACE, "\"ab\", 1, \"c\"", "\"ac\"");
    assert_gives(DO_REPLACE, "\"ab\", 1, \"cd\"", "no value");
    assert_gives(DO_REPLACE, "[], 0, 1", "no value");
    assert_gives(DO_REVERSE, "\"aäb\"", "\"bäa\"");
    assert_gives(DO_SORT, "[3, 1, 3]", "[1, 3, 3]");
    assert_gives(DO_CHARS, "\"aä\"", "[\"a\", \"ä\"]");
    assert_gives(DO_WORDS, "\"bab\", 2", "{\"\", \"a\", \"b\", \"aa\", \"ab\", \"ba\", \"bb\"}");
    assert_gives(DO_WORDS, "\"\", 5", "{\"\"}");
    assert_gives(DO_WORDS, "\"a\", -1", "{}");
}

TEST(built_in_functions) {
    assert_gives(DO_MIN, "3, -1, 2", "-1");
    assert_gives(DO_MAX, "[3, 7, 2]", "7");
    assert_gives(DO_MAX, "{3, 7}", "7");
    assert_gives(DO_MAX, "{}", "no value");
    assert_gives(DO_MEX, "[1, 0, -2, 1, 3]", "2");
    assert_gives(DO_MEX, "{}", "0");
    assert_gives(DO_SUM, "[1, 1, 5]", "7");
    assert_gives(DO_SUM, "[1, #]", "no value");
    assert_gives(DO_NIMSUM, "{1, 3, 4}", "6");
    assert_gives(DO_ABS, "-4611686018427387904", "4611686018427387904");
    assert_gives(DO_SIZE, "{1 -> 2}", "1");
    assert_gives(DO_SIZE, "\"äö\"", "2");
    assert_gives(DO_SIZE, "5", "no value");
    assert_gives(DO_TO_SET, "[2, 1, 2]", "{1, 2}");
    assert_gives(DO_TO_LIST, "{2, 1}", "[1, 2]");
    assert_gives(DO_STR, "[\"a\", -1]", "\"[\\\"a\\\", -1]\"");
    assert_gives(DO_INT, "\"-12\"", "-12");
    assert_gives(DO_INT, "\"\"", "no value");
    assert_gives(DO_SUBTERMS, "P(Q, P(Q, Q))", "{Q, P(Q, Q), P(Q, P(Q, Q))}");
}

TEST(reserved_uses_differ_from_missing_values) {
    assert_gives(DO_ADD, "#, 1", "no value");
    assert_gives(DO_DIVIDE, "1, 0", "no value");
    assert_gives(DO_ADD, "\"a\", \"b\"", "misuse");
    assert_gives(DO_SUBTRACT, "{1}, {2}", "misuse");
    assert_gives(DO_MULTIPLY, "2, [1]", "misuse");
    assert_gives(DO_POWER, "\"a\", -2", "misuse");
    assert_gives(DO_POWER, "2, -1", "misuse");
    assert_test(TEST_LESS, "\"a\", \"b\"", "misuse");
    assert_test(TEST_LESS, "#, 1", "no");
    assert_test(TEST_AT_MOST, "1, 1", "yes");
    assert_test(TEST_SUBSET, "{1}, {1, 2}", "yes");
    assert_test(TEST_SUBSET, "{1, 3}, {1, 2}", "no");
    assert_test(TEST_NOT_IN, "1, [2]", "yes");
    assert_test(TEST_NOT_IN, "1, 2", "no");
}

TEST(a_large_set_is_searched) {
    Value set = operation_apply(&store, DO_RANGE, (Value[]){small_value(0), small_value(99)}, 2);
    for (int i = -3; i < 103; i++)
        assert_int_equal(test_holds(&store, TEST_IN, small_value(i), set), i >= 0 && i < 100);
}

static const char *walked(Domain domain, Value letters, size_t from) {
    Value items[4], member = domain_first(&store, domain);
    for (size_t i = 0; i < from + COUNT_OF(items);
         i++, member = domain_next(&store, domain, letters, member)) {
        assert_true(domain_contains(&store, domain, letters, member));
        items[i < from ? 0 : i - from] = member;
    }
    return written(tuple_value(&store, items, COUNT_OF(items)));
}

TEST(domains_are_walked_in_a_fixed_order) {
    assert_string_equal(walked(DOMAIN_NAT, NO_VALUE, 0), "(0, 1, 2, 3)");
    assert_string_equal(walked(DOMAIN_INT, NO_VALUE, 1), "(1, -1, 2, -2)");
    assert_string_equal(walked(DOMAIN_STRING, NO_VALUE, 25), "(\"y\", \"z\", \"aa\", \"ab\")");
    assert_string_equal(walked(DOMAIN_WORDS, literal("\"10\""), 4), "(\"01\", \"10\", \"11\", \"000\")");
    assert_false(domain_contains(&store, DOMAIN_NAT, NO_VALUE, small_value(-1)));
    assert_false(domain_contains(&store, DOMAIN_WORDS, literal("\"10\""), literal("\"12\"")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(values_print_as_typed_and_sort_in_one_order),
        CASE(every_string_reads_back_as_itself),
        CASE(depth_needs_no_stack),
        CASE(sets_and_maps),
        CASE(strings_and_lists),
        CASE(built_in_functions),
        CASE(reserved_uses_differ_from_missing_values),
        CASE(a_large_set_is_searched),
        CASE(domains_are_walked_in_a_fixed_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "rendering.h"
#include "value/collection.h"

static const Style JSON = {.format = FORMAT_JSON};

static const char *json_of(Value value) {
    return rendered(JSON, answer(typed("x"), value));
}

/* Whether it is one line on which strings end, brackets match and no comma is left over. */
static bool well_formed(const char *text) {
    char closers[256];
    size_t open = 0;
    if (strstr(text, ",]") || strstr(text, ",}") || strstr(text, ",,") || strstr(text, "}{") ||
        strstr(text, "[,"))
        return false;
    for (bool quoted = false; *text && *text != '\n'; text++) {
        if (quoted && *text == '\\')
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted && strchr("[{", *text))
            closers[open++] = *text == '[' ? ']' : '}';
        else if (!quoted && strchr("]}", *text) && (open == 0 || closers[--open] != *text))
            return false;
    }
    return open == 0 && strcmp(text, "\n") == 0;
}

TEST(a_command_is_one_object_on_one_line) {
    assert_string_equal(json_of(small_value(-1)),
                        "{\"command\":\"c\",\"results\":[{\"kind\":\"values\",\"question\":\"x\",\"values\":"
                        "[{\"text\":\"-1\",\"tree\":{\"kind\":\"integer\",\"value\":-1}}]}],"
                        "\"messages\":[],\"status\":0}\n");
}

TEST(values_have_text_and_a_tree) {
    assert_contains(json_of(small_value((int64_t)1 << 53)), "\"value\":9007199254740992}");
    assert_contains(json_of(small_value(((int64_t)1 << 53) + 1)), "\"value\":\"9007199254740993\"}");
    assert_contains(json_of(string_value(&store, "</\"\\\0ä", 7)), "\"value\":\"\\u003c/\\\"\\\\\\u0000ä\"}");
    Value truth = store_object(&store, term_shape(CONSTRUCTOR_TRUE), NULL, 0);
    assert_contains(json_of(map_value(&store, (Value[]){HASH_VALUE, truth}, 2)),
                    "{\"text\":\"{# -> true}\",\"tree\":{\"kind\":\"map\",\"keys\":[{\"kind\":\"hash\"}],"
                    "\"items\":[{\"kind\":\"term\",\"name\":\"true\",\"items\":[]}]}}");
}

TEST(a_value_of_more_than_80_levels_has_only_its_text) {
    Value value = small_value(0);
    for (int levels = 1; levels < 80; levels++)
        value = pair(HASH_VALUE, value);
    assert_int_equal(occurrences(json_of(value), "\"tuple\""), 79);
    assert_contains(json_of(pair(HASH_VALUE, value)), ")))\",\"tree\":null}");
}

TEST(a_derivation_is_flat_shared_and_whole) {
    const char *text = rendered(JSON, nimm(1000));
    assert_int_equal(occurrences(text, "\"fact\""), 1001);
    assert_contains(text,
                    "{\"fact\":{\"text\":\"(1000, -1)\",\"set\":\"D\",\"arguments\":[{\"text\":\"1000\"");
    assert_contains(text, "\"rule\":\"R4\",\"premises\":[997,998,999]}]}");
    assert_in_range(largest_write, 1, 64 << 10);
}

TEST(loading_says_nothing_unless_there_are_messages) {
    Renderer renderer = renderer_for(JSON);
    render_begin(&renderer, NULL);
    assert_string_equal(finished(&renderer, 0), "");

    Diagnostics messages = {.region = &region};
    Source source = {"a.induct", "p(0)\nä(1,\n2)", 13, NULL};
    diagnose(&messages, SEVERITY_WARNING, (Span){&source, 7, 13}, "odd");
    render_begin(&renderer, NULL);
    render_end(&renderer, &messages, 2);
    assert_string_equal(
        text_string(&collected),
        "{\"command\":null,\"results\":[],\"messages\":[{\"severity\":\"warning\",\"text\":\"odd\","
        "\"file\":\"a.induct\",\"line\":2,\"column\":2,\"end_line\":3,\"end_column\":3}],"
        "\"status\":2}\n");
}

TEST(it_is_well_formed_wherever_it_is_interrupted) {
    Result results[] = {nimm(5), layer(), candidates(), products(3, 3), rules(2)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        size_t incomplete = 0;
        const char *text;
        for (uint64_t work = 1; (text = interrupted(JSON, results[i], work)); work++) {
            assert_true(well_formed(text));
            assert_contains(text, "{\"kind\":\"unknown\",\"question\":\"q\"}],\"messages\":[],\"status\":3}");
            incomplete += occurrences(text, "],\"incomplete\":true}");
        }
        assert_int_not_equal(incomplete, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_command_is_one_object_on_one_line),
        CASE(values_have_text_and_a_tree),
        CASE(a_value_of_more_than_80_levels_has_only_its_text),
        CASE(a_derivation_is_flat_shared_and_whole),
        CASE(loading_says_nothing_unless_there_are_messages),
        CASE(it_is_well_formed_wherever_it_is_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

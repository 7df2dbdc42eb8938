/* Proofs in words, in every format. */
#include "rendering.h"

static Phrase prose(const char *text) {
    return *text ? PHRASE(WORD(PROSE, text)) : (Phrase){0};
}

static Phrase math(const char *text) {
    return *text ? PHRASE(WORD(SYMBOL, text)) : (Phrase){0};
}

static void add(Result *result, ProofLine line) {
    PUSH(&region, result->proof.lines, line);
}

static void add_text(Result *result, size_t depth, const char *words, const char *formula) {
    add(result, (ProofLine){PROOF_TEXT, depth,
                            .phrase = PHRASE(WORD(PROSE, words), WORD(SYMBOL, formula), WORD(PROSE, "."))});
}

static void add_case(Result *result, size_t depth, const char *rule, const char *holds) {
    add(result, (ProofLine){PROOF_CASE, depth, PHRASE(WORD(PROSE, "Case "), WORD(RULE, rule)),
                            .phrase = math(holds)});
}

static void add_link(Result *result, const char *relation, const char *term, const char *reason) {
    add(result, (ProofLine){PROOF_LINK, 1, math(relation), math(term), prose(reason), false});
}

static Result started(ProofVerdict verdict, const char *summary) {
    return (Result){RESULT_PROOF,
                    .proof = {.verdict = verdict, .claim = math("g(n) <= n * n"), .summary = prose(summary)}};
}

static Result squares(void) {
    Result result = started(VERDICT_PROVED, "proved, by induction");
    add(&result, (ProofLine){PROOF_LEMMA, 0, prose("Lemma 1"), .phrase = math("n >= 0")});
    add_text(&result, 1, "Since ", "n in Nat");
    add_text(&result, 0, "Now for ", "g");
    add_case(&result, 0, "R1", "");
    add_case(&result, 0, "R2", "n = k + 1");
    add_link(&result, "", "g(k + 1)", "");
    add_link(&result, "=", "g(k) + k + 1", "by R2");
    add_link(&result, "<=", "k * k + k + 1", "by the hypothesis");
    add_link(&result, "<=", "n * n", "by Lemma 1");
    return result;
}

TEST(text_has_sections_and_aligned_chains) {
    const char *wanted = "proved, by induction\n"
                         "\n"
                         "Lemma 1: n >= 0\n"
                         "  Since n in Nat.\n"
                         "\n"
                         "Now for g.\n"
                         "\n"
                         "Case R1:\n"
                         "\n"
                         "Case R2: n = k + 1\n"
                         "       g(k + 1)\n"
                         "     = g(k) + k + 1    by R2\n"
                         "    <= k * k + k + 1   by the hypothesis\n"
                         "    <= n * n           by Lemma 1\n";
    assert_string_equal(rendered((Style){.format = FORMAT_TEXT}, squares()), wanted);
    assert_string_equal(rendered((Style){.format = FORMAT_STEPS}, squares()), wanted);
}

TEST(a_reason_that_does_not_fit_has_its_own_line) {
    assert_contains(rendered((Style){.width = 34}, squares()), "     = g(k) + k + 1   by R2\n"
                                                               "    <= k * k + k + 1\n"
                                                               "           by the hypothesis\n"
                                                               "    <= n * n          by Lemma 1\n");
}

TEST(a_line_ends_outside_brackets_and_strings) {
    Result result = started(VERDICT_OPEN, "not proved");
    add_text(&result, 0, "Assume ", "f(a, b) = 1 implies g(a + 1, b + 1) = \"a b c d e f g h\"");
    add_case(&result, 1, "R", "x = 0");
    LAST(result.proof.lines).open = true;
    assert_string_equal(rendered((Style){.width = 32}, result), "not proved\n"
                                                                "Assume f(a, b) = 1\n"
                                                                "    implies g(a + 1, b + 1)\n"
                                                                "    = \"a b c d e f g h\".\n"
                                                                "  Case R: x = 0  (open)\n");
}

TEST(at_any_width_lines_fit_and_only_their_starts_are_flush_left) {
    Result result = started(VERDICT_FALSE, "false, as these values show, which are the smallest that do");
    add_text(&result, 0, "This is a sentence of many words about ", "f(a, b) + g(a, [b, c]) = h(a) or a < b");
    add_link(&result, "=", "a + b + c + d + e + f + g + h + i + j", "by a long reason of many words");
    for (size_t width = 24; width < 90; width++) {
        size_t flush = 0;
        for (const char *line = rendered((Style){.width = width}, result); *line;
             line = strchr(line, '\n') + 1) {
            assert_in_range(strcspn(line, "\n"), 1, width);
            flush += *line != ' ';
        }
        assert_int_equal(flush, 2);
    }
}

TEST(json_has_every_field) {
    Result result = started(VERDICT_FALSE, "false");
    PUSH(&region, result.proof.variables, "n");
    PUSH(&region, result.proof.values, small_value(2));
    add_link(&result, "=", "4", "by \"R\"");
    assert_contains(
        rendered((Style){.format = FORMAT_JSON}, result),
        "{\"kind\":\"proof\",\"verdict\":\"false\",\"claim\":\"g(n) \\u003c= n * n\",\"summary\":\"false\","
        "\"variables\":[\"n\"],\"values\":[{\"text\":\"2\",\"tree\":{\"kind\":\"integer\",\"value\":2}}],"
        "\"lines\":[{\"kind\":\"link\",\"depth\":1,\"label\":\"=\",\"text\":\"4\","
        "\"reason\":\"by \\\"R\\\"\",\"open\":false}]}");
}

TEST(typeset_it_opens_with_the_claim_and_has_a_box_only_if_proved) {
    const char *latex = rendered((Style){.format = FORMAT_LATEX}, squares());
    assert_contains(latex, "\\textbf{\\boldmath Claim.} $g(n)\\leq n\\cdot n$.");
    assert_contains(latex, "\\textbf{\\boldmath Proof}, by induction.");
    assert_int_equal(occurrences(latex, "\\square"), 1);
    assert_int_equal(occurrences(rendered((Style){.format = FORMAT_TYPST}, squares()), "square"), 1);
    Result open = squares();
    open.proof.verdict = VERDICT_OPEN;
    open.proof.summary = prose("not proved");
    open.proof.lines.items[3] = (ProofLine){PROOF_CASE, 0, prose("Case #%"), .open = true};
    latex = rendered((Style){.format = FORMAT_LATEX}, open);
    assert_contains(latex, "\\boldmath Not proved}.");
    assert_contains(latex, "Case \\#\\% (open).");
    assert_int_equal(occurrences(latex, "\\square"), 0);
}

TEST(all_is_closed_wherever_a_proof_is_interrupted) {
    static const struct {
        Format format;
        const char *open, *close;
    } FORMATS[] = {{FORMAT_LATEX, "{", "}"}, {FORMAT_TYPST, "[", "]"}, {FORMAT_JSON, "{", "}"}};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        uint64_t work = 1;
        for (const char *text; (text = interrupted((Style){.format = FORMATS[i].format}, squares(), work));
             work++)
            assert_int_equal(occurrences(text, FORMATS[i].open), occurrences(text, FORMATS[i].close));
        assert_true(work > 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(text_has_sections_and_aligned_chains),
        CASE(a_reason_that_does_not_fit_has_its_own_line),
        CASE(a_line_ends_outside_brackets_and_strings),
        CASE(at_any_width_lines_fit_and_only_their_starts_are_flush_left),
        CASE(json_has_every_field),
        CASE(typeset_it_opens_with_the_claim_and_has_a_box_only_if_proved),
        CASE(all_is_closed_wherever_a_proof_is_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

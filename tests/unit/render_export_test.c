/* What is written. That the real tools accept it is tested by tests/exports/run. */
#include "base/latex_symbols.h"
#include "rendering.h"

static const Style LATEX = {.format = FORMAT_LATEX}, TYPST = {.format = FORMAT_TYPST},
                   DOT = {.format = FORMAT_DOT};

static const char *set_in(Style style, Phrase phrase) {
    return rendered(style, (Result){RESULT_UNKNOWN, .values = {.question = phrase}});
}

TEST(reserved_words_and_names_become_mathematics) {
    Phrase phrase =
        PHRASE(WORD(SYMBOL, "not "), WORD(VARIABLE, "w1'"), WORD(SYMBOL, " <= "), NUMBER(-2),
               WORD(SYMBOL, " and "), WORD(VARIABLE, "Γ"), WORD(SYMBOL, " not in "), WORD(NAME, "Nat"));
    assert_contains(set_in(LATEX, phrase),
                    "$\\neg w_{1}'\\leq-2\\land \\Gamma\\notin \\mathbb{N}$ is unknown");
    assert_contains(set_in(TYPST, phrase), "$¬w'_(1)≤−2∧Γ∉ℕ$ is unknown");
    assert_contains(set_in(LATEX, typed("if not x then -1 else {} - 2^n")),
                    "$\\textrm{if}\\ \\neg x \\ \\textrm{then}\\ {-}1\\ \\textrm{else}\\ \\emptyset-2^{n}$");
    phrase = PHRASE(WORD(NAME, "size"), WORD(CONSTRUCTOR, "Succ"), WORD(VARIABLE, "rest₂"));
    assert_contains(set_in(LATEX, phrase), "$\\textrm{size}\\textsf{Succ}\\textit{rest}_{2}$");
}

TEST(an_exponent_is_raised_only_where_its_end_is_plain) {
    Phrase grouped =
        PHRASE(NUMBER(2), WORD(SYMBOL, " ^ "), WORD(SYMBOL, "("), WORD(VARIABLE, "n"), WORD(SYMBOL, " - "),
               NUMBER(1), WORD(SYMBOL, ")"), WORD(SYMBOL, " + "), NUMBER(3));
    assert_contains(set_in(LATEX, grouped), "$2^{n-1}+3$");
    Phrase call = PHRASE(NUMBER(2), WORD(SYMBOL, " ^ "), WORD(NAME, "f"), WORD(SYMBOL, "("), NUMBER(1),
                         WORD(SYMBOL, ")"));
    assert_contains(set_in(LATEX, call), "$2^{f(1)}$");
}

TEST(a_users_text_stays_text) {
    Phrase phrase = PHRASE(VALUE(string("\\x{} $#%<&ä語")));
    assert_contains(
        set_in(LATEX, phrase),
        "\\texttt{\\symbol{34}\\symbol{92}\\symbol{92}x\\symbol{123}\\symbol{125}\\ \\symbol{36}\\#\\%<\\&"
        "\\\"{a}\\texttt{\\symbol{92}u\\symbol{123}8A9E\\symbol{125}}\\symbol{34}}");
    assert_contains(set_in(TYPST, phrase), "#raw(\"\\\"\\\\\\\\x{} $#%<&ä語\\\"\");");
    assert_contains(set_in(TYPST, PHRASE(WORD(RULE, "#a*[$]"))), "\\#a\\*\\[\\$\\]");
    assert_contains(set_in(LATEX, PHRASE(WORD(NOTATION, "\\x"), WORD(NOTATION, " |- $"))),
                    "$\\backslash x\\vdash \\textrm{\\texttt{\\symbol{36}}}$");
    assert_contains(set_in(LATEX, PHRASE(WORD(MARKUP, "\\langle"), WORD(VARIABLE, "c"))), "$\\langle c$");

    Result result = {.derivation = {.caption = {0}}};
    conclude(&result, fact(string("\\N&lt;"), NO_VALUE), "\"", 0);
    assert_contains(rendered(DOT, result), "label=\"\\\"\\\\\\\\N&amp;lt;\\\"\\n\\\"\"");
}

TEST(symbols_are_found_across_the_table) {
    assert_string_equal(latex_symbol(U'¬'), "\\neg");
    assert_string_equal(latex_symbol(U'⊢'), "\\vdash");
    assert_string_equal(latex_symbol(U'𝔹'), "\\mathbb{B}");
    assert_null(latex_symbol(U'語'));
}

TEST(a_document_is_opened_and_closed_once) {
    Renderer renderer = renderer_for((Style){.format = FORMAT_LATEX, .standalone = true});
    assert_contains(finished(&renderer, 0), "\\begin{document}\n\\mbox{}\n\\end{document}\n");
    renderer = renderer_for((Style){.format = FORMAT_TYPST, .standalone = true});
    Result result = nimm(3);
    for (int i = 0; i < 2; i++) {
        render_begin(&renderer, "c");
        render_item(&renderer, &result);
        render_end(&renderer, &(Diagnostics){0}, 0);
    }
    assert_int_equal(occurrences(text_string(&collected), "#set page"), 1);
    assert_int_equal(occurrences(text_string(&collected), "#let induct-step"), 1);
    assert_null(strstr(rendered(LATEX, result), "document"));
}

TEST(a_tree_is_whole_if_it_fits_and_in_named_parts_if_not) {
    const char *text = rendered(LATEX, nimm(3));
    assert_contains(text, "\\infer{0}[{R3}]{$(2, 1)$}\n  \\infer{3}[{R4}]{$(3, 1)$}\n\\end{prooftree}");
    assert_null(strstr(text, "\\Pi"));
    text = rendered(LATEX, nimm(20));
    assert_int_equal(occurrences(text, "[{R4}]"), 18);
    assert_int_equal(occurrences(text, "\\mbox{$\\Pi_{"), occurrences(text, "\\begin{center}") - 1);
    text = rendered(LATEX, numbers(100, true));
    assert_int_equal(occurrences(text, "[{S}]"), 100);
    assert_in_range(occurrences(text, "\\begin{center}"), 4, 6);
}

TEST(many_premises_stand_in_rows) {
    assert_null(strstr(rendered(LATEX, rules(2)), "tabular"));
    const char *text = rendered(LATEX, rules(12));
    assert_contains(text, "tabular");
    assert_int_equal(occurrences(text, "premise"), 12);
    assert_contains(rendered((Style){.format = FORMAT_LATEX, .all = true}, numbers(2000, false)),
                    "2001. $2000$ by S");
}

TEST(a_graph_is_a_tree_up_to_200_nodes) {
    /* The sizes follow t(a) = 1 + t(a - 1) + t(a - 2) + t(a - 3): 1, 1, 1, 4, 7, 13, 25, 46, 85, 157, 289. */
    const char *text = rendered(DOT, nimm(9));
    assert_int_equal(occurrences(text, "[label="), 157);
    assert_int_equal(occurrences(text, " -> "), 156);
    text = rendered(DOT, nimm(10));
    assert_int_equal(occurrences(text, "[label="), 11);
    assert_int_equal(occurrences(text, " -> "), 24);
    assert_contains(rendered(DOT, nimm(5000)), "more steps; --all");
}

TEST(layers_are_ranks_and_other_results_comments) {
    const char *text = rendered(DOT, layer());
    assert_contains(text, "{ rank=same;\n  D2 [");
    assert_int_equal(occurrences(text, " -> n1;"), 3);
    assert_int_equal(occurrences(rendered(DOT, candidates()), " -> "), 4);
    assert_string_equal(rendered(DOT, answer(typed("x"), small_value(1))), "// x = 1\n");
}

static void assert_closed(Style style, Result result, const char *open, const char *close) {
    const char *text;
    for (uint64_t work = 1; (text = interrupted(style, result, work)); work += 3)
        assert_int_equal(occurrences(text, open), occurrences(text, close));
}

TEST(all_is_closed_wherever_it_is_interrupted) {
    Result results[] = {nimm(10), layer(), candidates(), products(3, 3), rules(2)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_closed((Style){.format = FORMAT_LATEX, .standalone = true}, results[i], "\\begin", "\\end");
        assert_closed(TYPST, results[i], "[", "]");
        assert_closed(DOT, results[i], "{", "}");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(reserved_words_and_names_become_mathematics),
        CASE(an_exponent_is_raised_only_where_its_end_is_plain),
        CASE(a_users_text_stays_text),
        CASE(symbols_are_found_across_the_table),
        CASE(a_document_is_opened_and_closed_once),
        CASE(a_tree_is_whole_if_it_fits_and_in_named_parts_if_not),
        CASE(many_premises_stand_in_rows),
        CASE(a_graph_is_a_tree_up_to_200_nodes),
        CASE(layers_are_ranks_and_other_results_comments),
        CASE(all_is_closed_wherever_it_is_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Text that is right, and the trees that it gives. */
#include "trees.h"

TEST(operators_bind_in_the_order_of_the_table) {
    assert_parses("(a implies b or c and not d = e)", "(implies a (or b (and c (not (= d e)))))");
    assert_parses("a in b union c inter d ++ e..f", "(in a (union b (inter c (++ d (.. e f)))))");
    assert_parses("a..b xor c + d * -e ^ f[0]", "(.. a (xor b (+ c (* d (- (^ e (look-up f 0)))))))");
    assert_parses("-a * b + c xor d..e ++ f", "(++ (.. (xor (+ (* (- a) b) c) d) e) f)");
    assert_parses("a - b - c div d mod e", "(- (- a b) (mod (div c d) e))");
    assert_parses("a minus b union c", "(union (minus a b) c)");
    assert_parses("a ^ b ^ -c", "(^ a (^ b (- c)))");
    assert_parses("0 < x <= n", "(<= (< 0 x) n)");
    assert_parses("not a not in b iff c subset d", "(iff (not (not in a b)) (subset c d))");
    assert_parses("x<-1", "(< x (- 1))");
    assert_parses("0..a-1", "(.. 0 (- a 1))");
}

TEST(a_body_reaches_to_the_next_comma) {
    assert_parses("p where forall x in S, y in T: a or b, c",
                  "p where (all (forall (all (in x S) (in y T)) (or a b)) c)");
    assert_parses("f(n) = if n > 0 then 1 else n + 2", "(= (f n) (if (> n 0) 1 (+ n 2)))");
    assert_parses("(a and not exists q(x): b implies c)", "(and a (not (exists (all (q x)) (implies b c))))");
}

TEST(brackets_build_values) {
    assert_parses("((1), [], [#], {}, {1, 2})", "(tuple 1 (list) (list #) (set) (set 1 2))");
    assert_parses("{1 -> 2, 3 -> -4}[1][k -> v]", "(replace (look-up (map 1 2 3 (- 4)) 1) k v)");
    assert_parses("({x | a, b}, [y | c])", "(tuple (set-of x (all a b)) (list-of y (all c)))");
}

TEST(strings_have_escapes) {
    assert_parses("\"a\\\"\\\\\\n\\t\\u{E4}\\u{1F600} // |- λ\"", "'a\"\\\n\tä😀 // |- λ'");
}

TEST(names_come_in_any_script) {
    assert_parses("größe(x′, x'', w₁, _, _a1, число, 数, aλ)", "(größe x' x'' w₁ _ _a1 число 数 aλ)");
    assert_parses("p(inside, notes, iffy, mod2)", "(p inside notes iffy mod2)");
    assert_parses("gro\xCC\x88\xC3\x9F"
                  "e(1)",
                  "(größe 1)");
}

TEST(pasted_symbols_read_as_typed_ones) {
    assert_string_equal(parsed("p where a≥b, a≤b, a≠b, a∈ℕ, a∉ℤ, a∪b∩c∖∅⊆d, a==ε"),
                        parsed("p where a>=b, a<=b, a!=b, a in Nat, a not in Int, a union b inter c minus {} "
                               "subset d, a=\"\""));
    assert_parses("p where ¬a∧b∨c⇒d, a⇔b", "p where (all (implies (or (and (not a) b) c) d) (iff a b))");
    assert_parses("{a⊕b−c·d×e↦1}", "(map (xor a (- b (* (* c d) e))) 1)");
    assert_parses("∀x∈S: ∃y∈T: q\n---\np", "(all (forall (all (in x S)) (exists (all (in y T)) q))) / p");
}

TEST(each_statement_has_its_form) {
    assert_parses("let k = 3\nuse \"b.induct\"\nmain p\nassert a, b",
                  "let k:3; use 'b.induct':; main p:; assert (all a b)");
    assert_parses("show p(x) as \"{x}\" latex \"y\"", "show (p x) where (all as '{x}' latex 'y')");
    assert_parses("E::=Z | S(E, List(E)) | \"(\" E \")\"",
                  "grammar E:(all (row Z) (row (S E (List E))) (row '(' E ')'))");
    assert_parses("let(1)\nmain(x) where show(use)", "(let 1); (main x) where (all (show use))");
    assert_parses("assert (a)\nassert [1] = b", "assert (all a); assert (all (= (list 1) b))");
    assert_parses("lemma 2.1: a, b.\nlemma plus-zero:\n p(n), by induction\n on n\nlemma(1)",
                  "lemma 2.1:(all a b); lemma plus-zero:(all (p n)) where (all n); (lemma 1)");
    assert_parses("#\n# in D\n# where a", "#; (in # D); # where (all a)");
    assert_parses("", "");
    assert_parses("\n// nothing\n", "");
}

TEST(rules_have_names) {
    assert_parses("R1: 0\nT-Var: 1\n[T-If]: 2\n(→I): 3\n∀I: 4\nβ/η: 5\n1:6\nlet: 7",
                  "R1:0; T-Var:1; T-If:2; →I:3; ∀I:4; β/η:5; 1:6; let:7");
    assert_parses("a\n--- E-IfTrue\nb\n\n───[T-Var]\nc\n\n——— (|-) // note\nd",
                  "E-IfTrue:(all a) / b; T-Var:c; |-:d");
    assert_parses("R1:\n  p(0)", "R1:(p 0)");
    assert_parses("3//note: none", "3");
}

TEST(a_rule_stands_as_on_paper) {
    assert_parses("a, b; c\n--- R where x\nd where y", "R:(all a b c) / d where (all x y)");
    assert_parses("{a; b}\n--- where x\nc", "(all a b) / c where (all x)");
    assert_parses("{}\n---\nc", "c");
    assert_parses("{x | a}\n---\nc", "(all (set-of x (all a))) / c");
    assert_parses("{a}, {b}\n---\nc", "(all (set a) (set b)) / c");
    assert_parses("a,\nb;\nc\n---\nd", "(all a b c) / d");
    assert_parses("a\n// note\n--- R\n// note\nb\n// note\n  where c", "R:(all a) / b where (all c)");
    assert_parses("a\n--- wherever\n- b", "wherever:(all a) / (- b)");
    assert_parses("a\n--- R\n  where c\nb", "R:(all a) / b where (all c)");
    assert_parses("R: a\nb\n---\nc\nd\n---\ne", "R:a; (all b) / c; (all d) / e");
    assert_parses("let k = 1\n---\nc", "let k:1; c");
}

TEST(a_statement_goes_on_where_it_must) {
    assert_parses("p(1,\n\n2\n)\nq", "(p 1 2); q");
    assert_parses("a +\nb\n* c\n- d\n-e", "(- (+ a (* b c)) d); (- e)");
    assert_parses("a\n−\xE2\x80\x89"
                  "b",
                  "(- a b)");
    assert_parses("a where\nb, // note\nc\nand d", "a where (all b (and c d))");
    assert_parses("x = if a\nthen b\nelse\nc", "(= x (if a b c))");
    assert_parses("E ::=\n| A\n| B |\nC", "grammar E:(all (row A) (row B) (row C))");
    assert_parses("p where x\nnot\tin S\nnot inner", "p where (all (not in x S)); (not inner)");
    assert_parses("p where forall x in S:\nq", "p where (all (forall (all (in x S)) q))");
    assert_parses("f\n(1, 2)\n[3]", "f; (tuple 1 2); (list 3)");
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    const char *trees = "R1:(p 0); S:(all (p n)) / (p (+ n 1)) where (all (< n 'a b'))";
    assert_parses("R1: p(0)\n\np(n)\n// c\n--- S\np(n + 1)\n where n < \"a b\"\n", trees);
    assert_parses("\xEF\xBB\xBFR1: p(0)\r\n\r\np(n)\r\n// c\r\n--- S\r\np(n + 1)\r\n where n < \"a b\"",
                  trees);
    assert_parses("R1: p(0)\r\rp(n)\r// c\r--- S\rp(n + 1)\r where n < \"a b\"// c", trees);
    assert_parses("\tR1:\tp(0) \n\t\n\tp(n)\t\n\t// c\n\t---\tS\t\n\tp(n + 1)\n\twhere n < \"a b\"\n\n",
                  trees);
    assert_parses("R1:\u00A0p(0)\n\u00A0\np(n)\n---\u00A0S\u00A0\np(n\u202F+\u30001) where n < \"a\u00A0b\"",
                  trees);
}

TEST(nesting_up_to_the_limit_is_read) {
    assert_parses(repeated("(", "1", ")", MAX_NESTING), "1");
    const char *lists = repeated("[", "1", "]", MAX_NESTING);
    assert_parses(lists, repeated("(list ", "1", ")", MAX_NESTING));
}

TEST(a_span_is_echoed_on_one_line) {
    static const char TEXT[] = "f(1, // one\r\n  // two\n\t\"\\\"//\",  2)";
    Diagnostics diagnostics = {.region = &region};
    const Source *source = source_new(&diagnostics, "a", TEXT, strlen(TEXT));
    assert_string_equal(span_text(&region, (Span){source, 0, sizeof TEXT - 1}), "f(1, \"\\\"//\",  2)");
}

TEST(a_place_counts_lines_and_characters) {
    const char *text = repeated("äb\r\nc\r€\n", "", "", 1000);
    Diagnostics diagnostics = {.region = &region};
    const Source *source = source_new(&diagnostics, "a", text, strlen(text));
    for (uint32_t round = 0; round < 1000; round++) {
        Place place = place_of((Span){source, 11 * round + 2, 0});
        assert_int_equal(place.line, 3 * round + 1);
        assert_int_equal(place.column, 2);
        assert_int_equal(place.line_end - place.line_start, 3);
    }
    assert_int_equal(place_of((Span){source, 11000, 11000}).line, 3001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(operators_bind_in_the_order_of_the_table),
        CASE(a_body_reaches_to_the_next_comma),
        CASE(brackets_build_values),
        CASE(strings_have_escapes),
        CASE(names_come_in_any_script),
        CASE(pasted_symbols_read_as_typed_ones),
        CASE(each_statement_has_its_form),
        CASE(rules_have_names),
        CASE(a_rule_stands_as_on_paper),
        CASE(a_statement_goes_on_where_it_must),
        CASE(a_file_reads_the_same_however_it_was_saved),
        CASE(nesting_up_to_the_limit_is_read),
        CASE(a_span_is_echoed_on_one_line),
        CASE(a_place_counts_lines_and_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Turns a syntax error into the mistake that was probably made, and its mend. */
#include "syntax/lines.h"

#include "parser.h"
#include "syntax/pasted.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    Diagnostics *diagnostics;
    const Token *tokens;
    size_t count, at;
    Token token, previous; /* TOKEN_END where there is none */
    const char *text, *previous_text;
    const char *const *expected;
    size_t expected_count;
} Mistake;

static bool expects(const Mistake *mistake, const char *name) {
    for (size_t i = 0; i < mistake->expected_count; i++)
        if (strcmp(mistake->expected[i], name) == 0)
            return true;
    return false;
}

static Token token_of(const Mistake *mistake, size_t at) {
    return at < mistake->count ? mistake->tokens[at] : (Token){.type = TOKEN_END};
}

static bool is_written(Token token, const char *text) {
    return token.type != TOKEN_END && token.span.end - token.span.start == strlen(text) &&
           strncmp(token.span.source->text + token.span.start, text, strlen(text)) == 0;
}

static void check_comment(const Mistake *mistake) {
    for (size_t at = mistake->at - (mistake->at > 0); at <= mistake->at; at++)
        if (is_written(token_of(mistake, at), "(") &&
            (is_written(token_of(mistake, at + 1), "*") || is_written(token_of(mistake, at + 1), "**")) &&
            mistake->tokens[at + 1].glued && token_of(mistake, at + 2).type != ')')
            fail_at(mistake->diagnostics, span_join(mistake->tokens[at].span, mistake->tokens[at + 1].span),
                    "a comment starts with `//` and ends with its line");
    const Token *hash =
        mistake->token.type == '#' && ends_operand(mistake->previous.type) ? &mistake->token : NULL;
    if (mistake->previous.type == '#')
        hash = &mistake->previous;
    if (mistake->count && mistake->tokens[0].type == '#')
        hash = mistake->tokens;
    if (hash)
        fail_at(mistake->diagnostics, hash->span, "`#` is a value here; a comment starts with `//`");
    Token dashes = find_dashes(mistake->tokens, mistake->count, mistake->token.span.start);
    if (dashes.text)
        fail_at(mistake->diagnostics, dashes.span, "%s", dashes.text);
}

static void check_reserved_word(const Mistake *mistake) {
    const char *word = mistake->text;
    if (mistake->token.text || !islower((unsigned char)word[0]))
        return;
    bool in_grammar = mistake->count > 1 && mistake->tokens[1].type == TOKEN_DEFINES;
    bool called = mistake->at + 1 < mistake->count && mistake->tokens[mistake->at + 1].type == '(' &&
                  mistake->tokens[mistake->at + 1].glued;
    if (!in_grammar && called && expects(mistake, "a name") && is_binary_operator(mistake->token.type))
        fail_at(mistake->diagnostics, mistake->token.span,
                "`%s` is a reserved word, and stands between its operands: `a %s b`; for a set or "
                "constructor of your own, write `%c%s`",
                word, word, toupper((unsigned char)word[0]), word + 1);
    if (in_grammar || (called && expects(mistake, "a name")))
        fail_at(mistake->diagnostics, mistake->token.span, "`%s` is a reserved word; name it `%c%s` instead",
                word, toupper((unsigned char)word[0]), word + 1);
}

static void check_statement_word(const Mistake *mistake) {
    if (mistake->at == 2 && mistake->tokens[0].type == TOKEN_LET && mistake->token.type == TOKEN_CALL_OPEN)
        fail_at(mistake->diagnostics, mistake->tokens[0].span,
                "a function needs no `let`: write `%s(...) = ...`", mistake->previous_text);
    if (mistake->at == 1 && starts_operand(mistake->token.type) &&
        (strcmp(mistake->previous_text, "import") == 0 || strcmp(mistake->previous_text, "include") == 0))
        fail_at(mistake->diagnostics, mistake->previous.span,
                "another file is read with `use \"name.induct\"`");
}

void fail_declaration(Diagnostics *diagnostics, Span word) {
    fail_at(diagnostics, word, "%s",
            word.source->text[word.start] == 's'
                ? "a declaration names its metavariables and then their sort: `syntax e in Exp ::= ...`, or "
                  "`syntax n in Int`"
                : "a judgment is declared with a name and a colon before its form: `judgment eval: e ⇓ n`");
}

void check_declaration(Diagnostics *diagnostics, const Token *first, const Token *second) {
    if ((is_written(*first, "syntax") || is_written(*first, "judgment")) && !first->keyword &&
        !second->glued && !is_binary_operator(second->type) && second->type != TOKEN_DEFINES)
        fail_declaration(diagnostics, first->span);
}

/* `1.`, `a)`, `(ii)` or `*` before a rule. */
static void check_list_item(const Mistake *mistake) {
    size_t open = token_of(mistake, 0).type == '(';
    Token first = token_of(mistake, open), mark = token_of(mistake, open + 1),
          rest = token_of(mistake, open + 2);
    if (mistake->at == 0 && (first.type == '*' || first.type == '+') && !mark.glued && mark.type != TOKEN_END)
        fail_at(mistake->diagnostics, first.span, "a rule has no bullet before it; delete this");
    if ((first.type == TOKEN_NUMBER || first.type == TOKEN_NAME) && mistake->at == 1 + 2 * open &&
        mark.glued && (mark.type == ')' || is_written(mark, ".")) && rest.type != TOKEN_END && !rest.glued)
        fail_at(mistake->diagnostics, span_join(mistake->tokens[0].span, mark.span),
                "rules are not numbered like this; delete it, or make it the rule's name: `%s: ...`",
                first.text);
}

static void check_printed_grammar(const Mistake *mistake) {
    bool defines = false;
    for (size_t i = 0; i < mistake->count; i++)
        defines |= mistake->tokens[i].type == TOKEN_DEFINES;
    if (defines &&
        (mistake->token.type == '<' || mistake->previous.type == '>' || is_written(mistake->token, "⟨")))
        fail_at(
            mistake->diagnostics, mistake->token.span,
            "for a grammar as printed, write `→` or `->` in place of `::=`; with `::=`, names have no angle "
            "brackets, and text stands in quotes: S ::= \"a\" S \"b\" | \"\"");
}

/* A word processor gives a line's first word a capital. */
static void check_capital(const Mistake *mistake) {
    static const char *const STATEMENTS[] = {"let", "use", "main", "assert", "lemma", "show", "coinductive"};
    if (!ends_operand(mistake->previous.type))
        return;
    for (size_t at = mistake->at - 1; at <= mistake->at; at++) {
        Token name = token_of(mistake, at);
        if (name.type != TOKEN_NAME || token_of(mistake, at + 1).type == TOKEN_CALL_OPEN ||
            (at < mistake->at && !starts_operand(mistake->token.type)))
            continue;
        const char *word = reserved_word_like(name.text);
        for (size_t i = 0; at == 0 && i < COUNT_OF(STATEMENTS); i++)
            word = strcasecmp(name.text, STATEMENTS[i]) == 0 ? STATEMENTS[i] : word;
        if (word && at == 0 && strcmp(word, "if") == 0)
            fail_at(mistake->diagnostics, name.span,
                    "a rule is written `If conditions, then conclusion`, and a choice `if C then A else B`");
        if (word && strcmp(word, name.text) != 0)
            fail_at(mistake->diagnostics, name.span, "this word is written in small letters: `%s`", word);
    }
}

static void check_side_by_side(const Mistake *mistake) {
    const Token *token = &mistake->token;
    if (!ends_operand(mistake->previous.type) || !starts_operand(token->type))
        return;
    if (token->type == TOKEN_NAME && starts_raised(mistake->text))
        fail_at(mistake->diagnostics, token->span,
                "write a power with `^`: `%s^%s`; a longer exponent stands in brackets",
                mistake->previous.type == ')' ? "(...)" : mistake->previous_text,
                appearance_of(mistake->diagnostics->region, mistake->text));
    if (mistake->previous.type == TOKEN_NUMBER && token->glued && token->type == TOKEN_NAME &&
        !mistake->text[strspn(mistake->text, "OolI0123456789")])
        fail_at(mistake->diagnostics, token->span,
                "`%c` is a letter; type the digit %d, or write a product as `%s * %s`", mistake->text[0],
                !strchr("Oo", mistake->text[0]), mistake->previous_text, mistake->text);
    bool letter = token->type == TOKEN_NAME && display_width(mistake->text, strlen(mistake->text)) == 1;
    if (mistake->previous.type == TOKEN_NUMBER && starts_raised(mistake->previous_text))
        fail_at(mistake->diagnostics, token->span, "after an exponent, a product needs its `*`");
    if (mistake->previous.type == TOKEN_NUMBER && token->type == TOKEN_NAME && (token->glued || letter))
        fail_at(mistake->diagnostics, token->span, "%swrite a product as `%s * %s`",
                (*mistake->previous_text == '0' || strcmp(mistake->previous_text, "1") == 0) &&
                        !(*mistake->text == 'e' && isdigit((unsigned char)mistake->text[1]))
                    ? "a word needs its letters declared, as in `alphabet Σ = {0, 1}`; "
                    : "",
                mistake->previous_text, mistake->text);
    if (is_plain_word(token, "is") || is_plain_word(token, "ist") || is_plain_word(token, "gerade") ||
        is_plain_word(token, "ungerade") || is_plain_word(token, "even") || is_plain_word(token, "odd"))
        fail_at(mistake->diagnostics, token->span,
                "a condition is written in symbols: `2 | n` for even, `2 ∤ n` for odd, `n ∈ S` for a member");
    if (token->type == '(' && token_of(mistake, mistake->at + 1).type == TOKEN_MOD)
        fail_at(mistake->diagnostics, token->span,
                "a congruence is written `a ≡ b (mod m)`, or `a mod m = b mod m`");
    if (mistake->previous.type == TOKEN_NAME && (token->type == '(' || token->type == '['))
        fail_at(mistake->diagnostics, token->span,
                "the bracket of a call or look-up touches its name: write `%s%s`", mistake->previous_text,
                mistake->text);
    if (mistake->at == 1 &&
        (strcasecmp(mistake->previous_text, "for") == 0 || strcasecmp(mistake->previous_text, "für") == 0))
        fail_at(mistake->diagnostics, mistake->previous.span,
                "these conditions go after the conclusion: `f(n) = ... for n > 0`");
    if (is_plain_word(token, "for") || is_plain_word(token, "für") || is_plain_word(token, "when"))
        fail_at(mistake->diagnostics, token->span,
                "a rule has one list of conditions, and a comprehension's follow `|`; give each case a line "
                "of its own");
    if (!expects(mistake, "`then`") && !expects(mistake, "`else`") && !expects(mistake, "':'"))
        fail_at(mistake->diagnostics, token->span,
                "two operands stand side by side; put a comma or an operator between them (strings are "
                "joined with `++`)");
}

static const char *mend_for_token(const Mistake *mistake) {
    switch (mistake->token.type) {
    case TOKEN_SIGN:
    case TOKEN_INVALID: return mistake->token.text;
    case '|':
    case TOKEN_SUCH_THAT:
        return expects(mistake, "'#'")
                   ? NULL
                   : "a comprehension has one expression before its conditions: {(x, y) | ...}";
    case ':':
        return "a `:` belongs to a quantifier or a comprehension, or touches a rule's name; a judgment such "
               "as `e : t` needs a "
               "name, as in type(e) = t";
    case ';': return "`;` separates premises above a bar; here use a comma, or a new line";
    case TOKEN_MAPS_TO:
        return "`->` belongs in a map; a grammar has `::=`, a condition `implies`, and a relation a name, as "
               "in step(a, b)";
    case TOKEN_DEFINES: return "a grammar starts with just the name of its set: Name ::= ...";
    case TOKEN_IF:
        return ends_operand(mistake->previous.type)
                   ? "a rule has one `if`, so give each case a line of its own, with its conclusion; a "
                     "choice is `if C then A else B`"
                   : NULL;
    case TOKEN_IMPLIES:
    case TOKEN_IFF:
        return ends_operand(mistake->previous.type) ? "a chain of `implies` or `iff` needs brackets" : NULL;
    case TOKEN_WHERE:
        return ends_operand(mistake->previous.type)
                   ? "`where` follows a rule's conclusion, once; join further conditions with a comma"
                   : NULL;
    case ')':
        return mistake->previous.type == TOKEN_CALL_OPEN
                   ? "a call needs an argument; a constant is written without brackets"
                   : NULL;
    default: return NULL;
    }
}

static const char *what_is_expected(const Mistake *mistake) {
    static const char *const WANTED[][2] = {{"'#'", "a value or a condition"},
                                            {"`then`", "`then`"},
                                            {"`else`", "`else`"},
                                            {"':'", "the quantifier's `:`"},
                                            {"the end", "the end of the line"},
                                            {"')'", "`)`"},
                                            {"']'", "`]`"},
                                            {"'}'", "`}`"},
                                            {"`->`", "`->`"},
                                            {"a name", "a name"},
                                            {"a string", "a string"},
                                            {"'='", "`=`"}};
    for (size_t i = 0; i < COUNT_OF(WANTED); i++)
        if (expects(mistake, WANTED[i][0]))
            return WANTED[i][1];
    return "something else";
}

void fail_syntax(Parser *parser, const char *const *expected, size_t expected_count) {
    Region *region = parser->diagnostics->region;
    Token end = {.type = TOKEN_END, .span = parser->end};
    Mistake mistake = {
        parser->diagnostics, parser->tokens, parser->count, parser->next - 1, end, end, "", "", expected,
        expected_count};
    if (mistake.at < mistake.count) {
        mistake.token = mistake.tokens[mistake.at];
        mistake.text = span_text(region, mistake.token.span);
    }
    if (mistake.at > 0) {
        mistake.previous = mistake.tokens[mistake.at - 1];
        mistake.previous_text = span_text(region, mistake.previous.span);
    }
    if (mistake.at == 1 && mistake.count > 1)
        check_declaration(parser->diagnostics, mistake.tokens, mistake.tokens + 1);
    if (mistake.at == 1 && is_plain_word(mistake.tokens, "lemma") && starts_operand(mistake.token.type))
        fail_at(parser->diagnostics, mistake.token.span,
                "a lemma is written `lemma NAME: CLAIM`, with no space in its name");
    check_comment(&mistake);
    check_reserved_word(&mistake);
    check_statement_word(&mistake);
    check_list_item(&mistake);
    check_printed_grammar(&mistake);
    check_capital(&mistake);
    const char *mend = mend_for_token(&mistake);
    if (mend)
        fail_at(parser->diagnostics, mistake.token.span, "%s", mend);
    check_side_by_side(&mistake);
    if (mistake.token.type == TOKEN_END)
        fail_at(parser->diagnostics, parser->end, "%s is missing here", what_is_expected(&mistake));
    if (bracket_step(mistake.token.type) < 0 && expects(&mistake, "the end"))
        fail_at(parser->diagnostics, mistake.token.span,
                "this `%s` closes nothing; delete it, or add the opening bracket", mistake.text);
    fail_at(parser->diagnostics, mistake.token.span, "expected %s here, not `%s`", what_is_expected(&mistake),
            mistake.text);
}

#include "syntax/lemmas.h"

#include "syntax/sentences.h"

static const Token NONE = {.type = TOKEN_END};

/* Past the word and the blanks after it, of which there must be one; else NULL. */
static const char *past_word(const char *at, const char *word, const char *blanks) {
    size_t length = strlen(word), gap = at && starts_with(at, word) ? strspn(at + length, blanks) : 0;
    return gap ? at + length + gap : NULL;
}

static const char *past_lemma_name(const char *at) {
    const char *closer = *at == '[' ? "]" : *at == '(' ? ")" : NULL;
    if (!closer)
        return at + strcspn(at, " \t\r\n:\",()[]{}");
    const char *end = at + strcspn(at, " \t\r\n:\"");
    return end > at + 2 && end[-1] == *closer ? end : at;
}

Token lemma_opening(Scanner *scanner, const Token *first) {
    const Source *source = scanner->source;
    const char *name = past_word(source->text + first->span.start, "lemma", " \t");
    if (!name || first->type == TOKEN_DECLARATION)
        return NONE;
    const char *end = past_lemma_name(name), *colon = end + strspn(end, " \t");
    if (end == name || *colon != ':' || colon[1] == ':' || colon[1] == '=')
        return NONE;
    /* In `lemma ∧∀x∈S: ...`, the colon is the quantifier's. */
    const char *typed = region_string(scanner->diagnostics->region, name, (size_t)(end - name));
    if (strstr(typed, "//") || strstr(typed, "∈"))
        return NONE;
    Scanner naming = {.diagnostics = scanner->diagnostics, .source = source};
    naming.token.span = span_in(source, name, end);
    token_rule_name(&naming, (size_t)(end - name));
    return (Token){.type = TOKEN_LEMMA,
                   .span = span_in(source, source->text + first->span.start, colon + 1),
                   .node = node_text(scanner->diagnostics, NODE_NAME, naming.token.span, naming.token.text)};
}

bool is_rule_after_all(const LineReader *reader, const Line *line) {
    const Extension *extension = reader->extension;
    Diagnostics *diagnostics = reader->scanner.diagnostics;
    Clauses found = find_clauses(diagnostics->region, line, 0);
    size_t count =
        found.clauses.count ? found.clauses.items[0].end : conclusion_length(diagnostics->region, line);
    RELEASE(diagnostics->region, found.clauses);
    return extension->reads(extension, diagnostics, line->tokens.items, line->tokens.count) ||
           extension->reads(extension, diagnostics, line->tokens.items, count);
}

Token induction_words(const Token *first) {
    static const char BLANKS[] = " \t\r\n";
    const Source *source = first->span.source;
    const char *start = source->text + first->span.start;
    const char *on = past_word(past_word(start, "by", BLANKS), "induction", BLANKS);
    if (!on || !starts_with(on, "on") || (on[2] && !strchr(BLANKS, on[2])))
        return NONE;
    return (Token){.type = TOKEN_BY, .span = span_in(source, start, on + 2)};
}

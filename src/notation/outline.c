#include "notation/outline.h"

#include "syntax/letters.h"
#include "syntax/token.h"

#include "parser.h"

#include <ctype.h>

typedef struct {
    Diagnostics *diagnostics;
    Region *region;
    Outline *outline;
    Scanner scanner; /* for strings */
    const char *at;
    Declaration declaration;
    Span slip; /* the first `syntax` that has a grammar but no sort */
} Outliner;

static Span span_from(const Outliner *outliner, const char *start) {
    const Source *source = outliner->outline->source;
    return (Span){source, (uint32_t)(start - source->text), (uint32_t)(outliner->at - source->text)};
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\r\n");
    return at + strspn(at, "\r\n");
}

static bool sees_word(const char *at) {
    return starts_name(read_character(&at));
}

static bool stands_alone(uint32_t c) {
    return bracket_side(c) || c == ',' || c == ';';
}

/* A run of symbols is one token, but a bracket or a separator is a token of its own. */
static const char *read_symbols(Outliner *outliner) {
    Text text = text_new(outliner->region);
    uint32_t c = read_character(&outliner->at);
    text_code_point(&text, c);
    for (const char *next = outliner->at; !stands_alone(c) && !ends_line(next); outliner->at = next) {
        c = read_character(&next);
        if (stands_alone(c) || is_blank(c) || starts_name(c) || c == '"' || (c >= '0' && c <= '9'))
            break;
        text_code_point(&text, c);
    }
    return text_string(&text);
}

static Token read_string(Outliner *outliner) {
    const char *text = outliner->outline->source->text;
    scanner_start(&outliner->scanner, (size_t)(outliner->at - text));
    Token token = scanner_next(&outliner->scanner, EXPECT_ANY);
    outliner->at = text + token.span.end;
    return token;
}

/* The line has more than blanks left. */
static Glyph read_glyph(Outliner *outliner) {
    const char *start = past_blanks(outliner->at);
    Glyph glyph = {.kind = GLYPH_SYMBOL, .spaced = start > outliner->at};
    outliner->at = start;
    if (*start == '"') {
        Token token = read_string(outliner);
        if (token.type != TOKEN_STRING)
            fail_at(outliner->diagnostics, token.span, "%s", token.text);
        glyph.kind = GLYPH_QUOTED;
        glyph.text = token.text;
    } else if (isdigit((unsigned char)*start)) {
        outliner->at += strspn(start, "0123456789");
        glyph.kind = GLYPH_NUMBER;
        glyph.text = region_string(outliner->region, start, (size_t)(outliner->at - start));
    } else if (sees_word(start)) {
        glyph.kind = GLYPH_WORD;
        glyph.text = read_word(outliner->region, &outliner->at);
    } else {
        glyph.text = read_symbols(outliner);
    }
    glyph.span = span_from(outliner, start);
    return glyph;
}

static bool take(Outliner *outliner, const char *text) {
    const char *at = past_blanks(outliner->at), *after = at + strlen(text);
    bool found = starts_with(at, text) && !(is_name(text) && continues_name(first_character(after)));
    outliner->at = found ? after : outliner->at;
    return found;
}

static bool take_name(Outliner *outliner) {
    if (!sees_word(past_blanks(outliner->at)))
        return false;
    PUSH(outliner->region, outliner->declaration.names, read_glyph(outliner));
    return true;
}

/* `syntax NAME[, ...] in` or `judgment NAME:`. */
static bool take_heading(Outliner *outliner) {
    outliner->declaration = (Declaration){.judgment = take(outliner, "judgment")};
    if (outliner->declaration.judgment)
        return take_name(outliner) && take(outliner, ":");
    if (!take(outliner, "syntax"))
        return false;
    do {
        if (!take_name(outliner))
            return false;
    } while (take(outliner, ","));
    return take(outliner, "in") || take(outliner, "∈") || take(outliner, "\\in");
}

/* The start of the next line that has more than a comment. */
static const char *next_text(const char *at) {
    do
        at = past_blanks(next_line(at));
    while (*at && ends_line(at));
    return at;
}

/* `up to NAME`, after the name of a grammar. */
static bool take_normal(Outliner *outliner) {
    const char *start = outliner->at;
    if (past_blanks(start) == start || !take(outliner, "up") || !take(outliner, "to")) {
        outliner->at = start;
        return false;
    }
    if (!sees_word(past_blanks(outliner->at)))
        fail_at(outliner->diagnostics, span_from(outliner, past_blanks(start)),
                "the function that gives the normal form must come after `up to`");
    outliner->declaration.normal = read_glyph(outliner);
    return true;
}

static void read_domain(Outliner *outliner) {
    const char *start = outliner->at = past_blanks(outliner->at);
    outliner->declaration.domain = span_from(outliner, start);
    for (const char *next = start; !ends_line(next) && !starts_with(next, "::=") && !take_normal(outliner);
         next = past_blanks(outliner->at)) {
        outliner->at = next;
        if (*next == '"')
            read_string(outliner);
        else
            read_character(&outliner->at);
        outliner->declaration.domain = span_from(outliner, start);
    }
    if (outliner->at == start)
        fail_at(outliner->diagnostics, outliner->declaration.domain,
                "a sort must come here: a set such as `Int`, or a new name and `::=`");
    if (ends_line(past_blanks(outliner->at)) && starts_with(next_text(outliner->at), "::="))
        outliner->at = next_text(outliner->at);
    outliner->declaration.grammar = take(outliner, "::=");
    if (outliner->declaration.normal.text && !outliner->declaration.grammar)
        fail_at(outliner->diagnostics, outliner->declaration.normal.span,
                "only a grammar has normal forms, so `::=` must come after this");
}

/* A grammar goes on after `::=` or `|`, and with a line that starts with `|` and a space. */
static bool goes_on(const Outliner *outliner, const char *next) {
    const Glyphs *body = &outliner->declaration.body;
    if (!outliner->declaration.grammar || !*next)
        return false;
    return body->count == 0 || is_glyph(&LAST(*body), "|") ||
           (*next == '|' && past_blanks(next + 1) > next + 1);
}

static size_t column_of(const Outliner *outliner, const char *at) {
    const char *start = at;
    while (start > outliner->outline->source->text && start[-1] != '\n' && start[-1] != '\r')
        start--;
    return (size_t)(at - start);
}

/* Under a line that ends in `::=`, each line that is indented as the first, and further than `syntax`, is
 * an alternative. */
static bool is_listed(const Outliner *outliner, const char *next) {
    const Declaration *declaration = &outliner->declaration;
    if (!declaration->grammar || !declaration->body.count || !declaration->body.items[0].starts_line ||
        !*next)
        return false;
    const char *text = outliner->outline->source->text, *below = outliner->at;
    do {
        below += strcspn(below, "\r\n");
        below = past_blanks(below + 1 + starts_with(below, "\r\n"));
    } while (starts_with(below, "//"));
    size_t column = column_of(outliner, next);
    return below == next && column == column_of(outliner, text + declaration->body.items[0].span.start) &&
           column > column_of(outliner, text + declaration->span.start);
}

static void read_body(Outliner *outliner) {
    for (bool broken = false;; broken = true) {
        for (; !ends_line(past_blanks(outliner->at)); broken = false) {
            budget_spend(outliner->region->budget, 1);
            PUSH(outliner->region, outliner->declaration.body, read_glyph(outliner));
            LAST(outliner->declaration.body).spaced |= broken;
            LAST(outliner->declaration.body).starts_line = broken;
        }
        const char *next = next_text(outliner->at);
        if (!goes_on(outliner, next)) {
            if (!is_listed(outliner, next))
                return;
            PUSH(outliner->region, outliner->declaration.body,
                 (Glyph){.kind = GLYPH_SYMBOL, .text = "|", .span = span_from(outliner, outliner->at)});
        }
        outliner->at = next;
    }
}

static void read_declaration(void *context) {
    Outliner *outliner = context;
    Declaration *declaration = &outliner->declaration;
    if (!declaration->judgment)
        read_domain(outliner);
    if (declaration->judgment || declaration->grammar)
        read_body(outliner);
    declaration->span.end = span_from(outliner, outliner->at).end;
    PUSH(outliner->region, outliner->outline->declarations, *declaration);
}

static void read_line(Outliner *outliner, const char *start) {
    Outline *outline = outliner->outline;
    if (take(outliner, "use") && *(outliner->at = past_blanks(outliner->at)) == '"') {
        Token token = read_string(outliner);
        if (token.type == TOKEN_STRING)
            PUSH(outliner->region, outline->uses,
                 node_text(outliner->diagnostics, NODE_STRING, token.span, token.text));
        return;
    }
    outliner->at = start;
    if (take(outliner, "let") && sees_word(past_blanks(outliner->at))) {
        Glyph name = read_glyph(outliner);
        PUSH(outliner->region, outline->constants,
             node_text(outliner->diagnostics, NODE_NAME, name.span, name.text));
        return;
    }
    outliner->at = start;
    if (take_heading(outliner)) {
        outliner->declaration.span = span_from(outliner, start);
        attempt(outliner->diagnostics, read_declaration, outliner);
    } else if (!outliner->slip.source && !outliner->declaration.judgment &&
               outliner->declaration.names.count && take(outliner, "::=")) {
        outliner->slip = span_from(outliner, start);
    }
}

static void report_slip(void *context) {
    const Outliner *outliner = context;
    fail_declaration(outliner->diagnostics, outliner->slip);
}

Outline *outline_of(Diagnostics *diagnostics, const Source *source) {
    Outliner outliner = {.diagnostics = diagnostics,
                         .region = diagnostics->region,
                         .outline = NEW(diagnostics->region, Outline),
                         .scanner = {.diagnostics = diagnostics, .source = source}};
    outliner.outline->source = source;
    outliner.outline->lettered = find_lettered_lines(diagnostics, source);
    for (const char *line = source->text; *line; line = next_line(outliner.at)) {
        outliner.at = past_blanks(line);
        if (*outliner.at && strchr("ulsj", *outliner.at))
            read_line(&outliner, outliner.at);
    }
    /* The other declarations are read before the parser sees that line, and would be blamed for it. */
    if (outliner.slip.source && outliner.outline->declarations.count)
        attempt(diagnostics, report_slip, &outliner);
    return outliner.outline;
}

const Declaration *declaration_at(const Outline *outline, size_t offset) {
    size_t low = 0, high = outline->declarations.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const Declaration *declaration = &outline->declarations.items[middle];
        if (declaration->span.start == offset)
            return declaration;
        *(declaration->span.start < offset ? &low : &high) = middle + (declaration->span.start < offset);
    }
    return NULL;
}

static bool has_word_before(const char *line, const char *end, const char *word) {
    for (; line < end; line++)
        if (starts_with(line, word))
            return true;
    return false;
}

/* Whether the name at this place in its line is that of a set which the line adds to. */
static bool is_concluded(const char *line, const char *name, const char *after) {
    static const char *const OPENERS[] = {"//",  "syntax", "assert", "lemma ", "where",
                                          "if ", "If ",    "|",      "(Rat"};
    if (*after == '(' || starts_with(past_blanks(after), "::="))
        return true;
    for (size_t i = 0; i < COUNT_OF(OPENERS); i++)
        if (has_word_before(line, name + 1, OPENERS[i]))
            return false;
    bool last = ends_line(past_blanks(after)) || starts_with(past_blanks(after), "where");
    return last && !starts_with(next_text(after), "---");
}

bool names_rationals(const Outline *outline, const Node *node) {
    if (!is_named(node, NODE_NAME, "Rat") && !is_named(node, NODE_NAME, "ℚ"))
        return false;
    bool own = false;
    for (size_t i = 0; i < outline->imported.count; i++)
        own |= strcmp(outline->imported.items[i].name, node->text) == 0;
    for (size_t i = 0; i < outline->constants.count; i++)
        own |= strcmp(outline->constants.items[i]->text, node->text) == 0;
    for (const char *line = outline->source->text; *line && !own; line = next_line(line))
        for (const char *at = line; *at && !strchr("\r\n", *at); at++)
            own |= starts_with(at, node->text) && is_concluded(line, at, at + strlen(node->text));
    return !own;
}

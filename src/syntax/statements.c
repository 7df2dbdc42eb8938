/* From logical lines to statements: a rule as on paper is three of them. */
#include "syntax/lines.h"

#include "parser.h"

typedef struct {
    Diagnostics *diagnostics;
    LineReader reader;
    Line lines[3]; /* the current one and the two after it */
    Statements statements;
} FileParser;

static bool is_claimed(const FileParser *parser, const Line *line) {
    const Extension *extension = parser->reader.extension;
    return extension && line->tokens.items[0].keyword &&
           extension->claims(extension, parser->diagnostics, line->tokens.items, line->tokens.count);
}

static void advance(FileParser *parser) {
    Line spare = parser->lines[0];
    parser->lines[0] = parser->lines[1];
    parser->lines[1] = parser->lines[2];
    parser->lines[2] = spare;
    lines_next(&parser->reader, &parser->lines[2]);
    Line *line = &parser->lines[2];
    static const struct {
        const char *word;
        int type;
    } WORDS[] = {{"let", TOKEN_LET},
                 {"use", TOKEN_USE},
                 {"main", TOKEN_MAIN},
                 {"assert", TOKEN_ASSERT},
                 {"show", TOKEN_SHOW}};
    if (line->tokens.count == 0 || line->tokens.items[0].type != TOKEN_NAME)
        return;
    int second = line->tokens.count > 1 ? line->tokens.items[1].type : TOKEN_END;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(line->tokens.items[0].text, WORDS[i].word) == 0 && second != TOKEN_CALL_OPEN &&
            second != TOKEN_DEFINES && !is_claimed(parser, line)) {
            line->tokens.items[0].type = WORDS[i].type;
            if (second == TOKEN_LOOK_UP_OPEN)
                line->tokens.items[1].type = '[';
        }
}

static int first_type(const Line *line) {
    return line->tokens.count ? line->tokens.items[0].type : TOKEN_END;
}

static Span span_of(const Line *line) {
    return span_join(line->tokens.items[0].span, LAST(line->tokens).span);
}

/* A rule, or premises: not a bar and not one of the other statements. */
static bool is_judgments(const Line *line) {
    int first = first_type(line);
    return first != TOKEN_END && first != TOKEN_BAR && first != TOKEN_DECLARATION &&
           (first < TOKEN_LET || first > TOKEN_SHOW) && !line_has(line, TOKEN_DEFINES);
}

static bool is_finished_rule(const Line *line) {
    for (size_t i = 0; i < line->tokens.count; i++)
        if (line->tokens.items[i].type == TOKEN_WHERE && !line->tokens.items[i].keyword)
            return true;
    return first_type(line) == TOKEN_LABEL;
}

static bool is_bar_under(const Line *line) {
    return first_type(line) == TOKEN_BAR && !line->after_blank;
}

static Node *parse_conditions(FileParser *parser, TextKind kind, const Line *line, size_t from, size_t to) {
    Span end = to < line->tokens.count ? line->tokens.items[to].span : span_after(span_of(line));
    return parse_passage(
        parser->reader.extension, parser->diagnostics,
        (Passage){.kind = kind, .tokens = line->tokens.items + from, .count = to - from, .end = end});
}

static Statement parse_statement(FileParser *parser, const Line *line) {
    const Extension *extension = parser->reader.extension;
    Span end = span_after(span_of(line));
    Statement statement = extension ? extension->statement(extension, parser->diagnostics, line->tokens.items,
                                                           line->tokens.count, end)
                                    : parse_tokens(parser->diagnostics, TOKEN_GOAL_STATEMENT,
                                                   line->tokens.items, line->tokens.count, end);
    if (statement.kind != STATEMENT_RULE)
        return statement;
    if (statement.body->children.count > 1)
        fail_at(parser->diagnostics, child(statement.body, 1)->span,
                "a rule has one conclusion; give each its own line, or put a bar directly under premises");
    statement.body = child(statement.body, 0);
    return statement;
}

/* Whether the line is one pair of braces around premises, and so no comprehension or map. */
static bool is_braced(const Line *line) {
    int depth = 0;
    for (size_t i = 0; i < line->tokens.count; i++) {
        int type = line->tokens.items[i].type;
        depth += bracket_step(type);
        if ((depth == 0 && i + 1 < line->tokens.count) ||
            (depth == 1 && (type == '|' || type == TOKEN_MAPS_TO) && !line->tokens.items[i].keyword))
            return false;
    }
    return first_type(line) == '{';
}

static Node *parse_premises(FileParser *parser, Line *line) {
    size_t braced = is_braced(line) && !is_claimed(parser, line);
    int depth = -(int)braced;
    for (size_t i = 0; i < line->tokens.count; i++) {
        depth += bracket_step(line->tokens.items[i].type);
        if (depth == 0 && line->tokens.items[i].type == ';')
            line->tokens.items[i].type = ',';
    }
    if (line->tokens.count == 2 * braced)
        return NULL;
    return parse_conditions(parser, TEXT_PREMISES, line, braced, line->tokens.count - braced);
}

static Node *parse_bar_conditions(FileParser *parser, const Line *bar, size_t from) {
    if (from == bar->tokens.count)
        return NULL;
    if (bar->tokens.items[from].type != TOKEN_WHERE)
        fail_at(parser->diagnostics, bar->tokens.items[from].span,
                "after a bar come the rule's name, with no space in it, and then `where`; the conclusion "
                "goes on the next line");
    return parse_conditions(parser, TEXT_CONDITIONS, bar, from + 1, bar->tokens.count);
}

static _Noreturn void fail_finished(FileParser *parser, const Line *bar) {
    fail_at(parser->diagnostics, bar->tokens.items[0].span,
            "this bar stands directly under a finished rule; put a blank line between them (a rule with a "
            "bar has its name and its `where` after the bar)");
}

/* The current line is the premises, or the bar of an axiom. */
static void read_barred_rule(void *context) {
    FileParser *parser = context;
    Line *top = &parser->lines[0];
    bool has_premises = first_type(top) != TOKEN_BAR;
    const Line *bar = top + has_premises, *conclusion = bar + 1;
    if (has_premises && is_finished_rule(top))
        fail_finished(parser, bar);
    Node *premises = has_premises ? parse_premises(parser, top) : NULL;
    const Token *name =
        bar->tokens.count > 1 && bar->tokens.items[1].type == TOKEN_LABEL ? &bar->tokens.items[1] : NULL;
    Node *where = parse_bar_conditions(parser, bar, name ? 2 : 1);
    if (!is_judgments(conclusion) || conclusion->after_blank)
        fail_at(parser->diagnostics, bar->tokens.items[0].span,
                "this bar has no conclusion; write it on the very next line");
    if (first_type(conclusion) == TOKEN_LABEL)
        fail_at(parser->diagnostics, conclusion->tokens.items[0].span,
                "the line under a bar is its conclusion; the rule's name stands after the bar");
    Statement rule = parse_statement(parser, conclusion);
    for (size_t i = 0; where && rule.where && i < rule.where->children.count; i++)
        node_add(parser->diagnostics, where, child(rule.where, i));
    rule.where = where ? where : rule.where;
    rule.premises = premises;
    rule.name = name ? node_text(parser->diagnostics, NODE_NAME, name->span, name->text) : NULL;
    rule.span = span_join(span_of(top), rule.span);
    PUSH(parser->diagnostics->region, parser->statements, rule);
}

static _Noreturn void fail_undivided(FileParser *parser, const Line *line) {
    Token dashes = find_dashes(line->tokens.items, line->tokens.count, SIZE_MAX);
    if (dashes.text)
        fail_at(parser->diagnostics, dashes.span, "%s", dashes.text);
    fail_at(parser->diagnostics, span_of(line),
            "is this a rule of its own, or one more premise of the rule below? End it with a comma, or "
            "put a blank line after it");
}

static void read_line(void *context) {
    FileParser *parser = context;
    const Line *line = &parser->lines[0], *next = line + 1;
    Statement statement = parse_statement(parser, line);
    if (statement.kind == STATEMENT_RULE && !statement.name && is_judgments(next) && !next->after_blank &&
        !is_finished_rule(next) && is_bar_under(next + 1))
        fail_undivided(parser, line);
    PUSH(parser->diagnostics->region, parser->statements, statement);
}

static void reject_bar(void *context) {
    FileParser *parser = context;
    fail_finished(parser, &parser->lines[0]);
}

Statements parse_file(Diagnostics *diagnostics, const Source *source, const Extension *extension) {
    FileParser parser = {.diagnostics = diagnostics};
    lines_start(&parser.reader, diagnostics, source, extension, false);
    for (size_t i = 0; i < COUNT_OF(parser.lines); i++)
        advance(&parser);
    const Line *line = parser.lines;
    for (bool under_conclusion = false; first_type(line) != TOKEN_END;) {
        bool at_bar = first_type(line) == TOKEN_BAR;
        if (!at_bar && !(is_judgments(line) && is_bar_under(line + 1))) {
            attempt(diagnostics, read_line, &parser);
            under_conclusion = false;
            advance(&parser);
            continue;
        }
        attempt(diagnostics, under_conclusion && is_bar_under(line) ? reject_bar : read_barred_rule, &parser);
        for (int lines = at_bar ? 1 : 2; lines > 0; lines--)
            advance(&parser);
        under_conclusion = is_judgments(line) && !line->after_blank;
        if (under_conclusion)
            advance(&parser);
    }
    return parser.statements;
}

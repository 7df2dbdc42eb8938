/* Commands, as rows of tokens that their handlers take apart. */
#include "syntax/lines.h"

#include "parser.h"
#include "syntax/school.h"

Statement parse_base(Diagnostics *diagnostics, int goal, Passage passage) {
    TokenList marked = mark_school(diagnostics, passage, true);
    Statement statement = parse_tokens(diagnostics, goal, marked.count ? marked.items : passage.tokens,
                                       marked.count ? marked.count : passage.count, passage.end);
    RELEASE(diagnostics->region, marked);
    return statement;
}

Node *parse_passage(const Extension *extension, Diagnostics *diagnostics, Passage passage) {
    return extension ? extension->conditions(extension, diagnostics, passage)
                     : parse_base(diagnostics, TOKEN_GOAL_CONDITIONS, passage).body;
}

Node *parse_span(Diagnostics *diagnostics, Span span) {
    Scanner scanner = {.diagnostics = diagnostics, .source = span.source};
    Line line = {0};
    scanner_start(&scanner, span.start);
    for (Token token; (token = scanner_next(&scanner, EXPECT_ANY)).span.start < span.end;)
        PUSH(diagnostics->region, line.tokens, as_touching(&line, token));
    region_release(diagnostics->region, scanner.copy, span.source->length + 2);
    Words words = {
        .diagnostics = diagnostics, .tokens = line.tokens.items, .count = line.tokens.count, .span = span};
    return words_expression(&words, NULL, "a set");
}

Commands split_commands(Diagnostics *diagnostics, const Source *source, const Extension *extension) {
    Commands commands = {0};
    LineReader reader;
    lines_start(&reader, diagnostics, source, extension, true);
    for (;;) {
        Line line = {0};
        lines_next(&reader, &line);
        if (line.tokens.count == 0)
            return commands;
        for (size_t at = 0, count; at < line.tokens.count; at += count + 1) {
            const Token *first = line.tokens.items + at;
            count = line.tokens.count - at;
            count = extension ? extension->command_length(extension, diagnostics, first, count) : count;
            if (count)
                PUSH(diagnostics->region, commands,
                     (Words){.diagnostics = diagnostics,
                             .tokens = first,
                             .count = count,
                             .span = span_join(first->span, first[count - 1].span),
                             .extension = extension});
        }
    }
}

bool is_unfinished(Diagnostics *diagnostics, const Source *source, const Extension *extension) {
    LineReader reader;
    Line line = {0};
    lines_start(&reader, diagnostics, source, extension, true);
    do
        lines_next(&reader, &line);
    while (line.tokens.count && !line.unfinished);
    return line.unfinished;
}

static bool is_word(const Words *words, size_t at, const char *word) {
    return at < words->count && words->tokens[at].type == TOKEN_NAME &&
           strcmp(words->tokens[at].text, word) == 0 &&
           !(at + 1 < words->count && words->tokens[at + 1].type == TOKEN_CALL_OPEN);
}

const char *words_command(const Words *words) {
    if (words->count == 0 || words->tokens[0].type != TOKEN_NAME)
        return NULL;
    int next = words->count > 1 ? words->tokens[1].type : TOKEN_END;
    bool sign = next == '-' && !words->tokens[1].glued && words->count > 2 && words->tokens[2].glued;
    sign |= next != TOKEN_END && words->tokens[1].opens && !words->tokens[1].glued;
    bool measures = next == '|' && !words->tokens[1].glued && words->count > 2 && words->tokens[2].glued;
    if ((next == '|' && !measures && !words->tokens[1].keyword) || next == TOKEN_SIGN ||
        next == TOKEN_CALL_OPEN || next == TOKEN_LOOK_UP_OPEN || next == ',' ||
        (is_binary_operator(next) && !sign))
        return NULL;
    return words->tokens[0].text;
}

bool words_are_notation(const Words *words, bool command) {
    const Extension *extension = words->extension;
    if (!extension || (command && !words->tokens[0].keyword))
        return false;
    return (!command && words->tokens[0].keyword) ||
           extension->claims(extension, words->diagnostics, words->tokens, words->count);
}

const char *words_text(const Words *words) {
    return words->count ? span_text(words->diagnostics->region,
                                    span_join(words->tokens->span, words->tokens[words->count - 1].span))
                        : "";
}

static void drop(Words *words, size_t count) {
    words->tokens += count;
    words->count -= count;
}

bool words_take(Words *words, const char *word) {
    bool found = is_word(words, 0, word);
    drop(words, found);
    return found;
}

static Span span_at(const Words *words, size_t at) {
    return at < words->count ? words->tokens[at].span : span_after(words->span);
}

Node *words_conditions(Words *words, const char *until) {
    size_t count = 0;
    for (int depth = 0; count < words->count && !(until && depth == 0 && is_word(words, count, until));
         count++)
        depth += bracket_step(words->tokens[count].type);
    if (count == 0)
        return NULL;
    Node *all = parse_passage(words->extension, words->diagnostics,
                              (Passage){words->kind, words->tokens, count, words->count - count,
                                        span_at(words, count), words->name});
    words->read = all;
    drop(words, count);
    return all;
}

Node *words_expression(Words *words, const char *until, const char *what) {
    Node *all = words_conditions(words, until);
    if (!all)
        fail_at(words->diagnostics, span_at(words, 0), "%s must come here", what);
    if (all->children.count > 1)
        fail_at(words->diagnostics, child(all, 1)->span,
                "only %s can come here; a tuple stands in round brackets", what);
    return child(all, 0);
}

Words words_split(Words *words, const char *word, const char *then) {
    Words rest = {.diagnostics = words->diagnostics, .extension = words->extension, .span = words->span};
    size_t length = then ? 2 : 1;
    int depth = 0;
    for (size_t at = words->count; at-- > 1;) {
        depth += bracket_step(words->tokens[at].type);
        if (depth || at + length >= words->count || !is_word(words, at, word) ||
            (then && !is_word(words, at + 1, then)))
            continue;
        rest.tokens = words->tokens + at + length;
        rest.count = words->count - at - length;
        rest.span = span_join(rest.tokens->span, rest.tokens[rest.count - 1].span);
        words->count = at;
        break;
    }
    return rest;
}

Node *words_name(Words *words, const char *what) {
    if (words->count == 0 || words->tokens[0].type != TOKEN_NAME)
        fail_at(words->diagnostics, span_at(words, 0), "%s must come here", what);
    drop(words, 1);
    return node_text(words->diagnostics, NODE_NAME, words->tokens[-1].span, words->tokens[-1].text);
}

const char *words_name_equals(Words *words) {
    if (words->count < 2 || words->tokens[0].type != TOKEN_NAME || words->tokens[1].type != '=')
        return NULL;
    drop(words, 2);
    return words->tokens[-2].text;
}

Node *words_string(Words *words, const char *what) {
    if (words->count && words->tokens[0].type == TOKEN_INVALID)
        words_conditions(words, NULL);
    if (words->count == 0 || words->tokens[0].type != TOKEN_STRING)
        fail_at(words->diagnostics, span_at(words, 0), "%s must come here, in double quotes", what);
    Node *string = node_text(words->diagnostics, NODE_STRING, words->tokens[0].span, words->tokens[0].text);
    drop(words, 1);
    return string;
}

Node *words_number(Words *words, const char *what) {
    if (words->count == 0 || words->tokens[0].type != TOKEN_NUMBER)
        fail_at(words->diagnostics, span_at(words, 0), "%s must come here", what);
    drop(words, 1);
    return node_text(words->diagnostics, NODE_NUMBER, words->tokens[-1].span, words->tokens[-1].text);
}

void words_end(const Words *words) {
    if (words->count)
        fail_at(words->diagnostics, span_at(words, 0),
                "the command ends before this; separate commands with `;`");
}

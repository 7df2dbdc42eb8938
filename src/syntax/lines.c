#include "syntax/lines.h"

#include "parser.h"
#include "syntax/layout.h"
#include "syntax/lemmas.h"
#include "syntax/pasted.h"
#include "syntax/stars.h"

bool is_binary_operator(int type) {
    switch (type) {
    case TOKEN_IMPLIES:
    case TOKEN_IFF:
    case TOKEN_OR:
    case TOKEN_AND:
    case '=':
    case TOKEN_UNEQUAL:
    case '<':
    case TOKEN_AT_MOST:
    case '>':
    case TOKEN_AT_LEAST:
    case TOKEN_IN:
    case TOKEN_NOT_IN:
    case TOKEN_SUBSET:
    case TOKEN_UNION:
    case TOKEN_MINUS:
    case TOKEN_INTER:
    case TOKEN_JOIN:
    case TOKEN_DOTS:
    case TOKEN_XOR:
    case '+':
    case '-':
    case '*':
    case '/':
    case TOKEN_DIV:
    case TOKEN_MOD:
    case '^': return true;
    default: return false;
    }
}

bool starts_operand(int type) {
    return (ends_operand(type) && bracket_step(type) == 0) || bracket_step(type) > 0;
}

bool is_upright_bar(const Token *token) {
    return token->type == '|' ||
           (token->type == TOKEN_INVALID && token->span.source->text[token->span.start] == '|');
}

bool is_before_operand(const Token *next) {
    int type = next->type;
    return !next->glued && (starts_operand(type) || next->opens || is_upright_bar(next) ||
                            type == TOKEN_NOT || type == TOKEN_FORALL || type == TOKEN_EXISTS);
}

bool follows_gap(const Token *token) {
    const char *text = token->span.source->text;
    size_t blanks = 0;
    for (size_t at = token[-1].span.end; at < token->span.start; at++) {
        if (text[at] != ' ' && text[at] != '\t')
            return false;
        blanks += text[at] == '\t' ? WIDE_GAP : 1;
    }
    return blanks >= WIDE_GAP;
}

bool is_school_relation(const Token *token) {
    return token->type == TOKEN_SIGN && !starts_raised(token->span.source->text + token->span.start);
}

/* A bar at the edge of a line may measure, unless it parts a grammar's alternatives or is a notation's. */
static bool only_continues(const Line *line, const Token *token) {
    int type = token->type;
    if (type == '|')
        return token->keyword || (line->tokens.count > 1 && line->tokens.items[1].type == TOKEN_DEFINES);
    return type == TOKEN_WHERE || type == TOKEN_THEN || type == TOKEN_ELSE;
}

static bool wants_more(const Line *line) {
    const Token *last = &LAST(line->tokens);
    int type = last->type;
    return is_binary_operator(type) || is_school_relation(last) || only_continues(line, last) ||
           type == ',' || type == ';' || type == ':' || type == TOKEN_NOT || type == TOKEN_IF ||
           type == TOKEN_DEFINES || type == TOKEN_LEMMA || type == TOKEN_BY;
}

static Token next_token(LineReader *reader, Expectation expectation) {
    const Extension *extension = reader->extension;
    return extension ? extension->scan(extension, &reader->scanner, expectation)
                     : scanner_next(&reader->scanner, expectation);
}

static bool is_wanting(const LineReader *reader, const Line *line) {
    const Extension *extension = reader->extension;
    bool usually = wants_more(line);
    return extension ? extension->wants_more(extension, line->tokens.items, line->tokens.count, usually)
                     : usually;
}

/* A statement of the sheet is one token, unless the notation has its first word. */
static void take_sheet_statement(LineReader *reader) {
    Span span = reader->ahead.span;
    if (reader->commands || reader->ahead.keyword || !starts_sheet_statement(span.source->text + span.start))
        return;
    reader->ahead = (Token){.type = TOKEN_DECLARATION, .span = sheet_statement_at(span)};
    scanner_start(&reader->scanner, reader->ahead.span.end);
}

/* Skips line ends, and notes whether a blank line was among them. */
static void start_line(LineReader *reader, Expectation expectation) {
    reader->blank_ahead = false;
    for (;;) {
        reader->ahead = next_token(reader, reader->commands ? EXPECT_ANY : expectation);
        reader->ahead.glued = false;
        take_sheet_statement(reader);
        if (reader->ahead.type != TOKEN_NEWLINE && !(reader->commands && reader->ahead.type == ';'))
            return;
        reader->blank_ahead = true;
        expectation = reader->open.count ? EXPECT_LINE : EXPECT_STATEMENT;
    }
}

void lines_start(LineReader *reader, Diagnostics *diagnostics, const Source *source,
                 const Extension *extension, bool commands) {
    *reader = (LineReader){.scanner = {.diagnostics = diagnostics, .source = source, .in_file = !commands},
                           .extension = extension,
                           .commands = commands};
    scanner_start(&reader->scanner, 0);
    start_line(reader, EXPECT_STATEMENT);
}

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

/* Whether the line goes on with reader->ahead, the first token after a line end. */
static bool usually_goes_on(const LineReader *reader, const Line *line) {
    const Token *next = &reader->ahead;
    int last = LAST(line->tokens).type;
    if (next->type == TOKEN_END || next->type == TOKEN_BAR || next->type == TOKEN_DECLARATION ||
        last == TOKEN_DECLARATION)
        return false;
    if (reader->open.count || only_continues(line, next))
        return true;
    if (reader->blank_ahead || last == TOKEN_BAR || (last == TOKEN_LABEL && line->tokens.count > 1))
        return false;
    if (is_wanting(reader, line) || last == TOKEN_LABEL)
        return true;
    const char *after = next->span.source->text + next->span.end;
    const char *word = skip_blanks(after);
    if (next->type == TOKEN_NOT)
        return strncmp(word, "in", 2) == 0 && skip_blanks(word + 2) > word + 2;
    return is_school_relation(next) ||
           (is_binary_operator(next->type) && (next->type != '-' || word > after));
}

/* A TOKEN_BY if reader->ahead starts one in a lemma; else a TOKEN_END. */
static Token subject_opening(const LineReader *reader, const Line *line) {
    bool possible = line->tokens.count && line->tokens.items[0].type == TOKEN_LEMMA && !reader->open.count;
    return possible ? induction_words(&reader->ahead) : (Token){.type = TOKEN_END};
}

static bool goes_on(LineReader *reader, const Line *line) {
    const Extension *extension = reader->extension;
    const Token *next = &reader->ahead;
    int last = LAST(line->tokens).type;
    bool usually = usually_goes_on(reader, line);
    if (last == TOKEN_LEMMA || last == TOKEN_BY)
        return usually;
    if (!reader->blank_ahead && subject_opening(reader, line).type == TOKEN_BY)
        return true;
    if ((usually || extension) && !reader->commands && !reader->open.count && next->type != TOKEN_WHERE &&
        ends_with_name(line))
        return false;
    if (!extension || reader->open.count || next->type == TOKEN_WHERE ||
        (last == TOKEN_LABEL && line->tokens.count == 1))
        return usually;
    bool apart = reader->blank_ahead || last == TOKEN_BAR || last == TOKEN_LABEL || last == TOKEN_DECLARATION;
    return (usually || !apart) && next->type != TOKEN_END &&
           extension->goes_on(extension, &reader->scanner, line->tokens.items, line->tokens.count, next,
                              usually);
}

static int closer_of(int type) {
    return type == TOKEN_OPEN                          ? TOKEN_CLOSE
           : type == '{'                               ? '}'
           : type == '[' || type == TOKEN_LOOK_UP_OPEN ? ']'
                                                       : ')';
}

void spoil_line(Line *line, Span span, const char *message) {
    line->tokens.items[0] = (Token){.type = TOKEN_INVALID, .span = span, .text = message};
    line->tokens.count = 1;
    line->grammar = false;
}

static bool follows_comma(const char *text, const char *at) {
    while (at > text && strchr(" \t\r\n", at[-1]))
        at--;
    return at > text && at[-1] == ',';
}

/* The likeliest start of the next statement: the next line after the bracket that starts in the
 * first column or follows a blank line, and is no bar, conclusion or continuation. */
static size_t restart_after(Span bracket) {
    const char *text = bracket.source->text, *at = text + bracket.end;
    for (bool under_bar = false, after_blank = false; (at = strchr(at, '\n'));) {
        const char *first = ++at;
        first += strspn(first, " \t\r");
        if (starts_with(first, "//"))
            continue;
        bool bar = bar_length(first, text + bracket.source->length) > 0;
        if (!bar && !under_bar && (first == at || after_blank) && !strchr("\n|)]}", *first) &&
            !starts_with(first, "where ") && (after_blank || !follows_comma(text, at)))
            return (size_t)(at - text);
        under_bar = bar;
        after_blank = *first == '\n';
    }
    return bracket.source->length;
}

/* A command ends at the next `;` at the latest. */
static size_t next_command_after(LineReader *reader, Span bracket) {
    size_t restart = restart_after(bracket);
    scanner_start(&reader->scanner, bracket.end);
    for (;;) {
        Token token = next_token(reader, EXPECT_ANY);
        if (token.span.start >= restart || token.type == ';')
            return token.span.start < restart ? token.span.start : restart;
    }
}

Token find_dashes(const Token *tokens, size_t count, size_t offset) {
    for (size_t i = 0; i + 1 < count && tokens[i].span.start <= offset; i++) {
        bool sign = i + 2 < count && tokens[i + 2].type == TOKEN_NUMBER && tokens[i + 2].glued;
        if (tokens[i].type == '-' && tokens[i + 1].type == '-' && tokens[i + 1].glued && !sign)
            return (Token){
                .type = TOKEN_INVALID,
                .span = span_join(tokens[i].span, tokens[i + 1].span),
                .text = "a comment starts with `//`, and a bar has three or more `-`, on a line of its own"};
    }
    return (Token){.type = TOKEN_END};
}

static void give_up_line(LineReader *reader, Line *line, Span span, const char *message) {
    size_t restart = reader->commands ? next_command_after(reader, span) : restart_after(span);
    for (size_t i = 0; i < line->tokens.count; i++) {
        const Token *token = &line->tokens.items[i];
        /* An unclosed string swallows the brackets after it, and is the better thing to report. */
        if (token->type == TOKEN_INVALID && token->span.start < restart) {
            span = token->span;
            message = token->text;
            break;
        }
    }
    Token dashes = find_dashes(line->tokens.items, line->tokens.count, span.start);
    spoil_line(line, dashes.text ? dashes.span : span, dashes.text ? dashes.text : message);
    reader->open.count = 0;
    scanner_start(&reader->scanner, restart);
    start_line(reader, EXPECT_STATEMENT);
    reader->blank_ahead = true;
}

static void give_up_unclosed(LineReader *reader, Line *line) {
    const Token *bracket = &line->tokens.items[LAST(reader->open)];
    Region *region = reader->scanner.diagnostics->region;
    const char *closer =
        bracket->type == TOKEN_OPEN ? "bracket" : format_string(region, "`%c`", closer_of(bracket->type));
    give_up_line(reader, line, bracket->span,
                 format_string(region, "this `%s` is never closed; add the missing %s",
                               span_text(region, bracket->span), closer));
}

/* Whether the line ends like `step^2` or `step^(n + 1)`. */
static bool ends_in_power(const Line *line) {
    const Token *tokens = line->tokens.items;
    size_t at = line->tokens.count - 1;
    for (int depth = bracket_step(tokens[at].type); depth < 0 && at > 0;)
        depth += bracket_step(tokens[--at].type);
    return at > 1 && (tokens[at].type == TOKEN_NUMBER || tokens[at].type == '(') &&
           tokens[at - 1].type == '^' && tokens[at - 2].type == TOKEN_NAME;
}

Token as_touching(const Line *line, Token token) {
    int last = line->tokens.count && token.glued ? LAST(line->tokens).type : TOKEN_END;
    if (token.type == '(' &&
        (last == TOKEN_NAME || ((last == TOKEN_NUMBER || last == ')') && ends_in_power(line))))
        token.type = TOKEN_CALL_OPEN;
    if (token.type == '[' && ends_operand(last))
        token.type = TOKEN_LOOK_UP_OPEN;
    return token;
}

/* Adds reader->ahead to the line; false if its brackets spoil the line. */
static bool take(LineReader *reader, Line *line) {
    Region *region = reader->scanner.diagnostics->region;
    Token token = subject_opening(reader, line);
    if (token.type == TOKEN_BY) {
        line->tokens.count -= LAST(line->tokens).type == ',';
        scanner_start(&reader->scanner, token.span.end);
    } else {
        token = reader->ahead;
    }
    Token *last = line->tokens.count ? &LAST(line->tokens) : NULL;
    if (last && last->type == TOKEN_NOT && token.type == TOKEN_IN &&
        !(last->keyword && token.keyword && !last->opens)) {
        *last = (Token){.type = TOKEN_NOT_IN, .span = span_join(last->span, token.span)};
        return true;
    }
    if (join_closure_sign(region, line, &token))
        return true;
    token = as_touching(line, token);
    PUSH(region, line->tokens, token);
    line->grammar |= token.type == TOKEN_DEFINES;
    if (bracket_step(token.type) > 0) {
        PUSH(region, reader->open, line->tokens.count - 1);
        if (reader->open.count <= MAX_NESTING)
            return true;
        give_up_line(reader, line, token.span,
                     format_string(region, "brackets nest deeper here than the limit of %d", MAX_NESTING));
        return false;
    }
    if (bracket_step(token.type) < 0 && reader->open.count) {
        if (closer_of(line->tokens.items[LAST(reader->open)].type) != token.type) {
            give_up_unclosed(reader, line);
            return false;
        }
        reader->open.count--;
    }
    return true;
}

bool line_has(const Line *line, int type) {
    for (size_t i = 0; i < line->tokens.count; i++)
        if (line->tokens.items[i].type == type)
            return true;
    return false;
}

/* Drops the full stop that the line ends in, if it is one. */
static bool take_full_stop(LineReader *reader, Line *line) {
    const Token *last = &LAST(line->tokens);
    const Extension *extension = reader->extension;
    line->stopped = last->span.end == last->span.start + 1 &&
                    last->span.source->text[last->span.start] == '.' && last->type != TOKEN_LABEL &&
                    line->tokens.count > 1 && !reader->open.count &&
                    !(last->keyword && extension->has_last_token(extension, reader->scanner.diagnostics,
                                                                 line->tokens.items, line->tokens.count));
    line->tokens.count -= line->stopped;
    return line->stopped;
}

static void read_line(LineReader *reader, Line *line) {
    line->tokens.count = 0;
    line->unfinished = line->stopped = line->grammar = false;
    while (reader->ahead.type != TOKEN_END && take(reader, line)) {
        bool unnamed_bar = LAST(line->tokens).type == TOKEN_BAR && !LAST(line->tokens).text;
        budget_spend(reader->scanner.diagnostics->region->budget, 1);
        reader->ahead = next_token(reader, unnamed_bar ? EXPECT_RULE_NAME : EXPECT_ANY);
        bool separated = reader->commands && reader->ahead.type == ';';
        if (!separated && reader->ahead.type != TOKEN_NEWLINE && reader->ahead.type != TOKEN_END)
            continue;
        if (take_full_stop(reader, line)) {
            start_line(reader, EXPECT_STATEMENT);
            return;
        }
        start_line(reader, reader->open.count || is_wanting(reader, line) ? EXPECT_LINE : EXPECT_STATEMENT);
        if (!separated && goes_on(reader, line))
            continue;
        line->unfinished = !separated && reader->ahead.type == TOKEN_END && !line_has(line, TOKEN_INVALID) &&
                           (reader->open.count || (is_wanting(reader, line) && !reader->blank_ahead));
        if (reader->open.count)
            give_up_unclosed(reader, line);
        return;
    }
}

void lines_next(LineReader *reader, Line *line) {
    line->after_blank = reader->blank_ahead;
    Token lemma =
        reader->commands ? (Token){.type = TOKEN_END} : lemma_opening(&reader->scanner, &reader->ahead);
    if (lemma.type != TOKEN_LEMMA || reader->extension) {
        read_line(reader, line);
        if (lemma.type != TOKEN_LEMMA || is_rule_after_all(reader, line))
            return;
    }
    reader->ahead = lemma;
    scanner_start(&reader->scanner, lemma.span.end);
    read_line(reader, line);
}

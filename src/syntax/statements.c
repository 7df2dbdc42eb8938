/* From logical lines to statements: a rule as on paper is three of them. */
#include "syntax/cases.h"
#include "syntax/layout.h"
#include "syntax/pasted.h"

#include "parser.h"

enum { MOST_PREMISE_LINES = 8, WINDOW = MOST_PREMISE_LINES + 2 };

typedef struct {
    Diagnostics *diagnostics;
    LineReader reader;
    Line lines[WINDOW];   /* the current one, and those after it */
    Line ahead;           /* it may be more of the last of those */
    size_t premise_lines; /* of the barred rule that starts with the current one */
    Cases cases;
    Statements statements;
    Sheet *sheet;
} FileParser;

static bool is_claimed(const FileParser *parser, const Line *line) {
    const Extension *extension = parser->reader.extension;
    return extension && line->tokens.items[0].keyword &&
           extension->claims(extension, parser->diagnostics, line->tokens.items, line->tokens.count);
}

static bool reads_in_notation(const FileParser *parser, const Line *line) {
    const Extension *extension = parser->reader.extension;
    return extension &&
           extension->reads(extension, parser->diagnostics, line->tokens.items, line->tokens.count);
}

static void read_ahead(FileParser *parser) {
    Line *line = &parser->ahead;
    lines_next(&parser->reader, line);
    static const struct {
        const char *word;
        int type;
    } WORDS[] = {{"let", TOKEN_LET},
                 {"use", TOKEN_USE},
                 {"main", TOKEN_MAIN},
                 {"assert", TOKEN_ASSERT},
                 {"show", TOKEN_SHOW}};
    int second = line->tokens.count > 1 ? line->tokens.items[1].type : TOKEN_END;
    if (line->tokens.count == 0 || line->tokens.items[0].type != TOKEN_NAME || second == TOKEN_CALL_OPEN ||
        second == TOKEN_DEFINES)
        return;
    if (strcmp(line->tokens.items[0].text, "coinductive") == 0 && second == TOKEN_NAME &&
        !is_claimed(parser, line))
        line->tokens.items[0].type = TOKEN_COINDUCTIVE;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(line->tokens.items[0].text, WORDS[i].word) == 0 && !is_claimed(parser, line)) {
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
           (first < TOKEN_LET || first > TOKEN_SHOW) && !line->grammar;
}

static bool is_bar_under(const Line *line) {
    return first_type(line) == TOKEN_BAR && !line->after_blank;
}

/* A line that has been `merged` with another is known to be a sentence. */
static bool goes_on(const FileParser *parser, const Line *line, bool merged) {
    const Line *next = &parser->ahead;
    if (!(merged || is_judgments(line) || first_type(line) == TOKEN_ASSERT ||
          first_type(line) == TOKEN_LEMMA) ||
        !is_judgments(next) || line->stopped || next->after_blank || first_type(next) == TOKEN_LABEL)
        return false;
    return (breaks_off(line) && (merged || !reads_in_notation(parser, line))) ||
           (continues_sentence(next) && !reads_in_notation(parser, next));
}

static void advance(FileParser *parser) {
    Line spare = parser->lines[0], *line = &parser->lines[WINDOW - 1];
    memmove(parser->lines, parser->lines + 1, (WINDOW - 1) * sizeof spare);
    *line = parser->ahead;
    parser->ahead = spare;
    read_ahead(parser);
    for (bool merged = false; goes_on(parser, line, merged); merged = true, read_ahead(parser)) {
        for (size_t i = 0; i < parser->ahead.tokens.count; i++)
            PUSH(parser->diagnostics->region, line->tokens, parser->ahead.tokens.items[i]);
        line->stopped = parser->ahead.stopped;
    }
    if (is_judgments(line) && !is_bar_under(&parser->ahead))
        take_bracketed_name(parser->reader.extension, parser->diagnostics, line,
                            first_type(line - 1) == TOKEN_BAR && !line->after_blank);
}

/* None unless the line is a sentence. */
static Clauses clauses_of(const FileParser *parser, const Line *line) {
    Clauses found = is_judgments(line)
                        ? find_clauses(parser->diagnostics->region, line, first_type(line) == TOKEN_LABEL)
                        : (Clauses){0};
    if (found.clauses.count && !found.arrow && reads_in_notation(parser, line))
        RELEASE(parser->diagnostics->region, found.clauses);
    return found;
}

static bool is_finished_rule(const FileParser *parser, const Line *line) {
    Clauses found = clauses_of(parser, line);
    if (found.clauses.count && !found.arrow)
        return true;
    for (size_t i = 0; i < line->tokens.count; i++)
        if (line->tokens.items[i].type == TOKEN_WHERE && !line->tokens.items[i].keyword)
            return true;
    return first_type(line) == TOKEN_LABEL;
}

/* How many lines from this one on are premises above a bar. Several are only if the first is indented
 * further than the bar, since it might else be an axiom. */
static size_t count_premise_lines(const FileParser *parser) {
    const Line *top = parser->lines;
    if (is_judgments(top) && is_bar_under(top + 1))
        return 1;
    if (!is_judgments(top) || indentation(top) == 0)
        return 0;
    size_t count = 1;
    while (count < MOST_PREMISE_LINES && is_judgments(top + count) && !top[count].after_blank)
        count++;
    bool stacked = is_bar_under(top + count) && indentation(top) > indentation(top + count);
    for (size_t i = 0; stacked && i < count; i++)
        stacked = !is_finished_rule(parser, top + i);
    return stacked ? count : 0;
}

static Passage passage_in(const Line *line, TextKind kind, size_t from, size_t to) {
    Span end = to < line->tokens.count ? line->tokens.items[to].span : span_after(span_of(line));
    return (Passage){.kind = kind, .tokens = line->tokens.items + from, .count = to - from, .end = end};
}

static Node *parse_conditions(FileParser *parser, TextKind kind, const Line *line, size_t from, size_t to) {
    return parse_passage(parser->reader.extension, parser->diagnostics, passage_in(line, kind, from, to));
}

/* A rule's body is a NODE_ALL of its conclusions. */
static Statement parse_part(FileParser *parser, const Line *line, size_t from, size_t to) {
    const Extension *extension = parser->reader.extension;
    Passage part = passage_in(line, TEXT_CONDITIONS, from, to);
    return extension && part.count
               ? extension->statement(extension, parser->diagnostics, part.tokens, part.count, part.end)
               : parse_base(parser->diagnostics, TOKEN_GOAL_STATEMENT, part);
}

static Statement parse_sentence(FileParser *parser, const Line *line, Clauses found) {
    Diagnostics *diagnostics = parser->diagnostics;
    const Token *first = line->tokens.items;
    Statement rule = {
        .kind = STATEMENT_RULE, .span = span_of(line), .written = NEW(diagnostics->region, Written)};
    *rule.written = (Written){.arrow = found.arrow, .stopped = line->stopped};
    rule.name =
        first->type == TOKEN_LABEL ? node_text(diagnostics, NODE_NAME, first->span, first->text) : NULL;
    for (size_t i = 0; i < found.clauses.count; i++) {
        Clause clause = found.clauses.items[i];
        if (clause.first >= clause.end)
            fail_at(diagnostics, span_after(first[clause.first - 1].span), "%s is missing here",
                    i == found.conclusion ? "the conclusion" : "a condition");
        Node *items = i == found.conclusion
                          ? rule.body = parse_part(parser, line, clause.first, clause.end).body
                          : parse_conditions(parser, TEXT_CONDITIONS, line, clause.first, clause.end);
        PUSH(diagnostics->region, rule.written->clauses,
             written_clause(diagnostics->region, line, clause, items));
        if (i != found.conclusion && !rule.where)
            rule.where = node_new(diagnostics, NODE_ALL, items->span, NULL, NULL);
        for (size_t j = 0; i != found.conclusion && j < items->children.count; j++)
            node_add(diagnostics, rule.where, child(items, j));
    }
    return rule;
}

/* Under a bar, the conclusion comes first. */
static Statement parse_statement(FileParser *parser, const Line *line, bool barred) {
    Clauses found = clauses_of(parser, line);
    return found.clauses.count && !(barred && found.conclusion > 0)
               ? parse_sentence(parser, line, found)
               : parse_part(parser, line, 0, line->tokens.count);
}

static Statement parse_other_case(FileParser *parser, const Line *line) {
    Region *region = parser->diagnostics->region;
    Node *where = other_case(parser->diagnostics, parser->reader.extension, &parser->cases, line);
    size_t count = line->tokens.count, end = count - 1 - (token_at(line, count - 2)->type == ',');
    Statement rule = parse_part(parser, line, 0, end);
    rule.where = where;
    rule.span = span_of(line);
    rule.written = NEW(region, Written);
    rule.written->stopped = line->stopped;
    PUSH(region, rule.written->clauses, (WrittenClause){"", rule.body});
    PUSH(region, rule.written->clauses, written_clause(region, line, (Clause){end, count, count}, NULL));
    return rule;
}

/* Whether the line is one pair of braces around premises, and so no comprehension or map. */
static bool is_braced(const Line *line) {
    int depth = 0;
    bool listed = false;
    for (size_t i = 0; i < line->tokens.count; i++) {
        const Token *token = &line->tokens.items[i];
        int type = token->type;
        depth += bracket_step(type);
        listed |= depth == 1 && i > 1 &&
                  (type == ',' || type == ';' ||
                   (type == TOKEN_NAME && ends_operand(token[-1].type) && follows_gap(token))) &&
                  !token->keyword && !token[-1].keyword;
        if ((depth == 0 && i + 1 < line->tokens.count) ||
            (depth == 1 && ((type == '|' && !listed) || type == TOKEN_MAPS_TO) && !token->keyword))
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

/* Brackets show where a name ends, so a comparison after them needs no `where`. */
static bool is_bare_condition(const Line *bar, size_t from) {
    const Token *name = &bar->tokens.items[from - 1];
    bool bracketed = name->type == TOKEN_LABEL && strlen(name->text) + 2 == name->span.end - name->span.start;
    bool compares = false;
    for (size_t i = from; i < bar->tokens.count; i++)
        compares |= is_comparing(bar->tokens.items[i].type);
    return bracketed && compares && !line_has(bar, TOKEN_WHERE) && !is_binary_operator(name[1].type);
}

/* Alone, or before `where`, these words are a rule's name. */
static bool starts_conditions(const Line *bar) {
    const Token *word = token_at(bar, 1);
    return word->type == TOKEN_LABEL && bar->tokens.count > 2 && !condition_words(bar, 2) &&
           word[1].type != TOKEN_WHERE && strlen(word->text) == word->span.end - word->span.start &&
           (strcmp(word->text, "if") == 0 || strcmp(word->text, "falls") == 0);
}

static Node *parse_bar_conditions(FileParser *parser, const Line *bar, size_t from) {
    if (from == bar->tokens.count)
        return NULL;
    int first = bar->tokens.items[from].type;
    size_t words = first == TOKEN_WHERE || first == TOKEN_LABEL ? 1 : condition_words(bar, from);
    Span next = bar->tokens.items[from].span;
    if (bar_length(next.source->text + next.start, next.source->text + span_of(bar).end))
        fail_at(parser->diagnostics, next, "rules cannot stand side by side; put this one under the other");
    if (!words && !is_bare_condition(bar, from))
        fail_at(parser->diagnostics, bar->tokens.items[from].span,
                "after a bar come the rule's name, with no space in it, and then `where`; the conclusion "
                "goes on the next line");
    return parse_conditions(parser, TEXT_CONDITIONS, bar, from + words, bar->tokens.count);
}

static _Noreturn void fail_finished(FileParser *parser, const Line *bar) {
    fail_at(parser->diagnostics, bar->tokens.items[0].span,
            "this bar stands directly under a finished rule; put a blank line between them (a rule with a "
            "bar has its name and its `where` after the bar)");
}

static Node *parse_premise_lines(FileParser *parser) {
    Node *all = NULL;
    for (size_t i = 0; i < parser->premise_lines; i++) {
        Node *more = parse_premises(parser, &parser->lines[i]);
        for (size_t j = 0; all && more && j < more->children.count; j++)
            node_add(parser->diagnostics, all, child(more, j));
        all = all ? all : more;
    }
    return all;
}

/* The current line is the first of the premises, or the bar of an axiom. */
static void read_barred_rule(void *context) {
    FileParser *parser = context;
    Line *top = &parser->lines[0];
    const Line *bar = top + parser->premise_lines, *conclusion = bar + 1;
    if (parser->premise_lines && is_finished_rule(parser, top))
        fail_finished(parser, bar);
    parser->cases = (Cases){0};
    Node *premises = parse_premise_lines(parser);
    const Token *name =
        bar->tokens.count > 1 && bar->tokens.items[1].type == TOKEN_LABEL && !starts_conditions(bar)
            ? &bar->tokens.items[1]
            : NULL;
    Node *where = parse_bar_conditions(parser, bar, name ? 2 : 1);
    if (!is_judgments(conclusion) || conclusion->after_blank)
        fail_at(parser->diagnostics, bar->tokens.items[0].span,
                "this bar has no conclusion; write it on the very next line");
    if (first_type(conclusion) == TOKEN_LABEL)
        fail_at(parser->diagnostics, conclusion->tokens.items[0].span,
                "the line under a bar is its conclusion; the rule's name stands after the bar");
    Statement rule = parse_statement(parser, conclusion, true);
    for (size_t i = 0; where && rule.where && i < rule.where->children.count; i++)
        node_add(parser->diagnostics, where, child(rule.where, i));
    rule.where = where ? where : rule.where;
    rule.premises = premises;
    name = name ? name : bar->tokens.items->text ? bar->tokens.items : NULL;
    rule.name = name ? node_text(parser->diagnostics, NODE_NAME, name->span, name->text) : NULL;
    rule.span = span_join(span_of(top), rule.span);
    add_rules(parser->diagnostics, rule, true, &parser->statements);
}

static _Noreturn void fail_undivided(FileParser *parser, const Line *line) {
    Token dashes = find_dashes(line->tokens.items, line->tokens.count, SIZE_MAX);
    if (dashes.text)
        fail_at(parser->diagnostics, dashes.span, "%s", dashes.text);
    fail_at(parser->diagnostics, span_of(line),
            "is this a rule of its own, or one more premise of the rule below? End it with a comma or "
            "indent the premises, or put a blank line after it");
}

/* A name in brackets that stands too close is taken for a part of the rule, which then has no reading. */
static void check_close_name(FileParser *parser, const Line *line) {
    const Extension *extension = parser->reader.extension;
    Diagnostics *diagnostics = parser->diagnostics;
    if (!extension || first_type(line) == TOKEN_LABEL)
        return;
    const Token *tokens = line->tokens.items;
    size_t count = conclusion_length(diagnostics->region, line);
    for (int side = 0; side < 2; side++) {
        size_t length = close_name_length(line, count, side), start = side ? count - length : 0;
        if (length && !extension->reads(extension, diagnostics, tokens, count) &&
            extension->claims(extension, diagnostics, side ? tokens : tokens + length, count - length))
            fail_at(diagnostics, span_join(tokens[start].span, tokens[start + length - 1].span),
                    "if this is the rule's name, put three spaces or a tab between it and the rule");
    }
}

static void read_line(void *context) {
    FileParser *parser = context;
    Region *region = parser->diagnostics->region;
    const Line *line = &parser->lines[0], *next = line + 1;
    if (line->after_blank || !is_judgments(line)) {
        parser->cases.mixed = true;
        parser->cases.conditions.count = 0;
    }
    Span first = line->tokens.items->span;
    if (first_type(line) == TOKEN_DECLARATION && starts_sheet_statement(first.source->text + first.start)) {
        read_sheet_statement(parser->diagnostics, first, parser->sheet);
        return;
    }
    if (!is_judgments(line)) {
        PUSH(region, parser->statements, parse_part(parser, line, 0, line->tokens.count));
        return;
    }
    check_close_name(parser, line);
    for (size_t from = 0; from < line->tokens.count;) {
        Line part = first_case(region, line, from),
             whole = with_head(parser->diagnostics, parser->reader.extension, &parser->cases, part);
        /* After a wide gap, a notation would read the word as one more premise. */
        bool other = ends_in_otherwise(&whole) &&
                     (follows_gap(&LAST(whole.tokens)) || !reads_in_notation(parser, &whole));
        Statement rule = other ? parse_other_case(parser, &whole) : parse_statement(parser, &whole, false);
        note_case(parser->diagnostics, parser->reader.extension, &parser->cases, &whole, &rule);
        if (!rule.name && is_judgments(next) && !next->after_blank && is_bar_under(next + 1) &&
            !is_finished_rule(parser, next))
            fail_undivided(parser, line);
        add_rules(parser->diagnostics, rule, false, &parser->statements);
        from += part.tokens.count + 1;
    }
}

static void reject_bar(void *context) {
    FileParser *parser = context;
    fail_finished(parser, &parser->lines[0]);
}

Statements parse_file(Diagnostics *diagnostics, const Source *source, const Extension *extension,
                      Sheet *sheet) {
    FileParser parser = {.diagnostics = diagnostics, .sheet = sheet};
    lines_start(&parser.reader, diagnostics, source, extension, false);
    read_ahead(&parser);
    for (size_t i = 0; i < COUNT_OF(parser.lines); i++)
        advance(&parser);
    const Line *line = parser.lines;
    for (bool under_conclusion = false, under_rule = false; first_type(line) != TOKEN_END;) {
        parser.premise_lines = count_premise_lines(&parser);
        if (parser.premise_lines > 1 && (under_rule || under_conclusion) && !line->after_blank)
            parser.premise_lines = 0;
        if (first_type(line) != TOKEN_BAR && !parser.premise_lines) {
            attempt(diagnostics, read_line, &parser);
            under_conclusion = false;
            under_rule = is_judgments(line) && first_type(line) != TOKEN_LABEL;
            advance(&parser);
            continue;
        }
        attempt(diagnostics, under_conclusion && is_bar_under(line) ? reject_bar : read_barred_rule, &parser);
        for (size_t i = 0; i <= parser.premise_lines; i++)
            advance(&parser);
        under_conclusion = is_judgments(line) && !line->after_blank;
        if (under_conclusion)
            advance(&parser);
    }
    return parser.statements;
}

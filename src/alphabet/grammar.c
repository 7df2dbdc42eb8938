/* Grammars as printed: from the right sides of productions to rows of letters and sets. */
#include "alphabet/pieces.h"

#include "syntax/letters.h"
#include "syntax/token.h"

#include <ctype.h>
#include <utf8proc.h>

/* A set whose name is more than one character has one for private use as its code. */
enum { FIRST_PRIVATE_CODE = 0xF0000 };

typedef struct {
    Lexicon *lexicon;
    Diagnostics *diagnostics;
    bool angled, capitalised; /* some left side is like `<Term>`, or like `Term` */
    const ProductionLine *line;
    const char *at, *end;
} Grammar;

static Nonterminal *nonterminal_for(Grammar *grammar, const char *name, Span span) {
    Lexicon *lexicon = grammar->lexicon;
    Nonterminal *symbol = names_get(&lexicon->by_name, name);
    if (symbol)
        return symbol;
    if (lexicon->nonterminals.count >= MAX_NONTERMINALS)
        fail_at(grammar->diagnostics, span, "the grammar has more sets than the limit of %d",
                MAX_NONTERMINALS);
    symbol = NEW(lexicon->region, Nonterminal);
    *symbol = (Nonterminal){.name = name, .span = span};
    names_put(lexicon->region, &lexicon->by_name, name, symbol);
    PUSH(lexicon->region, lexicon->nonterminals, symbol);
    return symbol;
}

static bool is_capital(uint32_t c) {
    return utf8proc_category((utf8proc_int32_t)c) == UTF8PROC_CATEGORY_LU;
}

static void declare_left_side(void *context) {
    Grammar *grammar = context;
    const ProductionLine *line = grammar->line;
    const char *name = line->name;
    if (is_reserved_word(name) || is_empty_sign(first_character(name)) || *name == '_')
        fail_at(grammar->diagnostics, line->name_span, "`%s` cannot name a set; choose another name", name);
    Nonterminal *symbol = nonterminal_for(grammar, name, line->name_span);
    symbol->defined = true;
    grammar->lexicon->start = grammar->lexicon->start ? grammar->lexicon->start : symbol;
    grammar->angled |= past_angled(name) != NULL;
    grammar->capitalised |= isupper((unsigned char)name[0]) && islower((unsigned char)name[1]);
}

/* Past what looks like the name of a set, although no production defines it; else `at`. */
static const char *past_undefined(const Grammar *grammar, const char *at) {
    const char *end = grammar->angled ? past_angled(at) : NULL;
    if (end)
        return end;
    end = at;
    uint32_t c = read_character(&end);
    if (!is_capital(c) || is_letter_of(grammar->lexicon, c))
        return at;
    while (grammar->capitalised && islower((unsigned char)*end))
        end++;
    return past_marks(end);
}

/* `'+'`, between spaces. */
static bool is_in_apostrophes(const Grammar *grammar, const char *at) {
    const char *end = *at == '\'' ? past_quoted(at) : NULL;
    return end && end <= grammar->end && end > at + 2 && !continues_name((unsigned char)at[-1]) &&
           !is_blank((unsigned char)at[1]) && (end == grammar->end || strchr(" \t\r\n|", *end));
}

static void add_text(Grammar *grammar, Node *row, const char *start, const char *text, bool quoted) {
    Lexicon *lexicon = grammar->lexicon;
    Span span = span_in(lexicon->source, start, grammar->at);
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        uint32_t c = next_code_point(&at, end);
        if (lexicon->alphabets.count && !is_letter_of(lexicon, c))
            diagnose(grammar->diagnostics, SEVERITY_WARNING, span, "`%s` is not in the alphabet %s", text,
                     LAST(lexicon->alphabets).name);
        add_letter(lexicon, grammar->diagnostics, c, span);
    }
    Node *piece = node_text(grammar->diagnostics, NODE_STRING, span, text);
    piece->lettering = quoted ? NULL : "";
    node_add(grammar->diagnostics, row, piece);
}

/* `Sa` is S and a, but `Trem` is a slip, unless an alphabet has all of r, e and m. */
static bool are_letters(const Lexicon *lexicon, const char *at, const char *end) {
    bool letters = lexicon->alphabets.count > 0;
    for (const char *next = at; letters && next < end; next++)
        letters = is_letter_of(lexicon, (unsigned char)*next);
    return islower((unsigned char)*at) && (letters || end == at + 1);
}

static bool read_set(Grammar *grammar, Node *row) {
    const char *start = grammar->at, *end = start, *longer = past_undefined(grammar, start);
    const Nonterminal *symbol = read_nonterminal(grammar->lexicon, &end);
    if (longer > end && !(symbol && are_letters(grammar->lexicon, end, longer)))
        symbol = nonterminal_for(grammar, filed_name(grammar->lexicon->region, start, end = longer),
                                 span_in(grammar->lexicon->source, start, longer));
    if (!symbol)
        return false;
    node_add(grammar->diagnostics, row,
             node_text(grammar->diagnostics, NODE_NAME, span_in(grammar->lexicon->source, start, end),
                       symbol->name));
    grammar->at = end;
    return true;
}

static void read_symbol(Grammar *grammar, Node *row) {
    const Source *source = grammar->lexicon->source;
    const char *start = grammar->at;
    if (*start == '"' || is_in_apostrophes(grammar, start)) {
        if (!(grammar->at = past_quoted(start)))
            fail_at(grammar->diagnostics, span_in(source, start, start + 1),
                    "this string is never closed; the letter `\"` is written \"\\\"\"");
        add_text(grammar, row, start, unquoted(grammar->diagnostics, span_in(source, start, grammar->at)),
                 true);
    } else if (!read_set(grammar, row)) {
        Text text = text_new(grammar->lexicon->region);
        uint32_t c = read_character(&grammar->at);
        const char *next = past_blanks(grammar->at);
        bool alone = row->children.count == 0 && (next >= grammar->end || *next == '|' || ends_line(next));
        if (c < ' ' || (c >= U'‘' && c <= U'‟' && !is_prime(c)) || c == U'…' || starts_with(start, "..."))
            fail_at(grammar->diagnostics, span_in(source, start, grammar->at),
                    "to make a letter of this, put it in straight quotes; dots stand only between two "
                    "letters, as in `0 | ... | 9`");
        if (!is_empty_sign(c) || (c == U'λ' && !alone))
            text_code_point(&text, c);
        add_text(grammar, row, start, text_string(&text), false);
    }
}

/* Past `|`, or the arrow that starts a further line; else NULL. */
static const char *past_separator(const char *at, bool starts_line) {
    return *at == '|'             ? at + 1
           : starts_with(at, "∣") ? at + strlen("∣")
           : starts_line          ? past_arrow(at)
                                  : NULL;
}

/* `(1)` or `# loop`, set off from the symbols before it, is most likely no part of the production. */
static void check_remark(const Grammar *grammar, const Node *row) {
    const char *at = grammar->at, *last = grammar->lexicon->source->text + row->span.end;
    if (row->children.count == 0 || at == last)
        return;
    const char *name = at + 1 + (isalpha((unsigned char)at[1]) != 0),
               *close = name + strspn(name, "0123456789");
    bool apart = at - last > 1 || *last == '\t';
    bool label = strchr("([", *at) && close > name && strchr(")]", *close ? *close : ' ') &&
                 (close + 1 >= grammar->end || ends_line(past_blanks(close + 1)));
    size_t sign = *at == '#' || *at == '%' ? 1 : starts_with(at, "--") || starts_with(at, "/*") ? 2 : 0;
    const char *word = past_blanks(at + sign), *end = word;
    bool comment = sign && !(read_nonterminal(grammar->lexicon, &end) && end == past_name(word)) &&
                   past_name(word) - word > 2;
    if ((label && (apart || row->children.count > 1)) || comment)
        diagnose(grammar->diagnostics, SEVERITY_WARNING,
                 span_in(grammar->lexicon->source, at, label ? close + 1 : at + sign),
                 "this is read as letters; a comment or a label starts with `//`, and letters in quotes "
                 "have no warning");
}

static void add_replacement(Grammar *grammar, Node *row) {
    Lexicon *lexicon = grammar->lexicon;
    if (row->children.count == 0)
        fail_at(grammar->diagnostics, row->span,
                "an alternative must come here; the empty word is ε, and the letter `|` stands in quotes");
    const char *typed = span_text(lexicon->region, row->span);
    if (strcmp(typed, "eps") == 0 || strcmp(typed, "epsilon") == 0 || strcmp(typed, "lambda") == 0)
        diagnose(grammar->diagnostics, SEVERITY_WARNING, row->span,
                 "this is a word of %zu letters; the empty word is ε, \\epsilon or \"\"", strlen(typed));
    if (strcmp(typed, "∅") == 0)
        diagnose(grammar->diagnostics, SEVERITY_WARNING, row->span,
                 "this is the letter `∅`, which has no warning in quotes; the empty word is ε");
    row->lettering = "";
    PUSH(lexicon->region, lexicon->replacements,
         (Replacement){names_get(&lexicon->by_name, grammar->line->name), row, row, NULL, grammar->line});
}

/* A full stop or comma that touches the last alternative belongs to the sentence around the grammar. */
static const char *without_punctuation(const Grammar *grammar, const char *start, const char *end) {
    if (end - start < 2 || !strchr(".,", end[-1]) || strchr(" \t|.", end[-2]) ||
        is_letter_of(grammar->lexicon, (unsigned char)end[-1]))
        return end;
    if (end[-1] == ',')
        diagnose(grammar->diagnostics, SEVERITY_WARNING, span_in(grammar->lexicon->source, end - 1, end),
                 "this comma is left out; to make a letter of it, put it in quotes");
    return end - 1;
}

/* The one letter that an alternative is, or 0. */
static uint32_t lone_letter(const Node *row) {
    const char *text =
        row->children.count == 1 && child(row, 0)->kind == NODE_STRING ? child(row, 0)->text : "";
    const char *end = text + strlen(text);
    uint32_t c = *text ? next_code_point(&text, end) : 0;
    return text == end ? c : 0;
}

/* Past the `... |` in `0 | ... | 9`, once it has added the letters between. Else `at`. */
static const char *past_dots(Grammar *grammar, const char *at) {
    Lexicon *lexicon = grammar->lexicon;
    const char *end = starts_with(at, "...") || starts_with(at, "…") ? at + strlen("…") : NULL;
    const char *next = end && *past_blanks(end) == '|' ? past_layout(past_blanks(end) + 1) : NULL;
    if (!next || next >= grammar->end || lexicon->replacements.count == 0 ||
        LAST(lexicon->replacements).line != grammar->line)
        return at;
    uint32_t c = lone_letter(LAST(lexicon->replacements).row),
             last = first_character(next + (*next == '"' || *next == '\''));
    if (!c || last <= c || last - c > MAX_LETTERS)
        return at;
    for (grammar->at = end; ++c < last;) {
        Text letter = text_new(lexicon->region);
        Node *row = node_new(grammar->diagnostics, NODE_ROW, span_in(lexicon->source, at, end), NULL, NULL);
        text_code_point(&letter, c);
        add_text(grammar, row, at, text_string(&letter), false);
        add_replacement(grammar, row);
    }
    return next;
}

static void read_right_side(void *context) {
    Grammar *grammar = context;
    const Source *source = grammar->lexicon->source;
    grammar->at = past_layout(source->text + grammar->line->right.start);
    grammar->end = without_punctuation(grammar, grammar->at, source->text + grammar->line->right.end);
    if (grammar->at > grammar->end)
        grammar->at = grammar->end;
    else if (*grammar->at == '|' && grammar->at > past_blanks(source->text + grammar->line->right.start))
        grammar->at = past_layout(grammar->at + 1);
    for (const char *next = grammar->at; next;) {
        grammar->at = next = past_dots(grammar, next);
        Node *row = node_new(grammar->diagnostics, NODE_ROW, span_in(source, next, next), NULL, NULL);
        for (next = NULL; grammar->at < grammar->end && !next; grammar->at = past_layout(grammar->at)) {
            const char *last = source->text + row->span.end;
            if (!(next = past_separator(grammar->at, grammar->at > past_blanks(last)))) {
                check_remark(grammar, row);
                read_symbol(grammar, row);
            }
        }
        add_replacement(grammar, row);
        next = next && past_layout(next) < grammar->end ? past_layout(next) : next;
    }
}

static void each_production(Grammar *grammar, void (*pass)(void *context)) {
    const LetteredLines *lines = &grammar->lexicon->lines;
    for (size_t i = 0; i < lines->count; i++)
        for (size_t j = 0; j < lines->items[i].productions.count; j++) {
            grammar->line = &lines->items[i].productions.items[j];
            attempt(grammar->diagnostics, pass, grammar);
        }
    stop_after_errors(grammar->diagnostics);
}

/* Other tools end each production so. */
static void check_semicolons(const Grammar *grammar) {
    const LetteredLines *lines = &grammar->lexicon->lines;
    Span last = NO_SPAN;
    for (size_t i = 0; i < lines->count; i++) {
        if (lines->items[i].productions.count == 0)
            continue;
        last = LAST(lines->items[i].productions).right;
        if (last.source->text[last.end - 1] != ';')
            return;
    }
    if (last.source)
        diagnose(grammar->diagnostics, SEVERITY_WARNING, (Span){last.source, last.end - 1, last.end},
                 "the `;` that each line ends in is read as a letter; delete it, or put it in quotes if it "
                 "is one");
}

static bool stands_apart(Span span) {
    const char *text = span.source->text;
    return strchr(" \t\r\n|", text[span.start - 1]) && strchr(" \t\r\n|", text[span.end]);
}

typedef enum { APART_NOWHERE, APART_ALONE /* as a whole alternative */, APART_AMONG_OTHERS } Apart;

static Apart used_apart(const Lexicon *lexicon, const char *name) {
    Apart found = APART_NOWHERE;
    for (size_t i = 0; found != APART_AMONG_OTHERS && i < lexicon->replacements.count; i++) {
        const Node *row = lexicon->replacements.items[i].row;
        budget_spend(lexicon->region->budget, row->children.count);
        for (size_t j = 0; j < row->children.count; j++)
            if (is_named(child(row, j), NODE_NAME, name) && stands_apart(child(row, j)->span))
                found = row->children.count > 1 ? APART_AMONG_OTHERS : APART_ALONE;
    }
    return found;
}

/* In `aB → ab` and `CB → BC`, the left side is two symbols rather than one name. */
static void check_context(const Grammar *grammar, const Nonterminal *symbol) {
    const Lexicon *lexicon = grammar->lexicon;
    size_t sets = 0, symbols = 0;
    for (const char *at = symbol->name; *at; symbols++) {
        char single[2] = {*at++, '\0'};
        bool set = names_get(&lexicon->by_name, single);
        if (!set && (!isalpha((unsigned char)*single) || !is_letter_of(lexicon, (unsigned char)*single)))
            return;
        sets += set;
    }
    if (!sets || symbols == 1 || symbol == lexicon->start)
        return;
    Apart apart = used_apart(lexicon, symbol->name);
    if (apart == APART_ALONE)
        diagnose(grammar->diagnostics, SEVERITY_WARNING, symbol->span,
                 "`%s` looks like %zu symbols, but is taken as one name, since only context-free grammars "
                 "are read; "
                 "if it is one, write `<%s>`",
                 symbol->name, symbols, symbol->name);
    else if (apart == APART_NOWHERE)
        diagnose(grammar->diagnostics, SEVERITY_ERROR, symbol->span,
                 "`%s` looks like %zu symbols, but only context-free grammars are read; if it is one name, "
                 "put spaces around it where it is used",
                 symbol->name, symbols);
}

/* A file's own set hides an imported one, which keeps its productions under another name. */
static const Nonterminal *imported_symbol(Grammar *grammar, const Nonterminal *foreign, Map *copies) {
    Lexicon *lexicon = grammar->lexicon;
    uint64_t key = word_of(foreign->span.source->text + foreign->span.start); /* whichever way it came */
    Nonterminal *symbol = pointer_of(map_get(copies, key));
    if (symbol)
        return symbol;
    const char *name = foreign->name;
    while (names_get(&lexicon->by_name, name))
        name = format_string(lexicon->region, "%s'", name);
    symbol = nonterminal_for(grammar, name, foreign->span);
    symbol->defined = true;
    *map_at(lexicon->region, copies, key) = word_of(symbol);
    return symbol;
}

static void import_grammar(Grammar *grammar, const Lexicon *used, Map *copies) {
    Lexicon *lexicon = grammar->lexicon;
    for (size_t i = 0; i < used->replacements.count; i++) {
        Replacement replacement = used->replacements.items[i];
        const Node *row = replacement.row;
        if ((*map_at(lexicon->region, copies, word_of(replacement.written)))++)
            continue;
        replacement.left = imported_symbol(grammar, replacement.left, copies);
        replacement.row = node_new(grammar->diagnostics, NODE_ROW, row->span, NULL, NULL);
        for (size_t j = 0; j < row->children.count; j++) {
            Node *piece = region_copy(lexicon->region, child(row, j), sizeof *piece);
            if (piece->kind == NODE_NAME)
                piece->text = imported_symbol(grammar, names_get(&used->by_name, piece->text), copies)->name;
            node_add(grammar->diagnostics, replacement.row, piece);
        }
        PUSH(lexicon->region, lexicon->replacements, replacement);
    }
}

static void give_code(Lexicon *lexicon, Nonterminal *symbol, uint32_t number) {
    const char *rest = symbol->name;
    uint32_t first = read_character(&rest);
    symbol->code = *rest || is_letter_of(lexicon, first) ? FIRST_PRIVATE_CODE + number : first;
    while (is_letter_of(lexicon, symbol->code) || coded_nonterminal(lexicon, symbol->code))
        symbol->code++;
    *map_at(lexicon->region, &lexicon->by_code, symbol->code) = word_of(symbol);
    lexicon->spaced |= *past_marks(rest) || !is_capital(first);
    set_places(lexicon, symbol->name, 1);
}

static const char *form_of_row(const Lexicon *lexicon, const Node *row) {
    Text form = text_new(lexicon->region);
    for (size_t i = 0; i < row->children.count; i++) {
        const Node *piece = child(row, i);
        if (piece->kind == NODE_STRING)
            text_add(&form, piece->text);
        else
            text_code_point(&form, ((const Nonterminal *)names_get(&lexicon->by_name, piece->text))->code);
    }
    return text_string(&form);
}

void read_grammar(Lexicon *lexicon, Diagnostics *diagnostics, Lexicons imports) {
    Grammar grammar = {.lexicon = lexicon, .diagnostics = diagnostics};
    each_production(&grammar, declare_left_side);
    size_t own = lexicon->nonterminals.count;
    Map copies = {0};
    for (size_t i = 0; i < imports.count; i++)
        import_grammar(&grammar, imports.items[i], &copies);
    each_production(&grammar, read_right_side);
    check_semicolons(&grammar);
    for (size_t i = 0; i < own; i++)
        check_context(&grammar, lexicon->nonterminals.items[i]);
    for (size_t i = 0; i < lexicon->nonterminals.count; i++)
        give_code(lexicon, lexicon->nonterminals.items[i], (uint32_t)i);
    for (size_t i = 0; i < lexicon->replacements.count; i++)
        lexicon->replacements.items[i].form = form_of_row(lexicon, lexicon->replacements.items[i].row);
}

/* Where a statement or a command ends, in a file that has a notation. */
#include "notation/reading.h"

#include "syntax/lines.h"

#include "parser.h"

/* A line that is longer has gone on before, and is not tried again at each of its line ends. */
enum { LONGEST_TRIED_LINE = 500 };
enum { FIRST_WINDOW = 64, MOST_SEPARATORS_TRIED = 8 };

static bool is_semicolon(const Token *token) {
    return token->keyword && strcmp(token->keyword->text, ";") == 0;
}

/* A token's word may also name a set, as in `main plus`. */
static bool is_declared(const Token *token, const Token *first) {
    bool named =
        token->type == TOKEN_NAME && first->type == TOKEN_NAME && !first->keyword && token == first + 1;
    return token->keyword && token->keyword->declared && !named;
}

bool line_wants_more(const Extension *extension, const Token *tokens, size_t count, bool usually) {
    const Reader *reader = (const Reader *)extension;
    const Token *last = &tokens[count - 1];
    if (!is_declared(last, tokens))
        return usually;
    if (reader->command_names && (is_semicolon(last) || last->type == TOKEN_NAME))
        return !is_semicolon(last) && !last->keyword->ends && !find_definition(reader->notation, last->text);
    return !last->keyword->ends && !(ends_operand(last->type) && last->type != TOKEN_NAME);
}

bool line_goes_on(const Extension *extension, Scanner *scanner, const Token *tokens, size_t count,
                  const Token *next, bool usually) {
    const Reader *reader = (const Reader *)extension;
    const char *after = next->span.source->text + next->span.end;
    bool continues = next->keyword && next->keyword->declared && !next->keyword->begins && *after != '(' &&
                     (next->type == TOKEN_SYMBOL || next->keyword->word) && !reader->command_names;
    if (!(usually || continues) || count > LONGEST_TRIED_LINE)
        return usually || continues;
    if (reads_as_judgments(reader, scanner->diagnostics, tokens, count))
        return false;
    if (!next->opens || line_wants_more(extension, tokens, count, !ends_operand(tokens[count - 1].type)))
        return true;
    Stretch rest = rest_of_line(reader, scanner, next->span.start);
    return !probe(reader, scanner->diagnostics, rest).whole;
}

/* `count` starts a command, but not in `count := 1`. */
static bool starts_command(const Reader *reader, const Token *tokens, size_t count) {
    bool named = false;
    for (size_t i = 0; count && reader->command_names && reader->command_names(i); i++)
        named |= is_plain_word(tokens, reader->command_names(i));
    if (!named || count == 1 || is_semicolon(&tokens[1]))
        return named;
    return !tokens[1].glued &&
           (tokens[1].keyword ? tokens[1].opens || bracket_step(tokens[1].type) > 0 || tokens[1].type == '-'
                              : !is_binary_operator(tokens[1].type) || tokens[1].type == '-');
}

/* The first `;` outside brackets from this position on, which is outside them too; else the count. */
static size_t next_separator(const Token *tokens, size_t at, size_t count) {
    for (int depth = 0; at < count && !(depth == 0 && is_semicolon(&tokens[at])); at++)
        depth += bracket_step(tokens[at].type);
    return at;
}

/* Past the words of the command, to the text that may use `;`. */
static size_t question_start(const Reader *reader, const Token *tokens, size_t first_separator) {
    if (!starts_command(reader, tokens, first_separator))
        return 0;
    for (size_t at = first_separator; at-- > 1;)
        if (is_plain_word(&tokens[at], "for") || (at == 1 && is_plain_word(&tokens[at], "all")))
            return at + 1;
    return 1;
}

static Probe probe_command(const Reader *reader, Diagnostics *diagnostics, const Token *tokens, size_t start,
                           size_t end) {
    Probe found = probe(reader, diagnostics,
                        (Stretch){tokens + start, end - start, reader->notation->question, true, false});
    found.stop += start;
    return found;
}

/* Where the last text of a statement or a command starts. */
static size_t last_text(const Reader *reader, const Token *tokens, size_t count) {
    size_t start = tokens->type == TOKEN_LABEL || tokens->type == TOKEN_LEMMA ||
                   is_plain_word(tokens, "assert") || is_plain_word(tokens, "show");
    if (is_plain_word(tokens, "let") && count > 3 && tokens[2].type == '=')
        start = 3;
    for (size_t at = 0; at + 1 < count; at++)
        if ((tokens[at].type == TOKEN_WHERE && !tokens[at].keyword) || tokens[at].type == TOKEN_BY)
            start = at + 1;
        else if ((at == 0 || is_semicolon(&tokens[at - 1])) &&
                 starts_command(reader, tokens + at, count - at))
            start = at + question_start(reader, tokens + at, next_separator(tokens + at, 0, count - at));
    return start < count ? start : count - 1;
}

bool has_last_token(const Extension *extension, Diagnostics *diagnostics, const Token *tokens, size_t count) {
    const Reader *reader = (const Reader *)extension;
    if (tokens[count - 1].keyword->ends || count > LONGEST_TRIED_LINE)
        return true;
    size_t start = last_text(reader, tokens, count);
    bool names = reader->command_names || tokens->type == TOKEN_LEMMA || is_plain_word(tokens, "assert") ||
                 is_plain_word(tokens, "let");
    Stretch text = {tokens + start, count - start, reader->notation->question, names, !names};
    return probe(reader, diagnostics, text).stop == text.count;
}

/* The places where the first command may end: each `;`, as far as the text can be read. The text is tried
 * in ever longer pieces, since the line may hold many more commands. */
typedef struct {
    Numbers ends;
    size_t stop;
} Candidates;

static Candidates candidates_for(const Reader *reader, Diagnostics *diagnostics, const Token *tokens,
                                 size_t start, size_t first, size_t count) {
    Candidates found = {0};
    Numbers *ends = &found.ends;
    PUSH(diagnostics->region, *ends, (uint32_t)first);
    for (size_t window = FIRST_WINDOW, before = 0;
         ends->count > before && (!before || found.stop >= LAST(*ends)); window *= 2) {
        before = ends->count;
        while (LAST(*ends) < count && (ends->count == before || LAST(*ends) < window) &&
               !starts_command(reader, tokens + LAST(*ends) + 1, count - LAST(*ends) - 1))
            PUSH(diagnostics->region, *ends, (uint32_t)next_separator(tokens, LAST(*ends) + 1U, count));
        if (ends->count > before || !found.stop)
            found.stop = probe_command(reader, diagnostics, tokens, start, LAST(*ends)).stop;
    }
    while (ends->count > 1 && ends->items[ends->count - 2] >= found.stop)
        ends->count--;
    return found;
}

/* A shorter command that reads is meant if the longer is a term where it is none, or has a call that is of
 * another sort: `c1; c2` are two questions. */
static bool is_better(Probe shorter, Probe longer) {
    return shorter.whole && shorter.price + PRICE_MISFIT / 2 < longer.price &&
           (longer.price >= PRICE_ESCAPE || longer.price % PRICE_UNTYPED >= PRICE_MISFIT);
}

/* Whether the text between this end and the next is a question of its own. */
static bool is_whole_after(const Reader *reader, Diagnostics *diagnostics, const Token *tokens,
                           const Numbers *ends, size_t at) {
    return at + 1 < ends->count &&
           probe_command(reader, diagnostics, tokens, ends->items[at] + 1U, ends->items[at + 1]).whole;
}

/* The longest text that reads. */
size_t command_length(const Extension *extension, Diagnostics *diagnostics, const Token *tokens,
                      size_t count) {
    const Reader *reader = (const Reader *)extension;
    if (!reader->command_names(0))
        return count - is_semicolon(&tokens[count - 1]);
    size_t first = next_separator(tokens, 0, count), start = question_start(reader, tokens, first);
    if (first == count || start >= first)
        return first;
    Candidates candidates = candidates_for(reader, diagnostics, tokens, start, first, count);
    const Numbers *ends = &candidates.ends;
    Probe shortest = probe_command(reader, diagnostics, tokens, start, first);
    for (size_t i = ends->count; i-- > 0 && i + MOST_SEPARATORS_TRIED >= ends->count;) {
        Probe longer = probe_command(reader, diagnostics, tokens, start, ends->items[i]);
        /* A term after which reading went on is only the start of something with a mistake in it. */
        if (!longer.whole || (longer.price >= PRICE_ESCAPE && candidates.stop > ends->items[i] + 1U &&
                              !is_whole_after(reader, diagnostics, tokens, ends, i)))
            continue;
        if (i == 0 ||
            !(is_better(shortest, longer) ||
              is_better(probe_command(reader, diagnostics, tokens, start, ends->items[i - 1]), longer)))
            return ends->items[i];
    }
    return shortest.whole && shortest.price < PRICE_ESCAPE ? first : LAST(*ends);
}

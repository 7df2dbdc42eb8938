#include "render/wrapping.h"

#include "render/plain.h"

/* What it costs to end a line at a space. Leaving a whole line empty costs its width. */
enum {
    AT_COMMA = 2,
    AT_CONNECTIVE = 14,
    AT_RELATION = 28,
    AT_OPERATOR = 36,
    ELSEWHERE = 44,
    PER_BRACKET = 40
};

/* A run of one word's text. Spaces stand only before it, unless it has a string. */
typedef struct {
    const char *text;
    bool rule;
    size_t spaces, width;
    size_t cost; /* of ending the line at those spaces */
} Piece;

typedef struct {
    Renderer *renderer;
    VECTOR(Piece) pieces;
    size_t spaces, brackets; /* before the next piece; open there */
    bool in_prose;           /* one of those spaces is */
} Cutter;

static bool is_among(const char *text, const char *const *words) {
    while (*words && strcmp(text, *words) != 0)
        words++;
    return *words;
}

static size_t cost_before(const Cutter *cutter, const char *text) {
    static const char *const LOOSE[] = {"implies", "iff", "and", "or", "where", "⇒", "⇔", "∧", "∨", NULL};
    static const char *const RELATIONS[] = {
        "=", "!=", "<", "<=", ">", ">=", "≠", "≤", "≥", "then", "else", NULL};
    static const char *const OPERATORS[] = {"+", "-", "*", "++", "mod", "div", "union", NULL};
    if (cutter->in_prose || cutter->pieces.count == 0)
        return 0;
    const char *last = LAST(cutter->pieces).text;
    size_t cost = cutter->brackets * PER_BRACKET;
    if (strchr(",:;", last[strlen(last) - 1]))
        return cost + AT_COMMA;
    if (is_among(text, LOOSE))
        return cost + AT_CONNECTIVE;
    if (is_among(text, RELATIONS))
        return cost + AT_RELATION;
    return cost + (is_among(text, OPERATORS) ? AT_OPERATOR : ELSEWHERE);
}

static void cut_word(Cutter *cutter, WordKind kind, const char *text) {
    Region *region = region_of(cutter->renderer);
    bool prose = kind == WORD_PROSE || kind == WORD_RULE;
    while (*text) {
        size_t spaces = strspn(text, " "), brackets = cutter->brackets;
        cutter->spaces += spaces;
        cutter->in_prose |= spaces && prose;
        const char *end = text += spaces;
        for (bool quoted = false; *end && (quoted || *end != ' '); end++) {
            quoted ^= *end == '"' && !prose;
            if (quoted)
                end += *end == '\\' && end[1];
            else if (!prose)
                brackets += (size_t)(strchr("([{", *end) != NULL) - (size_t)(brackets && strchr(")]}", *end));
        }
        if (end == text)
            return;
        const char *run = region_string(region, text, (size_t)(end - text));
        Piece piece = {run, kind == WORD_RULE, cutter->spaces, name_width(cutter->renderer, run),
                       cost_before(cutter, run)};
        PUSH(region, cutter->pieces, piece);
        cutter->spaces = 0;
        cutter->in_prose = false;
        cutter->brackets = brackets;
        text = end;
    }
}

/* The piece that starts the next line. A run with no space in it sticks out. */
static size_t line_end(const Cutter *cutter, size_t first, size_t room) {
    const Piece *pieces = cutter->pieces.items;
    size_t best = 0, used = pieces[first].width;
    uint64_t least = UINT64_MAX;
    for (size_t at = first + 1; at < cutter->pieces.count; at++) {
        if (used > room && (best || pieces[at].spaces))
            return best ? best : at;
        uint64_t empty = room - smaller(room, used), cost = pieces[at].cost + empty * empty / larger(room, 1);
        if (pieces[at].spaces && cost <= least) {
            least = cost;
            best = at;
        }
        used += pieces[at].spaces + pieces[at].width;
    }
    return used > room && best ? best : cutter->pieces.count;
}

void plain_wrapped(Renderer *renderer, Phrase phrase, size_t column, size_t indent) {
    Cutter cutter = {.renderer = renderer};
    for (size_t i = 0; i < phrase.count; i++)
        cut_word(&cutter, phrase.items[i].kind, phrase_text(renderer, (Phrase){&phrase.items[i], 1, 1}));
    size_t width = terminal_width(&renderer->style);
    for (size_t first = 0, end; first < cutter.pieces.count; first = end, column = indent) {
        if (first) {
            text_char(&renderer->out, '\n');
            text_repeat(&renderer->out, " ", indent);
        }
        end = line_end(&cutter, first, larger(width - smaller(width, column), width / 3));
        for (const Piece *piece = &cutter.pieces.items[first]; piece < &cutter.pieces.items[end]; piece++) {
            text_repeat(&renderer->out, " ", piece > &cutter.pieces.items[first] ? piece->spaces : 0);
            if (piece->rule)
                write_inked(&renderer->out, &renderer->style, INK_CYAN, piece->text);
            else
                write_visible(&renderer->out, piece->text, strlen(piece->text));
        }
    }
    RELEASE(region_of(renderer), cutter.pieces);
}

/* A diagnostic for the terminal: its place, its words, and the source line with a caret. */
#include "render/formats.h"
#include "render/plain.h"

/* Of a long line, this many characters before the place are shown, and this many in all. */
enum { LEAD = 40, WINDOW = 100 };

const char *const SEVERITY_NAMES[] = {"note", "warning", "error"};

static bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

static const char *back(const char *at, const char *limit, size_t characters) {
    while (at > limit && characters)
        characters -= !continues(*--at);
    return at;
}

static const char *forward(const char *at, const char *limit, size_t characters) {
    for (; at < limit && characters; characters--)
        next_code_point(&at, limit);
    return at;
}

/* Gives the columns that it took. A tab is four spaces, as a terminal's stops are not known. */
static size_t write_source(Text *text, const char *from, const char *to) {
    Text piece = text_new(text->region);
    for (const char *tab; (tab = memchr(from, '\t', (size_t)(to - from))); from = tab + 1) {
        write_visible(&piece, from, (size_t)(tab - from));
        text_add(&piece, "    ");
    }
    write_visible(&piece, from, (size_t)(to - from));
    text_add(text, text_string(&piece));
    return display_width(text_string(&piece), piece.length);
}

static void write_excerpt(Text *text, Span span, Place place, Ink ink, const Style *style) {
    const char *at = span.source->text + span.start;
    const char *from = place.line_start, *to = forward(from, place.line_end, WINDOW);
    if (to < place.line_end) {
        from = back(at, place.line_start, LEAD);
        to = forward(from, place.line_end, WINDOW);
    }
    const char *end = at + smaller(span.end - smaller(span.start, span.end), (size_t)(to - at));
    const char *lead = from > place.line_start ? "  ..." : "  ";
    text_add(text, lead);
    size_t before = strlen(lead) + write_source(text, from, at);
    size_t marked = write_source(text, at, end);
    write_source(text, end, to);
    text_add(text, to < place.line_end ? "...\n" : "\n");

    Text caret = text_new(text->region);
    text_char(&caret, '^');
    text_repeat(&caret, "~", larger(marked, 1) - 1);
    text_repeat(text, " ", before);
    write_inked(text, style, ink, text_string(&caret));
    text_char(text, '\n');
}

void render_message(Text *text, const Diagnostic *message, const Style *style) {
    static const Ink INKS[] = {INK_CYAN, INK_MAGENTA, INK_RED};
    const Source *source = message->span.source;
    Place place = source ? place_of(message->span) : (Place){0};
    if (source) {
        write_inked(text, style, INK_BOLD,
                    format_string(text->region, "%s:%zu:%zu:", source->name, place.line, place.column));
        text_char(text, ' ');
    }
    write_inked(text, style, INKS[message->severity], SEVERITY_NAMES[message->severity]);
    text_add(text, ": ");
    for (const char *line = message->message;; line++) {
        size_t length = strcspn(line, "\n");
        write_visible(text, line, length);
        text_char(text, '\n');
        line += length;
        if (!*line)
            break;
    }
    if (source && place.line_start < place.line_end)
        write_excerpt(text, message->span, place, INKS[message->severity], style);
}

#include "syntax/sheet.h"

#include "syntax/letters.h"
#include "syntax/token.h"

#include "parser.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct {
    Diagnostics *diagnostics;
    Scanner scanner; /* for strings */
    const char *at, *end;
} Reader;

static bool is_quote(const char *at) {
    return *at == '"' || starts_with(at, "“") || starts_with(at, "„");
}

static bool starts_statement(const char *text, const char *word) {
    return starts_with(text, word) && is_quote(past_blanks(text + strlen(word)));
}

bool starts_sheet_statement(const char *text) {
    return starts_statement(text, "exercise") || starts_statement(text, "sheet");
}

Span sheet_statement_at(Span first) {
    const char *text = first.source->text, *start = text + first.start, *line = start, *end = start;
    while (line > text && is_blank((unsigned char)line[-1]))
        line--;
    for (bool more = true; more;) {
        end += strcspn(end, "\r\n");
        const char *next = end + (*end != '\0') + starts_with(end, "\r\n"), *word = past_blanks(next);
        more = word - next > start - line && !strchr("\r\n", *word) && !starts_sheet_statement(word);
        end = more ? word : end;
    }
    return (Span){first.source, first.start, (uint32_t)(end - text)};
}

/* Skips blanks, line ends and comments, and gives the place after them. */
static Span next_place(Reader *reader) {
    const Source *source = reader->scanner.source;
    while (reader->at < reader->end && (isspace((unsigned char)*reader->at) || starts_with(reader->at, "//")))
        reader->at += *reader->at == '/' ? strcspn(reader->at, "\r\n") : 1;
    uint32_t offset = (uint32_t)(reader->at - source->text);
    return (Span){source, offset, offset};
}

/* Up to `most` strings, joined by spaces; NULL if there is none. */
static const char *read_strings(Reader *reader, size_t most) {
    Text text = text_new(reader->diagnostics->region);
    size_t count = 0;
    for (Span place; count < most && (place = next_place(reader), is_quote(reader->at)); count++) {
        scanner_start(&reader->scanner, place.start);
        Token token = scanner_next(&reader->scanner, EXPECT_ANY);
        if (token.type != TOKEN_STRING)
            fail_at(reader->diagnostics, token.span, "%s", token.text);
        text_format(&text, "%s%s", count ? " " : "", token.text);
        reader->at = place.source->text + token.span.end;
    }
    return count ? text_string(&text) : NULL;
}

static Points read_points(Reader *reader) {
    Span place = next_place(reader);
    if (!isdigit((unsigned char)*reader->at))
        return ONE_POINT;
    Points points = 0;
    for (; isdigit((unsigned char)*reader->at) && points <= MOST_POINTS; reader->at++)
        points = 10 * points + (Points)(*reader->at - '0');
    points *= ONE_POINT;
    if (*reader->at == '.' || *reader->at == ',')
        for (Points unit = ONE_POINT / 10; isdigit((unsigned char)*++reader->at) && unit; unit /= 10)
            points += unit * (Points)(*reader->at - '0');
    if (points > (Points)MOST_POINTS * ONE_POINT || isdigit((unsigned char)*reader->at))
        fail_at(reader->diagnostics, place, "an exercise has at most %d points, with at most two decimals",
                MOST_POINTS);
    return points;
}

/* The name is taken from the text, since a notation or an alphabet may make something else of it. */
static const char *defined_by(Region *region, Span task) {
    const char *text = span_text(region, task);
    if (!starts_with(text, "define "))
        return NULL;
    const char *name = past_blanks(text + strlen("define")), *end = name + strlen(name);
    while (end > name && is_blank((unsigned char)end[-1]))
        end--;
    bool named =
        end > name && (past_name(name) == end || (*name == '<' && end[-1] == '>') || starts_with(name, "⟨"));
    return named ? region_string(region, name, (size_t)(end - name)) : NULL;
}

static SheetExercise read_exercise(Reader *reader) {
    SheetExercise exercise = {.text = read_strings(reader, SIZE_MAX)};
    exercise.points = read_points(reader);
    Span colon = next_place(reader);
    if (*reader->at != ':')
        fail_at(reader->diagnostics, colon,
                "a colon and the task must come here, as in `exercise \"Give D2.\" 3: D2`");
    reader->at++;
    exercise.task = next_place(reader);
    exercise.task.end = (uint32_t)(reader->end - colon.source->text);
    if (reader->at == reader->end)
        fail_at(
            reader->diagnostics, colon,
            "the task must follow: an expression, a condition, `derive Q`, `define SET` or `prove CLAIM`");
    exercise.defined = defined_by(reader->diagnostics->region, exercise.task);
    return exercise;
}

void read_sheet_statement(Diagnostics *diagnostics, Span span, Sheet *sheet) {
    const char *start = span.source->text + span.start;
    budget_spend(diagnostics->region->budget, span.source->length / 64); /* the scanner copies it */
    Reader reader = {diagnostics,
                     {.diagnostics = diagnostics, .source = span.source},
                     past_name(start),
                     span.source->text + span.end};
    if (starts_with(start, "exercise")) {
        PUSH(diagnostics->region, sheet->exercises, read_exercise(&reader));
    } else if (sheet->title) {
        fail_at(diagnostics, span, "a file is one sheet, and this one has its title already");
    } else {
        sheet->title = read_strings(&reader, 1);
        sheet->introduction = read_strings(&reader, SIZE_MAX);
        Span rest = next_place(&reader);
        if (reader.at < reader.end)
            fail_at(diagnostics, rest, "`sheet` takes only strings: the title, and then an introduction");
    }
    if (reader.scanner.copy)
        region_release(diagnostics->region, reader.scanner.copy, span.source->length + 2);
}

const char *points_text(Region *region, Points points) {
    Points whole = points / ONE_POINT, part = points % ONE_POINT;
    return part == 0        ? format_string(region, "%" PRIu64, whole)
           : part % 10 == 0 ? format_string(region, "%" PRIu64 ".%" PRIu64, whole, part / 10)
                            : format_string(region, "%" PRIu64 ".%02" PRIu64, whole, part);
}

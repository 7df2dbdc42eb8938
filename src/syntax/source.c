#include "syntax/source.h"

#include "syntax/pasted.h"

#include <utf8proc.h>

/* Normalising takes time in the square of a run of combining marks; no script needs this many. */
enum { MAX_MARKS = 100 };
enum { STRETCH = 1024 }; /* bytes for each entry of lines_before */

/* Makes what comes before the fault the source's text, so that the message can show it. */
static Span cut_at(Region *region, Source *source, const char *bytes, size_t offset) {
    source->text = region_string(region, bytes, offset);
    source->length = offset;
    return (Span){source, (uint32_t)offset, (uint32_t)offset};
}

/* An invisible character does not end a run of marks, since it is dropped. */
static size_t marks_after(size_t marks, utf8proc_int32_t c) {
    const utf8proc_property_t *property = utf8proc_get_property(c);
    if (property->category >= UTF8PROC_CATEGORY_MN && property->category <= UTF8PROC_CATEGORY_ME)
        return marks + 1;
    return property->ignorable ? marks : 0;
}

/* Stops unless the bytes are text. Says whether normalising could change it. */
static bool check_text(Diagnostics *diagnostics, Source *source, const char *bytes, size_t length) {
    static const char RTF[] = "{\\rtf";
    if (length >= strlen(RTF) && memcmp(bytes, RTF, strlen(RTF)) == 0)
        fail_at(
            diagnostics, cut_at(diagnostics->region, source, bytes, 0),
            "this is rich text (RTF), as TextEdit, WordPad and Word save it; save the file as plain text, "
            "with the encoding UTF-8");
    bool unusual = false;
    for (size_t at = 0, marks = 0; at < length;) {
        if (bytes[at] >= ' ' && bytes[at] <= '~') {
            marks = 0;
            at++;
            continue;
        }
        utf8proc_int32_t c;
        utf8proc_ssize_t step =
            utf8proc_iterate((const utf8proc_uint8_t *)bytes + at, (utf8proc_ssize_t)(length - at), &c);
        if (step <= 0 || c == 0)
            fail_at(
                diagnostics, cut_at(diagnostics->region, source, bytes, at),
                "this is not UTF-8 text (byte 0x%02X); save the file as plain text, with the encoding UTF-8",
                (unsigned char)bytes[at]);
        marks = step > 1 ? marks_after(marks, c) : 0;
        if (marks > MAX_MARKS)
            fail_at(diagnostics, cut_at(diagnostics->region, source, bytes, at),
                    "one character has more combining marks here than the limit of %d", MAX_MARKS);
        unusual |= step > 1 || c == '\v' || c == '\f';
        at += (size_t)step;
    }
    return unusual;
}

static void normalise(Region *region, Source *source, const char *bytes, size_t length) {
    Text folded = fold_pasted(region, bytes, length);
    /* No character decomposes into more than one and a half code points for each of its bytes. */
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    size_t room = folded.length + folded.length / 2 + 1, size = (room + 1) * sizeof(utf8proc_int32_t);
    utf8proc_int32_t *buffer = region_alloc(region, size);
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)folded.bytes, (utf8proc_ssize_t)folded.length, buffer,
                           (utf8proc_ssize_t)room, nfc);
    source->length = (size_t)utf8proc_reencode(buffer, count, nfc);
    source->text = region_resize(region, buffer, size, source->length + 1);
}

static bool ends_line(const char *c) {
    return *c == '\n' || (*c == '\r' && c[1] != '\n');
}

const Source *source_new(Diagnostics *diagnostics, const char *name, const char *bytes, size_t length) {
    Region *region = diagnostics->region;
    if (length > MAX_SOURCE_BYTES)
        fail_at(diagnostics, NO_SPAN, "%s is longer than the limit of %d MB", name, MAX_SOURCE_BYTES >> 20);
    Source *source = NEW(region, Source);
    source->name = region_string(region, name, strlen(name));
    if (length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) {
        bytes += 3;
        length -= 3;
    }
    if (check_text(diagnostics, source, bytes, length))
        normalise(region, source, bytes, length);
    else
        cut_at(region, source, bytes, length);
    uint32_t *lines_before = NEW_ARRAY(region, uint32_t, source->length / STRETCH + 1);
    const char *end = source->text + strcspn(source->text, "\r\n");
    for (size_t stretch = 1, lines = 0; stretch <= source->length / STRETCH; stretch++) {
        for (; end < source->text + stretch * STRETCH; end += 1 + strcspn(end + 1, "\r\n"))
            lines += ends_line(end);
        lines_before[stretch] = (uint32_t)lines;
    }
    source->lines_before = lines_before;
    return source;
}

const Source *source_part(Diagnostics *diagnostics, Span span) {
    Place place = place_of(span);
    Text text = text_new(diagnostics->region);
    text_repeat(&text, "\n", place.line - 1);
    text_repeat(&text, " ", place.column - 1);
    text_bytes(&text, span.source->text + span.start, span.end - span.start);
    return source_new(diagnostics, span.source->name, text_string(&text), text.length);
}

Place place_of(Span span) {
    const Source *source = span.source;
    const char *at = source->text + span.start;
    size_t stretch = source->lines_before ? span.start / STRETCH : 0;
    Place place = {1 + (stretch ? source->lines_before[stretch] : 0), 1, at, at + strcspn(at, "\r\n")};
    for (const char *c = source->text + stretch * STRETCH; c < at; c++)
        place.line += ends_line(c);
    while (place.line_start > source->text && !ends_line(place.line_start - 1))
        place.column += (*--place.line_start & 0xC0) != 0x80;
    return place;
}

Span span_join(Span first, Span last) {
    return (Span){first.source, first.start, last.end};
}

const char *span_text(Region *region, Span span) {
    Text text = text_new(region);
    const char *at = span.source->text + span.start, *end = span.source->text + span.end;
    for (bool in_string = false; at < end;) {
        if (*at == '\n' || *at == '\r' || (!in_string && at[0] == '/' && at[1] == '/')) {
            at += strcspn(at, "\r\n");
            at += strspn(at, " \t\r\n");
            while (text.length && strchr(" \t", text.bytes[text.length - 1]))
                text.length--;
            text_char(&text, ' ');
            in_string = false;
            continue;
        }
        if (in_string && *at == '\\' && at + 1 < end)
            text_char(&text, *at++);
        else if (*at == '"')
            in_string = !in_string;
        text_char(&text, *at++);
    }
    return text_string(&text);
}

static void add(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                va_list arguments) {
    Text message = text_new(diagnostics->region);
    text_vformat(&message, format, arguments);
    PUSH(diagnostics->region, diagnostics->list, (Diagnostic){severity, span, text_string(&message)});
    diagnostics->errors += severity == SEVERITY_ERROR;
}

void diagnose(Diagnostics *diagnostics, Severity severity, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, severity, span, format, arguments);
    va_end(arguments);
    if (diagnostics->errors >= MAX_ERRORS)
        budget_stop(diagnostics->region->budget, STOP_ERROR);
}

void fail_at(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    budget_stop(diagnostics->region->budget, STOP_ERROR);
}

void give_up(Diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_NOTE, NO_SPAN, format, arguments);
    va_end(arguments);
    budget_stop(diagnostics->region->budget, STOP_UNDECIDED);
}

bool attempt(Diagnostics *diagnostics, void (*part)(void *context), void *context) {
    Stop stop = budget_protect(diagnostics->region->budget, part, context);
    if (stop != STOP_NONE && (stop != STOP_ERROR || diagnostics->errors >= MAX_ERRORS))
        budget_stop(diagnostics->region->budget, stop);
    return stop == STOP_NONE;
}

void stop_after_errors(Diagnostics *diagnostics) {
    if (diagnostics->errors)
        budget_stop(diagnostics->region->budget, STOP_ERROR);
}

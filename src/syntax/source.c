#include "syntax/source.h"

#include <utf8proc.h>

static _Noreturn void fail_encoding(Diagnostics *diagnostics, Source *source, const char *bytes,
                                    size_t length) {
    size_t good = 0;
    utf8proc_int32_t code_point;
    utf8proc_ssize_t step;
    while (good < length && bytes[good] &&
           (step = utf8proc_iterate((const utf8proc_uint8_t *)bytes + good, (utf8proc_ssize_t)(length - good),
                                    &code_point)) > 0)
        good += (size_t)step;
    source->text = region_string(diagnostics->region, bytes, good);
    source->length = good;
    fail_at(diagnostics, (Span){source, (uint32_t)good, (uint32_t)good},
            "this is not UTF-8 text (byte 0x%02X); save the file with the encoding UTF-8",
            (unsigned char)bytes[good]);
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
    /* No character decomposes into more than one and a half code points for each of its bytes. */
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    size_t room = length + length / 2 + 1, size = (room + 1) * sizeof(utf8proc_int32_t);
    utf8proc_int32_t *buffer = region_alloc(region, size);
    utf8proc_ssize_t count = utf8proc_decompose((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length,
                                                buffer, (utf8proc_ssize_t)room, nfc);
    if (count < 0 || memchr(bytes, 0, length))
        fail_encoding(diagnostics, source, bytes, length);
    source->length = (size_t)utf8proc_reencode(buffer, count, nfc);
    source->text = region_resize(region, buffer, size, source->length + 1);
    return source;
}

Place place_of(Span span) {
    const char *text = span.source->text, *at = text + span.start;
    Place place = {.line = 1, .column = 1, .line_start = text};
    for (const char *c = text; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            place.line++;
            place.column = 1;
            place.line_start = c + 1;
        } else if ((*c & 0xC0) != 0x80) {
            place.column++;
        }
    }
    place.line_end = at + strcspn(at, "\r\n");
    return place;
}

Span span_join(Span first, Span last) {
    return (Span){first.source, first.start, last.end};
}

const char *span_text(Region *region, Span span) {
    Text text = text_new(region);
    const char *at = span.source->text + span.start, *end = span.source->text + span.end;
    while (at < end) {
        if (*at == '\n' || *at == '\r') {
            at += strspn(at, " \t\r\n");
            text_char(&text, ' ');
        } else {
            text_char(&text, *at++);
        }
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

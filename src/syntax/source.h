/* Source text, places in it, and diagnostics. Byte offsets become lines only for a message. */
#ifndef INDUCT_SOURCE_H
#define INDUCT_SOURCE_H

#include "base/text.h"
#include "base/vector.h"

enum { MAX_SOURCE_BYTES = 64 << 20, MAX_ERRORS = 20 };

typedef struct {
    const char *name;
    const char *text; /* valid UTF-8 in NFC, folded as syntax/pasted.h says */
    size_t length;
    const uint32_t *lines_before; /* each stretch of the text, so that a place is found quickly; or NULL */
} Source;

typedef struct {
    const Source *source; /* NULL for no place */
    uint32_t start, end;
} Span;

#define NO_SPAN ((Span){0})

enum { WIDE_GAP = 3 }; /* so many spaces, or a tab, set two things apart */

typedef struct {
    size_t line, column; /* from 1; the column counts characters */
    const char *line_start, *line_end;
} Place;

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Span span;
    const char *message;
} Diagnostic;

/* Where a stage puts what it has to say. Its region also holds what the stage builds. */
typedef struct {
    Region *region;
    VECTOR(Diagnostic) list;
    size_t errors;
} Diagnostics;

/* Copies and normalises the bytes. Stops with an error if they are not plain UTF-8 text, or too many. */
const Source *source_new(Diagnostics *diagnostics, const char *name, const char *bytes, size_t length);

/* The span's text as a source of its own, in which every place has the line and column that it had. */
const Source *source_part(Diagnostics *diagnostics, Span span);

Place place_of(Span span);
Span span_join(Span first, Span last);
/* The span's text, on one line and without comments. */
const char *span_text(Region *region, Span span);

/* The MAX_ERRORSth error stops the stage. */
void diagnose(Diagnostics *diagnostics, Severity severity, Span span, const char *format, ...) PRINTF_LIKE(4);
/* Adds an error and unwinds with STOP_ERROR. */
_Noreturn void fail_at(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
/* Adds the reason as a note and unwinds with STOP_UNDECIDED. */
_Noreturn void give_up(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);
/* Runs one independent part of a stage: an error in it ends only that part. False after one. */
bool attempt(Diagnostics *diagnostics, void (*part)(void *context), void *context);
/* Unwinds with STOP_ERROR if there has been an error. */
void stop_after_errors(Diagnostics *diagnostics);

static inline Span span_in(const Source *source, const char *start, const char *end) {
    return (Span){source, (uint32_t)(start - source->text), (uint32_t)(end - source->text)};
}

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

#endif

/* The lines that declare an alphabet, and those that look like productions, `S → aSb | ε`. They are found
 * before their file is parsed, and live with its source. */
#ifndef INDUCT_ALPHABET_LINES_H
#define INDUCT_ALPHABET_LINES_H

#include "syntax/source.h"

/* `S → aSb | ε`, with the lines that continue it. */
typedef struct {
    const char *name;
    Span name_span, right;
} ProductionLine;

typedef struct {
    Span span;
    const char *name; /* of the alphabet, or of the set in `P = {S → a, ...}`; else NULL */
    Span name_span;
    const char *arrow;                  /* `→`, `⟶` or `::=`, however it was typed; NULL in an alphabet */
    VECTOR(ProductionLine) productions; /* none in an alphabet, whose `{` follows its name and `=` */
} LetteredLine;

typedef VECTOR(LetteredLine) LetteredLines;

LetteredLines find_lettered_lines(Diagnostics *diagnostics, const Source *source);
/* The one that starts at this offset, or NULL. */
const LetteredLine *lettered_line_at(const LetteredLines *lines, size_t offset);

/* Past the `<NAME>` or `⟨NAME⟩` at `at`, or NULL. */
const char *past_angled(const char *at);
/* A name as it is filed: with plain primes, and in `⟨ ⟩` if it has brackets. */
const char *filed_name(Region *region, const char *at, const char *end);
/* Past the quoted text at `at`, or NULL if it is not closed on its line. */
const char *past_quoted(const char *at);
/* Past blanks, line ends and comments. */
const char *past_layout(const char *at);
/* Past the arrow of a production, or NULL. */
const char *past_arrow(const char *at);

static inline bool ends_line(const char *at) {
    return !*at || *at == '\n' || *at == '\r' || starts_with(at, "//");
}

static inline bool is_wide_gap(const char *at) {
    return *at == '\t' || strspn(at, " ") >= WIDE_GAP;
}

#endif

/* The renderer's buffer. Only what has been kept reaches the host, so a budget that unwinds never
 * leaves half a value or an open bracket. */
#ifndef INDUCT_OUTPUT_H
#define INDUCT_OUTPUT_H

#include "render/render.h"

/* What is written so far stands. Should nothing more be kept, `closing`, a literal, follows it. */
void output_keep(Renderer *renderer, const char *closing);
/* Drops what was not kept, and closes the rest. */
void output_recover(Renderer *renderer);
void output_flush(Renderer *renderer);

/* The C0 and C1 controls, what ends or reorders a line, and what XML forbids. */
bool is_control(uint32_t c);
/* Writes a control character as its escape, `\u{1B}`, and all else as it is. */
void write_visible(Text *text, const char *bytes, size_t length);

/* A phrase as plain text, in the scratch buffer: good until the next call. */
const char *phrase_text(Renderer *renderer, Phrase phrase);
const char *value_text(Renderer *renderer, Value value);

static inline Region *region_of(const Renderer *renderer) {
    return renderer->store->region;
}

static inline size_t table_rows(const TableResult *table) {
    return table->row_variable.count ? table->rows.count : 1;
}

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif

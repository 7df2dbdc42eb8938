/* A UTF-8 text buffer in a region. With a drain it streams: full blocks are handed on. */
#ifndef INDUCT_TEXT_H
#define INDUCT_TEXT_H

#include "base/region.h"

#include <stdarg.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef struct {
    Region *region;
    char *bytes;
    size_t length, capacity;
    size_t room; /* of the capacity, what may be filled before the budget is asked again */
    void (*drain)(void *context, const char *bytes, size_t length);
    void *context;
} Text;

static inline Text text_new(Region *region) {
    return (Text){.region = region};
}

/* Makes room for this many more bytes and a terminator. */
void text_reserve(Text *text, size_t more);

static inline void text_bytes(Text *text, const char *bytes, size_t length) {
    if (text->length + length >= text->room)
        text_reserve(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}

static inline void text_add(Text *text, const char *string) {
    text_bytes(text, string, strlen(string));
}

static inline void text_char(Text *text, char c) {
    text_bytes(text, &c, 1);
}

void text_code_point(Text *text, uint32_t code_point);
void text_integer(Text *text, int64_t number);
void text_repeat(Text *text, const char *string, size_t times);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vformat(Text *text, const char *format, va_list arguments);
/* Hands what is buffered to the drain. */
void text_flush(Text *text);
/* What is buffered, as a C string that is good until the next addition. */
const char *text_string(Text *text);

const char *format_string(Region *region, const char *format, ...) PRINTF_LIKE(2);
/* "" or "s". */
const char *plural(uint64_t count);

/* Reads the code point at *bytes, which is before end, and moves past it. The text is valid UTF-8. */
uint32_t next_code_point(const char **bytes, const char *end);
/* The terminal columns that the text takes. */
size_t display_width(const char *bytes, size_t length);

#endif

/* What a student hands in: one text, with a line such as `Exercise 2` before each answer. It lives in the
 * region of the diagnostics that it was read with. */
#ifndef INDUCT_SUBMISSION_H
#define INDUCT_SUBMISSION_H

#include "syntax/sheet.h"

typedef struct {
    Span text;         /* NO_SPAN if there is none; source_part makes a source of it */
    const char *doubt; /* why only a person can find the answer, or NULL */
    size_t line;       /* that the doubt is about, or 0 */
} HandedIn;

/* One for each exercise. Any bytes will do. */
HandedIn *read_submission(Region *region, const Sheet *sheet, const char *name, const char *bytes,
                          size_t length);

/* UTF-16 is told by its first bytes, and a byte that is no UTF-8 is taken for Latin-1. */
Text as_utf8(Region *region, const char *bytes, size_t length);

/* Past the words, if the text starts with them but for its spacing and for backticks; else NULL. */
const char *past_words(const char *text, const char *end, const char *words);

#endif

/* The ways in which a student writes down an answer that is made of values. An answer is read, and never run.
 * All in the command's region. */
#ifndef INDUCT_SPELLINGS_H
#define INDUCT_SPELLINGS_H

#include "classroom/grading.h"
#include "classroom/reply.h"

/* Without comments, the blanks around it, an `Answer:` before it and a full stop after it. */
const char *bare_answer(Region *region, const Source *answer);

typedef enum { SAYS_NEITHER, SAYS_YES, SAYS_NO } Saying;

/* A reason may follow after a comma or a full stop, but not the opposite word. */
Saying yes_or_no(const char *text);
/* Whether it says that there is no value, or no solution. */
bool says_none(const char *text);

/* The cells of a table that is drawn with bars, one a line and without its headings; NULL if it is none. */
const char *table_cells(Region *region, const char *text);

/* The values that it lists. Where it names the key's variables, a tuple of those is one value. False if it
 * cannot be read. */
bool listed_values(Explainer *explainer, const Key *key, const char *text, WordPlaces words, Values *values);

#endif

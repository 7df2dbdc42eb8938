/* The statements `sheet "Title"` and `exercise "Text" 3: TASK`. A task is a command, so it stays text until
 * it is run. A sheet lives in the region of the diagnostics that it was read with. */
#ifndef INDUCT_SYNTAX_SHEET_H
#define INDUCT_SYNTAX_SHEET_H

#include "syntax/source.h"

typedef uint64_t Points; /* in hundredths */
enum { ONE_POINT = 100, MOST_POINTS = 10000 };

typedef struct {
    const char *text;
    Points points;
    Span task;
    const char *defined; /* the SET of `define SET`, as it is typed; else NULL */
} SheetExercise;

typedef struct Sheet {
    const char *title, *introduction; /* either may be NULL */
    VECTOR(SheetExercise) exercises;
} Sheet;

bool starts_sheet_statement(const char *text);
/* The statement that starts where this token does. It goes on over the lines that are indented further. */
Span sheet_statement_at(Span first);
/* Unwinds on an error. */
void read_sheet_statement(Diagnostics *diagnostics, Span span, Sheet *sheet);

/* `2` or `1.5`. */
const char *points_text(Region *region, Points points);

#endif

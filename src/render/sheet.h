/* Exercise sheets and marks, as pages and as CSV. */
#ifndef INDUCT_RENDER_SHEET_H
#define INDUCT_RENDER_SHEET_H

#include "render/page.h"

void sheet_item(Renderer *renderer, const Setter *setter, const SheetResult *sheet);
void exercise_item(Renderer *renderer, const Setter *setter, const ExerciseResult *exercise);
void marks_item(Renderer *renderer, const Setter *setter, const MarksResult *marks);

/* One row, after the row of headings if it is the `first`. */
void marks_as_csv(Text *out, const MarksResult *marks, bool first);

#endif

#include "render/sheet.h"

#include <ctype.h>

static Phrase prose(Renderer *renderer, const char *text) {
    Phrase phrase = {0};
    phrase_add(region_of(renderer), &phrase, WORD_PROSE, text);
    return phrase;
}

static const char *counted(Region *region, Points points) {
    return format_string(region, "%s point%s", points_text(region, points), points == ONE_POINT ? "" : "s");
}

void sheet_item(Renderer *renderer, const Setter *setter, const SheetResult *sheet) {
    Region *region = region_of(renderer);
    Phrase title = {0};
    phrase_append(region, &title, sheet->title);
    if (sheet->solutions || !title.count)
        phrase_add(region, &title, WORD_PROSE,
                   title.count        ? " – Solutions"
                   : sheet->solutions ? "Solutions"
                                      : "Exercises");
    setter->title(renderer, title);
    if (sheet->introduction.count)
        setter->paragraph(renderer, sheet->introduction);
}

void exercise_item(Renderer *renderer, const Setter *setter, const ExerciseResult *exercise) {
    Region *region = region_of(renderer);
    const char *heading =
        format_string(region, "Exercise %zu (%s)", exercise->number, counted(region, exercise->points));
    setter->line(renderer, 0, MARK_HEADING, prose(renderer, heading));
    setter->paragraph(renderer, exercise->text);
    if (exercise->solved)
        setter->label(renderer, prose(renderer, "Solution:"));
}

static const char *cell_of(Region *region, bool decided, Points points) {
    return decided ? points_text(region, points) : "?";
}

void marks_item(Renderer *renderer, const Setter *setter, const MarksResult *marks) {
    static const Mark MARKS[] = {MARK_NONE, MARK_HOLDS, MARK_FAILS, MARK_FAILS, MARK_FAILS};
    Region *region = region_of(renderer);
    const char *open =
        marks->decided ? ""
                       : format_string(region, ", and %s left to a person", points_text(region, marks->open));
    const char *heading =
        format_string(region, "%s: %s of %s%s", marks->file, points_text(region, marks->points),
                      counted(region, marks->most), open);
    setter->line(renderer, 0, MARK_HEADING, prose(renderer, heading));
    for (size_t i = 0; i < marks->exercises.count; i++) {
        const ExerciseMark *mark = &marks->exercises.items[i];
        bool decided = mark->grade != GRADE_OPEN;
        const char *line = format_string(region, "%sExercise %zu: %s of %s", decided ? "" : "? ", i + 1,
                                         cell_of(region, decided, mark->points), counted(region, mark->most));
        setter->line(renderer, 0, MARKS[mark->grade], prose(renderer, line));
        for (size_t j = 0; j < mark->feedback.count; j++) {
            Feedback remark = mark->feedback.items[j];
            line =
                remark.line ? format_string(region, "line %zu: %s", remark.line, remark.text) : remark.text;
            setter->line(renderer, 2, MARK_NONE, prose(renderer, line));
        }
    }
}

/* A spreadsheet computes what starts with a sign, and takes `007` or `1e3` for a number. After `./` the name
 * is text, and still that of the file. */
static void write_file_name(Text *out, const char *name) {
    bool guarded = strchr("=+-@ \t\r\n", *name) || starts_with(name, "＝") ||
                   (isdigit((unsigned char)*name) && !name[strspn(name, "0123456789eE+-.,:/% ")]);
    bool quoted = name[strcspn(name, ",;\"")];
    Text visible = text_new(out->region);
    write_visible(&visible, name, strlen(name));
    text_format(out, "%s%s", quoted ? "\"" : "", guarded ? "./" : "");
    for (const char *at = text_string(&visible); *at; at++) {
        text_add(out, *at == '"' ? "\"" : "");
        text_char(out, *at);
    }
    text_add(out, quoted ? "\"" : "");
}

void marks_as_csv(Text *out, const MarksResult *marks, bool first) {
    text_add(out, first ? "file" : "");
    for (size_t i = 0; first && i < marks->exercises.count; i++)
        text_format(out, ",%zu", i + 1);
    text_add(out, first ? ",total\n" : "");
    write_file_name(out, marks->file);
    for (size_t i = 0; i < marks->exercises.count; i++) {
        const ExerciseMark *mark = &marks->exercises.items[i];
        text_format(out, ",%s", cell_of(out->region, mark->grade != GRADE_OPEN, mark->points));
    }
    text_format(out, ",%s\n", cell_of(out->region, marks->decided, marks->points));
}

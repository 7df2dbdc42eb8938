#include "render/plain.h"

#include "render/argument.h"

enum { USUAL_WIDTH = 80, COLUMN_GAP = 2 };

void write_inked(Text *text, const Style *style, Ink ink, const char *string) {
    if (style->colour)
        text_format(text, "\033[%dm", (int)ink);
    write_visible(text, string, strlen(string));
    if (style->colour)
        text_add(text, ink <= INK_FAINT ? "\033[22m" : "\033[39m");
}

size_t terminal_width(const Style *style) {
    return style->width ? style->width : USUAL_WIDTH;
}

void plain_phrase(Renderer *renderer, Phrase phrase) {
    for (size_t i = 0; i < phrase.count; i++) {
        Word *word = &phrase.items[i];
        const char *text =
            word->kind == WORD_VALUE ? phrase_text(renderer, (Phrase){word, 1, 1}) : word->text;
        if (word->kind == WORD_RULE)
            write_inked(&renderer->out, &renderer->style, INK_CYAN, text);
        else
            write_visible(&renderer->out, text, strlen(text));
    }
}

/* Measures it as it will be written, escapes and all. */
size_t name_width(Renderer *renderer, const char *name) {
    Text *out = &renderer->out;
    size_t start = out->length;
    write_visible(out, name, strlen(name));
    size_t length = out->length - start;
    out->length = start;
    return length ? display_width(out->bytes + start, length) : 0;
}

size_t plain_width(Renderer *renderer, Phrase phrase) {
    return name_width(renderer, phrase_text(renderer, phrase));
}

void plain_end_line(Renderer *renderer) {
    text_char(&renderer->out, '\n');
    output_keep(renderer, NULL);
}

static void plain_line(Renderer *renderer, size_t depth, Mark mark, Phrase phrase) {
    Text *out = &renderer->out;
    text_repeat(out, "  ", smaller(depth, MAX_INDENT));
    if (depth > MAX_INDENT)
        text_format(out, "[depth %zu] ", depth);
    if (mark == MARK_HOLDS)
        write_inked(out, &renderer->style, INK_GREEN, "✓ ");
    if (mark == MARK_FAILS)
        write_inked(out, &renderer->style, INK_RED, "✗ ");
    if (mark == MARK_HEADING)
        write_inked(out, &renderer->style, INK_BOLD, phrase_text(renderer, phrase));
    else
        plain_phrase(renderer, phrase);
    plain_end_line(renderer);
}

static void plain_gap(Renderer *renderer) {
    text_char(&renderer->out, '\n');
}

/* A cell wider than `widest` sticks out, so that one long value does not pad every row. */
static size_t *column_widths(Renderer *renderer, const Grid *grid, size_t columns, size_t widest) {
    size_t *widths = NEW_ARRAY(region_of(renderer), size_t, grid->columns);
    Phrase cell = {0};
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            size_t width = plain_width(renderer, grid_cell(renderer, grid, row, column, &cell));
            if (width <= widest)
                widths[column] = larger(widths[column], width);
        }
    }
    RELEASE(region_of(renderer), cell);
    return widths;
}

static size_t padding(Renderer *renderer, Phrase cell, size_t width) {
    return width - smaller(width, plain_width(renderer, cell));
}

static void plain_listing(Renderer *renderer, const Grid *grid) {
    size_t *widths = column_widths(renderer, grid, grid->columns - 1, terminal_width(&renderer->style) / 2);
    Phrase cell = {0};
    for (size_t row = 0; row < grid->rows; row++) {
        size_t owed = 0;
        for (size_t column = 0; column < grid->columns; column++) {
            if (grid_cell(renderer, grid, row, column, &cell).count == 0)
                break;
            text_repeat(&renderer->out, " ", owed + COLUMN_GAP);
            plain_phrase(renderer, cell);
            owed = widths[column] ? padding(renderer, cell, widths[column]) : 0;
        }
        plain_end_line(renderer);
    }
    RELEASE(region_of(renderer), cell);
    region_release(region_of(renderer), widths, grid->columns * sizeof *widths);
}

/* The first column, then those from `first` up to `last`. */
static void plain_band(Renderer *renderer, const Grid *grid, const size_t *widths, size_t first,
                       size_t last) {
    Text *out = &renderer->out;
    Phrase cell = {0};
    for (size_t row = 0; row < grid->rows; row++) {
        size_t ruled = 0;
        text_repeat(out, " ", padding(renderer, grid_cell(renderer, grid, row, 0, &cell), widths[0]));
        plain_phrase(renderer, cell);
        text_add(out, " │");
        for (size_t column = first; column < last; column++) {
            size_t gap = column == first ? 1 : COLUMN_GAP;
            grid_cell(renderer, grid, row, column, &cell);
            text_repeat(out, " ", gap + padding(renderer, cell, widths[column]));
            plain_phrase(renderer, cell);
            ruled += gap + widths[column];
        }
        plain_end_line(renderer);
        if (row == 0) {
            text_repeat(out, "─", widths[0] + 1);
            text_add(out, "┼");
            text_repeat(out, "─", ruled);
            plain_end_line(renderer);
        }
    }
}

/* A single row goes on in bands. A grid keeps its rows whole, as they are read across. */
static void plain_table(Renderer *renderer, const Grid *grid) {
    size_t room = terminal_width(&renderer->style);
    const size_t *widths = column_widths(renderer, grid, grid->columns, room);
    size_t first = 1;
    do {
        size_t last = first, used = widths[0] + 1;
        while (last < grid->columns &&
               (last == first || grid->rows > 2 || used + COLUMN_GAP + widths[last] <= room))
            used += COLUMN_GAP + widths[last++];
        if (first > 1)
            plain_gap(renderer);
        plain_band(renderer, grid, widths, first, last);
        first = last;
    } while (first < grid->columns);
}

static void plain_grid(Renderer *renderer, const Grid *grid) {
    (grid->kind == GRID_TABLE ? plain_table : plain_listing)(renderer, grid);
}

/* Writes the phrases with `between` them, in lines that fit if they can and then end in a comma. Gives the
 * widest line's width. */
static size_t plain_list(Renderer *renderer, const Phrase *items, size_t count, size_t indent,
                         const char *between) {
    size_t column = indent, widest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t width = plain_width(renderer, items[i]);
        if (i && column + strlen(between) + width + (i + 1 < count) > terminal_width(&renderer->style)) {
            text_char(&renderer->out, ',');
            widest = larger(widest, column + 1);
            plain_end_line(renderer);
            text_repeat(&renderer->out, " ", indent);
            column = indent;
        } else if (i) {
            text_add(&renderer->out, between);
            column += strlen(between);
        }
        plain_phrase(renderer, items[i]);
        column += width;
        widest = larger(widest, column);
    }
    plain_end_line(renderer);
    return widest;
}

/* As it is typed, so that it reads back. */
static void plain_rule(Renderer *renderer, const ShownRule *rule) {
    static const char WHERE[] = "  where ";
    Text *out = &renderer->out;
    size_t room = terminal_width(&renderer->style);
    size_t below = plain_width(renderer, rule->conclusion), bar = larger(below, 3);
    if (rule->premises.count)
        bar = larger(bar, plain_list(renderer, rule->premises.items, rule->premises.count, 0,
                                     rule->spaced ? "    " : ", "));
    text_repeat(out, "─",
                smaller(bar, larger(room - smaller(room, 1 + name_width(renderer, rule->name)), 3)));
    text_char(out, ' ');
    write_inked(out, &renderer->style, INK_CYAN, rule->name);
    plain_end_line(renderer);
    text_repeat(out, " ", bar < room ? (bar - below) / 2 : 0);
    plain_phrase(renderer, rule->conclusion);
    plain_end_line(renderer);
    if (rule->conditions.count) {
        text_add(out, WHERE);
        plain_list(renderer, rule->conditions.items, rule->conditions.count, strlen(WHERE), ", ");
    }
}

static void plain_rules(Renderer *renderer, const ShownRule *rules, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i)
            plain_gap(renderer);
        plain_rule(renderer, &rules[i]);
    }
}

static bool is_bar(const Word *word) {
    return word->kind == WORD_SYMBOL && strcmp(word->text, " | ") == 0;
}

/* A line may end before a `|`, and still reads back. */
static void plain_definition(Renderer *renderer, Phrase phrase) {
    static const char INDENT[] = "   ";
    for (size_t first = 0, last = 0, column = 0; first < phrase.count; first = last) {
        do
            last++;
        while (last < phrase.count && !is_bar(&phrase.items[last]));
        Phrase alternative = {phrase.items + first, last - first, 0};
        size_t width = plain_width(renderer, alternative);
        if (first && column + width > terminal_width(&renderer->style)) {
            plain_end_line(renderer);
            text_add(&renderer->out, INDENT);
            column = strlen(INDENT);
        }
        plain_phrase(renderer, alternative);
        column += width;
    }
    plain_end_line(renderer);
}

static void plain_title(Renderer *renderer, Phrase phrase) {
    plain_line(renderer, 0, MARK_HEADING, phrase);
}

static void plain_paragraph(Renderer *renderer, Phrase phrase) {
    plain_line(renderer, 0, MARK_NONE, phrase);
}

static void plain_item(Renderer *renderer, Phrase phrase, ListPlace place) {
    (void)place;
    plain_paragraph(renderer, phrase);
}

const Setter PLAIN_SETTER = {plain_line,      plain_gap,       plain_grid,     plain_definition,
                             plain_rules,     plain_tree,      plain_argument, plain_title,
                             plain_paragraph, plain_paragraph, plain_item};

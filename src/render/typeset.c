/* Lines and grids for LaTeX and Typst. */
#include "render/argument.h"
#include "render/markup.h"

enum { COLUMN_GAP = 120, TIGHT_GAP = 60, INDENT = 150, TABLE_LINES = 40, MAX_CELL_LINES = 20 };

static void typeset_line(Renderer *renderer, size_t depth, Mark mark, Phrase phrase) {
    const Markup *markup = markup_of(renderer);
    Text *out = &renderer->out;
    bool heading = mark == MARK_HEADING;
    markup->open_line(out, smaller(depth, MAX_INDENT), heading);
    if (depth > MAX_INDENT)
        text_format(out, "(depth %zu) ", depth);
    if (mark == MARK_HOLDS || mark == MARK_FAILS) {
        text_char(out, '$');
        markup->symbol(out, mark == MARK_HOLDS ? 0x2713 : 0xD7);
        text_add(out, "$ ");
    }
    bool fits =
        smaller(depth, MAX_INDENT) * EM + formula_width(renderer, phrase) < line_width(renderer) * 4 / 5;
    text_add(out, heading ? markup->heading.open : "");
    formula_write(renderer, phrase, fits ? BREAKS_NONE : BREAKS_PARAGRAPHS);
    text_add(out, heading ? markup->heading.close : "");
    text_add(out, markup->close_line);
    output_keep(renderer, NULL);
}

static void typeset_gap(Renderer *renderer) {
    text_add(&renderer->out, markup_of(renderer)->gap);
}

/* The grid's first column, then its columns from `first` on. */
typedef struct {
    Renderer *renderer;
    const Grid *grid;
    GridBlock block;
    size_t first;
    Phrase cell;
    bool shrunk;
} Band;

static Phrase band_cell(Band *band, size_t row, size_t column) {
    return grid_cell(band->renderer, band->grid, row, column ? band->first + column - 1 : 0, &band->cell);
}

/* Gives the lines that it takes. */
static size_t write_row(Band *band, size_t row) {
    const Markup *markup = markup_of(band->renderer);
    Text *out = &band->renderer->out;
    Pair pair = band->block.fixed ? markup->fixed_cell : markup->cell;
    size_t lines = 1;
    for (size_t column = 0; column < band->block.columns; column++) {
        Phrase cell = band_cell(band, row, column);
        size_t more = formula_width(band->renderer, cell) / (band->block.widths[column] + 1);
        lines = larger(lines, 1 + more);
        text_add(out, column ? markup->between_cells : "  ");
        text_add(out, pair.open);
        formula_write(band->renderer, cell, more ? BREAKS_LINES : BREAKS_NONE);
        text_add(out, pair.close);
    }
    text_add(out, markup->end_row);
    return lines;
}

/* In blocks, between which a page may end. Each block of a table repeats its header. */
static void write_band(Band *band) {
    const Markup *markup = markup_of(band->renderer);
    Text *out = &band->renderer->out;
    bool table = band->grid->kind == GRID_TABLE;
    size_t row = table;
    do {
        text_add(out, band->shrunk ? markup->smaller.open : "");
        markup->open_block(out, &band->block);
        if (table) {
            write_row(band, 0);
            text_add(out, markup->under_header);
        }
        for (size_t lines = 0; row < band->grid->rows && lines < (table ? TABLE_LINES : markup->block_lines);)
            lines += write_row(band, row++);
        text_add(out, markup->close_block);
        text_add(out, band->shrunk ? markup->smaller.close : "");
        text_add(out, table ? markup->gap : "");
        output_keep(band->renderer, NULL);
    } while (row < band->grid->rows);
}

/* For cells that would be taller than a page: a paragraph for each row. */
static void write_as_lines(Renderer *renderer, const Grid *grid) {
    Region *region = region_of(renderer);
    Phrase line = {0};
    for (size_t row = 0; row < grid->rows; row++) {
        line.count = 0;
        for (size_t column = 0; column < grid->columns; column++) {
            if (column)
                phrase_add(region, &line, WORD_PROSE, grid->kind == GRID_TABLE ? " | " : " ");
            grid->fill(region, grid->source, row, column, &line);
        }
        typeset_line(renderer, 1, MARK_NONE, line);
    }
}

/* Narrows the columns that are wider than their share until all fit. False if none had to give. */
static bool squeeze(size_t *widths, size_t count, size_t room) {
    room -= count * COLUMN_GAP;
    for (size_t share = room;; share -= share / 50 + 1) {
        size_t total = 0;
        for (size_t i = 0; i < count; i++)
            total += smaller(widths[i], share);
        if (total > room)
            continue;
        bool narrowed = false;
        for (size_t i = 0; i < count; i++) {
            narrowed |= widths[i] > share;
            widths[i] = smaller(widths[i], share);
        }
        return narrowed;
    }
}

/* A table stays whole if closer columns, or else smaller type too, make it fit. */
static bool write_condensed(Band *band, const size_t *needed, size_t room) {
    size_t columns = band->grid->columns, total = 0;
    for (size_t i = 0; i < columns; i++)
        total += needed[i];
    size_t tight = total + columns * TIGHT_GAP + COLUMN_GAP;
    if (band->grid->kind != GRID_TABLE || total + columns * COLUMN_GAP <= room || tight * SHRUNK / 100 > room)
        return false;
    band->block = (GridBlock){GRID_TABLE, needed, columns, .tight = true};
    band->shrunk = tight > room;
    write_band(band);
    return true;
}

static void typeset_grid(Renderer *renderer, const Grid *grid) {
    Region *region = region_of(renderer);
    size_t room = line_width(renderer) - INDENT, widest = 0;
    size_t *needed = NEW_ARRAY(region, size_t, grid->columns),
           *widths = NEW_ARRAY(region, size_t, grid->columns);
    Band band = {renderer, grid, {.kind = grid->kind, .widths = widths}, 1, {0}, false};
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            needed[column] = larger(needed[column], formula_width(renderer, band_cell(&band, row, column)));
            widest = larger(widest, needed[column]);
        }
    }
    if (grid->rows == 0 || widest > MAX_CELL_LINES * room / 3) {
        write_as_lines(renderer, grid);
        return;
    }
    if (write_condensed(&band, needed, room))
        return;
    do {
        size_t count = 1, used = (widths[0] = needed[0]) + COLUMN_GAP;
        for (size_t column = band.first; column < grid->columns; column++) {
            used += needed[column] + COLUMN_GAP;
            if (grid->kind == GRID_TABLE && count > 1 && used > room)
                break;
            widths[count++] = needed[column];
        }
        /* Blocks of a listing line up only if their widths are fixed, and then a guess needs slack. */
        bool several = grid->kind == GRID_LISTING && grid->rows > markup_of(renderer)->block_lines;
        for (size_t i = 0; several && i < count; i++)
            widths[i] += widths[i] / 10 + EM / 2;
        band.block.columns = count;
        band.block.fixed = squeeze(widths, count, room) || several;
        write_band(&band);
        band.first += count - 1;
    } while (band.first < grid->columns);
    RELEASE(region, band.cell);
}

static void typeset_definition(Renderer *renderer, Phrase phrase) {
    typeset_line(renderer, 0, MARK_NONE, phrase);
}

static void write_enclosed(Renderer *renderer, Pair pair, Phrase phrase) {
    text_add(&renderer->out, pair.open);
    formula_write(renderer, phrase, BREAKS_PARAGRAPHS);
    text_add(&renderer->out, pair.close);
    output_keep(renderer, NULL);
}

static void typeset_title(Renderer *renderer, Phrase phrase) {
    if (renderer->document_open && renderer->style.standalone)
        text_add(&renderer->out, markup_of(renderer)->new_page);
    write_enclosed(renderer, markup_of(renderer)->title, phrase);
}

static void typeset_paragraph(Renderer *renderer, Phrase phrase) {
    write_enclosed(renderer, markup_of(renderer)->paragraph, phrase);
}

static void typeset_label(Renderer *renderer, Phrase phrase) {
    write_enclosed(renderer, markup_of(renderer)->label, phrase);
}

static void typeset_item(Renderer *renderer, Phrase phrase, ListPlace place) {
    const Markup *markup = markup_of(renderer);
    Pair list = markup->lists[place.numbered];
    text_add(&renderer->out, place.first ? list.open : "");
    text_add(&renderer->out, markup->item.open);
    formula_write(renderer, phrase, BREAKS_PARAGRAPHS);
    text_add(&renderer->out, markup->item.close);
    text_add(&renderer->out, place.last ? list.close : "");
    output_keep(renderer, place.last ? NULL : list.close);
}

const Setter TYPESETTER = {typeset_line,      typeset_gap,   typeset_grid,     typeset_definition,
                           proof_rules,       proof_tree,    typeset_argument, typeset_title,
                           typeset_paragraph, typeset_label, typeset_item};

/* A typesetting language, as the strings and escapes in which LaTeX and Typst differ. All choices of
 * layout are made once, for both: formula.c, typeset.c and proof.c. */
#ifndef INDUCT_MARKUP_H
#define INDUCT_MARKUP_H

#include "render/page.h"

/* Widths are estimates, in hundredths of an em. */
enum { EM = 100 };
/* What is a little too wide for a line is set in smaller type, in which it takes this percentage of its
 * width. */
enum { SHRUNK = 85 };

typedef enum { FACE_PROSE, FACE_ITALIC, FACE_UPRIGHT, FACE_SANS, FACE_MONO } Face;

typedef struct {
    const char *open, *close;
} Pair;

/* Some rows and columns of a grid, which no page break divides. */
typedef struct {
    GridKind kind;
    const size_t *widths;
    size_t columns;
    bool fixed; /* the columns have just these widths, and their cells wrap */
    bool tight; /* they stand closer than usual */
} GridBlock;

typedef struct {
    size_t left, hanging; /* the indent of its first line, and what the others add */
    size_t above;         /* the space over it, beyond that between lines */
    bool sticky;          /* no page ends under it */
} Paragraph;

/* For a proof in words. */
typedef struct {
    void (*open_paragraph)(Text *out, Paragraph paragraph);
    const char *close_paragraph, *close_sticky;
    /* A paragraph of two columns: the first has this width, and the second the rest of the line. */
    void (*open_columns)(Text *out, Paragraph paragraph, size_t width);
    void (*next_column)(Text *out, Paragraph paragraph, size_t width);
    const char *close_columns;
    Pair bold;
    Pair relation; /* it hangs to the left of its line */
    const char *end_of_proof;
} ArgumentMarkup;

typedef struct {
    Pair document;
    const char *fragment; /* opens a fragment */
    const char *empty_page, *new_page, *gap;
    Pair title, heading, label, paragraph, smaller;
    Pair lists[2], item; /* with bullets, and numbered */
    void (*open_line)(Text *out, size_t depth, bool heading);
    const char *close_line;

    /* One character of a user's text, which stays text. Gives how many characters' room it takes. */
    size_t (*character)(Text *out, Face face, uint32_t previous, uint32_t c);
    /* One character as mathematics. False, with nothing written, if it has no such form. */
    bool (*symbol)(Text *out, uint32_t c);
    Pair faces[FACE_MONO + 1]; /* inside mathematics */
    Pair subscript, superscript, binary, relation;
    Pair measure;             /* the bars of |x| */
    Pair ordinary;            /* an operator with no space around it */
    Pair arrow, double_arrow; /* with a label over it */
    bool primes_first;        /* before a subscript */
    const char *space, *sign;
    const char *comma_break, *word_break, *paragraph_break;
    bool breaks_in_math;

    void (*open_block)(Text *out, const GridBlock *block);
    const char *close_block;
    Pair cell, fixed_cell;
    const char *between_cells, *end_row, *under_header;
    size_t block_lines; /* of a listing */

    const char *tree_definitions;
    Pair display, tree, leaf, step, rows;
    void (*open_wrapped)(Text *out, size_t width);
    const char *close_wrapped, *under_tree;
    const char *after_premise, *between_trees, *between_rows, *beside;
    void (*open_conclusion)(Text *out, size_t premises, bool bar);
    Pair name;
    const char *open_fact;
    Pair unbroken;

    ArgumentMarkup argument;
} Markup;

extern const Markup LATEX, TYPST;

static inline const Markup *markup_of(const Renderer *renderer) {
    return renderer->style.format == FORMAT_LATEX ? &LATEX : &TYPST;
}

/* A fragment is set for the narrow lines of LaTeX's standard classes. */
static inline size_t line_width(const Renderer *renderer) {
    return (size_t)EM * (renderer->style.standalone ? 47 : 34);
}

typedef enum {
    BREAKS_NONE,
    BREAKS_LINES,
    BREAKS_PARAGRAPHS /* too, now and then: TeX holds a whole paragraph in a memory of fixed size */
} Breaks;

void formula_write(Renderer *renderer, Phrase phrase, Breaks breaks);
size_t formula_width(Renderer *renderer, Phrase phrase);

void proof_tree(Renderer *renderer, const DerivationResult *derivation);
void proof_rules(Renderer *renderer, const ShownRule *rules, size_t count);

#endif

/* Results as pages for people. The wording is chosen once, in page.c, as lines, grids, rules and
 * trees; a setter puts those into plain text or a typesetting language. */
#ifndef INDUCT_PAGE_H
#define INDUCT_PAGE_H

#include "render/output.h"

/* Deeper lines say their depth instead, so that output stays linear. */
enum { MAX_INDENT = 20 };

typedef enum {
    GRID_LISTING, /* indented columns, flush left */
    GRID_TABLE    /* flush right, with the first row and column ruled off */
} GridKind;

/* Cells are made on demand, since there may be millions. */
typedef struct {
    GridKind kind;
    size_t rows, columns;
    void (*fill)(Region *region, const void *source, size_t row, size_t column, Phrase *cell);
    const void *source;
} Grid;

typedef struct {
    bool numbered, first, last;
} ListPlace;

typedef struct {
    void (*line)(Renderer *renderer, size_t depth, Mark mark, Phrase phrase);
    void (*gap)(Renderer *renderer);
    void (*grid)(Renderer *renderer, const Grid *grid);
    void (*definition)(Renderer *renderer, Phrase phrase);                   /* a grammar or a constant */
    void (*rules)(Renderer *renderer, const ShownRule *rules, size_t count); /* all with names */
    void (*tree)(Renderer *renderer, const DerivationResult *derivation);    /* an excerpt: excerpt.h */
    void (*argument)(Renderer *renderer, const ProofResult *proof);
    void (*title)(Renderer *renderer, Phrase phrase); /* it starts a page */
    void (*paragraph)(Renderer *renderer, Phrase phrase);
    void (*label)(Renderer *renderer, Phrase phrase); /* of what follows, and less than a heading */
    void (*item)(Renderer *renderer, Phrase phrase, ListPlace place);
} Setter;

extern const Setter PLAIN_SETTER, TYPESETTER;

void page_item(Renderer *renderer, const Setter *setter, const Result *result);

/* Overwrites `cell`, reusing its memory. */
static inline Phrase grid_cell(Renderer *renderer, const Grid *grid, size_t row, size_t column,
                               Phrase *cell) {
    cell->count = 0;
    grid->fill(region_of(renderer), grid->source, row, column, cell);
    return *cell;
}

/* `{...} union FAMILY`. */
void add_set(Store *store, Phrase *phrase, const SetResult *set);
/* The phrases with commas between them. */
void add_list(Region *region, Phrase *phrase, const Phrase *items, size_t count);
/* What to say of a cut: "... 3 more steps; --all shows them". */
const char *cut_notice(Region *region, uint64_t left_out, const char *noun);

#endif

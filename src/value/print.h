/* The canonical text of a value, which reads back as that value. */
#ifndef INDUCT_PRINT_H
#define INDUCT_PRINT_H

#include "base/text.h"
#include "value/store.h"

typedef enum {
    PIECE_ATOM,        /* #, an integer or a string */
    PIECE_CONSTRUCTOR, /* `text` is its name */
    PIECE_SYMBOL       /* `text` is a bracket, ", " or " -> " */
} PieceKind;

typedef void (*PieceVisitor)(void *context, PieceKind kind, const char *text, Value value);

/* Visits the pieces of a value in the order that they are written, however deep it is. */
void value_walk(Store *store, Value value, PieceVisitor visit, void *context);

void value_write(Store *store, Text *text, Value value);
/* As `str` gives it: a string is its own text. */
void value_write_bare(Store *store, Text *text, Value value);
/* For a message: cut, with "...", after about this many bytes. */
const char *value_brief(Store *store, Value value, size_t limit);

#endif

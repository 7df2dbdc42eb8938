/* Values in a notation, spaced as declared and with the brackets that the levels ask for. What is printed
 * reads back as the same value. */
#ifndef INDUCT_PRINTER_H
#define INDUCT_PRINTER_H

#include "notation/notation.h"

/* A token, or something that is still to be printed. */
typedef struct {
    PieceKind kind;
    const char *text; /* NULL for what is still to be printed, and for an atom */
    Value value;
    uint32_t place; /* of a hole */
    Slot slot;
} Piece;

typedef VECTOR(Piece) Pieces;

/* Adds the pieces of a value, one level deep: its items are PIECE_VALUEs. */
void lay_out(const Notation *notation, Store *store, Value value, const Slot *slot, Pieces *pieces);

/* Likewise those of a production, whose holes have only their `place` and `slot`. `empty` has a bit for
 * each place that prints as nothing. */
void lay_out_form(const Notation *notation, Region *region, const Production *production, const Slot *slot, uint32_t empty, Pieces *pieces);
bool prints_as_nothing(const Notation *notation, Value value, const Slot *slot);
bool needs_brackets(const Notation *notation, Region *region, const Production *operand, const Slot *slot);

/* A Speller's walk. */
bool walk_in_notation(const Speller *speller, Store *store, Value value, const Slot *slot, uint64_t items,
                      PieceVisitor visit, void *context);

/* The slot of a hole, in a form that stands in `outer` without brackets. */
Slot inner_slot(const Notation *notation, const Item *hole, const Slot *outer);
/* Whether a `-` here would be taken for an operator. */
bool follows_operand(const Slot *slot);
/* Gives each hole of a new production its slot. */
void place_slots(Production *production);
/* The token that is left out when this item is an empty hole; else SIZE_MAX. */
size_t separator_beside(const Production *form, size_t hole);

#endif

/* A notation as an extension of the parser: its tokens, which line ends count, and the Earley pass. */
#ifndef INDUCT_READER_H
#define INDUCT_READER_H

#include "notation/notation.h"
#include "syntax/extension.h"

/* The names of the commands, and NULL after the last. */
typedef const char *CommandNames(size_t index);

/* For commands, and for whatever else a person types. Where `names` is NULL no command can come, and a `;` of
 * the notation separates nothing. NULL if there is no notation. */
const Extension *notation_reader(Region *region, const Notation *notation, CommandNames *names);

/* The statements of the notation's own file, first those that its declarations stand for. A statement with
 * an error is reported and left out. It finishes the notation. */
Statements read_file_in(Notation *notation, Diagnostics *diagnostics, Sheet *sheet);

#endif

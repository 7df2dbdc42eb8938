/* A phrase as plain text, in lines that fit the terminal. */
#ifndef INDUCT_WRAPPING_H
#define INDUCT_WRAPPING_H

#include "render/output.h"

/* Goes on in a line that has `column` columns, and starts further ones at `indent`. A line ends in prose if
 * it can, else outside brackets, and never in a string. The last line is not ended. */
void plain_wrapped(Renderer *renderer, Phrase phrase, size_t column, size_t indent);

#endif

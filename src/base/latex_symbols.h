/* The characters beyond ASCII that pdflatex can set as mathematics, with amssymb. */
#ifndef INDUCT_LATEX_SYMBOLS_H
#define INDUCT_LATEX_SYMBOLS_H

#include <stddef.h>
#include <stdint.h>

/* NULL if there is none. */
const char *latex_symbol(uint32_t code_point);
/* The character of a command such as `\vdash` or `\to`, which is given with its backslash; or 0. */
uint32_t latex_code_point(const char *command, size_t length);

#endif

/* The characters beyond ASCII that pdflatex can set as mathematics, with amssymb. */
#ifndef INDUCT_LATEX_SYMBOLS_H
#define INDUCT_LATEX_SYMBOLS_H

#include <stdint.h>

/* NULL if there is none. */
const char *latex_symbol(uint32_t code_point);

#endif

/* The letters and signs beyond ASCII that pdflatex can set as text, with no package. */
#ifndef INDUCT_LATEX_TEXT_H
#define INDUCT_LATEX_TEXT_H

#include "base/text.h"

/* False, with nothing written, if there is no glyph. */
bool latex_write_text(Text *out, uint32_t c);

#endif

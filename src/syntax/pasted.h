/* What word processors, slides and PDFs make of plain text, and how it is undone. All text here is
 * valid UTF-8, and results live in the region given. */
#ifndef INDUCT_PASTED_H
#define INDUCT_PASTED_H

#include "base/text.h"

/* Outside strings, styled letters and ligatures become plain letters, all spaces plain ones and soft line
 * breaks line ends, and invisible characters go. Folding twice changes nothing more. */
Text fold_pasted(Region *region, const char *bytes, size_t length);
/* Whether folding would change the character, which is no space, if it stood outside a string. */
bool is_folded(uint32_t c);

/* Equal for names that a reader takes for the same: `R₁` and `R1`, `E–If` and `E-If`, or a Cyrillic
 * and a Latin `x`. */
const char *appearance_of(Region *region, const char *name);

/* The bytes of the bar that the text starts with, or 0. */
size_t bar_length(const char *text, const char *end);
/* Whether the first character is a superscript. The text is not empty. */
bool starts_raised(const char *text);

#endif

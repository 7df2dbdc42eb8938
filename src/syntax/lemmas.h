/* The words around a lemma's claim: `lemma NAME:` and `by induction on`. None is reserved, and a notation or
 * an alphabet may read them in its own way, so they are found in the text. Private to syntax/. */
#ifndef INDUCT_LEMMAS_H
#define INDUCT_LEMMAS_H

#include "syntax/lines.h"

/* If `lemma NAME:` starts at this token, a TOKEN_LEMMA that spans it, with the name as its node; else a
 * TOKEN_END. */
Token lemma_opening(Scanner *scanner, const Token *first);
/* Whether a line that starts so is a rule, or premises, in the file's notation. Then it is no lemma. */
bool is_rule_after_all(const LineReader *reader, const Line *line);

/* If `by induction on` starts at this token, a TOKEN_BY that spans it; else a TOKEN_END. */
Token induction_words(const Token *first);

#endif

/* A proof in words, as text and typeset: lemmas, cases, sentences and chains. */
#ifndef INDUCT_ARGUMENT_H
#define INDUCT_ARGUMENT_H

#include "render/page.h"

void plain_argument(Renderer *renderer, const ProofResult *proof);
void typeset_argument(Renderer *renderer, const ProofResult *proof);

static inline bool is_proof_heading(const ProofLine *line) {
    return line->kind == PROOF_LEMMA || line->kind == PROOF_CASE;
}

/* Whether a case or a lemma of depth 0 starts at this line, or has just ended. */
bool starts_section(const ProofResult *proof, size_t at);
/* How many rows the chain has that starts at this line. */
size_t chain_length(const ProofResult *proof, size_t first);

/* The room that the parts of a row need, in any unit. */
typedef struct {
    size_t term, reason;
} LinkWidths;

/* The width of the column of terms at which most rows have their reasons beside them. */
size_t term_column(Budget *budget, const LinkWidths *rows, size_t count, size_t room);

static inline bool has_reason_beside(LinkWidths row, size_t column, size_t room) {
    return row.reason && row.term <= column && column + row.reason <= room;
}

#endif

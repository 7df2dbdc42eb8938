#include "render/argument.h"

bool starts_section(const ProofResult *proof, size_t at) {
    const ProofLine *lines = proof->lines.items;
    if (lines[at].depth > 0 || is_proof_heading(&lines[at]))
        return lines[at].depth == 0;
    while (at > 0 && lines[at - 1].depth > 0)
        at--;
    return at > 0 && is_proof_heading(&lines[at - 1]);
}

size_t chain_length(const ProofResult *proof, size_t first) {
    const ProofLine *lines = proof->lines.items;
    size_t end = first + 1;
    while (end < proof->lines.count && lines[end].kind == PROOF_LINK && lines[end].label.count &&
           lines[end].depth == lines[first].depth)
        end++;
    return end - first;
}

size_t term_column(Budget *budget, const LinkWidths *rows, size_t count, size_t room) {
    size_t best = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        size_t column = rows[i].term, beside = 0;
        budget_spend(budget, count);
        for (size_t j = 0; j < count; j++)
            beside += has_reason_beside(rows[j], column, room);
        if (beside > most || (beside == most && column < best)) {
            best = column;
            most = beside;
        }
    }
    return best;
}

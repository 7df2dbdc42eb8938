/* What is known in one case of a proof: which formulas hold or fail, and what kinds of values terms have.
 * Facts are only added, and a mark takes them back. */
#ifndef INDUCT_BRANCH_H
#define INDUCT_BRANCH_H

#include "checker/theory.h"

typedef struct {
    uint64_t key;
    uint32_t before; /* 1 + the entry that had the key until then, or 0 */
    uint32_t origin;
    Kinds kinds; /* that the term may still have */
} BranchEntry;

/* Starts zeroed, but for the theory. */
typedef struct {
    Theory *theory;
    Map latest; /* from a key to 1 + its entry */
    VECTOR(BranchEntry) entries;
    uint32_t origin;    /* of what is added now */
    Numbers *consulted; /* if not NULL, it gets the origin of each entry that is read */
} Branch;

void branch_add(Branch *branch, Formula *fact);
/* Whether just this was added, or a formula that has it as a part which must hold. */
bool branch_has(Branch *branch, Formula *fact);
/* The facts contradict each other. */
bool is_contradictory(Branch *branch);

static inline size_t branch_mark(const Branch *branch) {
    return branch->entries.count;
}

void branch_undo(Branch *branch, size_t mark);

/* At least those that the term may have, and IS_MISSING unless it surely has a value. */
Kinds kinds_of(Branch *branch, const Formula *term);
Kinds value_kinds(Value value);

/* It has a value, and of these kinds. */
static inline bool is_surely(Branch *branch, const Formula *term, Kinds kinds) {
    return !(kinds_of(branch, term) & ~kinds);
}

/* What an operand must be, for the value of the term to be of these kinds. */
Kinds operand_kinds(const Formula *term, size_t operand, Kinds result);
/* What a term's own operation makes of its operands. */
Kinds computed_kinds(Branch *branch, const Formula *term);

/* The parts that must all hold if the formula does; none unless it is a conjunction, in some form. */
Formulas consequences_of(Theory *theory, Formula *formula);
/* The parts of which one must hold; false unless it is a disjunction, in some form. */
bool alternatives_of(Theory *theory, Formula *formula, Formulas *alternatives);

#endif

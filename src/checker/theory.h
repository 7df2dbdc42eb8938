/* What may be cited in a proof: the axioms that a program's rules give, and the theorems that the checker has
 * accepted. A theory and all its formulas live in one region. */
#ifndef INDUCT_THEORY_H
#define INDUCT_THEORY_H

#include "checker/formula.h"
#include "program/program.h"

typedef struct Theorem Theorem;

struct Theory {
    const Program *program;
    Store *store;
    Region *region;
    Map formulas; /* by their hashes */
    uint32_t made;
    Formulas items;     /* the variables of F_EVERY and F_LISTED, by how deeply others nest in them */
    Map sets;           /* to their Axioms */
    Map opaques;        /* by their parts */
    Map laws;           /* see law_about */
    Map natives;        /* from a native_value to a node that applies it */
    Map sources;        /* see sources_with_fractions */
    Map valid;          /* from a formula that may be cited to its Theorem, or to AXIOM */
    uint32_t functions; /* how many have been admitted */
};

enum { AXIOM = 1 };

/* A part of a rule that proofs know nothing of, but that it depends only on its variables. */
typedef struct {
    const Rule *rule;
    const Part *part;
    Numbers variables; /* of the rule: the arguments, then the value if it has one */
} Opaque;

/* `forall variables: conditions implies the head is a row of the set`. */
typedef struct {
    const Rule *rule;
    Implication parts;
    Formulas head;
    Formula *formula;
} RuleAxiom;

typedef struct {
    Set *set;
    Sets component; /* the sets that are recursive with it, itself included */
    bool function;  /* its facts are written as equations about an F_CALL */
    bool circular;  /* the component recurses through a negation, and has not been shown to descend */
    Formula *uniqueness;
    Map descents; /* by their potentials */

    /* While it is circular, and if it has too many rules, there are none of these. */
    VECTOR(RuleAxiom) rules;
    Formula *inversion; /* a fact comes from one of the rules, which are the operands of an F_OR, in order */
    Formula *ranked_inversion; /* and its premises from the component rank lower; NULL for a greatest set */
    uint32_t translated;       /* 1 + the theory's `functions` at that time */
} Axioms;

Theory *theory_new(const Program *program, Region *region);
Axioms *axioms_of(Theory *theory, Set *set);
bool is_function(const Theory *theory, const Set *set);
/* An F_JUDGE as the theory writes it now: for a function, an equation. */
Formula *stated_judgment(Theory *theory, Formula *judgment);

static inline bool is_valid(const Theory *theory, const Formula *formula) {
    return map_get(&theory->valid, formula->id) != 0;
}

/* That a valued set has one value at most. Once it is valid, the set can be admitted as a function. */
Formula *uniqueness_of(Theory *theory, Set *set);
bool admit_function(Theory *theory, Set *set);

/* A number for each fact of a component: the sum of these columns, or of the sizes of their trees. */
typedef struct {
    uint64_t columns;
    bool by_size;
} Potential;

/* That each rule of the component only asks for facts whose potential is less, by 1 at least, than its
 * conclusion's, and that this is not negative. Once it is valid, the component has a meaning, and axioms. */
Formula *descent_of(Theory *theory, Set *set, Potential potential);
bool admit_descent(Theory *theory, Set *set, Potential potential);

#endif

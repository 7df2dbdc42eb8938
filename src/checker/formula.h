/* The terms and formulas that proofs speak of. As in a rule, a term may have no value, and an atom is then
 * false; a variable always has one. Formulas are interned in their theory, so equal ones are one pointer. */
#ifndef INDUCT_FORMULA_H
#define INDUCT_FORMULA_H

#include "program/core.h"

typedef struct Theory Theory;
typedef struct Formula Formula;
typedef VECTOR(Formula *) Formulas;

/* What a term's value may be, as a set of bits. */
typedef uint32_t Kinds;
enum {
    IS_MISSING = 1 << 0,
    IS_HASH = 1 << 1,
    IS_NEGATIVE = 1 << 2,
    IS_ZERO = 1 << 3,
    IS_POSITIVE = 1 << 4,
    IS_FRACTION = 1 << 5,
    IS_LETTER = 1 << 6, /* a string of length 1 */
    IS_OTHER_STRING = 1 << 7,
    IS_TERM = 1 << 8,
    IS_TUPLE = 1 << 9,
    IS_LIST = 1 << 10,
    IS_EMPTY_SET = 1 << 11,
    IS_OTHER_SET = 1 << 12,
    IS_OTHER_MAP = 1 << 13,
    IS_VALUE = (1 << 14) - 2,
    IS_NATURAL = IS_ZERO | IS_POSITIVE,
    IS_INTEGER = IS_NEGATIVE | IS_NATURAL,
    IS_NUMBER = IS_INTEGER | IS_FRACTION,
    IS_STRING = IS_LETTER | IS_OTHER_STRING,
    IS_SEQUENCE = IS_STRING | IS_LIST,
    IS_SET = IS_EMPTY_SET | IS_OTHER_SET,
    IS_MAP = IS_EMPTY_SET | IS_OTHER_MAP,
    IS_COLLECTION = IS_LIST | IS_SET,
    IS_SIZED = IS_SEQUENCE | IS_TUPLE | IS_SET | IS_MAP
};

/* After each, its `data` and its arguments. */
typedef enum {
    F_FREE,         /* a name; it stands for one value throughout a branch of a proof */
    F_BOUND,        /* a name */
    F_VALUE,        /* a Value that is no term, tuple or list */
    F_TERM,         /* a constructor */
    F_APPLY,        /* an Operation */
    F_CALL,         /* a Set that has been shown to have one value at most */
    F_OPAQUE_VALUE, /* an Opaque */
    F_IF,           /* test, then, else */
    F_COUNT,        /* collection, item: how often it occurs */
    F_NODES,        /* 1 + a constructor: how often it occurs in the value. With 0, the size of its tree */
    F_LISTED,       /* x, test, element, source: `[element | x in source, test]` */

    F_JUDGE,  /* a Set */
    F_OPAQUE, /* an Opaque; or 0, for whether a fraction that no search lists counts as a value of a variable
               */
    F_EQUAL,
    F_UNEQUAL,
    F_LESS,
    F_AT_MOST,
    F_IN,
    F_SUBSET,
    F_KIND,  /* Kinds */
    F_EVERY, /* IS_LIST, IS_SET or IS_STRING; x, test, value: it is of that kind, and all its items pass */

    F_RANKED, /* whether strictly; a judgment: it has a derivation no higher than that of the induction */
    F_TRUE,
    F_FALSE,
    F_NOT,
    F_AND,
    F_OR,
    F_IMPLIES,
    F_IFF,
    F_FORALL, /* the variables, then the body */
    F_EXISTS
} FormulaKind;

enum { WITH_FREE = 1, WITH_BOUND = 2, WITH_CALL = 4, WITH_IF = 8, WITH_RANK = 16 };

struct Formula {
    FormulaKind kind;
    uint32_t id; /* from 1, in the order of making */
    uint32_t count;
    uint32_t size; /* as a tree */
    uint16_t depth;
    uint16_t with; /* what occurs in it */
    uint64_t data;
    Value value; /* if it is written out; else NO_VALUE */
    Formula *args[];
};

/* The budget is stopped with STOP_SIZE before a formula passes these. */
enum { MAX_FORMULA_SIZE = 1 << 17, MAX_FORMULA_DEPTH = 400 };

Formula *f_make(Theory *theory, FormulaKind kind, uint64_t data, Formula *const *args, size_t count);
/* Arguments that are NULL are left out. */
Formula *f_of(Theory *theory, FormulaKind kind, uint64_t data, Formula *first, Formula *second);
/* A new one, whatever its name, which may be NULL. */
Formula *f_variable(Theory *theory, FormulaKind kind, const char *name);
Formula *f_value(Theory *theory, Value value);
Formula *f_number(Theory *theory, int64_t number);
Formula *f_truth(Theory *theory, bool truth);
/* It takes a negation off, if there is one. */
Formula *f_not(Theory *theory, Formula *formula);
Formula *f_equal(Theory *theory, Formula *left, Formula *right);
Formula *f_kind(Theory *theory, Kinds kinds, Formula *term);
Formula *f_apply(Theory *theory, Operation operation, Formula *first, Formula *second);
Formula *f_if(Theory *theory, Formula *test, Formula *then, Formula *otherwise);
/* F_AND or F_OR, flattened, and without what is plainly true or false. */
Formula *f_junction(Theory *theory, FormulaKind kind, Formula *const *args, size_t count);
Formula *f_and(Theory *theory, Formula *first, Formula *second);
Formula *f_or(Theory *theory, Formula *first, Formula *second);
Formula *f_implies(Theory *theory, Formula *condition, Formula *consequence);
/* F_FORALL or F_EXISTS, or just the body if there is no variable. */
Formula *f_quantifier(Theory *theory, FormulaKind kind, Formulas variables, Formula *body);
/* That the term has a value. */
static inline Formula *f_defined(Theory *theory, Formula *term) {
    return f_equal(theory, term, term);
}

/* `forall variables: conditions implies goal`, in which each part may be missing. */
typedef struct {
    Formulas variables, conditions;
    Formula *goal;
} Implication;

Implication implication_of(Theory *theory, Formula *formula);
Formula *f_implication(Theory *theory, Implication implication);
/* Adds the operands of an F_AND, or else the formula. */
/* An empty vector. */
Formulas room_for_formulas(Theory *theory, size_t count);
size_t occurrences_in(const Formula *term, const Formula *formula);
/* The free ones. */
void add_variables_of(Theory *theory, Formula *formula, Formulas *variables);
void add_conjuncts_of(Theory *theory, Formula *formula, Formulas *conjuncts);

/* The same with other arguments, each of which is `change` of the old one. */
typedef Formula *(*FormulaChange)(void *context, Formula *formula);
Formula *f_mapped(Theory *theory, Formula *formula, FormulaChange change, void *context);
/* Puts `to[i]` for each `from[i]`, but not where that is a variable which is bound anew, or `to[i]` is NULL.
 * No quantifier around the place may bind a variable of `to[i]`. */
Formula *f_replaced(Theory *theory, Formula *formula, Formula *const *from, Formula *const *to, size_t count);
Formula *f_with(Theory *theory, Formula *formula, Formula *from, Formula *to);
/* The body of a quantifier, for these terms. */
Formula *f_instance(Theory *theory, Formula *quantifier, Formula *const *terms);

bool occurs_in(const Formula *part, const Formula *formula);
/* At a place where the formula, an atom or a term, needs its value. */
bool is_needed_in(const Formula *part, const Formula *formula);
/* No variable in it lacks its quantifier. */
bool is_closed_formula(const Formula *formula);
bool has_formula(Formulas formulas, const Formula *formula);
void add_new_formula(Theory *theory, Formulas *formulas, Formula *formula);

static inline bool is_atomic(const Formula *formula) {
    return formula->kind >= F_JUDGE && formula->kind <= F_EVERY;
}

static inline bool is_term(const Formula *formula) {
    return formula->kind < F_JUDGE;
}

static inline bool applies(const Formula *formula, Operation operation) {
    return formula->kind == F_APPLY && formula->data == operation;
}

/* A term, tuple or list, which equals another only part by part. */
static inline bool is_constructed(const Formula *formula) {
    return formula->kind == F_TERM || applies(formula, DO_TUPLE) || applies(formula, DO_LIST);
}

static inline bool is_same_symbol(const Formula *a, const Formula *b) {
    return a->kind == b->kind && a->data == b->data && a->count == b->count;
}

/* How many of its first arguments are variables that it binds. */
static inline size_t binder_count(const Formula *formula) {
    return formula->kind >= F_FORALL ? formula->count - 1
                                     : formula->kind == F_EVERY || formula->kind == F_LISTED;
}

/* Of a quantifier, its body; of F_EVERY and F_LISTED, what they walk. */
static inline Formula *last_of(const Formula *formula) {
    return formula->args[formula->count - 1];
}

/* The first argument that an atom or a term needs the value of. It needs all after that too. */
static inline size_t first_needed(const Formula *formula) {
    return formula->kind == F_IF || formula->kind > F_EVERY ? formula->count
           : binder_count(formula)                          ? formula->count - 1
                                                            : 0;
}

static inline Set *set_of_formula(const Formula *formula) {
    return pointer_of(formula->data);
}

static inline const char *variable_name(const Formula *variable) {
    return pointer_of(variable->data);
}

#endif

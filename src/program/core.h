/* The few forms that every rule is lowered to. A rule is a head and a bag of parts, in no order;
 * calls, `if`s and comprehensions have become parts with a fresh variable for their value. All of
 * it lives in the region that it was lowered in, and keeps the syntax that it came from. */
#ifndef INDUCT_CORE_H
#define INDUCT_CORE_H

#include "syntax/tree.h"
#include "value/domain.h"
#include "value/operation.h"

typedef struct Set Set;
typedef struct Rule Rule;
typedef struct Part Part;
typedef struct Expr Expr;
typedef struct Module Module;

typedef VECTOR(Expr *) Exprs;
typedef VECTOR(Part *) Parts;
typedef VECTOR(Rule *) Rules;
typedef VECTOR(Set *) Sets;

typedef enum { EXPR_VALUE, EXPR_VARIABLE, EXPR_APPLY } ExprKind;

struct Expr {
    ExprKind kind;
    Operation operation;
    uint32_t index; /* of the variable, or of a DO_TERM's constructor */
    Value value;
    Exprs operands;
    const Node *node;
};

/* Parts that must all hold. */
typedef struct {
    Parts parts;
    Numbers shared; /* its variables that also occur outside it */
    Part *element;  /* in a comprehension: the PART_REQUIRE that gives an element once the parts hold */
    bool has_premises;
} Block;

typedef enum {
    PART_JUDGE,   /* `terms` are a row of `set` */
    PART_COMPARE, /* `test` holds of the two terms */
    PART_MEMBER,  /* terms[0] is in what `among` says */
    PART_HOST,    /* a question about K or the layers, which only a command may ask */
    PART_NOT,
    PART_OR,
    PART_IF,      /* test, then, else */
    PART_FORALL,  /* range, body */
    PART_GROUP,   /* one condition of several parts, such as an `exists` */
    PART_REQUIRE, /* its block fixes `terms`, or else the comprehension or `forall` around it has no value */
    PART_COLLECT  /* terms[0] is the `fold` of the elements of all its blocks */
} PartKind;

typedef enum {
    AMONG_COLLECTION, /* terms[1] */
    AMONG_RANGE,      /* terms[1]..terms[2] */
    AMONG_DOMAIN,     /* `domain`, with the letters of DOMAIN_WORDS in terms[1] */
    AMONG_COLLECTIONS /* every set and list; only ever a test */
} Among;

typedef enum { FOLD_SET, FOLD_LIST, FOLD_MEX, FOLD_MIN, FOLD_MAX, FOLD_SIZE } Fold;

/* terms[0] is the answer, and the others are the question. */
typedef enum {
    HOST_CANDIDATES, /* the arguments */
    HOST_HEIGHT,     /* the row */
    HOST_LAYER,      /* the layer's number */
    HOST_LAYER_SIZE,
    HOST_IN_LAYER /* here terms[0] is an element of the layer */
} HostQuestion;

typedef struct {
    HostQuestion question;
    Set *set;
} Host;

/* Where a part was written, in the order that a search takes them. */
typedef enum { ORIGIN_WHERE, ORIGIN_ABOVE, ORIGIN_CONCLUSION } Origin;

typedef struct {
    Among among;
    Domain domain;
    bool checking; /* no user wrote it: it only tests a value's kind */
} Membership;

/* A condition of a list comprehension. It is a test only if its variables are known, and it has no `_`. */
typedef struct {
    Numbers variables;
    bool anonymous;
} Generator;

struct Part {
    PartKind kind;
    Origin origin;
    uint32_t order; /* as written; a call comes after the calls in its arguments */
    bool premise;   /* it is one, or has one inside */
    const Node *node;
    Exprs terms;
    VECTOR(Block *) blocks;
    Numbers shared;       /* with blocks: its variables that also occur outside it */
    Numbers inputs;       /* those that must be known before it runs */
    const Part *replaced; /* a premise from a greatest set, which is still a source of fractions */
    union {
        struct { /* PART_JUDGE */
            Set *set;
            bool stated; /* it stands above the bar as such */
        };
        Test test;            /* PART_COMPARE */
        Membership member;    /* PART_MEMBER */
        Host host;            /* PART_HOST */
        Generator *generator; /* PART_GROUP; NULL outside a list comprehension */
        Fold fold;            /* PART_COLLECT */
    };
};

typedef struct {
    const char *name;     /* NULL for `_` and for the value of a call */
    const Node *node;     /* its first occurrence */
    uint32_t mentions;    /* in the text */
    uint32_t containing;  /* those of them that stand right of `in` */
    uint32_t occurrences; /* in the head and the parts */
} Variable;

struct Rule {
    const char *name; /* NULL in a question */
    Set *set;
    Exprs head; /* a term for each column */
    Block body;
    VECTOR(Variable) variables;
    const Statement *statement; /* NULL in a question; a grammar's rules have one made for them */
    const Module *module;
    Span span;
    bool refuting; /* it was made from a rule of a greatest set, whose premises fix no variable */
    Map meanings;  /* from a Node to its Expr, unless that is a plain value */
};

/* Where a value may get fractions from, as a set of bits; see fractions.h. */
typedef uint64_t Sources;

#define UNBOUNDED INT64_MIN
#define NO_INTEGERS INT64_MAX

typedef enum {
    ROLE_NAMED,     /* rules conclude it under its name */
    ROLE_OWN,       /* a file's own set, D */
    ROLE_GRAMMAR,   /* `Name ::= ...` */
    ROLE_CONSTANT,  /* a `let` */
    ROLE_QUESTION,  /* the answers to a command or an assertion */
    ROLE_PARAMETER, /* the `r` of `star(r, x, y)`, in the rule as it is written */
    ROLE_CONTAINER, /* a grammar's List, Set or Map; also a sort, or a sized set */
    ROLE_REFUTED,   /* what is not in a greatest set; see greatest.h */
    ROLE_LIFTED     /* a block that needs a table of its own; see block_lift */
} Role;

struct Set {
    const char *name;
    Role role;
    size_t arity; /* the arguments */
    size_t width; /* and the value, if it has one */
    bool valued;
    bool recursive;
    bool coinductive; /* it is declared so */
    bool greatest;    /* and it is recursive, so that this matters */
    bool finite;      /* known to be */
    bool reaching;    /* its last column is best found from the others, but may have endless values */
    uint32_t index;
    uint32_t component;      /* sets that are recursive with each other share one */
    int64_t *lower_bounds;   /* for each column, no number in it is less; NULL where nothing is known */
    int64_t *integer_bounds; /* the program's own, while a command has admitted fractions */
    Value *upper_bounds;     /* see upper_bounds.h; NULL where nothing is known */
    Sources *sources;        /* for each column; NULL where nothing is known */
    Rules rules;
    Rules deciding; /* of a greatest set: a search takes these in their place */
    Set *refuted;   /* and they ask this */
    Set *fellow;    /* the next greatest set of its component, in a ring */
    Span span;
    const Native *test; /* of a sort: it gives back just the members, without the rules; or NULL */

    /* See instances.h. */
    const Node *
        *callers;        /* of a generic set: for each argument, a call that makes it a set's name, or NULL */
    const Set *generic;  /* that this is an instance of */
    Set *base;           /* that this is a closure of; an exponent is then its first column */
    char sign;           /* of a closure: `*`, `+` or `^` */
    Rules turned;        /* of a closure: a search takes these in place of its rules, */
    size_t sought, side; /* if it lacks just so many columns from that one on */

    /* See narrowed.h. */
    Set *original;  /* that this is a narrowed copy of */
    uint32_t least; /* 1 + a column in which a number makes all greater ones needless; or 0 */
    bool once;      /* a call needs only one answer */
    bool gradual;   /* it is searched breadth first, so that good answers tend to come before bad ones */
};

/* No user wrote it. Its facts add no height, are never shown, and stand for their own premises. */
/* The name by which its values are asked for. */
static inline const char *called_name(const Set *set) {
    return set->role == ROLE_OWN ? "N" : set->name;
}

static inline bool is_hidden(const Set *set) {
    return set->role == ROLE_CONTAINER || set->role == ROLE_LIFTED;
}

static inline const Rules *searched_rules(const Set *set) {
    return set->greatest ? &set->deciding : &set->rules;
}

static inline bool is_from_grammar(const Set *set) {
    return set->role == ROLE_GRAMMAR || set->role == ROLE_CONTAINER;
}

static inline bool is_apply(const Expr *expr, Operation operation) {
    return expr->kind == EXPR_APPLY && expr->operation == operation;
}

static inline bool is_same_variable(const Expr *a, const Expr *b) {
    return a->kind == EXPR_VARIABLE && b->kind == EXPR_VARIABLE && a->index == b->index;
}

static inline Expr *operand(const Expr *expr, size_t index) {
    return expr->operands.items[index];
}

static inline Expr *term(const Part *part, size_t index) {
    return part->terms.items[index];
}

static inline Block *block_of(const Part *part, size_t index) {
    return part->blocks.items[index];
}

/* A loop is a `forall` or a comprehension. Its first blocks are its ranges, and each has a body. */
static inline size_t range_count(const Part *loop) {
    return loop->kind == PART_COLLECT ? loop->blocks.count : 1;
}

static inline const Block *body_of(const Part *loop, const Block *range) {
    return range->element ? block_of(range->element, 0) : block_of(loop, 1);
}

static inline bool is_inequality(const Part *part) {
    return part->kind == PART_COMPARE && (part->test == TEST_LESS || part->test == TEST_AT_MOST);
}

/* The side condition of a metavariable, which no user wrote. */
static inline bool is_sort_check(const Rule *rule, const Part *part) {
    const Expr *first = part->kind == PART_JUDGE || part->kind == PART_MEMBER || part->kind == PART_COMPARE
                            ? term(part, 0)
                            : NULL;
    return first && first->kind == EXPR_VARIABLE && rule->variables.items[first->index].name &&
           part->node == rule->variables.items[first->index].node &&
           (part->kind == PART_COMPARE ? part->test == TEST_UNEQUAL
                                       : part->kind == PART_MEMBER || is_hidden(part->set));
}

static inline bool is_generator(const Part *part) {
    return part->kind == PART_GROUP && part->generator;
}

static inline bool has_number(Numbers numbers, uint32_t number) {
    bool found = false;
    for (size_t i = 0; !found && i < numbers.count; i++)
        found = numbers.items[i] == number;
    return found;
}

/* An axiom with nothing left to compute. */
bool is_atom(const Rule *rule);

typedef void (*VariableVisitor)(void *context, uint32_t variable);
/* The visitor that sets the variable's place in an array of bool. */
void mark_variable(void *marks, uint32_t variable);
/* Every occurrence, in nested blocks too. */
void expr_variables(const Expr *expr, VariableVisitor visit, void *context);
void part_variables(const Part *part, VariableVisitor visit, void *context);
/* Whether all its variables have a mark; whether one has. */
bool has_only_known(const Expr *expr, const bool *known);
bool expr_has_marked(const Expr *expr, const bool *marks);
bool part_has_marked(const Part *part, const bool *marks);
bool expr_mentions(const Expr *expr, uint32_t variable);
bool part_mentions(const Part *part, uint32_t variable);

typedef void (*PartVisitor)(void *context, Part *part);
/* Every part at any depth, each after those inside it. */
void block_parts(const Block *block, PartVisitor visit, void *context);

typedef bool (*PartTest)(const void *context, const Part *part);
/* Whether it, or a part at any depth in it, passes. */
bool has_part(const Part *part, PartTest test, const void *context);
bool block_has_part(const Block *block, PartTest test, const void *context);

static inline bool asks_host(const void *context, const Part *part) {
    (void)context;
    return part->kind == PART_HOST;
}

/* Works out what is shared between the parts of a finished rule. */
void rule_share_variables(Region *region, Rule *rule);

/* Makes a block of `rule` the one rule of a new lifted set over the variables that it shares,
 * and gives the judgment that stands for it. */
Part *block_lift(Region *region, const Rule *rule, const Block *block, const Part *around);

#endif

/* The syntax tree. Judgments, conditions and values are all expressions here; program/ sorts them
 * out. A tree lives in the region of the diagnostics that it was parsed with. */
#ifndef INDUCT_TREE_H
#define INDUCT_TREE_H

#include "syntax/source.h"

/* Later stages recurse over the tree, so its height is limited too, a little above the brackets'. */
enum { MAX_NESTING = 10000, MAX_TREE_HEIGHT = 12000 };

typedef enum {
    NODE_NAME,
    NODE_NUMBER,
    NODE_STRING,
    NODE_HASH,
    NODE_CALL, /* text(children) */
    NODE_TUPLE,
    NODE_LIST,
    NODE_SET,
    NODE_MAP,    /* key, value, key, value */
    NODE_SET_OF, /* {element | conditions} */
    NODE_LIST_OF,
    NODE_LOOK_UP, /* x[key] */
    NODE_REPLACE, /* x[key -> value] */
    NODE_ROW,     /* a grammar's alternative: operands side by side */
    NODE_ALL,     /* conditions, separated by commas */
    NODE_IF,
    NODE_FORALL,
    NODE_EXISTS,
    NODE_NOT,
    NODE_MEASURE, /* |x| */
    NODE_NEGATE,
    /* The binary operators; the first four are connectives, and those up to NODE_SUBSET comparisons. */
    NODE_IMPLIES,
    NODE_IFF,
    NODE_OR,
    NODE_AND,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_LESS,
    NODE_AT_MOST,
    NODE_GREATER,
    NODE_AT_LEAST,
    NODE_DIVIDES,
    NODE_NOT_DIVIDES,
    NODE_CONGRUENT, /* the modulus is a third child */
    NODE_INCONGRUENT,
    NODE_IN,
    NODE_NOT_IN,
    NODE_SUBSET,
    NODE_UNION,
    NODE_MINUS,
    NODE_INTER,
    NODE_JOIN,
    NODE_RANGE,
    NODE_XOR,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_FRACTION,
    NODE_DIVIDE,
    NODE_MODULO,
    NODE_POWER
} NodeKind;

/* How a node was written, where that changes no meaning. */
typedef enum {
    STYLE_PLAIN = 0,
    STYLE_SIDE_BY_SIDE = 1, /* 2n */
    STYLE_RAISED = 2,       /* n² */
    STYLE_BARE_MODULUS = 4, /* a ≡ b mod m */
    STYLE_COLON = 8,        /* {x : C} */
    STYLE_RANGED = 16       /* {x in S | C}, whose first condition is `x in S` */
} NodeStyle;

typedef struct Node Node;

struct Node {
    NodeKind kind;
    uint16_t height;
    bool bracketed; /* it stood in round brackets, which its span includes */
    uint8_t style;  /* NodeStyles */
    bool passed;    /* it names a set as the argument of another; program/ finds that out */
    Span span;
    const char *text;      /* a name, a number's digits, or a string's contents */
    size_t length;         /* of a string's contents */
    const char *lettering; /* of a word on paper, or a form about one: how it was typed. Else NULL */
    VECTOR(Node *) children;
    const struct Production *production; /* of a notation, if it was written in one */
};

static inline Node *child(const Node *node, size_t index) {
    return node->children.items[index];
}

static inline bool is_comparison(const Node *node) {
    return node->kind >= NODE_EQUAL && node->kind <= NODE_SUBSET;
}

static inline bool is_divisibility(const Node *node) {
    return node->kind >= NODE_DIVIDES && node->kind <= NODE_INCONGRUENT;
}

/* What may be listed before `in`, as in `u, v in S`. */
static inline bool can_be_ranged(const Node *node) {
    return node->kind == NODE_NAME ||
           (node->lettering && (node->kind == NODE_STRING || node->kind == NODE_JOIN));
}

static inline bool is_connective(const Node *node) {
    return node->kind == NODE_FORALL || node->kind == NODE_EXISTS || node->kind == NODE_NOT ||
           (node->kind >= NODE_IMPLIES && node->kind <= NODE_AND);
}

static inline bool opens_scope(const Node *node) {
    return node->kind == NODE_SET_OF || node->kind == NODE_LIST_OF || node->kind == NODE_NOT ||
           node->kind == NODE_FORALL || node->kind == NODE_EXISTS;
}

/* A quotient with no space around its `/`, such as 1/2. */
static inline bool is_tight_fraction(const Node *node) {
    return node->kind == NODE_FRACTION && child(node, 0)->span.end + 1 == child(node, 1)->span.start;
}

/* Whether it is written `?x`, and so is a variable whatever else has that name. A form may start so too. */
static inline bool has_question_mark(const Node *node) {
    return node->kind == NODE_NAME && !node->production && node->span.source &&
           node->span.source->text[node->span.start] == '?';
}

/* Whether it is this name, or with NODE_CALL a call of it. */
static inline bool is_named(const Node *node, NodeKind kind, const char *name) {
    return node->kind == kind && strcmp(node->text, name) == 0;
}

typedef enum {
    STATEMENT_RULE,
    STATEMENT_GRAMMAR,
    STATEMENT_LET,
    STATEMENT_USE,
    STATEMENT_MAIN,
    STATEMENT_ASSERT,
    STATEMENT_LEMMA, /* its `where` holds what follows `by induction on` */
    STATEMENT_SHOW,
    STATEMENT_COINDUCTIVE,
    STATEMENT_DECLARATION /* `syntax` or `judgment`; it only marks the place */
} StatementKind;

/* A NODE_ALL, and the words before it, such as `, then `. After `otherwise` it is NULL. */
typedef struct {
    const char *words;
    const Node *items;
} WrittenClause;

/* A sentence, or a rule with several conclusions. The statements that it stands for follow each other. */
typedef struct {
    const Node *name;
    const Node *conclusions;       /* a NODE_ALL */
    size_t rules;                  /* how many it stands for */
    VECTOR(WrittenClause) clauses; /* none unless it is a sentence */
    bool arrow, barred, stopped;   /* it has `⇒`; a bar; a full stop */
} Written;

typedef struct {
    StatementKind kind;
    Span span;
    Node *name;       /* of the rule (or NULL), grammar, constant, lemma, file or main set */
    Node *premises;   /* above the bar: a NODE_ALL, or NULL */
    Node *body;       /* the conclusion, value or pattern; a NODE_ALL of alternatives, claims or sets */
    Node *where;      /* a NODE_ALL, or NULL; of `show`, its words and strings in turn */
    bool generated;   /* a declaration stands for it */
    Written *written; /* of a rule; NULL if it was written just so */
} Statement;

typedef VECTOR(Statement) Statements;

/* Null children are left out. */
Node *node_new(Diagnostics *diagnostics, NodeKind kind, Span span, Node *first, Node *second);
Node *node_text(Diagnostics *diagnostics, NodeKind kind, Span span, const char *text);
/* Gives the parent. */
Node *node_add(Diagnostics *diagnostics, Node *parent, Node *last);

/* Whether the conditions stand apart by more than a comma, so that in `n; k in 1..3` only k is ranged. With
 * `gaps`, a wide gap counts too. */
bool stand_apart(const Node *first, const Node *second, bool gaps);

/* How an operator is typed. */
const char *operator_spelling(NodeKind kind);

/* How often the name stands in it. Either may be NULL. */
size_t mentions(const Node *node, const char *name);

#endif

/* One text on its way through the Earley pass. Private to notation/. The chart has a region of its own;
 * only the trees that are built from it last. */
#ifndef INDUCT_CHART_H
#define INDUCT_CHART_H

#include "notation/terminals.h"
#include "syntax/token.h"

/* A token, with what the notation knows about it. */
typedef struct {
    const Token *token;
    const Keyword *keyword;
    int type;
    bool marked; /* `?e` */
    bool called; /* a name that `(` touches, and that may be called */
    bool bound;  /* it looks as if a quantifier binds it */
    bool word;   /* a name that is letters and metavariables */
    bool simple; /* a name or literal that nothing is applied to */
    bool gap;    /* a wide space, which the token follows */
    const Metavariable *metavariable;
    const Definition *definition;
} Lexeme;

typedef struct State State;
typedef struct Want Want;

/* How a state came about: from the one before it, by a token or by the text in a hole. */
typedef struct Link {
    State *previous;
    State *child;             /* NULL for a token */
    const struct Link *rival; /* another way, at the same price */
} Link;

/* A production, read from the start of its `want` up to `end`. */
struct State {
    const Production *production;
    Want *want;
    uint32_t at; /* the next item */
    uint32_t end;
    Price price;
    uint64_t blocks; /* the operator classes that cannot take the text as their first operand */
    Link link;
    State *older;   /* of the same want */
    State *waiting; /* for the same want as this one */
    union {
        Want *awaited;
        const Sort *sort; /* of a complete one: what its text evidently is, or NULL */
    };
    Node *node;
    uint16_t height;
    bool queued, visited;
};

/* A sort that is looked for at a position. */
struct Want {
    const Sort *sort;
    uint64_t forbidden; /* operator classes, at its left edge */
    Reach reach;
    uint32_t start;
    State *states;  /* the newest first */
    State *waiting; /* NULL for the whole text */
    Want *sibling;
    struct Outlook *outlooks;
};

typedef VECTOR(State *) States;

typedef struct {
    const Notation *notation;
    Diagnostics *diagnostics;
    Region *region;
    const Lexeme *lexemes; /* and one more, of type TOKEN_END */
    size_t count;
    Span end;
    bool names;    /* a word in a hole that admits strings is that string */
    bool claim;    /* unless it is a metavariable */
    bool literal;  /* it is an answer, with no variable but logic variables */
    bool written;  /* it is no command, so `?a` is a logic variable, whatever `a` stands for */
    bool pattern;  /* it has nothing to work out */
    bool rough;    /* the file's own names are not known yet */
    bool compares; /* there is a comparison among the lexemes */

    /* Of one run. */
    bool lenient;
    size_t blind;    /* at this position, nothing is left out for what comes next */
    size_t position; /* where it stopped */
    States last;     /* the states there */
    bool too_long;   /* it was given up */
} Chart;

static inline bool is_complete(const State *state) {
    return state->at == state->production->items.count;
}

static inline const Item *next_item(const State *state) {
    return &state->production->items.items[state->at];
}

static inline bool may_start(const uint64_t *first, const Lexeme *lexeme) {
    return has_terminal(first, (size_t)lexeme->type) ||
           (lexeme->keyword && has_terminal(first, BASE_TERMINALS + lexeme->keyword->number));
}

/* lexemes.c */
/* Above a bar, `;` and wide gaps separate. `further` tokens follow that may bind names, as after `for`. */
void make_lexemes(Chart *chart, const Token *tokens, size_t count, size_t further, bool premises);
/* The names that are listed before an `in` after the token at `at`. */
void note_ranged_names(Region *region, const Token *tokens, size_t at, size_t count, Map *names);
void note_metavariables(const Chart *chart, Region *region, const Token *tokens, size_t count, Map *names);

typedef enum { LEAF_LITERAL, LEAF_EMPTY, LEAF_NAME, LEAF_CONSTANT, LEAF_VARIABLE } LeafKind;

typedef struct {
    LeafKind kind;
    Price price;      /* PRICE_NEVER if it does not fit */
    const Sort *sort; /* that it shows, or NULL */
} Leaf;

Leaf leaf_in(const Chart *chart, const Sort *sort, const Lexeme *lexeme);
/* The price of a constant or a call of the first sort, which may be NULL, in a hole of the second. */
Price fitting_price(const Notation *notation, const Sort *shown, const Sort *hole);
/* Whether the keyword, which may be NULL, follows the first hole of one of the sort's forms. */
bool is_own_operator(const Sort *sort, const Keyword *keyword);
/* The price of reading the lexeme as the item, which is no hole; or PRICE_NEVER. */
Price token_price(const Chart *chart, const Item *item, const Lexeme *lexeme);

/* earley.c */
/* The cheapest reading of all the lexemes, or NULL. It is a state whose one hole is the text. */
State *read_lexemes(Chart *chart, const Sort *sort, Reach reach);

/* trees.c */
Span span_of_lexemes(const Chart *chart, size_t start, size_t end);
/* A NODE_ALL. Unwinds if two cheapest readings differ. */
Node *build_conditions(Chart *chart, State *whole);

/* slips.c */
/* Unwinds at an operator of the base language whose operand is a term that it cannot be meant for. */
void check_operands(const Chart *chart, const Node *conditions);
/* The same for what shows only in how the text was read, once its nodes are built. It may also warn. */
void check_reading(const Chart *chart, const State *whole);
/* Warns about a rule whose result has nothing to do with that of a premise, which goes unused. */
void check_result(const Notation *notation, Diagnostics *diagnostics, const Statement *rule);

/* complaints.c */
/* As it is declared, without its `[...]`. */
const char *form_text(Region *region, const Production *production);
_Noreturn void fail_ambiguous(const Chart *chart, const State *state, const Link *first, const Link *second);
/* After a run that found no reading. */
_Noreturn void fail_unread(Chart *chart, const Sort *sort, Reach reach);
/* Unwinds at `nodes(2 * 3 + 1)` where only `+` is a form, since it would be computed as a sum. */
void refuse_mixed_operators(const Chart *chart, const Node *node);

#endif

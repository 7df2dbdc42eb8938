/* Plans: a rule's parts in an order that works for what is known, as instructions over numbered
 * registers. A planner and its plans live in one command's region.
 *
 * A plan runs forwards until something fails, and then resumes its newest choice. An instruction
 * that makes a choice is followed by its twin, which is where the choice resumes; its `state`
 * register holds the choice before it, and the registers after that its progress. */
#ifndef INDUCT_PLAN_H
#define INDUCT_PLAN_H

#include "program/core.h"

/* A register if it is not negative, else a constant. */
typedef int32_t Operand;
#define UNKNOWN INT32_MAX

/* `x`, `y` and `z` are operands, and `to` is the first register written. */
typedef enum {
    OP_DONE, /* always instruction 0, the choice before the first */
    OP_FAIL, /* always instruction 1 */
    OP_JUMP,
    OP_MOVE,
    OP_CUT, /* drops the choice at `state` and all after it */

    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_TEST,
    OP_IN_DOMAIN,
    OP_IS_COLLECTION,
    OP_NOT_BELOW, /* x, against `lower bound` */

    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_XOR,
    OP_DIVIDE,
    OP_MODULO,
    OP_NEGATE,
    OP_APPLY,
    OP_BUILD,  /* a term or tuple of this `shape` */
    OP_UNPACK, /* x, if it has this `shape` and `count` items */

    /* A sequence that is matched is a buffer x with the positions y up to z left. */
    OP_OPEN,       /* gives buffer, start, end, and the end of the whole buffer */
    OP_PEEL_FRONT, /* past the piece operands[0]; gives the new position */
    OP_PEEL_BACK,
    OP_TAKE_FRONT, /* gives the new position, then `count` items of a list */
    OP_TAKE_BACK,
    OP_SLICE,

    OP_TRY,
    OP_RETRY, /* the choice resumes at `target` */
    OP_RULES,
    OP_NEXT_RULE,
    OP_RANGE,
    OP_NEXT_INTEGER,
    OP_EACH, /* item of x; if y is not UNKNOWN, at least the tuples of `count` that start with it */
    OP_NEXT_ITEM,
    OP_WALK, /* an infinite domain */
    OP_NEXT_MEMBER,
    OP_FACTOR, /* every integer that gives x when multiplied by y */
    OP_NEXT_FACTOR,
    OP_SUBSETS, /* x without each subset of y */
    OP_NEXT_SUBSET,
    OP_CALL,
    OP_NEXT_ANSWER,
    OP_SCAN,
    OP_NEXT_ROW,
    OP_REQUIRE,
    OP_REQUIRED, /* unless OP_MET came between them, cuts at register x and fails */
    OP_MET,

    OP_COLLECT, /* the register `state` holds what has been collected */
    OP_YIELD,
    OP_COLLECTED,
    OP_NOTE, /* puts a premise in front of the notes x */
    OP_KEEP, /* puts the notes x, as a group, in front of those in `to` */
    OP_HOST,
    OP_WATCH,
    OP_STUCK,  /* an error: nothing fixes `variable` */
    OP_REPORT, /* an instance of the rule x, with the notes y */
    OP_ANSWER
} Opcode;

typedef struct Mode Mode;

/* A rule is worth starting if `reg` holds `value`, or else an object of `shape`. */
typedef struct {
    Operand reg; /* UNKNOWN if it always is */
    Value value;
    Shape shape;
    uint32_t start;
    bool leaf;     /* the only rule for its constructor, and so quick that a table would cost more */
    uint32_t next; /* the first later rule that may be worth starting if this one is */
} Guard;

typedef enum {
    ROWS_ATOMS, /* the set's atoms, each with its rule in one more column */
    ROWS_OLD,   /* of the layers before the last */
    ROWS_NEW,   /* that the last layer added */
    ROWS_ALL,   /* of the last layer, or all that were given */
    ROWS_FIRST  /* the first few of an endless set */
} Rows;

/* The operands are the known columns; a row is copied whole. */
typedef struct {
    Set *set;
    Rows rows;
    const char *pattern;
    struct Relation *relation; /* these two are the engine's */
    struct Index *index;
} Scan;

/* The next step of a plan, for those who explain it. */
typedef struct {
    size_t step;           /* counts up through the plan */
    const Part *part;      /* NULL while the conclusion is matched or computed */
    const Expr *expr;      /* the term that is matched or computed, or NULL for the part itself */
    Operand matched;       /* what `expr` must equal, or UNKNOWN */
    bool prefix;           /* the step looks for a prefix that is in part->set */
    bool last;             /* there is no step left: the instance holds */
    const Operand *places; /* of each variable */
} Watch;

typedef struct {
    uint8_t op;
    bool negative;  /* of a call: the caller must see the finished set */
    bool whole;     /* of a call: it takes the answers only once all are there, sorted */
    bool capped;    /* of a call: see Search.overflow; of a walk: it stops at the bound */
    bool computed;  /* of a note: the premise was not read from a recording table or a layer */
    bool distinct;  /* of a yield: the element is new, and is only counted */
    bool inverse;   /* of arithmetic or a test: no user wrote it, so no operand is a misuse */
    uint32_t count; /* of the operands, mostly */
    Operand x, y, z;
    int32_t to, state;
    int32_t fence; /* the state of the outermost scope that cannot be split, or else its own */
    uint32_t target;
    Operand notes; /* the premises so far */
    const Operand *operands;
    union {
        Operation operation;
        Test test;
        Domain domain;
        Shape shape;
        Fold fold;
        HostQuestion question;
        int64_t lower_bound;
        const Variable *variable; /* may be NULL */
        const Guard *guards;
        Mode *mode;
        Scan *scan;
        const Watch *watch;
    };
    const Rule *rule;
    const Part *part;
    const Node *node;
} Instruction;

enum { PLAN_START = 2 };

typedef enum {
    OUTLOOK_FINE,
    OUTLOOK_ENDLESS, /* it may walk an infinite domain, or ask an open call that does */
    OUTLOOK_STUCK    /* it may end in OP_STUCK */
} Outlook;

/* Its inputs are its first registers. */
typedef struct {
    const Instruction *code;
    const Value *constants; /* indexed by the negative operands */
    uint32_t length, registers, inputs;
    bool walks; /* it has a walk that stops at the bound */
    Outlook outlook;
} Plan;

typedef enum {
    PURPOSE_SEARCH,
    PURPOSE_RECORD,     /* search that reports every instance, with its premises */
    PURPOSE_GIVEN,      /* premises are read from given rows */
    PURPOSE_LAYER,      /* premises are read from a layer */
    PURPOSE_CANDIDATES, /* premises are only noted, unless their arguments need solving */
    PURPOSE_PROBE       /* only the tests that some constants in one premise decide */
} Purpose;

/* A pattern has one of these for each column. A prefix takes three words of a key (a buffer, a
 * limit and a position), and is answered with the position where it ends. */
enum { COLUMN_KNOWN = 'k', COLUMN_UNKNOWN = 'u', COLUMN_PREFIX = 'p' };

/* One way to ask a set: all of its rules, planned for a pattern. */
struct Mode {
    Set *set;
    const char *pattern;
    Purpose purpose;
    Plan plan;
    uint32_t key_width, answer_width;
    int64_t *lower_bounds; /* for each word of the key */
    Outlook outlook;       /* the worst that any of its plans has had */
    bool queued;
    bool has_leaves;
    VECTOR(Mode *) users;
    Mode *next;                  /* of the same set */
    struct Directory *directory; /* the engine's */
};

typedef struct {
    Region *region;
    Map modes; /* from a set to its first */
    VECTOR(Mode *) queue;
    Map lifted;        /* from a part or block to the judgment that stands for it */
    Map endless;       /* the parts that read ROWS_FIRST in a layer's plan */
    uint64_t refusals; /* how often a mode's outlook has got worse */
} Planner;

/* The mode that answers a call with these columns known. Its own pattern may leave the value out. */
Mode *plan_call(Planner *planner, Set *set, const bool *known, Purpose purpose);

/* One rule, planned to report its instances. The inputs are the known columns. */
typedef struct {
    Purpose purpose;
    const Rule *rule;
    const bool *known; /* for each column; NULL if none is */
    bool noting;       /* report every premise; a layer's computed ones always are */
    bool watching;     /* an OP_WATCH comes before each step */
    bool blind;        /* try every split of a sequence, rather than ask for prefixes */
    bool sorted;       /* for PURPOSE_SEARCH: report in order, with judgments generating sorted */

    /* PURPOSE_LAYER: the premise that reads ROWS_NEW. With none, only instances that read no row
     * are found, unless `naive`. PURPOSE_PROBE: the premise whose `known` columns are the inputs. */
    const Part *premise;
    bool naive;

    /* PURPOSE_GIVEN: a premise in a comprehension, a `forall` or the test of an `if` is read from the given
     * rows too, rather than from the finished set. Either way, a hidden premise may be only noted. */
    bool trusting;

    /* To plan just this block of the rule. Then `known` is for each variable, and nothing is concluded. */
    const Block *block;
} PlanRequest;

const Plan *plan_rule(Planner *planner, const PlanRequest *request);

/* Whether the planner made the part, to find an element of a `union` that is matched. */
static inline bool is_union_element(const Part *part) {
    return part->kind == PART_MEMBER && part->terms.count > 1 && term(part, 1)->kind == EXPR_OPERAND;
}

/* The premises that a layer's plan reads from rows. */
Parts direct_premises(Region *region, const Rule *rule);

#endif

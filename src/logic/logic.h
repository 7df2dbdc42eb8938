/* The search with logic variables, for what the ground search would have to guess. An answer is a *schema*: a
 * row with variables, and the conditions that still wait on them. It stands for every ground instance that
 * meets those. Rows go in and come out in the form of value/schema.h. Everything lives in the command's
 * region. */
#ifndef INDUCT_LOGIC_H
#define INDUCT_LOGIC_H

#include "engine/search.h"

/* What the solvers of one command share. */
typedef struct Logic Logic;
typedef struct Solver Solver;
typedef struct Schema Schema;
typedef VECTOR(const Schema *) Schemas;

Logic *logic_new(const Engine *engine);
/* After the budget has unwound out of one of its solvers. */
void logic_recover(Logic *logic);

#define ANY_HEIGHT UINT32_MAX

typedef enum {
    RECORD_NOTHING,
    RECORD_RULES, /* which rules a derivation uses: enough to find it again */
    RECORD_FACTS  /* and its facts */
} Recording;

/* What becomes of a premise for which no height is left. */
typedef enum { PREMISES_FAIL, PREMISES_ASSUMED, PREMISES_CITED, PREMISES_OPEN /* see sketch.h */ } Leaves;

typedef struct {
    Set *set;
    const Value *row;     /* NO_VALUE, or NULL for all, leaves a column open */
    const Schema *wanted; /* in place of a row: the first answer that covers it ends the search */
    const Schema *guide;  /* if not NULL, only the derivation whose rules it has recorded */
    uint32_t height;      /* that no derivation may pass */
    Recording recording;
    bool each_way; /* answers with different derivations are all kept */
    bool patient;  /* a side condition with a variable in it waits, and nothing is walked to decide it */
    bool prying;   /* but a call among them is solved by its rules */
    bool lenient;  /* an answer may carry conditions that nothing has decided */
    bool once;     /* the first answer ends the search */
    bool
        rigid; /* only answers that bind none of the variables in `row` and `cited`; these keep their names */
    Leaves leaves;
    Premises cited;
    Schemas joint; /* in place of a set: answers to rigid problems, whose conditions are to be met at once */
    const Schema *from; /* in place of a set: a state to go on from */
} Problem;

/* A set for a problem, with just one rule: this one, with only these parts, and with more columns for
 * `extra`. */
Set *probe_of(Logic *logic, const Rule *rule, Parts parts, Exprs extra);

typedef enum {
    SOLVER_UNFINISHED,
    SOLVER_FINISHED,
    SOLVER_STUCK /* the question cannot be settled without a variable that nothing fixes */
} SolverState;

Solver *solver_new(Logic *logic, Problem problem);
/* It may be run again, to go on. After the budget has unwound out of it, only its answers may be read. */
SolverState solver_run(Solver *solver, Effort effort);
/* As they were found, from `*next` on, which it moves past them. One that a later one covers is left out. */
Schemas solver_answers(const Solver *solver, size_t *next, size_t most);
/* Whether an answer so far has a variable. */
bool solver_has_schemas(const Solver *solver);
/* Its `rule` is NULL unless a branch was set aside. */
Culprit solver_culprit(const Solver *solver);
/* Gives back most of its memory. Its answers stay. */
void solver_release(Solver *solver);

/* Whether each instance of the second is surely one of the first. */
bool schema_covers(Logic *logic, const Schema *general, const Schema *special);
/* Those that none of the others covers. */
Schemas uncovered_schemas(Logic *logic, Schemas schemas, Schemas others);
/* With the conditions of `around`, if that is not NULL; the row then has its variables. */
const Schema *schema_of_row(Logic *logic, const Set *set, const Value *row, const Schema *around);

/* Whether it, or the derivation that it has recorded, has a variable. */
bool has_variables(const Schema *schema);
/* Whether that derivation has one that its row has not. */
bool has_inner_variables(Logic *logic, const Schema *schema);
/* Whether its conditions have one that its row has not. */
bool has_own_variables(Logic *logic, const Schema *schema);
/* Whether a later column has a variable that none of the first `count` has. */
bool has_variables_beyond(Logic *logic, const Schema *schema, size_t count);
/* Whether its row has a variable or a condition. */
bool is_family(const Schema *schema);
const Value *schema_row(Logic *logic, const Schema *schema);

typedef enum {
    PROVISO_UNEQUAL,   /* the two terms differ */
    PROVISO_LIST,      /* the term is a list */
    PROVISO_DOMAIN,    /* it is in the part's domain; the second term has the letters */
    PROVISO_FACT,      /* the terms are a row of `set` */
    PROVISO_OPERATION, /* the first term is the value of `source` */
    PROVISO_JOIN,      /* it is the second `++` the third */
    PROVISO_PART       /* the part holds */
} ProvisoKind;

/* A condition that still waits. */
typedef struct {
    ProvisoKind kind;
    const Rule *rule;
    const Part *part;
    const Set *set;
    const Expr *source;
    Values terms;
    Exprs sources; /* where in the rule each term was written; NULL for one that was not */
} Proviso;

typedef VECTOR(Proviso) Provisos;

/* Those that its row depends on, or `all` that its derivation does. */
Provisos schema_provisos(Logic *logic, const Schema *schema, bool all);

/* Whether an alternative of the grammar makes endlessly many members, if the grammar has any. */
bool keeps_growing(const Set *grammar);

/* A step of a recorded derivation. */
typedef struct {
    Set *set;
    const Rule *rule; /* NULL if the fact is assumed or cited */
    const Value *row; /* NULL unless facts were recorded */
    Numbers premises; /* earlier steps, none of them hidden */
    uint32_t height;
} RecordedStep;

typedef VECTOR(RecordedStep) RecordedSteps;

/* The last is the conclusion. Their variables are those of the schema's row, and then more. */
RecordedSteps schema_steps(Logic *logic, const Schema *schema);
void release_steps(Region *region, RecordedSteps *steps);

/* The search for a lowest derivation of a schema. Zeroed but for the first four, it is at its start. */
typedef struct {
    Set *set;
    const Schema *wanted;
    uint32_t most;      /* the greatest height that is still of interest */
    Effort patience;    /* for lower ones, beyond a few times what the first has taken */
    const Schema *best; /* with its rules recorded; NULL while there is none */
    uint32_t height;    /* of that */
    bool doubtful;      /* a lower one has not been ruled out */
    Culprit culprit;
    Solver *solver;
    uint64_t steps, give_up_at;
} Lowest;

/* SOLVER_FINISHED once no lower one is left, or the patience is spent. */
SolverState seek_lowest(Logic *logic, Lowest *lowest, Effort effort);
/* The best so far, with its facts, instantiated from the root down. */
const Schema *replay_lowest(Logic *logic, const Lowest *lowest);

#endif

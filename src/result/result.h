/* What a command returns, as plain data. A command sends its results to a sink one by one, so
 * that long output streams. They live in the command's region. */
#ifndef INDUCT_RESULT_H
#define INDUCT_RESULT_H

#include "result/phrase.h"
#include "syntax/sheet.h"

/* A fact as the user sees it. */
typedef struct {
    const char *set; /* "D" for the file's own */
    const Value *arguments;
    size_t arity;
    Value value;   /* NO_VALUE in a plain set, and where a candidate leaves it open */
    Phrase phrase; /* `(3, 1)` or `g(4) = 2`; or in the user's notation */
    bool notated;  /* the phrase uses `show`, so it does not read back */
} ShownFact;

/* Every value of an expression. With none: "has no value". Members of a set have no question. */
typedef struct {
    Phrase question;
    Values values;
    const struct Seat *seat;  /* where they stand in the file's notation, or NULL */
    const Phrase *conditions; /* for each, those on its logic variables, or an empty phrase; may be NULL */
} ValuesResult;

/* With no variables, one solution is "yes". No solution is always "no". */
typedef struct {
    Phrase question;
    VECTOR(const char *) variables;
    Values values; /* a row for each solution, sorted */
    size_t count;
    const struct Seat **seats; /* for each variable, as in a ValuesResult; or NULL */
    const Phrase *conditions;  /* for each solution, likewise */
} SolutionsResult;

/* An axiom over an infinite domain: `{(z, #) | z in String, not term(z)}`. */
typedef struct {
    const char *set;
    const char *rule;
    Phrase phrase;
} ShownFamily;

typedef VECTOR(ShownFamily) ShownFamilies;

/* One layer of one set, whole: `D2 = {...} union FAMILY`. A value, so it is never cut. */
typedef struct {
    Phrase question;
    uint64_t number;
    Values elements; /* sorted */
    ShownFamilies families;
    const char *partial; /* why, or NULL; the command also says so in a note */
} SetResult;

/* A rule instance in a derivation. Its premises are positions in `steps`. */
typedef struct {
    ShownFact fact;
    const char *rule;
    Numbers premises;
    /* In a greatest set, a step may stand for a later one that rests on it: 1 + that one's position. Else 0.
     */
    uint32_t repeats;
} ShownStep;

typedef struct {
    ShownFact fact;
    const char *rule;
    VECTOR(ShownFact) premises;
} Addition;

/* What one layer adds. A `layers` command sends D0, D1, ... in turn. */
typedef struct {
    uint64_t number;
    uint64_t size;  /* of the whole layer, without its families */
    uint64_t added; /* more than additions.count if the listing is cut */
    VECTOR(Addition) additions;
    ShownFamilies families; /* those that it adds */
    uint64_t families_left_out;
    bool infinite;       /* it, or a layer before, has a family */
    const char *partial; /* why, or NULL */
    bool last;           /* it adds nothing, and neither will any later one */
    bool excerpt;        /* all of this is about just the facts that a goal rests on */
} LayerResult;

typedef enum { DERIVABLE_NO, DERIVABLE_YES, DERIVABLE_UNKNOWN } Derivable;

typedef struct {
    ShownFact fact; /* its value is left open */
    Derivable derivable;
    Values values; /* those that it has, in a valued set */
} CandidatePremise;

typedef struct {
    const char *rule;
    Value element; /* of K */
    VECTOR(CandidatePremise) premises;
    Derivable derivable; /* an instance with these premises holds, with the values that the rule needs */
} ShownCandidate;

typedef struct {
    Phrase question; /* `K(8)` */
    ShownFact goal;
    VECTOR(ShownCandidate) candidates;
    uint64_t left_out;
} CandidatesResult;

/* One derivation as a shared graph: premises come before the steps that use them, and the last step
 * is the conclusion. It is whole, however large; as a tree it may be astronomical. */
typedef struct {
    Phrase caption; /* may be empty */
    VECTOR(ShownStep) steps;
    Phrase conditions; /* on its logic variables; may be empty */
} DerivationResult;

typedef enum { MARK_NONE, MARK_HEADING, MARK_HOLDS, MARK_FAILS } Mark;

typedef struct {
    size_t depth; /* at most one more than the line before; it may reach the millions */
    Mark mark;
    Phrase phrase;
    Span place; /* of what the line speaks of, or NO_SPAN; shown only if `placed` */
    bool placed;
} OutlineLine;

/* Nested lines: a trace, the reasons for a failure, a report, or a sentence. */
typedef struct {
    const char *topic; /* "trace", "why", "text", ... */
    VECTOR(OutlineLine) lines;
    uint64_t left_out;
} OutlineResult;

/* A row has one variable, and no `rows`. */
typedef struct {
    Phrase expression;
    Phrase row_variable, column_variable;
    Values rows, columns;
    Values *cells; /* row by row, each with all of its values */
    Map notated;   /* from a value that is shown in the user's notation to its Phrase */
} TableResult;

typedef struct {
    const char *name; /* NULL for a line that is no rule, such as a grammar or a `let`: `conclusion` alone */
    VECTOR(Phrase) premises;
    Phrase conclusion;
    VECTOR(Phrase) conditions; /* after `where` */
    Phrase sentence;           /* with its name, if it was written as one; else empty */
    bool spaced;               /* wide gaps separate its premises, since a comma may be a token */
} ShownRule;

typedef struct {
    VECTOR(ShownRule) rules;
    uint64_t left_out;
} RulesResult;

/* To be read: for all `variables`, assume `conditions` and `hypotheses`; show `claim`. */
typedef struct {
    const char *rule;
    VECTOR(const char *) variables;
    VECTOR(Phrase) conditions; /* premises and side conditions */
    VECTOR(Phrase) hypotheses; /* P of each premise */
    Phrase claim;
} InductionCase;

typedef struct {
    VECTOR(Phrase) goals; /* "P(x, y) for every x, y with path(x, y)", one for each set */
    VECTOR(InductionCase) cases;
} InductionResult;

/* "N passed, N failed", and ", N unknown" if there are any. */
typedef struct {
    uint64_t passed, failed, unknown;
} CheckResult;

/* One way to make a move on a board. */
typedef struct {
    const char *reply;
    Value places; /* to click */
} BoardMove;

/* A game's board, as its rule file describes it. Only JSON has it. */
typedef struct {
    Values shapes;
    VECTOR(BoardMove) moves;
} BoardResult;

/* A step of a derivation that is being built. Its premises are later positions in `steps`. */
typedef struct {
    Phrase fact;
    const char *rule; /* NULL in an open goal, and in a step that is `cited` from elsewhere in the tree */
    bool cited;
    uint32_t goal; /* the number of an open goal, from 1; else 0 */
    Numbers premises;
} SketchedStep;

/* A derivation that is being built, and what can be done to it. Only JSON has it. */
typedef struct {
    VECTOR(SketchedStep) steps;
    uint32_t goal; /* the one that the next rule is for, or 0 */
    Phrase conditions;
    Values unknowns;
    RulesResult rules; /* for that goal */
} SketchResult;

typedef struct {
    Value value; /* a tuple if it has several places */
    Phrase phrase;
    bool followed; /* all its steps are there */
    uint32_t first_step, steps;
} RunConfiguration;

typedef struct {
    uint32_t from, to;
    Phrase arrow;
    Value label;                /* or NO_VALUE */
    VECTOR(const char *) rules; /* from the root of its derivation upwards */
    bool elided;                /* some are left out before the last */
} RunStep;

/* All that one configuration leads to, breadth first. */
typedef struct {
    const char *set;
    VECTOR(RunConfiguration) configurations;
    VECTOR(RunStep) steps; /* in the order of `from` */
    bool branches, returns, cut;
} RunResult;

static inline bool is_normal_form(const RunConfiguration *configuration) {
    return configuration->followed && configuration->steps == 0;
}

/* The head of an exercise sheet. Its rules and exercises follow as results of their own. */
typedef struct {
    Phrase title, introduction; /* either may be empty */
    Points points;
    bool solutions;
} SheetResult;

/* What a student gives. Only a person marks the last two. */
typedef enum {
    ANSWER_VALUE,
    ANSWER_TRUTH,
    ANSWER_SOLUTIONS,
    ANSWER_DERIVATION,
    ANSWER_RULES,
    ANSWER_PROOF,
    ANSWER_TEXT
} AnswerKind;

typedef struct {
    size_t number;
    Phrase text;
    Points points;
    AnswerKind answer;
    const char *goal; /* what is to be derived, or the set to be defined; else NULL */
    bool solved;      /* the results up to the next exercise are its solution */
} ExerciseResult;

typedef enum { GRADE_OPEN, GRADE_RIGHT, GRADE_PARTLY, GRADE_WRONG, GRADE_MISSING } Grade;

typedef struct {
    const char *text;
    size_t line; /* in the submission, or 0 */
} Feedback;

typedef struct {
    Grade grade;
    Points points, most;
    VECTOR(Feedback) feedback;
} ExerciseMark;

/* One submission, with a mark for each exercise in turn. */
typedef struct {
    const char *file;
    VECTOR(ExerciseMark) exercises;
    Points points, open, most; /* `open` is what the exercises that are left to a person are worth */
    bool decided;              /* none is */
} MarksResult;

typedef enum {
    VERDICT_PROVED,
    VERDICT_FALSE,
    VERDICT_OPEN,
    VERDICT_NONE /* just the cases, as an exercise */
} ProofVerdict;

typedef enum {
    PROOF_TEXT,  /* a sentence */
    PROOF_LEMMA, /* `label` is "Lemma 1" or "Claim", `phrase` the statement; its proof is the deeper lines
                    after it */
    PROOF_CASE,  /* `label` is "Case R4" or "Case", `phrase` what holds in it (may be empty); likewise */
    /* A row of a chain: `label` is the relation ("=", "<=", "<", ">=", ">" as a WORD_SYMBOL; empty in a
       chain's first row), `phrase` the term, `reason` why (may be empty). */
    PROOF_LINK
} ProofLineKind;

typedef struct {
    ProofLineKind kind;
    size_t depth;
    Phrase label, phrase, reason;
    bool open; /* a case or lemma that is not proved */
} ProofLine;

typedef struct {
    ProofVerdict verdict;
    Phrase claim;
    Phrase summary; /* the first line, such as "proved, by rule induction on N(a) = w" */
    VECTOR(ProofLine) lines;
    VECTOR(const char *) variables;
    Values values; /* of a counterexample. Only JSON has them, so the summary or a line must say them too */
} ProofResult;

typedef enum {
    RESULT_VALUES,
    RESULT_SOLUTIONS,
    RESULT_SET,
    RESULT_LAYER,
    RESULT_CANDIDATES,
    RESULT_DERIVATION,
    RESULT_COUNT, /* `values` holds the number; with none it is infinite */
    RESULT_OUTLINE,
    RESULT_TABLE,
    RESULT_RULES,
    RESULT_INDUCTION,
    RESULT_PROOF,
    RESULT_CHECK,
    RESULT_BOARD,
    RESULT_SKETCH,
    RESULT_RUN,
    RESULT_SHEET,
    RESULT_EXERCISE,
    RESULT_MARKS,
    RESULT_UNKNOWN /* `values.question` could not be decided; a note says why */
} ResultKind;

typedef struct {
    ResultKind kind;
    union {
        ValuesResult values;
        SolutionsResult solutions;
        SetResult set;
        LayerResult layer;
        CandidatesResult candidates;
        DerivationResult derivation;
        OutlineResult outline;
        TableResult table;
        RulesResult rules;
        InductionResult induction;
        ProofResult proof;
        CheckResult check;
        BoardResult board;
        SketchResult sketch;
        RunResult run;
        SheetResult sheet;
        ExerciseResult exercise;
        MarksResult marks;
    };
} Result;

/* Which of a `show` statement's texts a phrase is built from. */
typedef enum { DIALECT_NONE, DIALECT_TEXT, DIALECT_LATEX, DIALECT_TYPST } Dialect;

typedef struct {
    void (*send)(void *context, const Result *result);
    void *context;
    Dialect dialect;
    bool all;          /* long listings are not to be cut */
    bool without_file; /* its reader has only a sheet, so a proof must bring its lemmas with it */
} Sink;

static inline void sink_send(const Sink *sink, Result result) {
    sink->send(sink->context, &result);
}

#endif

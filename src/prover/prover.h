/* The search for proofs and for counterexamples. None of it is trusted: a claim is proved only if the checker
 * accepts the steps. A prover serves one claim, lives in the command's region, and has an engine of its own.
 * Its effort is counted in steps, so it finds the same on every machine. */
#ifndef INDUCT_PROVER_H
#define INDUCT_PROVER_H

#include "checker/checker.h"
#include "explain/explainer.h"

typedef struct Prover Prover;

enum { DEEPEST_HELPERS = 3 };

/* For one claim or lemma: a second or two. */
#define PROOF_EFFORT (10 * EFFORT_THOROUGH)

typedef enum {
    RESULT_IS_CLAIM,
    RESULT_IS_LEMMA,     /* of the file */
    RESULT_IS_HELPER,    /* that the prover has thought of */
    RESULT_IS_INVARIANT, /* likewise, of all the facts of a set */
    RESULT_IS_SORTING,   /* which values a set's places hold, or that a function has one */
    RESULT_IS_UNIQUENESS,
    RESULT_IS_DESCENT
} PropositionKind;

/* A statement and what has come of trying to prove it. */
typedef struct {
    Theorem theorem;
    PropositionKind kind;
    const Lemma *lemma;
    Formula *chosen; /* a variable or an F_JUDGE that the user wants it to be on; or NULL */
    bool proved, busy;
    bool cut_short; /* its last try has run out of effort */
    int tried;      /* 1 + the greatest nesting of helpers that it has failed with */
} Proposition;

typedef enum {
    WARRANT_RULE,
    WARRANT_INVERSION,
    WARRANT_INDUCTION,
    WARRANT_PROPOSITION,
    WARRANT_FACT,
    WARRANT_LAW
} WarrantKind;

/* What a step cites. */
typedef struct {
    WarrantKind kind;
    Formula *formula;
    Implication parts;
    const Rule *rule;
    Proposition *proposition;
} Warrant;

/* The `purpose` of a step. Unless it is quiet, its `detail` is a Remark. */
typedef enum {
    STEP_QUIET,
    STEP_FACT,
    STEP_GOAL,
    STEP_SUBSTITUTION, /* in the goal */
    STEP_ASSUMPTION,   /* the goal's variables or conditions are taken on; `focus` has the conditions */
    STEP_CONCLUSION,   /* the goal holds, or a contradiction */
    STEP_OPEN,         /* the goal is left unproved */

    /* Splits, and their cases. */
    STEP_RULES,     /* `focus` comes from one of its set's rules */
    STEP_SHAPES,    /* `focus` is 0 or a successor, empty or not */
    STEP_CONDITION, /* a fact has alternatives */
    STEP_PARTS,     /* the goal has several */
    STEP_ASIDE      /* the first case shows `focus`, and the second goes on with it */
} StepPurpose;

typedef struct {
    Formula *goal; /* after the step */
    Formula *focus;
    const Warrant *warrant; /* may be NULL */
    Formulas facts; /* of an open goal, its hypotheses; of an induction's case, the induction hypotheses */
    bool inductive; /* it is a case of the induction */
} Remark;

/* An empty one, if the step has none. */
const Remark *remark_of(const ProofStep *step);

/* Values for some variables, or for terms that were taken as variables. */
typedef struct {
    Formulas variables;
    Values values;
} Assignment;

typedef struct {
    bool refuted;
    Assignment counterexample; /* the smallest that was found */
    Assignment doubtful;       /* the first for which the engine could not decide; it may have no variables */
    bool undecided;
    bool exhaustive; /* there seem to be no other instances */
    size_t tested;
} Trial;

/* It may use the first `lemmas` of the program's lemmas. */
Prover *prover_new(const Explainer *explainer, size_t lemmas);
Theory *prover_theory(const Prover *prover);
/* How many of its proofs the checker has refused. Each is a fault of the search. */
size_t prover_refusals(const Prover *prover);

/* These unwind with STOP_SIZE if a formula is too large, as all that follows may. */
Proposition *state_claim(Prover *prover, const Rule *question);
/* That the question has an answer, or that it has none. */
Proposition *state_answer(Prover *prover, const Rule *question, bool some);
/* Before the proof. False if the claim has no such variable or judgment to induct on. */
bool choose_subject(Prover *prover, Proposition *claim, const Node *subject);
/* Whether some variable has no range, and so stands for every value. */
bool has_unranged_variable(Prover *prover, Formula *statement);

/* With `odd`, a variable that has no range also takes values that the rules were not meant for. */
Trial try_instances(Prover *prover, Formula *statement, Effort effort, bool odd);
/* NO_VALUE if it has none. An atom has some value if it holds. */
Value value_under(Prover *prover, Formula *term, Assignment assignment);
/* Whether a limit may have kept that value from being found. */
bool was_unsure(const Prover *prover);
/* Helpers of its own may nest so deeply. */
bool prove_claim(Prover *prover, Proposition *claim, int helpers, Effort effort);
/* Tries briefly to make it valid. */
void prove_fact(Prover *prover, Formula *fact);
/* Leaves the most promising induction in the claim's theorem, with what is not proved as open cases; with
 * `working` false, that is all of them. False if there is none. */
bool sketch_proof(Prover *prover, Proposition *claim, bool working);
/* Values for which an open case's hypotheses hold and its goal does not. It may have no variables. `claimed`
 * are the names of the claim's own variables. */
Assignment break_step(Prover *prover, const Remark *open, Formulas claimed);

/* The variable that the notation or a rule has in this column, or NULL. */
const char *place_name(Theory *theory, const Set *set, size_t column);
/* Whether an induction with this rank follows the calls of a function. */
bool is_along_recursion(const Formula *rank);
/* Whether the formula only says what sort of value something is. */
bool is_sorting(const Formula *formula);
/* That whatever a map gives has some sort, which only repeats the sort of the map. */
bool is_about_images(const Formula *formula);
/* That a variable is no fraction, which the reader of a rule is not told either. */
bool is_wholeness(const Formula *formula);
/* The F_JUDGE that a fact states, with or without a rank or as an equation; else NULL. */
Formula *judgment_in(Theory *theory, Formula *fact);

#endif

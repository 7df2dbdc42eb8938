/* One try at one proof: the steps so far, and the case that is being worked on. Private to prover/. */
#ifndef INDUCT_ATTEMPT_H
#define INDUCT_ATTEMPT_H

#include "prover/prover.h"

typedef VECTOR(const Warrant *) Warrants;
typedef struct Sampler Sampler;

/* What has been found out about one set, each when it was first needed. */
typedef struct {
    bool reached, called; /* by the claim; and as a part of an expression */
    bool relational;      /* the claim is that it has one value, so it is not to be a function */
    bool has_signatures, has_columns, surveyed; /* or they are being looked for */
    Warrants signatures; /* that a function has a value of some sort, for arguments of some sorts */
    const Warrant *columns;
    uint64_t depth; /* of the calls under it; 0 until that is needed */
    bool withheld;  /* its sorts are not to be used for now */
} Study;

struct Prover {
    Theory *theory;
    Region *region;
    Explainer *explainer; /* its own */
    Sampler *sampler;
    size_t visible;         /* of the program's lemmas */
    Warrants lemmas;        /* those, and the helpers that have been proved */
    Sets functions, ranges; /* that the claim reaches; the sets of one place that it names */
    Map studies, warrants;
    Map propositions;                  /* by their statements, with the variables numbered */
    Map verdicts;                      /* of quick trials, likewise */
    Map discoveries, banks, stand_ins; /* see discovery.c */
    Map failures;                      /* of arithmetic */
    Map sorts;                         /* from a call to what was last shown of its sort */
    Formulas numbered;
    size_t pending; /* proofs that are under way */
    uint64_t until; /* the budget's work at which the innermost proof gives up */
    size_t refusals;
};

typedef struct {
    Formula *formula;
    const Warrant *warrant; /* that it comes from; may be NULL */
    uint8_t generation;     /* how many instances of lemmas lie behind it */
    bool spent;             /* it has been split or inverted */
    bool sorted;
} Hypothesis;

typedef VECTOR(Hypothesis) Hypotheses;

/* What a case may still do. */
typedef struct {
    int splits, rewrites, helpers, depth;
} Leeway;

typedef struct {
    Prover *prover;
    Theory *theory;
    Region *region;
    Branch branch;
    ProofSteps steps;
    Hypotheses hypotheses; /* the facts that are worked with */
    Formula *goal;         /* its negation is a fact */
    Formulas claimed;      /* the claim's variables */
    Formulas usual;        /* and what they are in the plainest instance of the induction hypothesis */
    Formulas witnessed;    /* the instances with an `exists` that have been taken on */
    Formulas sorting;      /* the calls whose sorts are being looked for */
    Map dead_ends;         /* the states that have been pursued in vain, by their hashes */
    bool along_recursion;  /* its induction hypothesis speaks of calls, so their values get no names */
    int asides;            /* that it is within */
} Attempt;

typedef struct {
    size_t mark, steps;
    Hypotheses hypotheses;
    Formulas usual, witnessed;
    Formula *goal;
} Snapshot;

static inline bool is_out_of_effort(const Prover *prover) {
    return prover->region->budget->work >= prover->until;
}

/* Work that is not counted against the proofs that are under way. */
typedef struct {
    uint64_t until, start;
} Loan;

/* attempt.c */
Loan borrow_effort(Prover *prover, Effort effort);
void end_loan(Prover *prover, Loan loan);
Snapshot take_snapshot(Attempt *attempt);
/* With `keep_steps`, for the next case of a split. */
void return_to(Attempt *attempt, const Snapshot *snapshot, bool keep_steps);
void drop_snapshot(Attempt *attempt, Snapshot *snapshot);
/* Adds the step and its fact, and gives that. */
Formula *infer(Attempt *attempt, ProofStep step, StepPurpose purpose, const Warrant *warrant);
Remark *last_remark(const Attempt *attempt);
/* The step's result is the new goal's negation. */
void change_goal(Attempt *attempt, ProofStep step, StepPurpose purpose, const Warrant *warrant);
/* Makes hypotheses of a fact's parts, with names for what it says to exist. */
void take_on(Attempt *attempt, Formula *fact, Hypothesis like);
void drop_hypothesis(Attempt *attempt, size_t index);
Formula *tidied_fact(Attempt *attempt, Formula *fact);
Formula *cite_law(Attempt *attempt, Law law, Formula *subject);
/* The consequence of a fact whose conditions plainly hold; else NULL. */
Formula *detach(Attempt *attempt, Formula *fact);
/* Ends the case, if its facts contradict each other. */
bool close_case(Attempt *attempt);

/* The terms without a loose variable that stand in the formula, inner ones first. */
void add_subterms(Theory *theory, Formula *formula, Formulas *terms);

bool is_sort_set(const Set *set);
/* A call, or another term that no law computes. */
bool is_uninterpreted(const Formula *term);

static inline bool is_general(const Formula *fact) {
    return fact->kind == F_FORALL || (fact->kind == F_NOT && fact->args[0]->kind == F_EXISTS);
}

/* warrants.c */
const Warrant *warrant_of(Prover *prover, Warrant warrant);
const Warrant *rule_warrant(Prover *prover, const RuleAxiom *rule);
/* What it is an instance of, or else the fact itself. */
const Warrant *hypothesis_warrant(Attempt *attempt, Hypothesis hypothesis);
/* For taking instances of a hypothesis with a `forall`. */
const Warrant *general_warrant(Prover *prover, Hypothesis hypothesis);
/* The hypotheses with a `forall`, and the lemmas. */
Warrants general_warrants(Attempt *attempt);
/* The rules, hypotheses and lemmas that may conclude a fact of the set. */
Warrants warrants_for(Attempt *attempt, Set *set);
/* The judgment of the set among what the formula concludes, or NULL. */
Formula *concluded_judgment(Formula *goal, const Set *set);

/* deciding.c */
/* Makes the formula a plain fact, if it can. Up to `depth` rules and lemmas may be applied on top of each
 * other. */
bool establish(Attempt *attempt, Formula *formula, int depth);
/* By the checker's arithmetic, from the hypotheses. */
bool by_evidence(Attempt *attempt, Formula *formula, StepPurpose purpose);
/* Leaves each step of a finished proof just the facts that it needs, for its reader's sake. */
void shorten_evidence(Theory *theory, Formulas opening, ProofSteps steps);
/* Gives the calls in it their sorts, where they are known. */
void sort_calls(Attempt *attempt, Formula *formula);
void sort_judgment(Attempt *attempt, Formula *fact);

/* matching.c */
typedef struct Match Match;

/* A pattern that must be a term; or, with no term, a condition, or a term that must occur somewhere. */
typedef struct {
    Formula *pattern, *term;
    bool met;
    bool late; /* a pattern waits for other needs; a judgment just has to occur somewhere */
} Need;

struct Match {
    Attempt *attempt;
    const Warrant *warrant;
    bool (*found)(Match *match); /* true ends the search */
    void *context;
    int depth;
    bool guessing; /* it may invent values */
    bool leaving;  /* a condition that it cannot show is kept */
    bool usually;  /* the claim's variables take their usual values before any other */
    uint8_t generation;
    Formula **values;
    Numbers bound;
    VECTOR(Need) needs;
    Formulas kept;
    Formula *undecided; /* the first condition that might have held */
};

/* Needs the warrant's conditions. */
Match start_match(Attempt *attempt, const Warrant *warrant, bool (*found)(Match *match), void *context);
void add_need(Match *match, Formula *pattern, Formula *term);
/* Calls `found` for each way to meet the needs, and ends the match. True if that has said so. */
bool run_match(Match *match);
Formula *filled(const Match *match, Formula *pattern);
/* The warrant's consequence for the values, under the kept conditions, as a tidy fact; NULL if it cannot be
 * had. */
Formula *apply_match(Match *match, StepPurpose purpose);

/* Of a closed judgment of a set that is no function. */
bool derive_judgment(Attempt *attempt, Formula *judgment, int depth);

/* guessing.c */
enum { MOST_VALUES_TRIED = 40 };

/* Small terms, for a witness that nothing determines. */
Formulas guesses(Attempt *attempt);
/* What the variable is in the plainest instance of the induction hypothesis, or NULL. */
Formula *usual_value(const Match *match, size_t variable);
/* Those of a short range between two numerals, for a rule or a witness. */
Formulas values_in_range(const Match *match, const Formula *variable);

/* unfolding.c */
/* What keeps a rule from applying: a term whose shape is not known, or a condition. */
typedef struct {
    Formula *term;
    bool at_back; /* of a sequence */
} Obstacle;

typedef VECTOR(Obstacle) Obstacles;

/* Whether the first `count` columns may be those of the rule's conclusion. `obstacle` may be NULL. */
bool may_conclude(Attempt *attempt, const RuleAxiom *rule, Formula *const *row, size_t count,
                  Obstacle *obstacle);

typedef struct {
    Formula *equation; /* a fact; under the condition that the value has one, if `boldly` allowed that */
    const Warrant *warrant;
} Unfolding;

typedef enum { UNFOLD_SIMPLER, UNFOLD_ANYWAY } Eagerness;

/* No equation if there is none; the obstacles, which may be NULL, then get the reasons. */
Unfolding unfold(Attempt *attempt, Formula *term, Eagerness eagerness, bool boldly, Obstacles *obstacles);

/* normalising.c */
/* Does all that loses nothing and needs no cases. */
void normalise(Attempt *attempt);
/* Replaces one side of an equation by the other, in the hypothesis or, past the last, in the goal. */
void rewrite_at(Attempt *attempt, size_t place, Formula *equation, bool backwards, const Warrant *warrant);
Formula *formula_at(const Attempt *attempt, size_t place);
/* Likewise, but it leaves the hypotheses as they are. */
void normalise_goal(Attempt *attempt);
/* Takes on the goal's variables and conditions. */
void open_goal(Attempt *attempt);
/* Turns an inclusion or an equation of sets into a goal about their members, if it can. */
bool show_by_members(Attempt *attempt);

/* splitting.c */
typedef struct {
    bool (*solve)(Attempt *attempt, void *context);
    void *context;
    bool inductive;
} Sequel;

/* Each gives whether the sequel has closed every case. If not, the attempt must go back to a snapshot. */
bool split_fact(Attempt *attempt, Formula *fact, StepPurpose purpose, Formula *focus, Sequel sequel);
bool split_condition(Attempt *attempt, Formula *condition, Sequel sequel);
bool invert_hypothesis(Attempt *attempt, size_t index, Sequel sequel);
bool split_term(Attempt *attempt, Obstacle obstacle, Sequel sequel);
bool split_remainders(Attempt *attempt, Formula *variable, int64_t divisor, Sequel sequel);
/* A call with few values that keeps one in the goal from being unfolded; or NULL. */
Formula *finite_obstacle(Attempt *attempt);
/* How many rules the hypothesis may come from; SIZE_MAX if it cannot be inverted. */
size_t inversion_width(Attempt *attempt, size_t index);
/* What keeps the calls in the goal, and then those in the hypotheses, from being unfolded. Without
 * `any_call`, a call is one only if it has few values. */
Obstacles find_obstacles(Attempt *attempt, bool any_call);

/* composing.c */
/* For a goal `f(a ++ b, s) = r` with the join in this column. It may have to go back to a snapshot. */
bool by_composition(Attempt *attempt, size_t column, Sequel sequel, const void *given);

/* citing.c */
/* For a match whose context is a Sequel: its kept conditions become the goal. */
bool take_backward_step(Match *match);
/* Adds instances of the hypotheses and lemmas. With `all`, also equations that would rewrite, and
 * implications. */
bool add_instances(Attempt *attempt, bool all);
/* The first three use the hypotheses: in the goal, from left to right or the other way, and in each other. */
typedef enum { REWRITE_FORWARDS, REWRITE_BACKWARDS, REWRITE_HYPOTHESES, REWRITE_BY_LEMMAS } RewritingWay;

/* Each tries the ways to cite something, and gives whether the sequel has then closed the case. */
bool try_rewriting(Attempt *attempt, RewritingWay way, Sequel sequel);
/* By an induction hypothesis that is an equation; or with `by_any`, by all else. */
bool try_backwards(Attempt *attempt, bool by_any, Sequel sequel);
/* Rewrites once with a lemma that makes a term simpler. */
bool simplify_by_lemma(Attempt *attempt);

/* ordering.c */
/* A well-founded order in which calls move inwards, and constructors outwards. */
bool is_simpler_term(Prover *prover, const Formula *a, const Formula *b);

/* solving.c */
bool solve_case(Attempt *attempt, Leeway leeway);
/* Shows the formula with a proof of its own, and makes it a fact. */
bool prove_aside(Attempt *attempt, Formula *formula, Leeway leeway);

/* inductions.c */
/* One for all statements that differ just in their variables' names. */
Proposition *proposition_for(Prover *prover, Formula *statement, PropositionKind kind);
Formula *numbered_form(Prover *prover, Formula *statement);
/* Helpers of its own may nest so deeply. */
bool prove_proposition(Prover *prover, Proposition *proposition, int helpers, Effort effort);
/* A lemma of the file is proved when it is first cited, from those above it. */
bool prove_lemma(Prover *prover, Proposition *lemma);
const Warrant *proposition_warrant(Prover *prover, Proposition *proposition, Formula *claim);
/* Proves it, and adds its claims to the lemmas. */
bool adopt_helper(Prover *prover, Formula *statement, PropositionKind kind, int helpers);

void offer_lemma(Prover *prover, Proposition *lemma);
/* The subject is a variable or an F_JUDGE. */
bool can_induct_on(Prover *prover, Formula *statement, Formula *subject);

/* The judgments that an induction could be on. */
void add_ranks_of(Prover *prover, Formula *statement, Formulas *judgments);

/* generalising.c */
void learn_types(Attempt *attempt);
/* Makes a helper of what is left of the case, and cites it. */
bool generalise(Attempt *attempt, int helpers, Sequel sequel);
/* What is known of the sort of a variable or call, said of another term. */
Formula *sort_of_term(Attempt *attempt, Formula *term, Formula *other);
/* The statement for all values of its free variables. */
Formula *closure_of(Theory *theory, Formulas conditions, Formula *goal, Formulas *variables);
/* A quick trial finds no counterexample. */
bool seems_true(Prover *prover, Formula *statement);

/* discovery.c */
/* Looks for a simpler term that equals a part of the goal, and proves that. */
bool discover_lemma(Attempt *attempt, int helpers);

/* studies.c */
Study *study_of(Prover *prover, const Set *set);
/* Gives the sets that the question reaches their axioms, and admits those that read well as functions. */
void prepare_sets(Prover *prover, const Rule *question);
/* For all rows of the set; the goal is left to the caller. */
Implication about_facts_of(Prover *prover, Set *set);
Warrants signatures_of(Prover *prover, Set *set);
/* May be NULL. */
const Warrant *column_sorts_of(Prover *prover, Set *set);

/* invariants.c */
/* Proves invariants of the sets that the hypotheses speak of. False if there is no new one. */
bool find_invariants(Attempt *attempt);

#endif

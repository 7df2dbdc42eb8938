/* The parts of a solver. Private to logic/.
 *
 * A *run* works on live subgoals for as long as no choice is needed. Then it freezes them as a *state*. A
 * choice is a table: a call and its answers, which the states that wait for it consume. New states and
 * answers lie on an agenda. An *inquiry* is a question with tables of its own, so that it is
 * known when it is settled: the problem itself, or what a `not` or a loop must know. */
#ifndef INDUCT_SOLVER_H
#define INDUCT_SOLVER_H

#include "base/sort.h"
#include "logic/clauses.h"

/* In place of a proof or a guide. */
#define UNRECORDED HASH_VALUE

struct Logic {
    Engine engine; /* for the ground search that it leaves work to */
    Search *search;
    Store *store;
    Region *region;
    Compiler compiler;
    Solver *spare; /* has no problem; it serves for reading, showing and comparing schemas */
};

/* A frozen state. An answer is one whose subgoals all wait. */
struct Schema {
    Term body; /* a tuple: the row that it is to give, and then each subgoal */
    Term proof;
    uint32_t variables;
    uint32_t
        choices; /* that its table has made on the way to it, with those of the answers that it has taken */
    uint32_t witnessed;  /* so many of its last subgoals can be met, and are only about the variables of its
                            proof */
    const Values *names; /* of its first variables, if they are not `?a`, `?b`, ...; or NULL */
};

typedef struct Schema State;

/* A frozen subgoal is a tuple of these. */
enum { SUBGOAL_CONDITION, SUBGOAL_HEIGHT, SUBGOAL_PROOF, SUBGOAL_ROW, SUBGOAL_PARTS };
/* A proof is a tuple of these and its premises. The label is a clause, or for a leaf a tuple of its set. */
enum { PROOF_LABEL, PROOF_ROW, PROOF_PREMISES };

typedef enum { SUBGOAL_READY, SUBGOAL_WAITING, SUBGOAL_POSTPONED, SUBGOAL_MET } Standing;

/* What choosing a subgoal is likely to cost. A call adds a little for each column that is not known. */
enum { COST_FEW = 1, COST_INQUIRY = 3, COST_MANY = 40, COST_BLOCKED = 100 };

typedef struct {
    const Condition *condition;
    Term proof;
    uint32_t height;
    uint8_t standing, cost;
    bool listed;             /* among the run's waiting ones */
    bool slow;               /* its last step was long */
    struct Inquiry *inquiry; /* that it was postponed for, or NULL */
    Term terms[];            /* and then its guide: the proof to follow, or the cited facts */
} Subgoal;

typedef VECTOR(Subgoal *) Subgoals;

typedef struct Waiter {
    Subgoal *subgoal;
    struct Waiter *next;
} Waiter;

/* So many of a variable's waiters are looked at for one that makes a new one needless. */
enum { NEAREST_WAITERS = 8 };

typedef enum { STEP_MET, STEP_FAILED, STEP_WAITS, STEP_POSTPONED } Outcome;

typedef struct Inquiry Inquiry;
typedef struct Call Call;

typedef struct Consumer {
    State state;
    Call *owner, *callee;
    size_t next; /* of the callee's answers */
    bool scheduled, awaits_inquiry;
    bool needless;             /* its owner has an answer that covers whatever it could give */
    struct Consumer *namesake; /* the one before it with the same ground row */
} Consumer;

typedef struct {
    State state;
    bool covered; /* by a later one */
    bool shallow;
} Answer;

/* A table. The root of an inquiry is one without a condition. */
struct Call {
    Inquiry *inquiry;
    const Condition *condition;
    State asked; /* its one subgoal has its row */
    bool patient;
    bool live;    /* something waits for it */
    bool settled; /* no answer could add anything */
    uint32_t handicap, mark;
    uint32_t choices;                  /* made before it was asked */
    size_t pending;                    /* its tasks, on the agenda or waiting for an inquiry */
    Facts facts;                       /* its choices, if the ground search has given them */
    Effort effort;                     /* that the ground search has last had for it */
    Value walked;                      /* the latest member of a domain */
    VECTOR(Answer *) answers, schemas; /* all; those with a variable */
    VECTOR(Consumer *) consumers, own; /* that wait for it; that it has, also for inquiries */
    Numbers parked;                    /* its tasks that came up while nothing waited for it */
    Map seen;                          /* the states that it has been offered */
    Map ground_rows; /* for each, whether it is an answer, or else the consumers that would give it */
};

typedef enum {
    INQUIRY_ANSWERS,
    INQUIRY_WITNESS /* whether some values meet its conditions, which it walks for that */
} InquiryKind;

struct Inquiry {
    InquiryKind kind;
    Call *root;
    const Condition *asker;
    size_t pending; /* of its live tables */
    bool finished;
    Culprit culprit;
    Numbers waiting; /* tasks */
    Map calls;
};

typedef enum { TASK_RESUME, TASK_CHOOSE, TASK_CONSUME, TASK_ANSWER, TASK_DONE } TaskKind;

typedef struct {
    TaskKind kind;
    uint32_t rank, handicap;
    bool held; /* off the agenda, while its table or an inquiry keeps it */
    Call *call;
    State state;
} Errand;

/* Runs that follow at once from a task: one of a state, or one for each choice of a call or answer to a
 * consumer. */
typedef struct {
    Call *call;
    State state;
    Consumer *consumer;
    size_t next, count;
    bool resuming;
} Job;

#define UNCOUNTED SIZE_MAX

struct Solver {
    Logic *logic;
    Store *store;
    Region *region;
    Problem problem;
    Values names;       /* of the variables in a rigid problem */
    bool has_constants; /* see constants.c */

    /* The present run. */
    Unifier u;
    Call *owner; /* NULL between runs */
    Term row, proof;
    Subgoals ready, waiting, postponed;
    Subgoals late;          /* slow ones that have been woken */
    size_t woken, examined; /* how much of the trail has woken its waiters, and the postponed have seen */
    int64_t fuel;
    uint32_t choices;
    bool patient;
    bool shallow; /* each recursive call gets a table */
    Values slots, scratch;
    Culprit inner_culprit; /* of the last stuck inquiry that a subgoal needed */

    Inquiry *top;
    Map inquiries;
    VECTOR(Inquiry *) touched;
    VECTOR(Call *) calls;
    VECTOR(Errand) tasks;
    Heap lightest, nearest; /* the agenda, in two orders */
    size_t turns;
    VECTOR(Job) jobs;
    Map given;         /* the values in the question */
    Value given_parts; /* the terms and strings among them, as a set, unless they are many */
    uint32_t marks;
    bool knows_given, has_orphans;
    uint64_t next_mark;
};

static inline Term pointer_term(const void *pointer) {
    return small_value((int64_t)word_of(pointer));
}

static inline void *term_pointer(Term term) {
    return pointer_of((uint64_t)small_of(term));
}

static inline size_t width_of(const Subgoal *subgoal) {
    return subgoal->condition->terms.count;
}

static inline Term state_row(State state) {
    return parts_of(state.body)[0];
}

static inline size_t state_subgoals(State state) {
    return size_of(state.body) - 1;
}

static inline size_t required_subgoals(State state) {
    return state_subgoals(state) - state.witnessed;
}

static inline const Term *frozen_subgoal(State state, size_t index) {
    return parts_of(parts_of(state.body)[index + 1]);
}

/* Whether it must be solved rule by rule, since its derivation or its height matters. */
static inline bool is_watched(const Subgoal *subgoal) {
    return subgoal->proof != UNRECORDED || subgoal->height != ANY_HEIGHT;
}

/* Whether what is not decided is left for a later move on a sketch. */
static inline bool is_sketching(const Solver *solver) {
    return solver->patient && solver->problem.leaves == PREMISES_OPEN;
}

/* run.c */
void begin_run(Solver *solver, Call *owner);
/* Its terms are for the caller to give. */
Subgoal *new_subgoal(Solver *solver, const Condition *condition);
void push_subgoal(Solver *solver, Subgoal *subgoal);
void wait_on(Solver *solver, Subgoal *subgoal, Term variable);
/* For a variable of each of these terms that has one. */
Outcome wait_for_ground(Solver *solver, Subgoal *subgoal, size_t first, size_t end);
Outcome postpone(Subgoal *subgoal, unsigned cost);
/* Replaces the terms by values, as far as they are ground. True if all are. */
bool settle_terms(Solver *solver, Subgoal *subgoal, size_t first, size_t end);
Outcome unify_row(Solver *solver, Subgoal *subgoal, const Term *row);

static inline Outcome met_if(bool holds) {
    return holds ? STEP_MET : STEP_FAILED;
}

typedef enum { RUN_FAILED, RUN_RESTS, RUN_PAUSED, RUN_TOO_DEEP } RunEnd;

/* Takes every step that needs no choice. */
RunEnd propagate(Solver *solver, uint64_t until);

/* calls.c */
/* It only passes its member on, as the set of a sort does to its grammar. */
bool is_wrapper(const Procedure *procedure);
Outcome step_call(Solver *solver, Subgoal *subgoal);
size_t count_resolvents(Solver *solver, const Subgoal *subgoal);
bool take_resolvent(Solver *solver, Subgoal *subgoal, size_t index);
/* Frees the columns in which the rules would ask ever larger terms. A list is left alone: it is mostly a
 * context, and nothing of use follows from any context at all. */
void generalise_call(Solver *solver, Subgoal *subgoal);

/* ground.c */
/* What the ground search makes of the subgoal's known columns. Not `complete` if it would have to guess, or
 * if the effort is not enough. */
Facts ground_facts(Solver *solver, const Subgoal *subgoal, Effort effort);
bool is_ground_solvable(Solver *solver, const Subgoal *subgoal);
/* The most effort that such a call gets, unless it gets all. It shrinks each time that the search is given
 * up. */
Effort ground_patience(Solver *solver, const Subgoal *subgoal);
void give_up_on_ground(Solver *solver, const Subgoal *subgoal);

/* conditions.c */
Outcome step_condition(Solver *solver, Subgoal *subgoal);
/* Whether a look at the slots that are set shows that it fails. */
bool is_refuted(Solver *solver, const Condition *condition, const Term *slots);
/* Leaves it to the ground search if that can solve it, and else waits. */
Outcome step_by_search(Solver *solver, Subgoal *subgoal);

/* operations.c */
/* The value of a condition's formula, as far as its form is known; else NO_VALUE. `terms` are its columns. */
Term compute(Solver *solver, const Expr *formula, const Term *terms);
Outcome step_operation(Solver *solver, Subgoal *subgoal);

/* lists.c */
/* Puts the known items of a list or set in the scratch, and gives the variable after them, or else NO_VALUE.
 */
Term list_items(Solver *solver, Term list);
Outcome step_element(Solver *solver, Subgoal *subgoal);
Outcome step_join(Solver *solver, Subgoal *subgoal);
/* Of an element or a join. */
size_t count_places(Solver *solver, const Subgoal *subgoal);
bool take_place(Solver *solver, Subgoal *subgoal, size_t index);

/* loops.c */
Outcome step_scope(Solver *solver, Subgoal *subgoal);

/* states.c */
State freeze_state(Solver *solver, Term row, Term proof, Subgoal *const *subgoals, size_t count);
/* Gives the subgoals, which are not yet pushed, in `subgoals`. */
void thaw_state(Solver *solver, State state, Term *row, Term *proof, Subgoals *subgoals);
Term subgoal_row(Solver *solver, const Subgoal *subgoal);
/* Zeroed, and good until the next call. */
Term *empty_slots(Solver *solver, size_t count);

/* weights.c */
/* Finitely many states are lighter than any weight, but for the greatest. */
uint32_t state_weight(const Solver *solver, const Call *call, State state);
/* Takes the values in its subgoals for the parts of the question. */
void note_given(Solver *solver, State state);

/* groups.c */
typedef struct {
    Subgoals subgoals;
    bool in_row, mentioned; /* in the row; or there or in the proof */
    bool undecided;         /* something in it is more than `!=` or a membership */
    bool doubtful;          /* its memberships may have no common value */
} Group;

typedef VECTOR(Group) Groups;

Groups find_groups(Solver *solver);
/* Of a free variable, in a domain or a grammar. */
bool is_membership(const Solver *solver, const Subgoal *subgoal);
bool is_undecided(const Solver *solver, const Subgoal *subgoal);
/* Into the scratch. */
void gather_variables(Solver *solver, Term term);
Culprit find_culprit(Solver *solver, Subgoals subgoals);

/* endings.c */
/* The run rests: it goes on as a consumer, waits for an inquiry, or gives an answer. */
void end_run(Solver *solver);

/* choosing.c */
/* The cheapest of the postponed subgoals, taken from among them; or NULL. */
Subgoal *choose_subgoal(Solver *solver);
/* Whether it is a call with an argument that is yet to be computed. */
bool is_blocked(const Solver *solver, const Subgoal *subgoal);
/* A choice among the parts of the question, for a variable that keeps one of its terms waiting; or NULL.
 */
Subgoal *guess_from_given(Solver *solver, const Subgoal *blocked);
/* The subgoal whose result the variable is, and which waits for its operands; or NULL. */
const Subgoal *computing(const Solver *solver, Term variable);

/* constants.c */
bool has_constant(Solver *solver, const Subgoal *subgoal);
/* Whether it stays met when values are put in place of its constants. */
bool is_blind_to_values(Solver *solver, const Subgoal *subgoal);

/* answers.c */
bool solver_covers(Solver *solver, const Schema *general, const Schema *special);
/* False if one that the table has covers it. */
bool admit_answer(Solver *solver, Call *call, State state);

/* Whether it has an answer that covers all that the state could give. */
bool is_needless(Solver *solver, const Call *call, State state);
/* So that it is dropped once it is needless. */
void note_consumer(Solver *solver, Consumer *consumer);

/* agenda.c */
/* Made if need be, but it is not worked on before a state waits for it. */
Inquiry *inquiry_about(Solver *solver, InquiryKind kind, State question, const Condition *asker);
void await_inquiry(Solver *solver, Inquiry *inquiry, State state);
void offer_state(Solver *solver, TaskKind kind, State state, uint32_t handicap);
void set_stuck(Solver *solver, Culprit culprit);
/* Takes the next task, and gives it the jobs that follow from it. False if the problem is settled. */
bool take_task(Solver *solver);
void settle_call(Solver *solver, Call *call);
void add_task(Solver *solver, TaskKind kind, Call *call, State state, uint32_t handicap);
/* `caller` is NULL for the problem itself. */
Consumer *new_consumer(Solver *solver, Call *caller, Call *callee, State state);
Call *new_call(Solver *solver, Inquiry *inquiry, State asked);

/* tables.c */
void perform_task(Solver *solver, Errand task);
/* Starts the next run of the newest job, and drops the job if it has none left. False if that fails at once.
 */
bool start_job(Solver *solver);
/* Its latest run is to be started again. */
void repeat_job(Solver *solver);

/* lowest.c */
/* Whether some instance of the schema may have a lower derivation than the best for all of it. */
bool has_lower_instance(Logic *logic, const Lowest *lowest);

/* solver.c */
/* `variables` is as for read_term. */
void read_row(Solver *solver, const Set *set, const Value *row, Map *variables, Term *terms);

#endif

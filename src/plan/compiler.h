/* The state of one plan in the making. Private to plan/. */
#ifndef INDUCT_COMPILER_H
#define INDUCT_COMPILER_H

#include "plan/plan.h"

/* The cheapest task goes first, and of equal ones the first written. */
typedef enum {
    COST_TEST = 0,
    COST_BIND = 1,
    COST_PURE = 2, /* a block of tests */
    COST_ROW = 10,
    COST_SIDE = 20,
    COST_RISKY = 21, /* an expression that may be huge, or an error, unless it is guarded */
    COST_WHERE = 22,
    COST_ABOVE = 24,
    COST_CONCLUSION = 26,
    COST_PREFIX = 30,
    COST_LOOK_UP = 35,
    COST_GENERATE = 40,
    COST_SCAN = 45,
    COST_SPLIT = 50,
    COST_FACTOR = 55,
    COST_OPEN = 60,    /* from here on, a step may never end */
    COST_BOUNDED = 69, /* a range from a lower bound: after a call with some argument, before one with none */
    COST_ENDLESS = 79, /* an open call that leads to a walk */
    COST_WALK = 80,
    COST_SOLVE = 100, /* added where K has to solve what it would rather only list */
    COST_STUCK = 200, /* it can run, but will end in an error if it gets far enough */
    COST_NEVER = 1000
} Cost;

typedef enum {
    TASK_PART,
    TASK_MATCH, /* `expr` equals `value` */
    TASK_CUT    /* `pieces` fill a stretch of a buffer */
} TaskKind;

typedef struct {
    TaskKind kind;
    const Part *part; /* of a match: the part that it comes from, or NULL for the head */
    const Expr *expr;
    Operand value;
    bool opened; /* a union whose written elements are being looked for */

    Expr *const *pieces;
    size_t count;
    Operand buffer, low, high, limit;
    bool open_end; /* `high` is not known, but a register to set */

    bool unlisted, solved; /* in K, a premise is listed and solved apart */
} Task;

typedef VECTOR(Task) Tasks;

/* The blocks that are being compiled, innermost first. */
typedef struct Enclosure {
    const struct Enclosure *outer;
    const Block *block;
} Enclosure;

/* What depends on the scope that code is compiled in. */
typedef struct {
    int32_t fence; /* or UNKNOWN */
    int32_t abort; /* the state of the comprehension or `forall` that a PART_REQUIRE ends */
    bool negative, sorted;
    bool ordered; /* within a list comprehension, where every solution counts */
    bool noting;
    bool decisive; /* in K: a premise here that cannot hold rules out the whole candidate, not one round of a
                      loop */
    bool listing;  /* for K */
    const Enclosure *enclosure;
} Context;

typedef VECTOR(Instruction) Code;

typedef struct {
    Planner *planner;
    Region *region;
    PlanRequest request;
    Mode *mode; /* NULL unless it is a mode's plan */
    Code code;
    Values constants;
    int32_t registers, most_registers;
    bool walks;

    /* Of the current rule. */
    const Rule *rule;
    Operand *places;
    Operand notes;
    Context context;
    const Part *part; /* that new instructions are tagged with */
    Map costs;        /* of parts with blocks, by what is known */
    size_t steps;
    bool keep_slices;
    bool dry;  /* the code is only made to learn its cost */
    bool dead; /* nothing gets past the code so far */
    int worst; /* the highest cost of any step so far */
} Compiler;

/* emit.c. An instruction's address is good until the next is emitted. */
Instruction *emit(Compiler *compiler, Opcode op);
/* Emits the twin of the last instruction, with this many registers of state. */
void emit_twin(Compiler *compiler, int32_t states);
/* Starts a choice that resumes where `land` says, or else fails. Gives its address. */
size_t emit_try(Compiler *compiler);
void land(Compiler *compiler, size_t jump);
void emit_cut(Compiler *compiler, int32_t state);
void emit_move(Compiler *compiler, int32_t to, Operand from);
void emit_test(Compiler *compiler, Test test, Operand x, Operand y);
Operand emit_range(Compiler *compiler, Operand low, Operand high);
Operand emit_inverse(Compiler *compiler, Operation operation, Operand x, Operand y);
void emit_dead_end(Compiler *compiler);
void emit_stuck(Compiler *compiler, const Variable *variable);
int32_t new_registers(Compiler *compiler, size_t count);
Operand constant(Compiler *compiler, Value value);
Operand *new_operands(Compiler *compiler, size_t count);
bool is_known(const Compiler *compiler, const Expr *expr);
bool all_known(const Compiler *compiler, const Numbers *variables);
/* At least COST_RISKY if it is, else `otherwise`. */
int risk(const Expr *expr, int otherwise);
Operand evaluate(Compiler *compiler, const Expr *expr);

/* match.c. Each `run` takes a task that has been removed from `tasks`. */
void add_match(Compiler *compiler, Tasks *tasks, const Expr *expr, Operand value);
int match_cost(Compiler *compiler, const Expr *expr, bool opened);
void run_match(Compiler *compiler, Tasks *tasks, Task task);
/* By all the blocks around it. */
int64_t floor_of(Compiler *compiler, const Expr *expr);
/* A walk, a factor or subsets. Gives the register of the result. */
Operand emit_choice(Compiler *compiler, Opcode op, Operand x, Operand y, Domain domain);

/* compare.c */
int comparison_cost(Compiler *compiler, const Tasks *tasks, const Part *part);
void run_comparison(Compiler *compiler, Tasks *tasks, Task task);
int member_cost(const Compiler *compiler, const Part *part);
void run_member(Compiler *compiler, Tasks *tasks, const Part *part);
void emit_each(Compiler *compiler, Tasks *tasks, const Expr *element, Operand collection);

/* cut.c */
int cut_cost(Compiler *compiler, const Tasks *tasks, const Task *task);
void run_cut(Compiler *compiler, Tasks *tasks, Task task);
/* The position in `tasks` of a judgment that can say where the first piece ends, or SIZE_MAX. */
size_t prefix_judgment(Compiler *compiler, const Tasks *tasks, const Task *cut);

/* call.c */
int origin_cost(const Part *part);
bool reads_rows(const Compiler *compiler, const Part *part);
int judgment_cost(Compiler *compiler, const Part *part);
void run_judgment(Compiler *compiler, Tasks *tasks, const Part *part);
const char *call_pattern(Compiler *compiler, const Part *part, size_t prefix);
/* Matches the answers but for the prefix's end, which it gives. `row` gets the operand of each column. */
Operand emit_call(Compiler *compiler, Tasks *tasks, const Part *part, Mode *mode, const Task *cut,
                  Operand *row);
/* Gives the first register of the row. */
int32_t emit_scan(Compiler *compiler, Scan scan, const Operand *known);
void emit_note(Compiler *compiler, const Part *part, const Operand *row, bool computed);
int host_cost(const Compiler *compiler, const Part *part);
void run_host(Compiler *compiler, Tasks *tasks, const Part *part);

/* scopes.c. For K, `wanted` says which variables must come out known; else it is NULL. */
void run_compound(Compiler *compiler, Tasks *tasks, const Part *part, const bool *wanted);
/* Whether its variables are all fixed, so that it passes once however many ways it holds. */
bool is_test(const Compiler *compiler, const Part *part);
Operand *copy_places(const Compiler *compiler);
void release_places(Compiler *compiler, Operand *places);

/* counting.c */
/* After its clause: the tuple that a comprehension only counts, if its items can be taken as a row. */
const Expr *counted_tuple(const Compiler *compiler, const Part *part);
/* Before its clause: whether it is only counted, and no two of its solutions give one element. */
bool never_repeats(const Compiler *compiler, const Part *part);

/* lists.c */
/* A list comprehension's next generator, with the later conditions that give it an end taken from `tasks`. */
const Part *with_upper_ends(Compiler *compiler, Tasks *tasks, const Part *generator);

/* trial.c */
int compound_cost(Compiler *compiler, const Part *part, const bool *wanted);
int block_cost(Compiler *compiler, const Block *block);

/* order.c */
int task_cost(Compiler *compiler, const Tasks *tasks, const Task *task);
void run_task(Compiler *compiler, Tasks *tasks, Task task);
void task_variables(const Task *task, VariableVisitor visit, void *context);
Task take_task(Tasks *tasks, size_t position);
void emit_watch(Compiler *compiler, Watch watch);
/* Orders and emits the block's parts together with `tasks`. */
void compile_block(Compiler *compiler, const Block *block, Tasks tasks, const bool *wanted);

/* listing.c. Takes the next step towards K; false if there is none to take. */
bool list_step(Compiler *compiler, Tasks *tasks, const bool *wanted);

/* What the generators of a loop must fix for K: they have an end, and say how many rounds there are. */
const bool *loop_variables(Compiler *compiler, const Block *range);

/* Whether the unknown inputs of a loop, or of its element, only meet values, which K leaves open. */
bool lists_without_values(const Compiler *compiler, const Part *loop);

/* modes.c */
Outlook outlook_of(const Planner *planner, const Set *set, const char *pattern, Purpose purpose);
bool can_answer(const Planner *planner, const Set *set, const char *pattern, Purpose purpose);
/* The mode, queued for planning if it is new. */
Mode *use_mode(Compiler *compiler, Set *set, const char *pattern, Purpose purpose);
/* Leaves the value out of a pattern whose arguments are all known, unless it is needed. */
const char *tabled_pattern(const Planner *planner, const Set *set, char *pattern, Purpose purpose);

/* rules.c */
void compile_mode(Planner *planner, Mode *mode);
Plan compile_request(Planner *planner, const PlanRequest *request);

#endif

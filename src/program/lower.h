/* What the passes that load a program share. Private to program/. */
#ifndef INDUCT_LOWER_H
#define INDUCT_LOWER_H

#include "program/guess.h"
#include "program/program.h"
#include "syntax/parse.h"

enum { MAX_BLOCK_DEPTH = 500 };

typedef VECTOR(const Node *) Nodes;

typedef struct Scope {
    struct Scope *outer;
    Map names;    /* to 1 + the variable */
    Block *block; /* that its variables belong to */
} Scope;

/* One rule or question on its way to core forms. */
typedef struct {
    const Program *program;
    Module *module;
    Diagnostics *diagnostics;
    Region *region;
    Rule *rule;
    Scope *scope;
    Block *block; /* where new parts go */
    Origin origin;
    bool stating;  /* a judgment here stands above the bar */
    bool question; /* K, D(n) and layer may be used */
    bool claim;    /* of a proof */
    bool unsorted; /* its variables are no metavariables, whatever their names */
    VECTOR(struct SortCheck) checks;
    const Set *quoted; /* beside K of this set, other sets' names are constructors */
    Map bound_sets;    /* from a name to the Symbol of the set that it means in this rule alone */
    bool generic;      /* it is never run, so it may speak of a generic set as such */
    uint32_t order;
    size_t depth; /* of blocks */
} Lowering;

/* scope.c */
Lowering lowering_start(const Program *program, Module *module, Diagnostics *diagnostics, Span span);
/* Gives the rule its head, once all its parts are there. */
Rule *lowering_finish(Lowering *lowering, Set *set, Exprs head);
/* Opens a scope for the variables that occur directly in these nodes, of which any may be NULL. */
void scope_open(Lowering *lowering, const Node *first, const Node *second, const Node *third);
/* Likewise for a quantifier, which owns the bare variables left of its `in`s. */
void scope_open_quantifier(Lowering *lowering, const Node *quantifier);
void scope_close(Lowering *lowering);
/* The variables that occur directly in the node, appended. */
void scope_variables(Lowering *lowering, const Node *node, Numbers *variables);
/* 1 + the variable of this name, or 0. */
uint32_t visible_variable(const Lowering *lowering, const char *name);
/* Notes that the node, if it is a variable, stands right of `in`. */
void mention_as_container(Lowering *lowering, const Node *name);
Expr *variable_expr(Lowering *lowering, uint32_t variable, const Node *node);
Expr *named_variable(Lowering *lowering, const Node *name);
Expr *fresh_variable(Lowering *lowering, const Node *node);

Part *part_new(Lowering *lowering, PartKind kind, const Node *node);
/* Adds a finished part to the current block. */
Part *part_add(Lowering *lowering, Part *part);
void add_term(Lowering *lowering, Part *part, Expr *expr);
Part *add_comparison(Lowering *lowering, Test test, Expr *left, Expr *right, const Node *node);
Part *add_judgment(Lowering *lowering, Set *set, Exprs row, const Node *node);
/* Starts a new block of the part, and gives the block to go back to. */
Block *block_open(Lowering *lowering, Part *part);
void block_close(Lowering *lowering, Block *outer);

/* names.c */
const Symbol *find_symbol(const Lowering *lowering, const Node *name);
/* The set that a bare name or a call means, `N` and `D` included, or NULL. */
Set *find_set(const Lowering *lowering, const Node *node);
const Builtin *find_builtin(const char *name);
/* A built-in function, or N, K, D or layer. */
bool is_builtin_call(const char *name);
bool find_domain(const Lowering *lowering, const Node *node, Domain *domain);
/* Likewise where a set must come. Only there is `Rat` known, and only if it is no variable. */
bool find_member_domain(const Lowering *lowering, const Node *node, Domain *domain);
bool is_rat(const Lowering *lowering, const Node *node);
/* Whether it is a call of this built-in name, which no user's name hides. */
bool calls_builtin(const Lowering *lowering, const Node *node, const char *name);
bool is_layer(const Lowering *lowering, const Node *node);
bool is_variable(const Lowering *lowering, const Node *node);
Set *main_set(const Lowering *lowering, Span place);
Set *named_set(const Lowering *lowering, const Node *name);

/* errors.c */
typedef enum { WANT_SET, WANT_PIECE /* of a grammar's row */, WANT_CONSTANT, WANT_CALL } Wanted;

/* "line 3", with the file where that is another. */
const char *line_of(const Lowering *lowering, Span span);
/* The node could not be declared, so errors about the names in it would only follow from that. */
void doubt_names(const Lowering *lowering, const Node *node);
/* Comes before an error about a name. Unwinds without a word if the file has had one about it. */
void stop_if_reported(const Lowering *lowering, const Node *name);
void expect_arguments(const Lowering *lowering, const Node *call, size_t count);
_Noreturn void fail_unknown(const Lowering *lowering, const Node *name, Wanted wanted);

/* values.c */
Expr *lower_value(Lowering *lowering, const Node *node);
Exprs lower_children(Lowering *lowering, const Node *node);
Expr *value_expr(Lowering *lowering, Value value, const Node *node);
Expr *apply_expr(Lowering *lowering, Operation operation, Exprs operands, const Node *node);
/* The text has a `/` or `Rat`. */
void note_fractions(const Lowering *lowering);
/* The columns of an element of the set. */
Exprs lower_element(Lowering *lowering, const Set *set, const Node *node);

/* school.c */
void lower_divisibility(Lowering *lowering, const Node *node);
/* `x in A union B` as `x in A or x in B`, and the like, where a part is a set's name or a domain. Else false.
 */
bool lower_set_algebra(Lowering *lowering, const Node *node);
Expr *lower_measure(Lowering *lowering, const Node *node);
Expr *lower_power(Lowering *lowering, const Node *node);

/* sentences.c */
/* Unwinds at one of a sentence's conclusions, or of several, that was hardly meant as one. */
void check_written(const Lowering *lowering, const Statement *statement);
/* A variable that another conclusion uses does not occur only once. Its scope is open. */
void mention_other_conclusions(Lowering *lowering, const Statement *statement);

/* words.c */
/* NULL unless the node is `#a(w)` or `|w|_a`. */
Expr *lower_letter_count(Lowering *lowering, const Node *node);
/* Of a join or a power: NULL unless it is one of finite sets of words, such as `{a, ab}·L²`. */
Expr *lower_language(Lowering *lowering, const Node *node);
/* Makes a membership in `words(...)`, which is the last part, one in `Σ` or `Σ+` if that was written. */
void narrow_domain(Lowering *lowering, Part *member, const Node *domain);

/* comprehension.c */
/* NULL unless the node is a comprehension, or a fold of a union of them. */
Expr *lower_collection(Lowering *lowering, const Node *node);
/* The conditions of a comprehension or a `forall`, whose generators must have values. */
void lower_generators(Lowering *lowering, const Node *conditions, bool grouped);

/* conditions.c */
bool is_condition(const Lowering *lowering, const Node *node);
void lower_condition(Lowering *lowering, const Node *node);
/* The children of a NODE_ALL, which may be NULL. */
void lower_conditions(Lowering *lowering, const Node *all);
/* A copy of the conditions in which `r, s in X` is `r in X, s in X`. */
Node *distribute(Lowering *lowering, const Node *all);
/* The conditions one by one, whether a comma or `and` joins them. */
Nodes conjuncts(Lowering *lowering, const Node *all);
/* Lowers the test of an `if` as the first block of a new part. */
Part *lower_test(Lowering *lowering, const Node *test, const Node *whole);
/* With `required`, what stands right of `in` must have a value. */
void lower_membership(Lowering *lowering, const Node *node, bool required);

/* questions.c */
/* NULL unless the node is K(...), layer(...), a layer or the size of one. */
Expr *lower_host_value(Lowering *lowering, const Node *node);
void lower_layer_membership(Lowering *lowering, Expr *element, const Node *layer, const Node *node);
/* The set of a call of K, or NULL if the node is none. */
const Set *candidates_set(Lowering *lowering, const Node *node);
Rule *lower_assertion(Lowering *lowering, const Node *conditions);

/* lemmas.c */
void add_lemma(Program *program, Module *module, Diagnostics *diagnostics, const Statement *statement);
/* Reports the mistakes in the claims, once the program is loaded. */
void check_lemmas(const Program *program, Diagnostics *diagnostics);

/* rules.c */
typedef struct {
    const Node *name;      /* the set's name or call; NULL for D */
    const Node *arguments; /* a node whose children they are, or NULL if there is just an element */
    const Node *element;
    const Node *value;
} Conclusion;

/* What a rule concludes, by its shape and the names declared so far. */
Conclusion read_conclusion(const Lowering *lowering, const Node *node);
Rule *lower_rule(const Program *program, Module *module, Diagnostics *diagnostics,
                 const Statement *statement);
/* The same, for a lowering that has been started, and without making it one of the file's rules. */
Rule *lower_rule_of(Lowering *lowering, Set *set, const Statement *statement);
/* Lowers a constant after those that it names, so that their values can be put in. */
void lower_constants(const Program *program, Diagnostics *diagnostics, Symbol *first);

/* declare.c */
/* It is one of the program's sets, unless a command makes it. */
Set *set_new(const Module *module, Region *region, const char *name, size_t arity, bool valued, Span span);
/* Runs a pass on each statement that has had no error; an error ends only that statement. */
void each_statement(Module *module, Diagnostics *diagnostics, const Statement **current,
                    void (*pass)(void *context), void *context);
/* Gives the module its own names, over those that it has imported. */
void declare_names(Program *program, Module *module, Diagnostics *diagnostics);

/* grammar.c */
void lower_grammar(const Program *program, Module *module, Diagnostics *diagnostics,
                   const Statement *grammar);
/* Adds the part that says that the element belongs to what the node names. */
void constrain(Lowering *lowering, Expr *element, const Node *node);
/* Whether a grammar reads this name or call as a domain, such as `Int` or `List(S)`. */
bool is_grammar_domain(const Node *node);
/* These also stand right of `in`: `Any`, unless it is a variable elsewhere, and `List(S)` and its kin. */
bool is_any(const Lowering *lowering, const Node *node);
bool is_container_domain(const Lowering *lowering, const Node *node);
Set *lower_container_domain(const Lowering *lowering, const Node *node);

/* display.c */
void lower_display(Program *program, Module *module, Diagnostics *diagnostics, const Statement *show);

/* overrides.c */
Node *override_value(Diagnostics *diagnostics, const Override *override, const Extension *extension);

/* damaged.c */
void doubt_lost_text(Region *region, Module *module);
/* Fails at a mistake that no syntax error can have caused. */
void check_damaged(const Lowering *lowering, const Statement *statement);

/* recursion.c */
/* Sorts the sets. They may use others whose recursion is known, and whose components are below `first`. */
void find_recursion(Diagnostics *diagnostics, Sets sets, uint32_t first);
/* The last step of that, for a set whose component is known, as are those of the sets that it uses. */
void find_premises(Region *region, Set *set);

/* claims.c */
/* Declares, in the present scope, the variables in the body of a leading `forall` that a claim means for all
 * values. */
void free_variables_of_claim(Lowering *lowering, const Node *claim);

#endif

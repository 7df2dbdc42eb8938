/* A rule file with all that it uses: names resolved, rules lowered, recursion worked out. A program
 * lives in the region of the diagnostics that it was loaded with, and never changes afterwards, but for what
 * a command with fractions lays over it (fractions.h). */
#ifndef INDUCT_PROGRAM_H
#define INDUCT_PROGRAM_H

#include "alphabet/lexicon.h"
#include "notation/arrows.h"
#include "program/core.h"
#include "program/display.h"
#include "syntax/sheet.h"

typedef enum { SYMBOL_SET, SYMBOL_CONSTRUCTOR, SYMBOL_CONSTANT } SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    Module *module; /* NULL for `true` and `false` */
    Span span;
    Set *set; /* also of a constant */
    uint32_t constructor, arity;
    const Statement *let;
    bool visited, lowering;     /* of a constant: it is, or is about to be, lowered; it is not yet */
    const struct Symbol *rival; /* another imported one of this name */
} Symbol;

struct Module {
    const Source *source;
    Statements statements;
    Sheet sheet;
    Map names; /* its own and the imported ones */
    VECTOR(Symbol *) symbols;
    Set *own, *main; /* either may be NULL */
    Rules rules;     /* in the order written, without `let`s */
    VECTOR(Module *) uses;
    Module *namesake; /* an earlier one with the same text, but other imports */
    bool loading;
    Sets *sets;                /* the program's, which grow while it is loading */
    bool *fractions;           /* the program's */
    bool *failed;              /* for each statement, whether it has had an error */
    Map doubtful;              /* names that an error was about */
    struct Notation *notation; /* NULL unless it, or a file that it uses, declares one */
    VECTOR(struct SortCheck) checks;
    Map lemma_names; /* of its own lemmas, to their nodes */
};

/* `lemma NAME: CLAIM`. It stays syntax, so it changes nothing in the program. */
typedef struct {
    const char *name;
    const Node *claim;   /* a NODE_ALL */
    const Node *subject; /* after "by induction on", or NULL */
    Module *module;
    Span span;
} Lemma;

typedef struct {
    Store *store;
    Module *module; /* the file itself */
    Sets sets;      /* of all files, by index: each after those that it uses, but for recursion */
    Rules assertions;
    VECTOR(Lemma) lemmas; /* those of imported files first, then in the order written */
    Displays displays;
    bool own_fractions; /* a file has a `/` or `Rat` */
    bool fractions;     /* or the command has */
    struct Instances *instances;
    bool loaded;
} Program;

/* `--let NAME=EXPR`. */
typedef struct {
    const char *name;
    const Source *text; /* it is read where it applies, in that file's notation */
    bool used;
} Override;

typedef struct {
    /* NULL, with errno set, if there is no such file. */
    const char *(*read)(void *context, const char *path, size_t *length);
    void *context;
    const char *library; /* may be NULL */
    VECTOR(Override) overrides;
} Loader;

/* Unwinds unless the text is NAME=EXPR. */
Override override_of(Diagnostics *diagnostics, const Source *text);

/* Unwinds after errors. */
Program *program_load(Store *store, Diagnostics *diagnostics, Loader *loader, const Source *source);

/* Whether the rule asks nothing but the sorts of its metavariables, of which one has no end. */
bool is_endless_scheme(Region *region, const Rule *rule);

/* The sort of a column that is a hole of the notation, which may be NULL; else NULL. */
const struct Sort *column_sort(const struct Notation *notation, const Set *set, size_t column);

/* How the set's columns make a step. */
Places places_of_steps(const Module *module, const Set *set);
/* NULL unless it is a judgment with an arrow between two sides that are alike. */
const Arrow *arrow_of(const Module *module, const Set *set);
/* Where its values stand in the notation, or NULL. */
const struct Seat *column_seat(const Program *program, const Set *set, size_t column);

bool is_declared_judgment(const Program *program, const Set *set);
/* Whether its facts are written as a judgment that is no equation, such as `e ⇓ n`. */
bool is_relation(const Program *program, const Set *set);
/* The metavariable of a column, or NULL. */
const char *column_variable(const Program *program, Region *region, const Set *set, size_t column);
/* Whether the set's values may have binders in them. */
bool has_bound_names(const Program *program, const Set *set);
/* Whether two values of the set differ at most in their bound names. */
bool is_same_result(const Program *program, const Set *set, Value a, Value b);
/* Where a column of a question's answers stands in the notation, or NULL. */
const struct Seat *answer_seat(const Program *program, const Rule *question, size_t column);

/* What follows lowers the parts of a command into the diagnostics' region, and unwinds on an error.
 * A question is the one rule of a set of its own. */

bool reads_as_condition(const Program *program, Diagnostics *diagnostics, const Node *node);
/* The head is the named variables, as they first occur. */
Rule *ask_conditions(const Program *program, Diagnostics *diagnostics, const Node *conditions);
/* Likewise, with the names of that file. In a `claim`, a variable that first comes in the body of a leading
 * `forall` is one of the head's too, unless a call gives it there. */
Rule *ask_in_module(const Program *program, Module *module, Diagnostics *diagnostics, const Node *conditions,
                    bool claim);

static inline Rule *ask_lemma(const Program *program, Diagnostics *diagnostics, const Lemma *lemma) {
    return ask_in_module(program, lemma->module, diagnostics, lemma->claim, true);
}

/* The head is those variables of `conditions` (a NODE_ALL, or NULL), then the expression's value. */
Rule *ask_value(const Program *program, Diagnostics *diagnostics, const Node *expression,
                const Node *conditions);

/* The Q of `derive Q`. */
typedef struct {
    Set *set;
    const Node *node;
    bool *known; /* for each column, whether Q gives it */
    Rule *given; /* its head is those columns */
    Rule *facts; /* its head is the rows of the set that match Q */
} Goal;

Goal ask_goal(const Program *program, Diagnostics *diagnostics, const Node *node);
/* The set that a name means; the main set for NULL. `place` is for the error if there is none. */
Set *ask_set(const Program *program, Diagnostics *diagnostics, const Node *name, Span place);
/* Likewise, but only its rules are wanted, so it may take sets by name. */
Set *ask_written_set(const Program *program, Diagnostics *diagnostics, const Node *name, Span place);

/* Whether the node is `D2`, `D(n)` or `D(n, SET)`; if so, gives its set and the node of its number. */
bool ask_layer(const Program *program, Diagnostics *diagnostics, const Node *node, Set **set,
               const Node **number);

/* NULL unless the file, or one that it uses, has an alphabet or a grammar as printed. */
const Lexicon *lexicon_of(const Module *module);

#endif

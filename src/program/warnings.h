/* Text that has a meaning, but probably not the one that was meant. Only the file itself and commands
 * get warnings, and none changes what is lowered. Private to program/. */
#ifndef INDUCT_WARNINGS_H
#define INDUCT_WARNINGS_H

#include "program/lower.h"

/* warnings.c */
/* Says nothing twice about one place, and nothing past the first few. */
void warn(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
bool has_room(const Diagnostics *diagnostics);
/* What a name or call means; unlike find_symbol, it never fails. */
const Symbol *symbol_of(const Lowering *lowering, const Node *node);
/* A `let`, or a constructor without arguments. */
const Symbol *constant_named(const Lowering *lowering, const Node *node);
/* Whether the name has three letters or more, and no `_` before them. */
bool is_word(const char *name);
/* These come before lowering, since they may explain its errors. The node may be NULL. */
void warn_about_typing(Diagnostics *diagnostics, const Node *node);
void warn_about_typed_file(Diagnostics *diagnostics, const Module *module);
/* The node has been lowered without an error, and the scope around it is open. */
void warn_about_question(const Lowering *lowering, const Node *node);
/* `rule` is what the statement was lowered to, or NULL. */
void warn_about_statement(const Lowering *lowering, const Statement *statement, const Rule *rule);
/* Once all statements have been lowered, or have failed. */
void warn_about_file(const Lowering *lowering);

/* How often each name stands in a file's statements. */
typedef Map Mentions;

static inline size_t mentions_of(const Mentions *mentions, const char *name) {
    return word_of(names_get(mentions, name));
}

/* variables.c */
/* In a command a variable may well occur once, so only one that is almost a constant is a slip. */
void warn_about_unknowns(const Lowering *lowering);
void warn_about_variables(const Lowering *lowering, const Rule *rule);
void warn_about_digits(const Lowering *lowering, const Set *set);

/* generators.c */
/* The conditions of a rule, and what they conclude. */
void warn_about_conditions(Lowering *lowering, const Node *conditions, const Node *conclusion);
/* All comprehensions and quantifiers in the node, which may be NULL. */
void warn_about_binders(Lowering *lowering, const Node *node);

/* captures.c */
void warn_about_captures(const Lowering *lowering);

/* alternatives.c */
void warn_about_grammars(const Lowering *lowering, const Mentions *mentions);

/* conclusions.c */
void warn_about_conclusions(const Lowering *lowering, const Mentions *mentions);

/* lookalikes.c */
void warn_about_lookalikes(const Lowering *lowering, const Mentions *mentions);

/* strays.c */
void warn_about_strays(const Lowering *lowering);

/* start.c */
void warn_about_starts(const Program *program, Diagnostics *diagnostics);

#endif

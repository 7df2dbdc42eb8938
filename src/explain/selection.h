/* Some of a program's statements: those that a reader needs, to understand a set or a question. A selection
 * lives in the command's region. */
#ifndef INDUCT_EXPLAIN_SELECTION_H
#define INDUCT_EXPLAIN_SELECTION_H

#include "program/program.h"

typedef struct {
    const Program *program;
    Region *region;
    VECTOR(const Module *) modules; /* each after those that it uses */
    Map statements;                 /* those that are in it */
    Map reached, withheld;          /* sets; and for the latter, their statements too */
} Selection;

Selection selection_new(const Program *program, Region *region);

/* From now on, neither the set's rules nor what only they need are selected. */
void withhold(Selection *selection, const Set *set);
/* Its own rules, and no others. */
void select_rules(Selection *selection, const Set *set);
void deselect_rules(Selection *selection, const Set *set);
/* Its rules, and all that they need. */
void select_set(Selection *selection, const Set *set);
/* The sets that a question asks, but not the constants that it names. */
void select_asked(Selection *selection, const Rule *question);
/* The grammars, declarations and constants that the syntax names, and with `sets` the sets too. */
void select_named(Selection *selection, const Node *node, bool sets);
/* The grammars and declarations that it takes to write the set's rules. */
void select_vocabulary(Selection *selection, const Set *set);

/* Of the names in a `coinductive` line, those whose rules are selected, as a NODE_ALL. */
Node *selected_sets(const Selection *selection, const Statement *statement);
/* The `judgment` line of a set, or NULL. */
const Statement *declaration_of(const Selection *selection, const Set *set);

static inline bool is_selected(const Selection *selection, const Statement *statement) {
    return map_get(&selection->statements, word_of(statement));
}

static inline bool is_reached(const Selection *selection, const Set *set) {
    return map_get(&selection->reached, word_of(set));
}

static inline bool is_shown(const Selection *selection, const Set *set) {
    return is_reached(selection, set) && !map_get(&selection->withheld, word_of(set));
}

#endif

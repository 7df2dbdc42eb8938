/* Where fractions can come from. A variable that nothing can give a fraction is an integer, however a plan
 * comes to fix it; so every order of a rule's parts has the same instances.
 *
 * None of this is worked out until the file or a command has a `/` or `Rat`, since no fraction exists before.
 */
#ifndef INDUCT_FRACTIONS_H
#define INDUCT_FRACTIONS_H

#include "program/program.h"

/* A value with no Sources neither is a fraction nor has one inside. */
#define SOURCE_OWN ((Sources)1 << 63)       /* a `/` or `Rat`, here or in a set that is asked */
#define SOURCE_TOLERATED ((Sources)1 << 62) /* none, but the sets that are asked would take a fraction */

/* What the caller gives for this argument. */
static inline Sources argument_source(size_t column) {
    return (Sources)1 << (column < 61 ? column : 61);
}

static inline bool has_fractions(const Rule *rule) {
    return *rule->module->fractions;
}

/* For each of the rule's variables; NULL if there are no fractions. */
Sources *variable_sources(Region *region, const Rule *rule);
Sources sources_of(Region *region, const Expr *expr, const Sources *variables);

/* Whether a column may take a fraction that it would not list, as in `small(x) where 0 < x < 2`. */
static inline bool only_takes_fractions(const Set *set, size_t column) {
    Sources sources = set->sources ? set->sources[column] : 0;
    return sources && !(sources & ~(argument_source(column) | SOURCE_TOLERATED));
}

/* Sets the sources of every column. The sets are in the order of their components. */
void find_sources(Region *region, Sets sets);

/* What variable_sources would give if the command had fractions. `columns` starts empty, and keeps the sets'
 * sources from one call to the next. */
const Sources *sources_with_fractions(const Program *program, Region *region, const Rule *rule, Map *columns);

/* Lets a command bring fractions to a program that has none. What follows from that lives in the command's
 * region, and holds until program_end_command. Plans that were made before it know only integers. */
void admit_fractions(const Program *program);
void program_end_command(const Program *program);

#endif

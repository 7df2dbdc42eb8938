/* Values for some variables, and what terms and formulas plainly mean there. It uses the values' operations,
 * and nothing of the checker's algebra. */
#ifndef INDUCT_WORLD_H
#define INDUCT_WORLD_H

#include "base/text.h"
#include "checker/branch.h"

typedef struct {
    Theory *theory;
    Map values; /* by the id of a variable, or of an F_OPAQUE_VALUE, which may have none */
} World;

void assign(World *world, const Formula *variable, Value value);
/* NO_VALUE if it has none. Both unwind with STOP_SIZE before a power or a range gets large. */
Value value_in(World *world, const Formula *term);
/* A quantifier goes through the values of the terms in it, their items and their ends. That is enough for the
 * laws. */
bool holds_in(World *world, const Formula *formula);

/* In prefix form, for a report. */
void write_formula(Store *store, Text *text, const Formula *formula);

#endif

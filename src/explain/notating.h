/* Finding the `show` statement that fits, and filling its holes. Private to spelling.c. */
#ifndef INDUCT_NOTATING_H
#define INDUCT_NOTATING_H

#include "explain/spelling.h"

/* Each adds the notation and gives true, or finds none and adds nothing. */
bool notate_fact(Spelling *spelling, const Set *set, const Value *row);
bool notate_call(Spelling *spelling, const Set *set, const Value *arguments);
bool notate_node(Spelling *spelling, const Node *node, Setting setting);
bool notate_element(Spelling *spelling, const Set *set, const Node *element);

/* Adds the value, with every notation inside it. False if there was none. */
bool notate_value(Spelling *spelling, Value value, Setting setting);

/* For what fills a hole of the file's notation. */
Setting seated(const struct Seat *seat);

/* The set that a name or a call means, `N` and `D` included, or NULL. */
const Set *spelt_set(const Spelling *spelling, const Node *node);

#endif

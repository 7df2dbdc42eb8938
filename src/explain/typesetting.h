/* The file's rules, grammars and constants as they were written. */
#ifndef INDUCT_TYPESETTING_H
#define INDUCT_TYPESETTING_H

#include "explain/explainer.h"

enum { MOST_RULES = 1000 }; /* in one listing, unless the sink wants all */

void explain_rules(Explainer *explainer);

#endif

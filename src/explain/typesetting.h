/* The file's rules, grammars and constants as they were written. */
#ifndef INDUCT_TYPESETTING_H
#define INDUCT_TYPESETTING_H

#include "explain/explainer.h"
#include "explain/selection.h"

enum { MOST_RULES = 1000 }; /* in one listing, unless the sink wants all */

void explain_rules(Explainer *explainer);
/* Just these, from whichever file. */
void explain_selected_rules(Explainer *explainer, const Selection *selection);

/* One rule as it was written; one that no user wrote has only its name. */
ShownRule shown_rule(const Explainer *explainer, const Rule *rule);

#endif

/* Marking a derivation in a grammar that is written as the books write it: `S ⇒ aSb ⇒ aaSbb ⇒ aabb`. Each
 * step is judged from the form before it, so only a slip is blamed. */
#ifndef INDUCT_CHAIN_H
#define INDUCT_CHAIN_H

#include "classroom/verify.h"

/* Whether the text starts with a sentential form that has a set in it, and an arrow. */
bool holds_chain(const Explainer *explainer, const Source *source);
/* As verify_derivation does. With a goal, the last chain must lead from its one side to the other. */
Verdict verify_chain(Explainer *explainer, const Source *source, const Goal *goal);
/* Whether one of its arrows stands for any number of steps. */
bool skips_steps(const Explainer *explainer, const Source *source);

/* Whether the claim is `u ⇒ v` or a longer chain, with every form given. */
bool is_chain(const Node *claim);
/* Sends a line for each step, and says whether all hold. */
bool explain_chain(Explainer *explainer, const Node *claim);

#endif

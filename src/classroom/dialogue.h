/* A quiz or a game as a step function. A step sends its results and gives the next state: a value, which the
 * caller keeps as text between commands, or NO_VALUE at the end. A step that unwinds changes nothing. */
#ifndef INDUCT_DIALOGUE_H
#define INDUCT_DIALOGUE_H

#include "explain/explainer.h"

typedef struct {
    Explainer *explainer;
    bool buttons; /* every step lists all of its replies, for a host that shows them as buttons */
} Dialogue;

typedef Value DialogueStep(const Dialogue *dialogue, Value state, const Source *reply);

/* Sends the choices, with these words (up to a NULL) after them if they become buttons. */
void offer(const Dialogue *dialogue, OutlineResult choices, const char *const *words);

#endif

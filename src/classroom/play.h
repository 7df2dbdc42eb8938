/* Playing a game against its best moves. */
#ifndef INDUCT_PLAY_H
#define INDUCT_PLAY_H

#include "classroom/dialogue.h"

/* The user moves first. */
Value play_start(const Dialogue *dialogue, Value position);
DialogueStep play_step;

#endif

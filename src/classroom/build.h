/* A derivation that a student builds from its conclusion upwards, by naming a rule for each open goal. */
#ifndef INDUCT_BUILD_H
#define INDUCT_BUILD_H

#include "classroom/dialogue.h"

/* The goal is read again from its text for each reply. */
Value build_start(const Dialogue *dialogue, const Goal *goal, const char *text);
DialogueStep build_step;

#endif

/* Where layers give only a sample of a set, both sides of a contest are asked for all values in order of
 * size, for a share of the command's time and memory. What they disagree on joins the contest's suspects. */
#ifndef INDUCT_SURVEY_H
#define INDUCT_SURVEY_H

#include "classroom/contest.h"

/* Gives the lines that say how far it came. */
OutlineResult survey(Contest *contest);

#endif

/* The derivations in a forest, lowest first, each found when it is asked for. A ranking lives in the
 * command's region, and is good until its forest is built again. */
#ifndef INDUCT_RANKING_H
#define INDUCT_RANKING_H

#include "explain/derivation.h"
#include "explain/forest.h"

typedef struct Ranking Ranking;

/* The forest is not pruned. */
Ranking *ranking_new(const Forest *forest);
void ranking_free(Ranking *ranking);

/* The height of the derivation of this rank, or NONE if there are not so many. Ranks count from 0, and each
 * is asked for after the one before. */
uint32_t ranked_height(Ranking *ranking, uint32_t rank);
/* Its height must have been asked for. */
Unfolded ranked_derivation(Ranking *ranking, uint32_t rank);

#endif

/* Scoring every system. */
#ifndef ORTHOFOLD_SCORE_RUN_H
#define ORTHOFOLD_SCORE_RUN_H

#include "score/scoring.h"

/* Fills the groupings and every system's counts. The reference is folded and the systems are joined
   already. */
bool scoring_run(Scoring *scoring, Error *error);

#endif

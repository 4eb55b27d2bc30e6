/* Scoring every system. */
#pragma once

#include "score/scoring.h"

/* Fills the groupings and every system's counts. The reference is folded and the systems are joined
   already. */
bool scoring_run(Scoring *scoring, Error *error);

/* Scoring every segment of one system. */
#ifndef ORTHOFOLD_SCORE_SYSTEM_H
#define ORTHOFOLD_SCORE_SYSTEM_H

#include "score/scoring.h"

/* Fills the system's counts, log and shares. `unattributed` is set already. */
bool system_score(const Scoring *scoring, System *system, Error *error);

#endif

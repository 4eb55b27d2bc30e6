/* Scoring every segment of one system. */
#ifndef ORTHOFOLD_SCORE_SYSTEM_H
#define ORTHOFOLD_SCORE_SYSTEM_H

#include "score/scoring.h"

/* Fills the system's counts, log and shares. `unattributed` is set already. */
bool system_score(const Scoring *scoring, System *system, Error *error);

/* Decides from a sample whether the last stage is in the reference's script. When it is not, sets
   `unattributed` and warns, naming the profiles that fit. */
bool system_check_scripts(const Scoring *scoring, System *system, Error *error);

#endif

/* Scoring every segment of one system. */
#pragma once

#include "score/scoring.h"

/* Fills the system's counts, log and shares. `unattributed` is set already. */
bool system_score(const Scoring *scoring, System *system, Error *error);

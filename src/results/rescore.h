/* Scoring a results folder again from what it holds. */
#pragma once

#include "results/stored.h"

/* Opens the folder's reference and transcripts, and runs the scoring, which has only its settings,
   its listener and a scorer with no profile. The caller frees it, also after a failure. */
bool rescore(const StoredResults *stored, Scoring *scoring, Error *error);

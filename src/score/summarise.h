/* From a scoring that has run to its summary. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Fills the empty `summary`, statistics included. `version` is the program's. The caller frees the
   summary, also after a failure. */
bool summarise(const Scoring *scoring, const char *version, Summary *summary, Error *error);

/* Finds what the fold does to the reference's characters, for a paper's methods. */
bool summary_add_fold(const Scoring *scoring, Summary *summary, Error *error);

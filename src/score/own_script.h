/* What each system would score against a reference in its own script: the range that attribution
   gives, and the figure that a control measures. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* The summary has its systems and comparisons. */
bool summary_add_own_script(const Scoring *scoring, Summary *summary, Error *error);

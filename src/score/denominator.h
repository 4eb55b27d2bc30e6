/* What folding both sides at each stage would report: the practice that a fixed reference replaces.
 */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Fills each system's `denominator`, if the settings ask for it, and its `as_written`. */
bool summary_add_denominator(const Scoring *scoring, Summary *summary, Error *error);

/* Several references: each one's score, MR-WER, and how far the transcribers disagree. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Does nothing when there is only one reference. */
bool summary_add_others(const Scoring *scoring, Summary *summary, Error *error);

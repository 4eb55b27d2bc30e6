/* Distributions, intervals and tests, from the stored counts of a scoring. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Completes a summary whose counts are filled: its intervals, each system's distributions, bins
   and correlations, the ranking and the comparisons. */
bool statistics_add(const Scoring *scoring, Summary *summary, Error *error);

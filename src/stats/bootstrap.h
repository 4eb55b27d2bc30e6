/* Drawing units with replacement. */
#pragma once

#include "stats/sample.h"

/* Adds each resample's totals to `sums`, which has a row of `sample.series` tallies for each. All
   series see the same draws, which depend only on the seed and the number of units. */
bool bootstrap_sums(Sample sample, Resampling resampling, RateTally *sums, Error *error);

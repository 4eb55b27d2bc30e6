/* 95% intervals on pooled rates and on their differences. */
#pragma once

#include "stats/sample.h"

/* Of units with reference words, an interval needs the first number. Below the second the
   percentile bootstrap is too narrow, and a t interval takes its place. */
enum { FEWEST_INTERVAL_UNITS = 5, FEWEST_BOOTSTRAP_UNITS = 30 };

/* Both ends are NaN when there is none. */
typedef struct {
    double low, high;
} Interval;

/* What all the intervals of one sample are read from. Zero is empty. */
typedef struct {
    size_t series;
    size_t sized_units; /* those with reference words, which decide the method */
    /* Rows of `series` tallies: each resample's totals, or else each unit's own counts. */
    RateTally *rows;
    size_t row_count;
    double *scratch;
} Replicates;

/* They do not depend on the order of the units. The caller frees the replicates, also after a
 * failure. */
bool replicates_make(Replicates *replicates, Sample sample, Resampling resampling, Error *error);
/* Of each rate of series `a`, less that of series `b` unless that is NO_SERIES. */
void replicates_intervals(Replicates *replicates, size_t a, size_t b,
                          Interval intervals[TALLY_RATES]);
void replicates_free(Replicates *replicates);

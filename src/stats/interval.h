/* 95% intervals on pooled rates and on their differences. */
#ifndef ORTHOFOLD_STATS_INTERVAL_H
#define ORTHOFOLD_STATS_INTERVAL_H

#include "stats/sample.h"

/* With fewer units the percentile bootstrap is too narrow, and a t interval takes its place. */
enum { FEWEST_BOOTSTRAP_UNITS = 30 };

/* Both ends are NaN when there is none. */
typedef struct {
    double low, high;
} Interval;

/* What all the intervals of one sample are read from. Zero is empty. */
typedef struct {
    size_t series;
    bool bootstrapped;
    /* Rows of `series` tallies: each resample's totals, or else each unit's own counts. */
    RateTally *rows;
    size_t row_count;
    double *scratch;
} Replicates;

/* The caller frees the replicates, also after a failure. */
bool replicates_make(Replicates *replicates, Sample sample, Resampling resampling, Error *error);
Interval replicates_interval(Replicates *replicates, Contrast contrast);
void replicates_free(Replicates *replicates);

#endif

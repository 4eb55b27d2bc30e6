/* The counts that intervals and tests are made from. */
#ifndef ORTHOFOLD_STATS_SAMPLE_H
#define ORTHOFOLD_STATS_SAMPLE_H

#include "base/error.h"

#include <math.h>
#include <stdint.h>

/* Two rates are always measured together, which lets one vector addition serve both. */
enum { TALLY_RATES = 2 };

/* Rate `i` is `parts[i] / wholes[i]`. */
typedef struct {
    uint64_t parts[TALLY_RATES], wholes[TALLY_RATES];
} RateTally;

static inline void rate_tally_add(RateTally *sum, RateTally tally) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        sum->parts[rate] += tally.parts[rate];
        sum->wholes[rate] += tally.wholes[rate];
    }
}

/* NaN when the whole is 0. */
static inline double tally_rate(RateTally tally, size_t rate) {
    return tally.wholes[rate] ? (double)tally.parts[rate] / (double)tally.wholes[rate]
                              : (double)NAN;
}

/* Independent units, each with a tally in every series. They are fetched piece by piece, so that
   nothing the size of the sample is copied. Several threads call `fetch` at once. */
typedef struct {
    size_t units, series;
    void (*fetch)(const void *context, size_t series, size_t from, size_t to, RateTally *tallies);
    const void *context;
} Sample;

#define NO_SERIES SIZE_MAX

/* One rate of series `a`, less that of series `b` unless that is NO_SERIES. */
typedef struct {
    size_t a, b, rate;
} Contrast;

typedef struct {
    size_t resamples; /* at least 1 */
    uint64_t seed;
    size_t threads;
    const Listener *listener; /* for progress; may be NULL */
} Resampling;

#endif

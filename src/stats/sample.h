/* The counts that intervals and tests are made from. */
#pragma once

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

/* Independent units, each with a tally in every series. The tallies are fetched when they are
   needed, and not copied. Several threads call `fetch` at once. */
typedef struct {
    size_t units, series;
    RateTally (*fetch)(const void *context, size_t series, size_t unit);
    const void *context;
    const uint32_t *order; /* the numbers to fetch, or NULL for 0, 1, 2 and so on */
} Sample;

static inline RateTally sample_tally(const Sample *sample, size_t series, size_t unit) {
    return sample->fetch(sample->context, series, sample->order ? sample->order[unit] : unit);
}

RateTally sample_total(const Sample *sample, size_t series);

/* The units whose first rate has a whole, in the last series: those with reference words. */
size_t sample_sized_units(const Sample *sample);

/* Gives a sample that has no `order` one that only its counts decide, without the units whose
   counts are all 0. The first rate decides before the second, and a later series before an earlier.
   Returns the memory to free when the sample is done with, or NULL when there is none to be had. */
uint32_t *sample_sort(Sample *sample);

#define NO_SERIES SIZE_MAX

/* One rate of series `a`, less that of series `b` unless that is NO_SERIES. */
typedef struct {
    size_t a, b, rate;
} Contrast;

typedef struct {
    size_t resamples; /* 0 for no intervals and no tests */
    uint64_t seed;
    size_t threads;
    const Listener *listener; /* for progress; may be NULL */
} Resampling;

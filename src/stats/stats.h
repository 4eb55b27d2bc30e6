/* Statistics of error rates: intervals, tests, estimates from a sample, and distributions. */
#pragma once

#include "base/dictionary.h"
#include "base/error.h"

#include <math.h>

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

/* Draws units with replacement, and adds each resample's totals to `sums`, which has a row of
   `sample.series` tallies for each. All series see the same draws, which depend only on the seed
   and the number of units. */
bool bootstrap_sums(Sample sample, Resampling resampling, RateTally *sums, Error *error);

/* Of units with reference words, an interval needs the first number. Below the second the
   percentile bootstrap is too narrow, and a t interval takes its place. */
enum { FEWEST_INTERVAL_UNITS = 5, FEWEST_BOOTSTRAP_UNITS = 30 };

/* A 95% interval. Both ends are NaN when there is none. */
typedef struct {
    double low, high;
} Interval;

#define NO_INTERVAL ((Interval){NAN, NAN})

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

/* With this many differing units or fewer, every way of swapping them is tried. */
enum { MOST_EXACT_UNITS = 16 };

typedef struct {
    double p;       /* two-sided; NaN when a rate is */
    double least_p; /* the smallest that this many differing units and resamples allow */
    bool exact;
} Permutation;

/* The paired permutation test: could swapping the two series of `contrast`, unit by unit, give a
   difference as large as theirs? */
bool permutation_test(Sample sample, Contrast contrast, Resampling resampling, Permutation *result,
                      Error *error);

typedef struct {
    double words, predicted, errors;
} CheckedUnit;

/* Predicted errors for every unit, and the true ones for a random sample of them. */
typedef struct {
    ARRAY(CheckedUnit) checked;
    size_t unchecked;
    double unchecked_words, unchecked_predicted;
    double other_errors; /* known, and outside the units */
} CheckedSample;

typedef struct {
    double rate;
    Interval interval;
} Estimate;

#define NO_ESTIMATE ((Estimate){NAN, {NAN, NAN}})

/* The errors of all the units over their words; NaN if no word was checked. The 95% interval has no
   width when every unit was checked, and otherwise needs FEWEST_INTERVAL_UNITS. */
Estimate estimate_rate(const CheckedSample *sample);
/* The rate of `a` less that of `b`, which has the same units in the same order. */
Estimate estimate_difference(const CheckedSample *a, const CheckedSample *b);

/* Two-sided p-values; NaN gives NaN. They are rounded to ten digits, because the last bits of exp
   and log differ between processors. */
double normal_p(double z);
double student_p(double t, double freedom);

enum { MAX_TABLED_FREEDOM = 28 };

/* The t whose two-sided p is 0.05, for at least one degree of freedom. */
double student_critical(size_t freedom);

/* Holm's correction of a family of p-values. A NaN stays NaN and is no member of the family. */
void holm_adjust(const double *p, size_t count, double *adjusted);

/* One distinct value of a histogram. */
typedef struct {
    double value;
    uint64_t count;
    double rank;   /* the middle of its tied ranks, less the mean of all ranks */
    double paired; /* the sum of the ranks that it is paired with in another histogram */
} Level;

/* How often each distinct value occurs. Segments share few rates and lengths, so quantiles and
   ranks come from sorting the distinct values instead of the segments. Zero is empty. */
typedef struct {
    KeyIndex index;      /* of the values' bits */
    ARRAY(Level) levels; /* by their numbers in the index */
    uint64_t total;
    Level **sorted; /* set by histogram_finish, as is the next */
    double rank_squares;
} Histogram;

/* The value is finite and not negative zero. This and the next are false when memory runs out. */
bool histogram_add(Histogram *histogram, double value);
/* Sorts and ranks. Nothing may be added afterwards, and the functions below need it. */
bool histogram_finish(Histogram *histogram);
void histogram_free(Histogram *histogram);
/* Of a value that was added. */
Level *histogram_level(const Histogram *histogram, double value);

/* Each is NaN when there are too few values. */
double histogram_mean(const Histogram *histogram);
/* The sample standard deviation. */
double histogram_deviation(const Histogram *histogram);
/* Interpolates linearly between neighbours, as NumPy and R do by default. */
double histogram_quantile(const Histogram *histogram, double fraction);

typedef struct {
    double rho, p;
} Correlation;

/* Spearman's rho, once the levels of `y` have the ranks in `x` added to `paired`. Both are NaN when
   a side is constant or there are under three pairs, and p is for under five. */
Correlation rank_correlation(const Histogram *x, const Histogram *y);

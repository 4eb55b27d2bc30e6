/* The percentile interval of a bootstrap, and the cluster-robust t interval for few units. The
   units are first sorted by their counts, so that their order does not decide the draws. */
#include "stats/stats.h"

enum { DIGIT_BITS = 10, DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

/* The units that have reference words: a whole for the first rate of the last series. */
static size_t sample_sized_units(const Sample *sample) {
    size_t sized = 0;
    for (size_t unit = 0; unit < sample->units; unit++) {
        sized += sample_tally(sample, sample->series - 1, unit).wholes[0] > 0;
    }
    return sized;
}

RateTally sample_total(const Sample *sample, size_t series) {
    RateTally total = {{0}, {0}};
    for (size_t unit = 0; unit < sample->units; unit++) {
        rate_tally_add(&total, sample_tally(sample, series, unit));
    }
    return total;
}

typedef struct {
    size_t count;
    uint64_t *keys; /* by unit */
    uint32_t *order, *spare;
} RadixSort;

/* Keeps the order of units whose digits are equal. No digit is above `largest`. */
static void sort_by_digit(RadixSort *sort, int shift, size_t largest) {
    uint32_t next[DIGIT_MASK + 2];
    memset(next, 0, (largest + 2) * sizeof *next);
    for (size_t unit = 0; unit < sort->count; unit++) {
        next[(sort->keys[unit] >> shift & DIGIT_MASK) + 1]++;
    }
    for (size_t digit = 1; digit <= largest; digit++) {
        next[digit] += next[digit - 1];
    }
    uint32_t *sorted = sort->spare;
    for (size_t i = 0; i < sort->count; i++) {
        sorted[next[sort->keys[sort->order[i]] >> shift & DIGIT_MASK]++] = sort->order[i];
    }
    sort->spare = sort->order;
    sort->order = sorted;
}

static void sort_by_rate(RadixSort *sort, const Sample *sample, size_t series, size_t rate) {
    uint64_t bits = 0;
    for (size_t unit = 0; unit < sort->count; unit++) {
        RateTally tally = sample_tally(sample, series, unit);
        sort->keys[unit] = tally.parts[rate] << 32 | tally.wholes[rate];
        bits |= sort->keys[unit];
    }
    while (bits) {
        int shift = __builtin_ctzll(bits);
        sort_by_digit(sort, shift, bits >> shift & DIGIT_MASK);
        bits &= ~((uint64_t)DIGIT_MASK << shift);
    }
}

static bool is_empty(const Sample *sample, size_t unit) {
    uint64_t bits = 0;
    for (size_t series = 0; series < sample->series; series++) {
        RateTally tally = sample_tally(sample, series, unit);
        bits |= tally.parts[0] | tally.parts[1] | tally.wholes[0] | tally.wholes[1];
    }
    return !bits;
}

uint32_t *sample_sort(Sample *sample) {
    size_t count = sample->units;
    RadixSort sort = {count, array_new(count, sizeof *sort.keys),
                      array_new(count, sizeof *sort.order), array_new(count, sizeof *sort.spare)};
    if (sort.keys && sort.order && sort.spare) {
        for (size_t unit = 0; unit < count; unit++) {
            sort.order[unit] = (uint32_t)unit;
        }
        for (size_t rate = TALLY_RATES; rate-- > 0;) {
            for (size_t series = 0; series < sample->series; series++) {
                sort_by_rate(&sort, sample, series, rate);
            }
        }
        /* The empty units have come first. */
        for (sample->order = sort.order; sample->units && is_empty(sample, 0); sample->units--) {
            sample->order++;
        }
    } else {
        free(sort.order);
        sort.order = NULL;
    }
    free(sort.keys);
    free(sort.spare);
    return sort.order;
}

static bool fill_rows(Replicates *replicates, Sample sample, Resampling resampling, Error *error) {
    bool bootstrapped = replicates->sized_units >= FEWEST_BOOTSTRAP_UNITS;
    replicates->row_count = bootstrapped ? resampling.resamples : sample.units;
    replicates->rows = array_new(replicates->row_count, sample.series * sizeof(RateTally));
    replicates->scratch = array_new(replicates->row_count, sizeof(double));
    if (!replicates->rows || !replicates->scratch) {
        return fail_memory(error);
    }
    if (bootstrapped) {
        return bootstrap_sums(sample, resampling, replicates->rows, error);
    }
    for (size_t i = 0; i < sample.units * sample.series; i++) {
        replicates->rows[i] = sample_tally(&sample, i % sample.series, i / sample.series);
    }
    return true;
}

bool replicates_make(Replicates *replicates, Sample sample, Resampling resampling, Error *error) {
    *replicates = (Replicates){.series = sample.series, .sized_units = sample_sized_units(&sample)};
    if (replicates->sized_units < FEWEST_INTERVAL_UNITS || !resampling.resamples) {
        return true;
    }
    uint32_t *order = sample_sort(&sample);
    bool made = order ? fill_rows(replicates, sample, resampling, error) : fail_memory(error);
    free(order);
    return made;
}

/* Hoare's selection: the value of that rank goes to `position`, with none smaller after it. */
static void select_value(double *values, size_t count, size_t position) {
    ptrdiff_t first = 0;
    ptrdiff_t last = (ptrdiff_t)count - 1;
    while (first < last) {
        double pivot = values[first + (last - first) / 2];
        ptrdiff_t left = first;
        ptrdiff_t right = last;
        while (left <= right) {
            if (values[left] < pivot) {
                left++;
            } else if (values[right] > pivot) {
                right--;
            } else {
                double held = values[left];
                values[left++] = values[right];
                values[right--] = held;
            }
        }
        first = (ptrdiff_t)position > right ? left : first;
        last = (ptrdiff_t)position < left ? right : last;
    }
}

/* Interpolates linearly between neighbours. */
static double quantile(double *values, size_t count, double fraction) {
    double position = fraction * (double)(count - 1);
    size_t below = (size_t)position;
    select_value(values, count, below);
    double above = values[count - 1];
    for (size_t i = below + 1; i < count; i++) {
        above = values[i] < above ? values[i] : above;
    }
    return values[below] + (position - (double)below) * (above - values[below]);
}

static double contrast_value(Contrast contrast, RateTally a, RateTally b) {
    return tally_rate(a, contrast.rate) -
           (contrast.b == NO_SERIES ? 0 : tally_rate(b, contrast.rate));
}

static RateTally row_tally(const Replicates *replicates, size_t row, size_t series) {
    return series == NO_SERIES ? (RateTally){{0}, {0}}
                               : replicates->rows[row * replicates->series + series];
}

static Interval percentile_interval(Replicates *replicates, Contrast contrast) {
    size_t count = 0;
    for (size_t row = 0; row < replicates->row_count; row++) {
        double value = contrast_value(contrast, row_tally(replicates, row, contrast.a),
                                      row_tally(replicates, row, contrast.b));
        /* A resample with no reference words has no rate. */
        replicates->scratch[count] = value;
        count += isnan(value) ? 0 : 1;
    }
    if (!count) {
        return NO_INTERVAL;
    }
    double low = quantile(replicates->scratch, count, 0.025);
    return (Interval){low, quantile(replicates->scratch, count, 0.975)};
}

static RateTally tally_without(RateTally sum, RateTally tally, size_t rate) {
    sum.parts[rate] -= tally.parts[rate];
    sum.wholes[rate] -= tally.wholes[rate];
    return sum;
}

/* Only insertions take a rate above 1, so an interval goes above it no further than a unit does. */
static double highest_rate(const Replicates *replicates, size_t series, size_t rate) {
    double highest = series == NO_SERIES ? 0 : 1;
    for (size_t row = 0; row < replicates->row_count; row++) {
        RateTally tally = row_tally(replicates, row, series);
        if (tally.parts[rate] > tally.wholes[rate]) {
            highest = tally.wholes[rate] ? fmax(highest, tally_rate(tally, rate)) : HUGE_VAL;
        }
    }
    return highest;
}

/* The variance is the jackknife's, known as CR3. With units of one size it is the usual
   cluster-robust variance; with unequal ones that is too small, and this is not. A unit of
   insertions alone adds to the variance, but adds no degree of freedom. */
static Interval student_interval(const Replicates *replicates, Contrast contrast) {
    size_t rate = contrast.rate;
    RateTally sum_a = {{0}, {0}};
    RateTally sum_b = {{0}, {0}};
    for (size_t row = 0; row < replicates->row_count; row++) {
        rate_tally_add(&sum_a, row_tally(replicates, row, contrast.a));
        rate_tally_add(&sum_b, row_tally(replicates, row, contrast.b));
    }
    double estimate = contrast_value(contrast, sum_a, sum_b);
    double squares = 0;
    for (size_t row = 0; row < replicates->row_count; row++) {
        RateTally a = row_tally(replicates, row, contrast.a);
        RateTally b = row_tally(replicates, row, contrast.b);
        double shift =
            contrast_value(contrast, tally_without(sum_a, a, rate), tally_without(sum_b, b, rate)) -
            estimate;
        squares += shift * shift;
    }
    if (isnan(squares)) {
        return NO_INTERVAL;
    }
    double units = (double)replicates->row_count;
    double reach =
        student_critical(replicates->sized_units - 1) * sqrt(squares * (units - 1) / units);
    return (Interval){fmax(estimate - reach, 0 - highest_rate(replicates, contrast.b, rate)),
                      fmin(estimate + reach, highest_rate(replicates, contrast.a, rate))};
}

void replicates_intervals(Replicates *replicates, size_t a, size_t b,
                          Interval intervals[TALLY_RATES]) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        Contrast contrast = {a, b, rate};
        if (!replicates->row_count) {
            intervals[rate] = NO_INTERVAL;
        } else if (replicates->sized_units < FEWEST_BOOTSTRAP_UNITS) {
            intervals[rate] = student_interval(replicates, contrast);
        } else {
            intervals[rate] = percentile_interval(replicates, contrast);
        }
    }
}

void replicates_free(Replicates *replicates) {
    free(replicates->rows);
    free(replicates->scratch);
    *replicates = (Replicates){0};
}

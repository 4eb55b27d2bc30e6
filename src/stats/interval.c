/* The percentile interval of a bootstrap, and the cluster-robust t interval for few units. */
#include "stats/interval.h"

#include "base/array.h"
#include "stats/bootstrap.h"
#include "stats/probability.h"

_Static_assert(FEWEST_BOOTSTRAP_UNITS - 2 <= MAX_TABLED_FREEDOM, "every t is in the table");

bool replicates_make(Replicates *replicates, Sample sample, Resampling resampling, Error *error) {
    bool bootstrapped = sample.units >= FEWEST_BOOTSTRAP_UNITS;
    size_t rows = bootstrapped ? resampling.resamples : sample.units;
    *replicates = (Replicates){.series = sample.series,
                               .bootstrapped = bootstrapped,
                               .rows = array_new(rows, sample.series * sizeof(RateTally)),
                               .row_count = rows,
                               .scratch = array_new(rows, sizeof(double))};
    if (!replicates->rows || !replicates->scratch) {
        return fail_memory(error);
    }
    if (bootstrapped) {
        return bootstrap_sums(sample, resampling, replicates->rows, error);
    }
    for (size_t unit = 0; unit < sample.units; unit++) {
        for (size_t series = 0; series < sample.series; series++) {
            sample.fetch(sample.context, series, unit, unit + 1,
                         &replicates->rows[unit * sample.series + series]);
        }
    }
    return true;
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
        /* A resample of empty units alone has no rate. */
        replicates->scratch[count] = value;
        count += isnan(value) ? 0 : 1;
    }
    if (!count) {
        return (Interval){NAN, NAN};
    }
    double low = quantile(replicates->scratch, count, 0.025);
    return (Interval){low, quantile(replicates->scratch, count, 0.975)};
}

static RateTally tally_without(RateTally sum, RateTally tally, size_t rate) {
    sum.parts[rate] -= tally.parts[rate];
    sum.wholes[rate] -= tally.wholes[rate];
    return sum;
}

/* The variance is the jackknife's, known as CR3. With units of one size it is the usual
   cluster-robust variance; with unequal ones that is too small, and this is not. */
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
    size_t units = 0;
    for (size_t row = 0; row < replicates->row_count; row++) {
        RateTally a = row_tally(replicates, row, contrast.a);
        RateTally b = row_tally(replicates, row, contrast.b);
        double shift =
            contrast_value(contrast, tally_without(sum_a, a, rate), tally_without(sum_b, b, rate)) -
            estimate;
        squares += shift * shift;
        units += a.parts[rate] || a.wholes[rate] || b.parts[rate] || b.wholes[rate];
    }
    if (units < 2 || isnan(squares)) {
        return (Interval){NAN, NAN};
    }
    double reach =
        student_critical(units - 1) * sqrt(squares * (double)(units - 1) / (double)units);
    double low = estimate - reach;
    return (Interval){contrast.b == NO_SERIES && low < 0 ? 0 : low, estimate + reach};
}

Interval replicates_interval(Replicates *replicates, Contrast contrast) {
    return replicates->bootstrapped ? percentile_interval(replicates, contrast)
                                    : student_interval(replicates, contrast);
}

void replicates_free(Replicates *replicates) {
    free(replicates->rows);
    free(replicates->scratch);
    *replicates = (Replicates){0};
}

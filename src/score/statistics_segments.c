/* The segments' own rates: their distribution, and how they go with length and duration. A segment
   with no reference words has no rate, and counts only in the pooled rates of its bin. */
#include "score/statistics_parts.h"
#include "stats/stats.h"

/* A bin holds what is above the edge before, up to its own edge. */
static const double EDGES[MAX_BINS] = {0,   1,   2,   5,    10,   20,   50,
                                       100, 200, 500, 1000, 2000, 5000, (double)INFINITY};

typedef struct {
    uint64_t segments;
    RateTally tally;
    Histogram wers;
} BinSums;

/* The segments against one measure of their size, leaving out those that lack it. */
typedef struct {
    const SegmentCounts *counts;
    const Reference *reference;
    bool by_duration;
    Histogram sizes, rates[TALLY_RATES];
    BinSums bins[COUNT_OF(EDGES)];
} AxisSums;

static double size_of(const AxisSums *axis, size_t segment) {
    /* Adding zero turns a negative zero into a plain one. */
    return axis->by_duration ? reference_duration(axis->reference, segment) + 0.0
                             : edits_reference_size(axis->counts[segment].words);
}

static bool has_rates(RateTally tally) {
    return tally.wholes[RATE_WORDS] && tally.wholes[RATE_CHARS];
}

static BinSums *bin_of(AxisSums *axis, double size) {
    size_t bin = 0;
    while (size > EDGES[bin]) {
        bin++;
    }
    return &axis->bins[bin];
}

static bool count_segment(AxisSums *axis, double size, RateTally tally) {
    BinSums *bin = bin_of(axis, size);
    bin->segments++;
    rate_tally_add(&bin->tally, tally);
    if (!has_rates(tally)) {
        return true;
    }
    double wer = tally_rate(tally, RATE_WORDS);
    return histogram_add(&bin->wers, wer) && histogram_add(&axis->sizes, size) &&
           histogram_add(&axis->rates[RATE_WORDS], wer) &&
           histogram_add(&axis->rates[RATE_CHARS], tally_rate(tally, RATE_CHARS));
}

/* False when memory runs out. */
static bool measure_axis(AxisSums *axis) {
    size_t count =
        axis->by_duration && !axis->reference->corpus.durations && !axis->reference->corpus.ends
            ? 0
            : axis->reference->count;
    for (size_t segment = 0; segment < count; segment++) {
        double size = size_of(axis, segment);
        if (isfinite(size) && !count_segment(axis, size, segment_tally(&axis->counts[segment]))) {
            return false;
        }
    }
    if (!histogram_finish(&axis->sizes) || !histogram_finish(&axis->rates[RATE_WORDS]) ||
        !histogram_finish(&axis->rates[RATE_CHARS])) {
        return false;
    }
    for (BinSums *bin = axis->bins; bin < axis->bins + MAX_BINS; bin++) {
        if (bin->segments && !histogram_finish(&bin->wers)) {
            return false;
        }
    }
    for (size_t segment = 0; segment < count; segment++) {
        double size = size_of(axis, segment);
        RateTally tally = segment_tally(&axis->counts[segment]);
        if (isfinite(size) && has_rates(tally)) {
            double rank = histogram_level(&axis->sizes, size)->rank;
            for (size_t rate = 0; rate < TALLY_RATES; rate++) {
                histogram_level(&axis->rates[rate], tally_rate(tally, rate))->paired += rank;
            }
        }
    }
    return true;
}

static Spread spread_of(const Histogram *rates) {
    Spread spread = {histogram_mean(rates), histogram_deviation(rates), {0}};
    for (size_t i = 0; i < COUNT_OF(spread.quartiles); i++) {
        spread.quartiles[i] = histogram_quantile(rates, (double)i / 4);
    }
    return spread;
}

static void finish_axis(const AxisSums *sums, Axis *axis) {
    axis->known = !sums->by_duration || sums->sizes.total;
    axis->segments = sums->sizes.total;
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        axis->correlations[rate] = rank_correlation(&sums->sizes, &sums->rates[rate]);
    }
    for (size_t i = 0; axis->known && i < MAX_BINS; i++) {
        const BinSums *bin = &sums->bins[i];
        if (bin->segments) {
            axis->bins[axis->bin_count++] =
                (Bin){i ? EDGES[i - 1] : (double)NAN, EDGES[i], bin->segments, bin->tally,
                      histogram_mean(&bin->wers)};
        }
    }
}

bool add_segment_statistics(const Scoring *scoring, const System *system, SystemSummary *about,
                            Error *error) {
    bool measured = true;
    for (size_t kind = 0; measured && kind < AXIS_COUNT; kind++) {
        AxisSums sums = {.counts = system->counts[scoring_headline(scoring)],
                         .reference = &scoring->reference,
                         .by_duration = kind == AXIS_DURATION};
        measured = measure_axis(&sums);
        if (measured) {
            finish_axis(&sums, &about->axes[kind]);
        }
        for (size_t rate = 0; rate < TALLY_RATES; rate++) {
            if (measured && kind == AXIS_LENGTH) {
                about->spreads[rate] = spread_of(&sums.rates[rate]);
            }
            histogram_free(&sums.rates[rate]);
        }
        for (size_t bin = 0; bin < MAX_BINS; bin++) {
            histogram_free(&sums.bins[bin].wers);
        }
        histogram_free(&sums.sizes);
    }
    return measured || fail_memory(error);
}

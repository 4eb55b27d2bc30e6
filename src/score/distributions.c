/* The segments' own rates: their distribution, and how they go with length and duration. A segment
   with no reference words has no rate, and counts only in the pooled rates of its bin. */
#include "score/figures.h"

/* A bin holds what is above the edge before, up to its own edge. */
static const double EDGES[MAX_BINS] = {0,   1,   2,   5,    10,   20,   50,
                                       100, 200, 500, 1000, 2000, 5000, (double)INFINITY};

/* The histograms of an axis. The first are of the two rates, and the last of each bin's WERs. */
enum { OF_SIZES = TALLY_RATES, OF_FIRST_BIN, HISTOGRAMS = OF_FIRST_BIN + MAX_BINS };

/* The segments against one measure of their size, leaving out those that lack it. */
typedef struct {
    const SegmentCounts *counts;
    const Reference *reference;
    bool by_duration;
    Histogram histograms[HISTOGRAMS];
    Bin bins[MAX_BINS];
} AxisSums;

static double size_of(const AxisSums *axis, size_t segment) {
    /* Adding zero turns a negative zero into a plain one. */
    return axis->by_duration ? reference_duration(axis->reference, segment) + 0.0
                             : edits_reference_size(axis->counts[segment].words);
}

static bool has_rates(RateTally tally) {
    return tally.wholes[RATE_WORDS] && tally.wholes[RATE_CHARS];
}

static bool count_segment(AxisSums *axis, double size, RateTally tally) {
    size_t bin = 0;
    while (size > EDGES[bin]) {
        bin++;
    }
    axis->bins[bin].segments++;
    rate_tally_add(&axis->bins[bin].tally, tally);
    Histogram *histograms = axis->histograms;
    double wer = tally_rate(tally, RATE_WORDS);
    return !has_rates(tally) ||
           (histogram_add(&histograms[OF_FIRST_BIN + bin], wer) &&
            histogram_add(&histograms[OF_SIZES], size) &&
            histogram_add(&histograms[RATE_WORDS], wer) &&
            histogram_add(&histograms[RATE_CHARS], tally_rate(tally, RATE_CHARS)));
}

/* False when memory runs out. */
static bool measure_axis(AxisSums *axis) {
    size_t count =
        axis->by_duration && !axis->reference->corpus.durations ? 0 : axis->reference->count;
    bool ok = true;
    for (size_t segment = 0; ok && segment < count; segment++) {
        double size = size_of(axis, segment);
        ok = !isfinite(size) || count_segment(axis, size, segment_tally(&axis->counts[segment]));
    }
    for (size_t i = 0; ok && i < HISTOGRAMS; i++) {
        ok = histogram_finish(&axis->histograms[i]);
    }
    for (size_t segment = 0; ok && segment < count; segment++) {
        double size = size_of(axis, segment);
        RateTally tally = segment_tally(&axis->counts[segment]);
        if (isfinite(size) && has_rates(tally)) {
            double rank = histogram_level(&axis->histograms[OF_SIZES], size)->rank;
            for (size_t rate = 0; rate < TALLY_RATES; rate++) {
                histogram_level(&axis->histograms[rate], tally_rate(tally, rate))->paired += rank;
            }
        }
    }
    return ok;
}

static Spread spread_of(const Histogram *rates) {
    Spread spread = {histogram_mean(rates), histogram_deviation(rates), {0}};
    for (size_t i = 0; i < COUNT_OF(spread.quartiles); i++) {
        spread.quartiles[i] = histogram_quantile(rates, (double)i / 4);
    }
    return spread;
}

static void finish_axis(const AxisSums *sums, Axis *axis, Spread spreads[TALLY_RATES]) {
    const Histogram *histograms = sums->histograms;
    axis->segments = histograms[OF_SIZES].total;
    axis->known = !sums->by_duration || axis->segments;
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        axis->correlations[rate] = rank_correlation(&histograms[OF_SIZES], &histograms[rate]);
        spreads[rate] = sums->by_duration ? spreads[rate] : spread_of(&histograms[rate]);
    }
    for (size_t i = 0; axis->known && i < MAX_BINS; i++) {
        const Bin *bin = &sums->bins[i];
        if (bin->segments) {
            axis->bins[axis->bin_count++] =
                (Bin){i ? EDGES[i - 1] : (double)NAN, EDGES[i], bin->segments, bin->tally,
                      histogram_mean(&histograms[OF_FIRST_BIN + i])};
        }
    }
}

bool summary_add_distributions(const Scoring *scoring, Summary *summary, Error *error) {
    bool ok = true;
    for (size_t system = 0; system < summary->system_count; system++) {
        SystemSummary *about = &summary->systems[system];
        for (size_t kind = 0; ok && kind < AXIS_COUNT; kind++) {
            AxisSums sums = {.counts =
                                 scoring->systems.items[system].counts[scoring_headline(scoring)],
                             .reference = &scoring->reference,
                             .by_duration = kind == AXIS_DURATION};
            if ((ok = measure_axis(&sums))) {
                finish_axis(&sums, &about->axes[kind], about->spreads);
            }
            for (size_t i = 0; i < HISTOGRAMS; i++) {
                histogram_free(&sums.histograms[i]);
            }
        }
    }
    return ok || fail_memory(error);
}

void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about) {
    const SegmentCounts *counts = system->counts[scoring_headline(scoring)];
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        tally_add(&about->by_flag[system->flags[segment]], &counts[segment]);
    }
}

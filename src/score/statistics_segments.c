/* The segments' own rates: their distribution, and how they go with length and duration. A segment
   with no reference words has no rate, and counts only in the pooled rates of its bin. */
#include "score/statistics_parts.h"
#include "stats/histogram.h"

/* A bin holds what is above the edge before, up to its own edge. */
static const double EDGES[] = {0,   1,   2,   5,    10,   20,   50,
                               100, 200, 500, 1000, 2000, 5000, (double)INFINITY};

typedef struct {
    uint64_t segments, rated;
    RateTally tally;
    double wer_sum;
} Bin;

/* The segments against one measure of their size, leaving out those that lack it. */
typedef struct {
    const SegmentCounts *counts;
    const Reference *reference;
    bool by_duration;
    Histogram sizes, rates[TALLY_RATES];
    double rank_products[TALLY_RATES];
    Bin bins[COUNT_OF(EDGES)];
} Axis;

static double size_of(const Axis *axis, size_t segment) {
    /* Adding zero turns a negative zero into a plain one. */
    return axis->by_duration ? reference_duration(axis->reference, segment) + 0.0
                             : edits_reference_size(axis->counts[segment].words);
}

static bool has_rates(RateTally tally) {
    return tally.wholes[RATE_WORDS] && tally.wholes[RATE_CHARS];
}

static Bin *bin_of(Axis *axis, double size) {
    size_t bin = 0;
    while (size > EDGES[bin]) {
        bin++;
    }
    return &axis->bins[bin];
}

static bool count_segment(Axis *axis, double size, RateTally tally) {
    Bin *bin = bin_of(axis, size);
    bin->segments++;
    rate_tally_add(&bin->tally, tally);
    if (!has_rates(tally)) {
        return true;
    }
    double wer = tally_rate(tally, RATE_WORDS);
    bin->rated++;
    bin->wer_sum += wer;
    return histogram_add(&axis->sizes, size) && histogram_add(&axis->rates[RATE_WORDS], wer) &&
           histogram_add(&axis->rates[RATE_CHARS], tally_rate(tally, RATE_CHARS));
}

/* False when memory runs out. */
static bool measure_axis(Axis *axis) {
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
    for (size_t segment = 0; segment < count; segment++) {
        double size = size_of(axis, segment);
        RateTally tally = segment_tally(&axis->counts[segment]);
        if (isfinite(size) && has_rates(tally)) {
            double rank = histogram_rank(&axis->sizes, size);
            for (size_t rate = 0; rate < TALLY_RATES; rate++) {
                axis->rank_products[rate] +=
                    rank * histogram_rank(&axis->rates[rate], tally_rate(tally, rate));
            }
        }
    }
    return true;
}

static void put_spread(JsonBuilder *json, cJSON *parent, const Histogram *rates) {
    static const char *const QUARTILES[] = {"min", "q1", "median", "q3", "max"};
    json_put_number(json, parent, "mean", histogram_mean(rates));
    json_put_number(json, parent, "sd", histogram_deviation(rates));
    for (size_t i = 0; i < COUNT_OF(QUARTILES); i++) {
        json_put_number(json, parent, QUARTILES[i], histogram_quantile(rates, (double)i / 4));
    }
}

static void put_distribution(JsonBuilder *json, cJSON *parent, const Axis *axis) {
    json_put_count(json, parent, "segments", axis->sizes.total);
    put_spread(json, json_put_object(json, parent, "wer"), &axis->rates[RATE_WORDS]);
    put_spread(json, json_put_object(json, parent, "cer"), &axis->rates[RATE_CHARS]);
}

static void put_bins(JsonBuilder *json, cJSON *parent, const Axis *axis) {
    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        const Bin *bin = &axis->bins[i];
        if (!bin->segments) {
            continue;
        }
        cJSON *item = json_put_object(json, parent, NULL);
        json_put_number(json, item, "above", i ? EDGES[i - 1] : (double)NAN);
        json_put_number(json, item, "up_to", EDGES[i]);
        json_put_count(json, item, "segments", bin->segments);
        json_put_count(json, item, "words", bin->tally.wholes[RATE_WORDS]);
        json_put_count(json, item, "word_errors", bin->tally.parts[RATE_WORDS]);
        json_put_number(json, item, "wer", tally_rate(bin->tally, RATE_WORDS));
        json_put_count(json, item, "chars", bin->tally.wholes[RATE_CHARS]);
        json_put_count(json, item, "char_errors", bin->tally.parts[RATE_CHARS]);
        json_put_number(json, item, "cer", tally_rate(bin->tally, RATE_CHARS));
        json_put_number(json, item, "mean_wer",
                        bin->rated ? bin->wer_sum / (double)bin->rated : (double)NAN);
    }
}

static void put_rho(JsonBuilder *json, cJSON *parent, const Axis *axis, size_t rate) {
    Correlation correlation =
        rank_correlation(&axis->sizes, &axis->rates[rate], axis->rank_products[rate]);
    json_put_number(json, parent, "rho", correlation.rho);
    json_put_number(json, parent, "p", correlation.p);
}

static void put_axis(JsonBuilder *json, cJSON *system, const Axis *axis) {
    const char *key = axis->by_duration ? "duration" : "length";
    cJSON *bins = json_get(system, "bins");
    cJSON *correlations = json_get(system, "correlation");
    if (axis->by_duration && !axis->sizes.total) {
        json_put_null(json, bins, key);
        json_put_null(json, correlations, key);
        return;
    }
    put_bins(json, json_put_array(json, bins, key), axis);
    cJSON *correlation = json_put_object(json, correlations, key);
    put_rho(json, correlation, axis, RATE_WORDS);
    json_put_count(json, correlation, "segments", axis->sizes.total);
    put_rho(json, json_put_object(json, correlation, "cer"), axis, RATE_CHARS);
    if (!axis->by_duration) {
        put_distribution(json, json_get(system, "distribution"), axis);
    }
}

bool add_segment_statistics(Statistics *statistics, const System *system, cJSON *parent,
                            Error *error) {
    const Scoring *scoring = statistics->scoring;
    json_put_object(&statistics->json, parent, "correlation");
    json_put_object(&statistics->json, parent, "distribution");
    json_put_object(&statistics->json, parent, "bins");
    bool measured = !statistics->json.failed;
    for (int by_duration = 0; measured && by_duration <= 1; by_duration++) {
        Axis axis = {.counts = system->counts[scoring_headline(scoring)],
                     .reference = &scoring->reference,
                     .by_duration = by_duration};
        measured = measure_axis(&axis);
        if (measured) {
            put_axis(&statistics->json, parent, &axis);
        }
        histogram_free(&axis.sizes);
        histogram_free(&axis.rates[RATE_WORDS]);
        histogram_free(&axis.rates[RATE_CHARS]);
    }
    return measured || fail_memory(error);
}

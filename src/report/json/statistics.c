/* The figures of a summary as JSON: counts, causes, distributions, bins and comparisons. */
#include "report/json/put.h"

static const char *const AXIS_NAMES[AXIS_COUNT] = {"length", "duration"};

cJSON *put_object_if(JsonBuilder *json, cJSON *parent, const char *key, bool present) {
    cJSON *value = json_put(json, parent, key, present ? cJSON_CreateObject() : cJSON_CreateNull());
    return present ? value : NULL;
}

cJSON *put_array_if(JsonBuilder *json, cJSON *parent, const char *key, bool present) {
    cJSON *value = json_put(json, parent, key, present ? cJSON_CreateArray() : cJSON_CreateNull());
    return present ? value : NULL;
}

void put_count_if(JsonBuilder *json, cJSON *parent, const char *key, bool present, uint64_t count) {
    json_put_number(json, parent, key, present ? (double)count : (double)NAN);
}

void put_interval(JsonBuilder *json, cJSON *parent, const char *key, Interval interval) {
    cJSON *ends = put_array_if(json, parent, key, !isnan(interval.low));
    if (ends) {
        json_put_number(json, ends, NULL, interval.low);
        json_put_number(json, ends, NULL, interval.high);
    }
}

static void put_fields(JsonBuilder *json, cJSON *object, const Score *score, size_t first,
                       size_t count) {
    SegmentRow row;
    fill_score_fields(score, &row);
    for (size_t field = first; object && field < first + count; field++) {
        json_put_number(json, object, SEGMENT_FIELDS[field].key, row.cells[field].number);
    }
}

void put_totals(JsonBuilder *json, cJSON *parent, const char *key, const Score *score,
                size_t rate) {
    cJSON *object = json_put_object(json, parent, key);
    put_fields(json, object, score, totals_field(rate), RATE_IN_RUN);
    json_put_count(json, object, "errors", totals_errors(tally_totals(&score->tally, rate)));
    put_fields(json, object, score, totals_field(rate) + RATE_IN_RUN, 1);
    put_interval(json, object, "ci95", score->intervals[rate]);
}

void put_rates(JsonBuilder *json, cJSON *parent, const Score *score) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        put_totals(json, parent, SEGMENT_FIELDS[totals_field(rate)].object, score, rate);
    }
}

void put_causes(JsonBuilder *json, cJSON *parent, const Score *score) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        bool known = rate == RATE_WORDS ? score->attributed : score->tally.has_char_causes;
        cJSON *object =
            put_object_if(json, parent, SEGMENT_FIELDS[causes_field(rate)].object, known);
        put_fields(json, object, score, causes_field(rate), CAUSE_COUNT);
    }
}

cJSON *put_score(JsonBuilder *json, cJSON *parent, const Score *score) {
    json_put_text(json, parent, "name", score->name);
    json_put_count(json, parent, "segments", score->tally.segments);
    put_rates(json, parent, score);
    return parent;
}

static void put_spread(JsonBuilder *json, cJSON *object, const Spread *spread) {
    static const char *const QUARTILES[] = {"min", "q1", "median", "q3", "max"};
    json_put_number(json, object, "mean", spread->mean);
    json_put_number(json, object, "sd", spread->deviation);
    for (size_t i = 0; i < COUNT_OF(QUARTILES); i++) {
        json_put_number(json, object, QUARTILES[i], spread->quartiles[i]);
    }
}

static void put_bin(JsonBuilder *json, cJSON *item, const Bin *bin) {
    static const char *const ERRORS[TALLY_RATES] = {"word_errors", "char_errors"};
    json_put_number(json, item, "above", bin->above);
    json_put_number(json, item, "up_to", bin->up_to);
    json_put_count(json, item, "segments", bin->segments);
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        json_put_count(json, item, UNIT_NAMES[rate], bin->tally.wholes[rate]);
        json_put_count(json, item, ERRORS[rate], bin->tally.parts[rate]);
        json_put_number(json, item, RATE_NAMES[rate], tally_rate(bin->tally, rate));
    }
    json_put_number(json, item, "mean_wer", bin->mean_wer);
}

static void put_rho(JsonBuilder *json, cJSON *object, Correlation correlation) {
    json_put_number(json, object, "rho", correlation.rho);
    json_put_number(json, object, "p", correlation.p);
}

void put_system_statistics(JsonBuilder *json, cJSON *object, const SystemSummary *system) {
    cJSON *correlations = json_put_object(json, object, "correlation");
    cJSON *distribution = json_put_object(json, object, "distribution");
    cJSON *bins = json_put_object(json, object, "bins");
    json_put_count(json, distribution, "segments", system->axes[AXIS_LENGTH].segments);
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        put_spread(json, json_put_object(json, distribution, RATE_NAMES[rate]),
                   &system->spreads[rate]);
    }
    for (size_t kind = 0; kind < AXIS_COUNT; kind++) {
        const Axis *axis = &system->axes[kind];
        cJSON *list = put_array_if(json, bins, AXIS_NAMES[kind], axis->known);
        for (size_t i = 0; i < axis->bin_count; i++) {
            put_bin(json, json_put_object(json, list, NULL), &axis->bins[i]);
        }
        cJSON *correlation = put_object_if(json, correlations, AXIS_NAMES[kind], axis->known);
        if (correlation) {
            put_rho(json, correlation, axis->correlations[RATE_WORDS]);
            json_put_count(json, correlation, "segments", axis->segments);
            put_rho(json, json_put_object(json, correlation, "cer"),
                    axis->correlations[RATE_CHARS]);
        }
    }
    put_count_if(json, object, "rank", system->rank > 0, system->rank);
}

static void put_test(JsonBuilder *json, cJSON *object, const PairedTest *test) {
    json_put_number(json, object, "delta", test->difference.rates[RATE_WORDS]);
    put_interval(json, object, "ci95", test->difference.intervals[RATE_WORDS]);
    json_put_number(json, object, "cer_delta", test->difference.rates[RATE_CHARS]);
    put_interval(json, object, "cer_ci95", test->difference.intervals[RATE_CHARS]);
    json_put_number(json, object, "wer_a", test->wer_a);
    json_put_number(json, object, "wer_b", test->wer_b);
    json_put_number(json, object, "p", test->p);
    json_put_number(json, object, "p_holm", test->p_holm);
    json_put_number(json, object, "least_p", test->least_p);
    json_put_text(json, object, "test",
                  isnan(test->p) ? NULL
                  : test->exact  ? "exact"
                                 : "resampled");
}

static void put_comparison(JsonBuilder *json, cJSON *item, const Summary *summary,
                           const Comparison *pair) {
    json_put_text(json, item, "a", pair->a);
    json_put_text(json, item, "b", pair->b);
    put_test(json, item, &pair->all);
    cJSON *own = put_object_if(json, item, "own_script", !isnan(pair->own_script.rate));
    if (own) {
        json_put_number(json, own, "delta", pair->own_script.rate);
        put_interval(json, own, "ci95", pair->own_script.interval);
    }
    cJSON *mapsswe = put_object_if(json, item, "mapsswe", pair->has_mapsswe);
    if (mapsswe) {
        json_put_number(json, mapsswe, "z", pair->mapsswe_z);
        json_put_number(json, mapsswe, "p", pair->mapsswe_p);
        json_put_count(json, mapsswe, "stretches", pair->stretches);
    }
    cJSON *columns = json_put_object(json, item, "wins");
    for (size_t i = 0; i < summary->column_count; i++) {
        cJSON *wins = json_put_object(json, columns, summary->columns[i].name);
        json_put_count(json, wins, "a", pair->wins[i].a);
        json_put_count(json, wins, "b", pair->wins[i].b);
        json_put_count(json, wins, "ties", pair->wins[i].ties);
    }
    cJSON *common = put_object_if(json, item, "common", pair->has_common);
    if (common) {
        json_put_count(json, common, "segments", pair->common.segments);
        json_put_count(json, common, "clusters", pair->common.units);
        put_test(json, common, &pair->common);
    }
}

static void put_method(JsonBuilder *json, cJSON *parent, const Summary *summary) {
    const IntervalMethod *method = &summary->intervals;
    cJSON *object = put_object_if(json, parent, "intervals", method->resamples > 0);
    if (!object) {
        return;
    }
    json_put_text(json, object, "method",
                  method->units < FEWEST_INTERVAL_UNITS ? NULL
                  : method->bootstrapped                ? "percentile bootstrap"
                                                        : "cluster-robust t");
    json_put_text(json, object, "unit", unit_name(method->unit));
    json_put_count(json, object, "clusters", method->units);
    json_put_count(json, object, "resamples", method->resamples);
    json_put_count(json, object, "seed", method->seed);
    cJSON *units = json_put_object(json, object, "group_units");
    for (size_t i = 0; i < summary->column_count; i++) {
        json_put_text(json, units, summary->columns[i].name, unit_name(summary->columns[i].unit));
    }
}

void put_statistics(JsonBuilder *json, cJSON *object, const Summary *summary) {
    cJSON *list = json_put_array(json, object, "comparisons");
    for (size_t i = 0; i < summary->comparison_count; i++) {
        put_comparison(json, json_put_object(json, list, NULL), summary, &summary->comparisons[i]);
    }
    put_method(json, object, summary);
    list = json_put_array(json, object, "ranking");
    for (size_t i = 0; i < summary->ranked_count; i++) {
        const SystemSummary *system = summary->ranking[i];
        cJSON *place = json_put_object(json, list, NULL);
        json_put_count(json, place, "rank", system->rank);
        json_put_text(json, place, "name", system->name);
        json_put_number(json, place, "wer", score_rate(&headline_of(system)->score, RATE_WORDS));
    }
}

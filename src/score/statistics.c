/* The intervals of the stages, the ranking, and the order in which the other parts run. */
#include "score/statistics.h"

#include "score/statistics_parts.h"

static void put_contrast(Statistics *statistics, cJSON *parent, const char *key,
                         Contrast contrast) {
    if (cJSON_IsObject(parent)) {
        put_interval(&statistics->json, parent, key,
                     replicates_interval(&statistics->replicates, contrast));
    }
}

static void put_change(Statistics *statistics, cJSON *change, size_t series, size_t earlier) {
    put_contrast(statistics, change, "wer_ci95", (Contrast){series, earlier, RATE_WORDS});
    put_contrast(statistics, change, "cer_ci95", (Contrast){series, earlier, RATE_CHARS});
}

static void add_stage_intervals(Statistics *statistics) {
    size_t series = 0;
    JSON_EACH(system, json_get(statistics->summary, "systems")) {
        size_t first = series;
        JSON_EACH(stage, json_get(system, "stages")) {
            put_contrast(statistics, json_get(stage, "words"), "ci95",
                         (Contrast){series, NO_SERIES, RATE_WORDS});
            put_contrast(statistics, json_get(stage, "chars"), "ci95",
                         (Contrast){series, NO_SERIES, RATE_CHARS});
            if (series > first) {
                put_change(statistics, json_get(stage, "change"), series, series - 1);
                put_change(statistics, json_get(stage, "total_change"), series, first);
            }
            series++;
        }
    }
}

static bool add_intervals(Statistics *statistics, Error *error) {
    const Scoring *scoring = statistics->scoring;
    JsonBuilder *json = &statistics->json;
    if (!scoring->settings.resamples) {
        json_put_null(json, statistics->summary, "intervals");
        return true;
    }
    if (!replicates_make(&statistics->replicates, units_sample(&statistics->units),
                         scoring_resampling(scoring), error)) {
        return false;
    }
    add_stage_intervals(statistics);
    cJSON *about = json_put_object(json, statistics->summary, "intervals");
    json_put_text(json, about, "method",
                  statistics->replicates.bootstrapped ? "percentile bootstrap"
                                                      : "cluster-robust t");
    json_put_text(json, about, "unit", scoring->unit ? scoring->unit->column : "segment");
    json_put_count(json, about, "clusters", statistics->units.count);
    json_put_count(json, about, "resamples", scoring->settings.resamples);
    json_put_count(json, about, "seed", scoring->settings.seed);
    cJSON *group_units = json_put_object(json, about, "group_units");
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        const Grouping *grouping = &scoring->groupings.items[i];
        const char *unit = NULL;
        if (!add_group_intervals(statistics, grouping, &unit, error)) {
            return false;
        }
        json_put_text(json, group_units, grouping->column, unit ? unit : "segment");
    }
    return true;
}

static double headline_rate(const cJSON *system) {
    return json_number(json_get(json_last(json_get(system, "stages")), "words"), "rate");
}

/* Systems with one WER share the better rank. */
static void add_ranking(JsonBuilder *json, cJSON *summary) {
    cJSON *systems = json_get(summary, "systems");
    size_t count = 0;
    JSON_EACH(system, systems) {
        double rate = headline_rate(system);
        double rank = isnan(rate) ? rate : 1;
        JSON_EACH(other, systems) {
            rank += headline_rate(other) < rate;
        }
        json_put_number(json, system, "rank", rank);
        count++;
    }
    cJSON *ranking = json_put_array(json, summary, "ranking");
    for (size_t rank = 1; rank <= count; rank++) {
        JSON_EACH(system, systems) {
            if (json_count(system, "rank") == rank) {
                cJSON *place = json_put_object(json, ranking, NULL);
                json_put_count(json, place, "rank", rank);
                json_put_text(json, place, "name", json_text(system, "name"));
                json_put_number(json, place, "wer", headline_rate(system));
            }
        }
    }
}

static bool add_all(Statistics *statistics, Error *error) {
    const System *system = statistics->scoring->systems.items;
    JSON_EACH(parent, json_get(statistics->summary, "systems")) {
        if (!add_segment_statistics(statistics, system++, parent, error)) {
            return false;
        }
    }
    if (!add_intervals(statistics, error)) {
        return false;
    }
    add_ranking(&statistics->json, statistics->summary);
    return add_comparisons(statistics, error) && json_check(&statistics->json, error);
}

/* False when memory runs out. */
static bool find_units(const Scoring *scoring, SegmentList *list, Units *units) {
    *units = (Units){.count = scoring->reference.count};
    if (!scoring->unit || !scoring->settings.resamples) {
        return true;
    }
    if (!segment_list_start(list, units->count) || !segment_list_cluster(list, scoring->unit)) {
        return false;
    }
    *units = segment_list_units(list, scoring->unit, 0, list->count, 0);
    return true;
}

bool statistics_add(const Scoring *scoring, cJSON *summary, Error *error) {
    Statistics statistics = {.scoring = scoring, .summary = summary};
    SegmentList list = {0};
    size_t stages = scoring_headline(scoring) + 1;
    size_t series_count = scoring->systems.count * stages;
    const SegmentCounts **series = array_new(series_count, sizeof *series);
    bool done = (series && find_units(scoring, &list, &statistics.units)) || fail_memory(error);
    if (done) {
        for (size_t i = 0; i < series_count; i++) {
            series[i] = scoring->systems.items[i / stages].counts[i % stages];
        }
        statistics.units.series = series;
        statistics.units.series_count = series_count;
        done = add_all(&statistics, error);
    }
    replicates_free(&statistics.replicates);
    segment_list_free(&list);
    free(series);
    return done;
}

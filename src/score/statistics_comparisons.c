/* Comparing systems in pairs: every pair, or each system with the baseline. */
#include "score/mapsswe.h"
#include "score/statistics_parts.h"
#include "stats/permutation.h"
#include "stats/probability.h"

static const Interval NO_INTERVAL = {NAN, NAN};

/* Adds the differences between two series and their test. "p_holm" waits for the whole family. */
static bool put_difference(Statistics *statistics, cJSON *parent, const Units *units,
                           Replicates *replicates, Contrast contrast, Error *error) {
    JsonBuilder *json = &statistics->json;
    Resampling resampling = scoring_resampling(statistics->scoring);
    Sample sample = units_sample(units);
    Permutation test = {NAN, NAN, false};
    if (resampling.resamples && !permutation_test(sample, contrast, resampling, &test, error)) {
        return false;
    }
    RateTally a = units_total(units, contrast.a);
    RateTally b = units_total(units, contrast.b);
    for (contrast.rate = 0; contrast.rate < TALLY_RATES; contrast.rate++) {
        bool words = contrast.rate == RATE_WORDS;
        json_put_number(json, parent, words ? "delta" : "cer_delta",
                        tally_rate(a, contrast.rate) - tally_rate(b, contrast.rate));
        put_interval(json, parent, words ? "ci95" : "cer_ci95",
                     resampling.resamples ? replicates_interval(replicates, contrast)
                                          : NO_INTERVAL);
    }
    json_put_number(json, parent, "wer_a", tally_rate(a, RATE_WORDS));
    json_put_number(json, parent, "wer_b", tally_rate(b, RATE_WORDS));
    json_put_number(json, parent, "p", test.p);
    json_put_null(json, parent, "p_holm");
    json_put_number(json, parent, "least_p", test.least_p);
    json_put_text(json, parent, "test", isnan(test.p) ? NULL : test.exact ? "exact" : "resampled");
    return true;
}

static void keep_common_segments(const Scoring *scoring, const System *a, const System *b,
                                 SegmentList *list) {
    size_t kept = 0;
    for (size_t segment = 0; segment < list->count; segment++) {
        if (system_text(scoring, a, segment).data && system_text(scoring, b, segment).data) {
            list->order[kept++] = (uint32_t)segment;
        }
    }
    list->count = kept;
}

/* The comparison again, on the segments that neither system lacks. */
static bool put_common(Statistics *statistics, cJSON *parent, const System *a, const System *b,
                       Error *error) {
    const Scoring *scoring = statistics->scoring;
    if (!a->missing && !b->missing) {
        json_put_null(&statistics->json, parent, "common");
        return true;
    }
    SegmentList list = {0};
    Replicates replicates = {0};
    bool done = segment_list_start(&list, scoring->reference.count);
    if (done) {
        keep_common_segments(scoring, a, b, &list);
    }
    done = (done && segment_list_cluster(&list, scoring->unit)) || fail_memory(error);
    if (done) {
        size_t headline = scoring_headline(scoring);
        const SegmentCounts *series[] = {a->counts[headline], b->counts[headline]};
        Units units = segment_list_units(&list, scoring->unit, 0, list.count, 0);
        units.series = series;
        units.series_count = COUNT_OF(series);
        cJSON *common = json_put_object(&statistics->json, parent, "common");
        json_put_count(&statistics->json, common, "segments", list.count);
        json_put_count(&statistics->json, common, "clusters", units.count);
        done =
            (!scoring->settings.resamples || replicates_make(&replicates, units_sample(&units),
                                                             scoring_resampling(scoring), error)) &&
            put_difference(statistics, common, &units, &replicates, (Contrast){0, 1, RATE_WORDS},
                           error);
    }
    replicates_free(&replicates);
    segment_list_free(&list);
    return done;
}

static void put_mapsswe(Statistics *statistics, cJSON *parent, const System *a, const System *b) {
    const Scoring *scoring = statistics->scoring;
    Mapsswe test = {0};
    bool comparable = scoring->settings.resamples && a->word_paths && b->word_paths;
    for (size_t segment = 0; comparable && segment < scoring->reference.count; segment++) {
        comparable = !has_choices(scoring->settings.counting, scoring->reference.folded[segment]) &&
                     mapsswe_add(&test, a->word_paths[segment], b->word_paths[segment]);
    }
    if (!comparable) {
        json_put_null(&statistics->json, parent, "mapsswe");
        return;
    }
    cJSON *result = json_put_object(&statistics->json, parent, "mapsswe");
    json_put_number(&statistics->json, result, "z", mapsswe_z(&test));
    json_put_number(&statistics->json, result, "p", normal_p(mapsswe_z(&test)));
    json_put_count(&statistics->json, result, "stretches", test.stretches);
}

/* In how many groups of each column each system has the lower WER. */
static void put_wins(JsonBuilder *json, cJSON *parent, const cJSON *a, const cJSON *b) {
    cJSON *columns = json_put_object(json, parent, "wins");
    JSON_EACH(column, json_get(a, "groups")) {
        const cJSON *rival = json_first(json_get(json_get(b, "groups"), column->string));
        uint64_t wins = 0;
        uint64_t losses = 0;
        uint64_t ties = 0;
        for (const cJSON *own = json_first(column); own && rival; own = own->next) {
            double own_rate = json_number(json_get(own, "words"), "rate");
            double rival_rate = json_number(json_get(rival, "words"), "rate");
            wins += own_rate < rival_rate;
            losses += own_rate > rival_rate;
            ties += own_rate == rival_rate;
            rival = rival->next;
        }
        cJSON *tally = json_put_object(json, columns, column->string);
        json_put_count(json, tally, "a", wins);
        json_put_count(json, tally, "b", losses);
        json_put_count(json, tally, "ties", ties);
    }
}

static bool put_pair(Statistics *statistics, cJSON *comparisons, size_t a, size_t b, Error *error) {
    const Scoring *scoring = statistics->scoring;
    const System *systems = scoring->systems.items;
    const cJSON *described = json_get(statistics->summary, "systems");
    size_t headline = scoring_headline(scoring);
    Contrast contrast = {stage_series(scoring, a, headline), stage_series(scoring, b, headline),
                         RATE_WORDS};
    cJSON *pair = json_put_object(&statistics->json, comparisons, NULL);
    json_put_text(&statistics->json, pair, "a", systems[a].name);
    json_put_text(&statistics->json, pair, "b", systems[b].name);
    if (!put_difference(statistics, pair, &statistics->units, &statistics->replicates, contrast,
                        error)) {
        return false;
    }
    put_mapsswe(statistics, pair, &systems[a], &systems[b]);
    put_wins(&statistics->json, pair, cJSON_GetArrayItem(described, (int)a),
             cJSON_GetArrayItem(described, (int)b));
    return put_common(statistics, pair, &systems[a], &systems[b], error);
}

/* The comparisons on common segments are a family of their own. A pair that lacks no segment
   belongs to both. */
static bool correct_family(JsonBuilder *json, cJSON *comparisons, bool on_common, Error *error) {
    size_t count = (size_t)cJSON_GetArraySize(comparisons);
    double *p = array_new(2 * count, sizeof *p);
    if (!p) {
        return fail_memory(error);
    }
    size_t at = 0;
    JSON_EACH(pair, comparisons) {
        const cJSON *common = json_get(pair, "common");
        p[at++] = json_number(on_common && cJSON_IsObject(common) ? common : pair, "p");
    }
    holm_adjust(p, count, p + count);
    JSON_EACH(pair, comparisons) {
        cJSON *test = on_common ? json_get(pair, "common") : pair;
        if (cJSON_IsObject(test)) {
            json_put_number(json, test, "p_holm", p[at]);
        }
        at++;
    }
    free(p);
    return true;
}

bool add_comparisons(Statistics *statistics, Error *error) {
    const Scoring *scoring = statistics->scoring;
    const char *baseline = scoring->settings.baseline;
    cJSON *comparisons = json_put_array(&statistics->json, statistics->summary, "comparisons");
    for (size_t a = 0; a < scoring->systems.count; a++) {
        for (size_t b = 0; b < scoring->systems.count; b++) {
            bool wanted =
                baseline ? a != b && strcmp(scoring->systems.items[b].name, baseline) == 0 : a < b;
            if (wanted && !put_pair(statistics, comparisons, a, b, error)) {
                return false;
            }
        }
    }
    return correct_family(&statistics->json, comparisons, false, error) &&
           correct_family(&statistics->json, comparisons, true, error);
}

/* The intervals of the stages, the ranking, and the order in which the other parts run. */
#include "score/statistics.h"

#include "score/statistics_parts.h"

/* `earlier` is NO_SERIES for the rates themselves. */
static void find_intervals(Statistics *statistics, size_t series, size_t earlier,
                           Interval *intervals) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        intervals[rate] =
            replicates_interval(&statistics->replicates, (Contrast){series, earlier, rate});
    }
}

static void add_stage_intervals(Statistics *statistics, size_t number) {
    SystemSummary *system = &statistics->summary->systems[number];
    size_t first = stage_series(statistics->scoring, number, 0);
    for (size_t i = 0; i < system->stage_count; i++) {
        StageSummary *stage = &system->stages[i];
        find_intervals(statistics, first + i, NO_SERIES, stage->score.intervals);
        if (i) {
            find_intervals(statistics, first + i, first + i - 1, stage->change.intervals);
            find_intervals(statistics, first + i, first, stage->total_change.intervals);
        }
    }
}

static bool add_intervals(Statistics *statistics, Error *error) {
    const Scoring *scoring = statistics->scoring;
    Summary *summary = statistics->summary;
    if (!replicates_make(&statistics->replicates, units_sample(&statistics->units),
                         scoring_resampling(scoring), error)) {
        return false;
    }
    summary->intervals = (IntervalMethod){.resamples = scoring->settings.resamples,
                                          .seed = scoring->settings.seed,
                                          .bootstrapped = statistics->replicates.bootstrapped,
                                          .unit = scoring->unit ? scoring->unit->column : NULL,
                                          .units = statistics->units.count};
    for (size_t i = 0; i < summary->system_count; i++) {
        add_stage_intervals(statistics, i);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < summary->column_count; i++) {
        ok = add_group_intervals(statistics, i, error);
    }
    return ok;
}

static double headline_wer(const SystemSummary *system) {
    return score_rate(&headline_of(system)->score, RATE_WORDS);
}

/* Systems with one WER share the better rank. */
static bool add_ranking(Summary *summary, Error *error) {
    size_t count = summary->system_count;
    for (size_t i = 0; i < count; i++) {
        double rate = headline_wer(&summary->systems[i]);
        size_t rank = 1;
        for (size_t other = 0; other < count; other++) {
            rank += headline_wer(&summary->systems[other]) < rate;
        }
        summary->systems[i].rank = isnan(rate) ? 0 : rank;
    }
    if (!SUMMARY_ALLOCATE(summary, summary->ranking, count)) {
        return fail_memory(error);
    }
    for (size_t rank = 1; rank <= count; rank++) {
        for (size_t i = 0; i < count; i++) {
            if (summary->systems[i].rank == rank) {
                summary->ranking[summary->ranked_count++] = &summary->systems[i];
            }
        }
    }
    return true;
}

static bool add_all(Statistics *statistics, Error *error) {
    const Scoring *scoring = statistics->scoring;
    for (size_t i = 0; i < scoring->systems.count; i++) {
        if (!add_segment_statistics(scoring, &scoring->systems.items[i],
                                    &statistics->summary->systems[i], error)) {
            return false;
        }
    }
    return (!scoring->settings.resamples || add_intervals(statistics, error)) &&
           add_ranking(statistics->summary, error) && add_comparisons(statistics, error);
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

bool statistics_add(const Scoring *scoring, Summary *summary, Error *error) {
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

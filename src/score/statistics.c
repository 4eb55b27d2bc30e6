/* The intervals of the stages, the ranking, and the order in which the other parts run. */
#include "score/statistics.h"

#include "score/statistics_parts.h"

static bool add_stage_intervals(Statistics *statistics, size_t number, Error *error) {
    const Scoring *scoring = statistics->scoring;
    SystemSummary *system = &statistics->summary->systems[number];
    Sample sample = units_sample(&statistics->units, scoring->systems.items[number].counts,
                                 system->stage_count);
    Replicates replicates;
    bool made = replicates_make(&replicates, sample, scoring_resampling(scoring), error);
    for (size_t i = 0; made && i < system->stage_count; i++) {
        StageSummary *stage = &system->stages[i];
        replicates_intervals(&replicates, i, NO_SERIES, stage->score.intervals);
        if (i) {
            replicates_intervals(&replicates, i, i - 1, stage->change.intervals);
            replicates_intervals(&replicates, i, 0, stage->total_change.intervals);
        }
    }
    /* Only optional words can make the systems differ in this. */
    IntervalMethod *method = &statistics->summary->intervals;
    method->units = size_min(method->units, replicates.sized_units);
    method->bootstrapped = method->units >= FEWEST_BOOTSTRAP_UNITS;
    replicates_free(&replicates);
    return made;
}

static bool add_intervals(Statistics *statistics, Error *error) {
    const Scoring *scoring = statistics->scoring;
    Summary *summary = statistics->summary;
    summary->intervals = (IntervalMethod){.resamples = scoring->settings.resamples,
                                          .seed = scoring->settings.seed,
                                          .unit = scoring->unit ? scoring->unit->column : NULL,
                                          .units = statistics->units.count};
    bool ok = true;
    for (size_t i = 0; ok && i < summary->system_count; i++) {
        ok = add_stage_intervals(statistics, i, error);
    }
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
    bool done = find_units(scoring, &list, &statistics.units) ? add_all(&statistics, error)
                                                              : fail_memory(error);
    segment_list_free(&list);
    return done;
}

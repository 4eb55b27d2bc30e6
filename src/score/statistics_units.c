/* Arranging segments by group and by unit, and serving their counts as a sample. */
#include "score/statistics_units.h"

static RateTally fetch_segment(const void *context, size_t series, size_t unit) {
    const Units *units = context;
    return segment_tally(&units->series[series][units->order ? units->order[unit] : unit]);
}

static RateTally fetch_cluster(const void *context, size_t series, size_t unit) {
    const Units *units = context;
    RateTally sum = {{0}, {0}};
    for (size_t at = units->starts[unit]; at < units->starts[unit + 1]; at++) {
        rate_tally_add(&sum, fetch_segment(units, series, at));
    }
    return sum;
}

Sample units_sample(Units *units, SegmentCounts *const *series, size_t count) {
    units->series = series;
    return (Sample){units->count, count, units->starts ? fetch_cluster : fetch_segment, units,
                    NULL};
}

bool segment_list_start(SegmentList *list, size_t count) {
    *list = (SegmentList){.order = array_new(count, sizeof *list->order), .count = count};
    for (size_t segment = 0; list->order && segment < count; segment++) {
        list->order[segment] = (uint32_t)segment;
    }
    return list->order != NULL;
}

bool segment_list_sort(SegmentList *list, const Grouping *grouping, uint32_t *ends) {
    size_t groups = grouping->names.keys.count;
    uint32_t *next = array_new(groups + 1, sizeof *next);
    uint32_t *sorted = array_new(list->count, sizeof *sorted);
    if (!next || !sorted) {
        free(next);
        free(sorted);
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        next[grouping->of_segment[list->order[i]] + 1]++;
    }
    for (size_t group = 1; group < groups; group++) {
        next[group] += next[group - 1];
    }
    for (size_t i = 0; i < list->count; i++) {
        sorted[next[grouping->of_segment[list->order[i]]]++] = list->order[i];
    }
    if (ends) {
        memcpy(ends, next, groups * sizeof *ends);
    }
    free(next);
    free(list->order);
    list->order = sorted;
    return true;
}

bool segment_list_cluster(SegmentList *list, const Grouping *unit) {
    if (!unit) {
        return true;
    }
    /* Each part has a start for each unit, and one more. */
    list->starts = array_new(2 * list->count + 1, sizeof *list->starts);
    return list->starts && segment_list_sort(list, unit, NULL);
}

Units segment_list_units(SegmentList *list, const Grouping *unit, size_t from, size_t to,
                         size_t part) {
    const uint32_t *order = list->order + from;
    if (!unit) {
        return (Units){.count = to - from, .order = order};
    }
    uint32_t *starts = list->starts + from + part;
    size_t count = 0;
    for (size_t at = 0; at < to - from; at++) {
        if (at == 0 || unit->of_segment[order[at]] != unit->of_segment[order[at - 1]]) {
            starts[count++] = (uint32_t)at;
        }
    }
    starts[count] = (uint32_t)(to - from);
    return (Units){.count = count, .order = order, .starts = starts};
}

void segment_list_free(SegmentList *list) {
    free(list->order);
    free(list->starts);
    *list = (SegmentList){0};
}

Resampling scoring_resampling(const Scoring *scoring) {
    const Settings *settings = &scoring->settings;
    return (Resampling){settings->resamples, settings->seed, settings->threads, scoring->listener};
}

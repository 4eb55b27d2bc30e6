/* A scoring's segments, gathered into the units that are resampled. */
#pragma once

#include "score/scoring.h"
#include "stats/stats.h"

static inline RateTally segment_tally(const SegmentCounts *counts) {
    return (RateTally){{edits_errors(counts->words), edits_errors(counts->chars)},
                       {edits_reference_size(counts->words), edits_reference_size(counts->chars)}};
}

/* A view of arrays that others own. */
typedef struct {
    size_t count;
    const uint32_t *order;  /* segments, unit by unit; NULL for all, in their own order */
    const uint32_t *starts; /* `count` + 1 places in `order`; NULL when each segment is a unit */
    SegmentCounts *const *series;
} Units;

/* Each series has an item for every segment of the reference. The sample refers to `units`, and
   lasts until the next is made from them. A sample is sorted by its counts, so it holds only the
   systems that an interval is about: others would move the interval. */
Sample units_sample(Units *units, SegmentCounts *const *series, size_t count);

/* A list of segments that can be arranged into units. Zero is empty. */
typedef struct {
    uint32_t *order, *starts;
    size_t count;
} SegmentList;

/* Each is false when memory runs out. */

/* Lists the first `count` segments. */
bool segment_list_start(SegmentList *list, size_t count);
/* Sorts by the groups' numbers, keeping the order within each. `ends`, unless it is NULL, receives
   where each group ends. */
bool segment_list_sort(SegmentList *list, const Grouping *grouping, uint32_t *ends);

/* Sorts the list by `unit`, which may be NULL for the segment, and prepares it for what follows. */
bool segment_list_cluster(SegmentList *list, const Grouping *unit);

/* The units of a part of the list. Parts that do not overlap may be in use at the same time if they
   have different numbers, from 0 and rising with their places; there are no more parts than
   segments. */
Units segment_list_units(SegmentList *list, const Grouping *unit, size_t from, size_t to,
                         size_t part);

void segment_list_free(SegmentList *list);

Resampling scoring_resampling(const Scoring *scoring);

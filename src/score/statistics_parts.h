/* The parts of statistics_add, each of which fills some fields of the summary. */
#ifndef ORTHOFOLD_SCORE_STATISTICS_PARTS_H
#define ORTHOFOLD_SCORE_STATISTICS_PARTS_H

#include "score/statistics_units.h"

typedef struct {
    const Scoring *scoring;
    cJSON *summary;
    JsonBuilder json;
    /* The whole reference, with a series for each stage of each system. The replicates are empty
       when there are no resamples. */
    Units units;
    Replicates replicates;
} Statistics;

static inline size_t stage_series(const Scoring *scoring, size_t system, size_t stage) {
    return system * (scoring_headline(scoring) + 1) + stage;
}

/* A system's "distribution", "bins" and "correlation". */
bool add_segment_statistics(Statistics *statistics, const System *system, cJSON *parent,
                            Error *error);

/* The intervals of every system's groups. Returns through `unit` what it resampled: a column's
   name, or NULL for segments. */
bool add_group_intervals(Statistics *statistics, const Grouping *grouping, const char **unit,
                         Error *error);

/* "comparisons". */
bool add_comparisons(Statistics *statistics, Error *error);

#endif

/* The parts of statistics_add, each of which fills some fields of the summary. */
#pragma once

#include "score/statistics_units.h"
#include "score/summary.h"

typedef struct {
    const Scoring *scoring;
    Summary *summary;
    Units units; /* of the whole reference */
} Statistics;

/* A system's `axes` and `spreads`. */
bool add_segment_statistics(const Scoring *scoring, const System *system, SystemSummary *about,
                            Error *error);
/* The intervals of every system's groups in one column, and that column's `unit`. */
bool add_group_intervals(Statistics *statistics, size_t column, Error *error);
bool add_comparisons(Statistics *statistics, Error *error);

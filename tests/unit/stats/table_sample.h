/* A sample whose tallies stand in an array, unit by unit. */
#pragma once

#include "stats/stats.h"
#include "unit/support.h"

typedef struct {
    const RateTally *tallies;
    size_t units, series;
} TallyTable;

static inline RateTally fetch_from_table(const void *context, size_t series, size_t unit) {
    const TallyTable *table = context;
    return table->tallies[unit * table->series + series];
}

static inline Sample table_sample(const TallyTable *table) {
    return (Sample){table->units, table->series, fetch_from_table, table, NULL};
}

/* The same counts for both rates. */
static inline RateTally tally_of(uint64_t part, uint64_t whole) {
    return (RateTally){{part, part}, {whole, whole}};
}

static inline void assert_near(double found, double expected, double tolerance) {
    if (!(fabs(found - expected) <= tolerance)) {
        fail_msg("%.12g is not within %g of %.12g", found, tolerance, expected);
    }
}

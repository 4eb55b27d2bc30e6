/* Naming what differs between a results folder and what it should hold. */
#ifndef ORTHOFOLD_REPORT_DIFFERENCES_H
#define ORTHOFOLD_REPORT_DIFFERENCES_H

#include "results/stored.h"

/* Zero the rest. */
typedef struct {
    /* Another version wrote the folder, so it may lack fields and columns and word things
     * otherwise. */
    bool other_version;
    Buffer lines; /* the first few */
    size_t count;
} Differences;

void note_difference(Differences *differences, const char *format, ...) PRINTF_LIKE(2, 3);

/* Equal but for the last digits, or both NaN. */
bool same_number(double a, double b);

void compare_summaries(const cJSON *stored, const cJSON *fresh, Differences *differences);

/* Compares each report in the folder, but for summary.json, with one made from `fresh`. Without a
   scoring, those that need one are passed over. */
bool compare_reports(const StoredResults *stored, Results *fresh, Differences *differences,
                     Error *error);

/* Checks that the counts in segments.csv sum to those of the summary, and its rates follow. */
bool check_sums(const StoredResults *stored, Differences *differences, Error *error);

#endif

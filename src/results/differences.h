/* Naming what differs between a results folder and what it should hold. */
#ifndef ORTHOFOLD_RESULTS_DIFFERENCES_H
#define ORTHOFOLD_RESULTS_DIFFERENCES_H

#include "results/stored.h"

/* Zero the rest. */
typedef struct {
    bool other_version; /* wrote the folder, so it may lack the fields and columns added since */
    Buffer lines;       /* the first few */
    size_t count;
} Differences;

void note_difference(Differences *differences, const char *format, ...) PRINTF_LIKE(2, 3);

/* Equal but for the last digits, or both NaN. */
bool same_number(double a, double b);

void compare_summaries(const cJSON *stored, const cJSON *fresh, Differences *differences);

/* Compares each CSV table in the folder with one made from `fresh`. Without a scoring, those that
   need one are passed over. */
bool compare_tables(const StoredResults *stored, Results *fresh, Differences *differences,
                    Error *error);

#endif

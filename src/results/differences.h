/* Naming what differs between a results folder and what it should hold. */
#pragma once

#include "results/stored.h"

/* The figures of a folder that came from rules of 1.x, which the program no longer has. Zero is
   none. */
typedef struct {
    bool statistics;  /* they came from any number of units, drawn in the order of the rows */
    double resamples; /* that they had */
    bool causes;      /* a character that the reference lost counted as recognition */
} EarlierRules;

/* Zero is empty. */
typedef struct {
    bool other_version;   /* wrote the folder, so it may lack the fields and columns added since */
    EarlierRules earlier; /* the figures that are not compared with fresh ones */
    Buffer lines;         /* the first few */
    size_t count;
} Differences;

void note_difference(Differences *differences, const char *format, ...) PRINTF_LIKE(2, 3);

/* Equal but for the last digits, or both NaN. */
bool same_number(double a, double b);

/* Completes another version's summary with the fresh fields that it lacks. */
void compare_summaries(cJSON *stored, const cJSON *fresh, Differences *differences);

/* Compares each of the folder's CSV tables of that kind with one made from `fresh`. */
bool compare_tables(const StoredResults *stored, ReportKind kind, Results *fresh,
                    Differences *differences, Error *error);

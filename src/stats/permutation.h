/* The paired permutation test: could swapping two systems' results, unit by unit, give a difference
   as large as theirs? */
#pragma once

#include "stats/sample.h"

/* With this many differing units or fewer, every way of swapping them is tried. */
enum { MOST_EXACT_UNITS = 16 };

typedef struct {
    double p;       /* two-sided; NaN when a rate is */
    double least_p; /* the smallest that this many differing units and resamples allow */
    bool exact;
} Permutation;

/* `contrast` names two series. */
bool permutation_test(Sample sample, Contrast contrast, Resampling resampling, Permutation *result,
                      Error *error);

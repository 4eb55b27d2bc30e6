/* An error rate from a prediction for every unit and the truth for a random sample of them: the
   difference estimator of survey sampling. */
#pragma once

#include "base/array.h"
#include "stats/interval.h"

typedef struct {
    double words, predicted, errors;
} CheckedUnit;

typedef struct {
    ARRAY(CheckedUnit) checked;
    size_t unchecked;
    double unchecked_words, unchecked_predicted;
    double other_errors; /* known, and outside the units */
} CheckedSample;

typedef struct {
    double rate;
    Interval interval;
} Estimate;

#define NO_ESTIMATE ((Estimate){NAN, {NAN, NAN}})

/* The errors of all the units over their words; NaN if no word was checked. The 95% interval has no
   width when every unit was checked, and otherwise needs FEWEST_INTERVAL_UNITS. */
Estimate estimate_rate(const CheckedSample *sample);
/* The rate of `a` less that of `b`, which has the same units in the same order. */
Estimate estimate_difference(const CheckedSample *a, const CheckedSample *b);

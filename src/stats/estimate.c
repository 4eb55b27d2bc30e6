/* The prediction for the unchecked units is corrected by the sample's difference for each word. */
#include "stats/estimate.h"

#include "stats/probability.h"

#include <math.h>

/* A sample that shows no difference does not prove that there is none. As in Agresti and Coull's
   interval for a proportion, its variance is taken as if it also held four, each of one word. */
enum { ADDED_DIFFERENCES = 4 };

typedef struct {
    double words, errors;
    double difference; /* of the errors from the prediction, for each word */
} Sums;

static Sums sum_up(const CheckedSample *sample) {
    Sums sums = {0};
    for (size_t i = 0; i < sample->checked.count; i++) {
        CheckedUnit unit = sample->checked.items[i];
        sums.words += unit.words;
        sums.errors += unit.errors;
        sums.difference += unit.errors - unit.predicted;
    }
    sums.difference /= sums.words;
    return sums;
}

/* What a unit's difference adds to the rate, beyond what its length explains. */
static double residual(CheckedUnit unit, Sums sums) {
    return (unit.errors - unit.predicted - sums.difference * unit.words) / sums.words;
}

/* `b` is NULL for the rate of `a` alone. */
static double half_width(const CheckedSample *a, const CheckedSample *b) {
    size_t count = a->checked.count;
    if (!a->unchecked || count < FEWEST_INTERVAL_UNITS) {
        return a->unchecked ? (double)NAN : 0;
    }
    Sums sums[] = {sum_up(a), sum_up(b ? b : a)};
    double squares = ADDED_DIFFERENCES / (sums[0].words * sums[1].words);
    for (size_t i = 0; i < count; i++) {
        double own = residual(a->checked.items[i], sums[0]) -
                     (b ? residual(b->checked.items[i], sums[1]) : 0);
        squares += own * own;
    }
    double unchecked_share = (double)a->unchecked / (double)(count + a->unchecked);
    return student_critical(count - 1) *
           sqrt(unchecked_share * squares * (double)count / (double)(count - 1));
}

Estimate estimate_rate(const CheckedSample *sample) {
    Sums sums = sum_up(sample);
    if (!(sums.words > 0)) {
        return NO_ESTIMATE;
    }
    double words = sums.words + sample->unchecked_words;
    double seen = (sums.errors + sample->other_errors) / words;
    double unseen = sample->unchecked_predicted + sums.difference * sample->unchecked_words;
    double rate = seen + fmax(unseen, 0) / words;
    double half = half_width(sample, NULL);
    return (Estimate){rate, {rate - half < seen ? seen : rate - half, rate + half}};
}

Estimate estimate_difference(const CheckedSample *a, const CheckedSample *b) {
    double rate = estimate_rate(a).rate - estimate_rate(b).rate;
    double half = half_width(a, b);
    return (Estimate){rate, {rate - half, rate + half}};
}

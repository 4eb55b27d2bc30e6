/* The difference estimator of survey sampling: the prediction for the unchecked units is corrected
   by how far it is off, per word, in the checked ones. */
#include "stats/stats.h"

/* A sample that shows no difference does not prove that there is none. As in Agresti and Coull's
   interval for a proportion, its variance is taken as if it also held four, each of one word. */
enum { ADDED_DIFFERENCES = 4 };

typedef struct {
    double words, errors;
    double difference; /* of the errors from the prediction, for each word */
} SampleSums;

static SampleSums sum_up(const CheckedSample *sample) {
    SampleSums sums = {0};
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
static double residual(CheckedUnit unit, SampleSums sums) {
    return (unit.errors - unit.predicted - sums.difference * unit.words) / sums.words;
}

/* How far the interval reaches on each side. `b` is NULL for the rate of `a` alone. */
static Interval reach(const CheckedSample *a, const CheckedSample *b) {
    double count = (double)a->checked.count;
    if (!a->unchecked || count < FEWEST_INTERVAL_UNITS) {
        return a->unchecked ? NO_INTERVAL : (Interval){0, 0};
    }
    SampleSums sums[] = {sum_up(a), sum_up(b ? b : a)};
    double squares = ADDED_DIFFERENCES / (sums[0].words * sums[1].words);
    double cubes = 0;
    for (size_t i = 0; i < a->checked.count; i++) {
        double own = residual(a->checked.items[i], sums[0]) -
                     (b ? residual(b->checked.items[i], sums[1]) : 0);
        squares += own * own;
        cubes += own * own * own;
    }
    double correction = sqrt((double)a->unchecked / (count + (double)a->unchecked));
    double t = student_critical(a->checked.count - 1);
    double half = t * sqrt(squares * count / (count - 1));
    /* Differences are skewed, and a t interval then falls short on the side of the long tail. That
       side gets the first term of the Edgeworth expansion, as in Johnson's modified t. */
    double skew = cubes / squares * (2 * t * t + 1) / 6;
    return (Interval){correction * (half + fmax(-skew, 0)), correction * (half + fmax(skew, 0))};
}

Estimate estimate_rate(const CheckedSample *sample) {
    SampleSums sums = sum_up(sample);
    if (!(sums.words > 0)) {
        return NO_ESTIMATE;
    }
    double words = sums.words + sample->unchecked_words;
    double seen = (sums.errors + sample->other_errors) / words;
    double unseen = sample->unchecked_predicted + sums.difference * sample->unchecked_words;
    double rate = seen + fmax(unseen, 0) / words;
    Interval sides = reach(sample, NULL);
    return (Estimate){rate, {rate - sides.low < seen ? seen : rate - sides.low, rate + sides.high}};
}

Estimate estimate_difference(const CheckedSample *a, const CheckedSample *b) {
    double rate = estimate_rate(a).rate - estimate_rate(b).rate;
    Interval sides = reach(a, b);
    return (Estimate){rate, {rate - sides.low, rate + sides.high}};
}

/* The difference estimator, by hand and on seeded samples of a known population. */
#include "stats/random.h"
#include "stats/stats.h"
#include "table_sample.h"

static CheckedSample sample_with(CheckedUnit *units, size_t count, size_t unchecked,
                                 double unchecked_words, double unchecked_predicted) {
    return (CheckedSample){
        {units, count, count}, unchecked, unchecked_words, unchecked_predicted, 0};
}

TEST(a_small_sample_by_hand) {
    /* The differences are 0, 1, 1, 1 and 2 in ten words each, so the residuals' squares sum to 2.
     */
    CheckedUnit units[] = {{10, 2, 2}, {10, 2, 3}, {10, 0, 1}, {10, 4, 5}, {10, 2, 4}};
    CheckedSample sample = sample_with(units, 5, 5, 50, 10);
    Estimate found = estimate_rate(&sample);
    double half = 2.776445105 * sqrt(0.5 * (2 + 4) / 4 / 5) / 10;
    assert_near(found.rate, 0.3, 1e-12);
    assert_near(found.interval.low, 0.3 - half, 1e-9);
    assert_near(found.interval.high, 0.3 + half, 1e-9);
    sample.checked.count = 4;
    found = estimate_rate(&sample);
    assert_true(!isnan(found.rate) && isnan(found.interval.low) && isnan(found.interval.high));
    sample.checked.count = 0;
    assert_true(isnan(estimate_rate(&sample).rate));
}

TEST(the_rate_is_never_below_the_errors_that_were_seen) {
    CheckedUnit units[] = {{10, 5, 0}, {10, 5, 0}, {10, 5, 0}, {10, 5, 0}, {10, 5, 1}};
    CheckedSample sample = sample_with(units, 5, 5, 50, 0);
    Estimate found = estimate_rate(&sample);
    assert_true(found.rate == 0.01 && found.interval.low == 0.01 && found.interval.high > 0.01);
}

enum { POPULATION = 400, DRAWN = 80, TRIALS = 2000, WORDS = 8 };

static void add_unit(CheckedSample *sample, CheckedUnit unit, bool checked) {
    if (checked) {
        sample->checked.items[sample->checked.count++] = unit;
    } else {
        sample->unchecked++;
        sample->unchecked_words += unit.words;
        sample->unchecked_predicted += unit.predicted;
    }
}

static bool holds(Estimate found, double truth) {
    return found.interval.low <= truth && truth <= found.interval.high;
}

TEST(intervals_hold_the_truth_of_a_rate_and_of_a_difference) {
    Random random = random_start(7, 0);
    CheckedUnit all[2][POPULATION];
    double truths[2] = {0, 0};
    for (size_t i = 0; i < POPULATION; i++) {
        double shared = (double)random_binomial(&random, WORDS, 0.1);
        for (size_t side = 0; side < 2; side++) {
            double predicted = (double)random_binomial(&random, WORDS, 0.3);
            double missed = (double)random_binomial(&random, WORDS, side ? 0.02 : 0.1);
            all[side][i] = (CheckedUnit){WORDS, predicted, predicted + shared + missed};
            truths[side] += all[side][i].errors / (WORDS * POPULATION);
        }
    }
    double held[2] = {0, 0};
    double mean = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        CheckedUnit units[2][DRAWN];
        CheckedSample samples[] = {sample_with(units[0], 0, 0, 0, 0),
                                   sample_with(units[1], 0, 0, 0, 0)};
        for (size_t i = 0; i < POPULATION; i++) {
            bool checked = random_fraction(&random) * (double)(POPULATION - i) <
                           (double)(DRAWN - samples[0].checked.count);
            add_unit(&samples[0], all[0][i], checked);
            add_unit(&samples[1], all[1][i], checked);
        }
        mean += estimate_rate(samples).rate / TRIALS;
        held[0] += holds(estimate_rate(samples), truths[0]);
        held[1] += holds(estimate_difference(samples, samples + 1), truths[0] - truths[1]);
    }
    assert_near(mean, truths[0], 0.001);
    assert_near(held[0] / TRIALS, 0.955, 0.02);
    assert_near(held[1] / TRIALS, 0.955, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_sample_by_hand),
        cmocka_unit_test(the_rate_is_never_below_the_errors_that_were_seen),
        cmocka_unit_test(intervals_hold_the_truth_of_a_rate_and_of_a_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

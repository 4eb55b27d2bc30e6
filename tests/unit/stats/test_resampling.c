/* Binomial draws, the bootstrap, t intervals and the permutation test, against their theory. */
#include "base/array.h"
#include "stats/random.h"
#include "stats/stats.h"
#include "table_sample.h"

static const Resampling PLAN = {.resamples = 1000, .seed = 1, .threads = 1};

/* Pearson's chi-squared against the exact masses, in standard deviations above its mean. */
static double binomial_misfit(uint64_t trials, double chance) {
    enum { DRAWS = 200000, VALUES = 2000 };
    uint32_t seen[VALUES] = {0};
    Random random = random_start(7, trials);
    for (int i = 0; i < DRAWS; i++) {
        uint64_t successes = random_binomial(&random, trials, chance);
        require(successes <= trials && successes < VALUES);
        seen[successes]++;
    }
    double n = (double)trials;
    double misfit = 0;
    double cells = 0;
    for (size_t i = 0; i < VALUES && i <= trials; i++) {
        double k = (double)i;
        double expected = DRAWS * exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) +
                                      k * log(chance) + (n - k) * log1p(-chance));
        if (expected >= 10) {
            misfit += (seen[i] - expected) * (seen[i] - expected) / expected;
            cells++;
        }
    }
    return (misfit - cells) / sqrt(2 * cells);
}

TEST(binomial_draws_fit_their_distribution) {
    static const double CASES[][2] = {{20, 0.5},      {65, 0.5},        {1030, 0.995}, {1900, 0.6},
                                      {100000, 0.01}, {1e7, 0.0001024}, {500, 0.004}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(binomial_misfit((uint64_t)CASES[i][0], CASES[i][1]) < 4);
    }
    Random random = random_start(1, 0);
    assert_int_equal(random_binomial(&random, 77, 1), 77);
    assert_int_equal(random_binomial(&random, 77, 0), 0);
}

static RateTally *resample(const TallyTable *table, Resampling plan) {
    Error error;
    RateTally *sums = array_new(plan.resamples * table->series, sizeof *sums);
    require(sums && bootstrap_sums(table_sample(table), plan, sums, &error));
    return sums;
}

/* A unit's number is its part, so draws that favour some block or place move the moments. */
static void check_bootstrap_moments(size_t units) {
    RateTally *tallies = array_new(units, sizeof *tallies);
    require(tallies);
    for (size_t i = 0; i < units; i++) {
        tallies[i] = (RateTally){{i, i == units - 1}, {1, 1}};
    }
    Resampling plan = {.resamples = 4000, .seed = 3, .threads = 1};
    RateTally *sums = resample(&(TallyTable){tallies, units, 1}, plan);
    double n = (double)units;
    double mean = 0;
    double variance = 0;
    double without_last = 0;
    for (size_t i = 0; i < plan.resamples; i++) {
        assert_int_equal(sums[i].wholes[0], units);
        double z = ((double)sums[i].parts[0] - n * (n - 1) / 2) / sqrt(n * (n * n - 1) / 12);
        mean += z / 4000;
        variance += z * z / 4000;
        without_last += (sums[i].parts[1] == 0) / 4000.0;
    }
    assert_near(mean, 0, 0.06);
    assert_near(variance, 1, 0.09);
    assert_near(without_last, pow(1 - 1 / n, n), 0.03);
    free(sums);
    free(tallies);
}

TEST(the_bootstrap_draws_every_unit_alike) {
    static const size_t SIZES[] = {31, 1000, 1024, 1025, 2500};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        check_bootstrap_moments(SIZES[i]);
    }
}

TEST(draws_do_not_depend_on_series_sizes_or_threads) {
    enum { UNITS = 1300, SERIES = 5 };
    static const uint64_t SCALES[SERIES] = {1, 2, 3000017, 4, 70000000001};
    static RateTally alone[UNITS];
    static RateTally scaled[UNITS * SERIES];
    uint64_t seed = 5;
    for (size_t i = 0; i < UNITS; i++) {
        alone[i] = tally_of(random_below(&seed, 9), random_below(&seed, 40));
        for (size_t s = 0; s < SERIES; s++) {
            scaled[i * SERIES + s] =
                tally_of(alone[i].parts[0] * SCALES[s], alone[i].wholes[0] * SCALES[s]);
        }
    }
    RateTally *expected = resample(&(TallyTable){alone, UNITS, 1}, (Resampling){300, 9, 1, NULL});
    RateTally *found =
        resample(&(TallyTable){scaled, UNITS, SERIES}, (Resampling){300, 9, 7, NULL});
    for (size_t i = 0; i < (size_t)300 * SERIES; i++) {
        assert_int_equal(found[i].parts[0], expected[i / SERIES].parts[0] * SCALES[i % SERIES]);
        assert_int_equal(found[i].wholes[1], expected[i / SERIES].wholes[1] * SCALES[i % SERIES]);
    }
    free(expected);
    free(found);
}

static Interval interval_of(TallyTable table, Contrast contrast) {
    Error error;
    Replicates replicates;
    require(replicates_make(&replicates, table_sample(&table), PLAN, &error));
    Interval intervals[TALLY_RATES];
    replicates_intervals(&replicates, contrast.a, contrast.b, intervals);
    replicates_free(&replicates);
    return intervals[contrast.rate];
}

static int compare_parts(const void *a, const void *b) {
    return (int)((const RateTally *)a)->parts[0] - (int)((const RateTally *)b)->parts[0];
}

TEST(the_interval_is_the_percentiles_of_the_resamples) {
    RateTally tallies[200];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        tallies[i] = tally_of(random_below(&seed, 500), 1000);
    }
    array_sort(tallies, COUNT_OF(tallies), sizeof *tallies, compare_parts);
    TallyTable table = {tallies, COUNT_OF(tallies), 1};
    RateTally *sums = resample(&table, PLAN);
    array_sort(sums, PLAN.resamples, sizeof *sums, compare_parts);
    Interval found = interval_of(table, (Contrast){0, NO_SERIES, 0});
    assert_near(found.low, 0.025 * tally_rate(sums[24], 0) + 0.975 * tally_rate(sums[25], 0),
                1e-12);
    assert_near(found.high, 0.975 * tally_rate(sums[974], 0) + 0.025 * tally_rate(sums[975], 0),
                1e-12);
    free(sums);
}

TEST(units_of_one_size_give_the_textbook_t_interval) {
    /* Rates of 0.1 to 0.5 have mean 0.3 and standard error sqrt(0.025 / 5). The empty unit adds no
       degree of freedom. */
    const RateTally tallies[] = {tally_of(10, 100), tally_of(20, 100), tally_of(30, 100),
                                 tally_of(0, 0),    tally_of(40, 100), tally_of(50, 100)};
    Interval found = interval_of((TallyTable){tallies, 6, 1}, (Contrast){0, NO_SERIES, 1});
    assert_near(found.low, 0.3 - 2.776445 * sqrt(0.005), 1e-6);
    assert_near(found.high, 0.3 + 2.776445 * sqrt(0.005), 1e-6);
}

TEST(a_t_interval_stays_within_what_the_units_make_possible) {
    /* Without its long first unit, the first series' rate goes from a third to 1. */
    RateTally pairs[] = {tally_of(0, 8), tally_of(8, 8), tally_of(1, 1), tally_of(0, 1),
                         tally_of(1, 1), tally_of(0, 1), tally_of(1, 1), tally_of(0, 1),
                         tally_of(1, 1), tally_of(0, 1)};
    TallyTable table = {pairs, 5, 2};
    Interval rate = interval_of(table, (Contrast){0, NO_SERIES, 0});
    assert_true(rate.low == 0 && !signbit(rate.low) && rate.high == 1);
    Interval difference = interval_of(table, (Contrast){0, 1, 0});
    assert_true(difference.low == -1 && difference.high == 1);
    pairs[2] = tally_of(2, 1);
    assert_true(interval_of(table, (Contrast){0, NO_SERIES, 0}).high == 2);
    difference = interval_of(table, (Contrast){1, 0, 0});
    assert_true(difference.low == -2 && difference.high == 1);
}

TEST(an_interval_needs_five_units_with_words) {
    RateTally tallies[40] = {[35] = tally_of(1, 5), tally_of(2, 5), tally_of(0, 5), tally_of(1, 4)};
    TallyTable table = {tallies, 40, 1};
    Contrast rate = {0, NO_SERIES, 0};
    assert_true(isnan(interval_of((TallyTable){tallies, 0, 1}, rate).low));
    assert_true(isnan(interval_of(table, rate).low));
    for (size_t i = 0; i < 35; i++) {
        tallies[i] = tally_of(1, 0);
    }
    assert_true(isnan(interval_of(table, rate).low));
    /* The insertions are in the rate, and so must be in its interval. */
    tallies[39] = tally_of(1, 1);
    Interval found = interval_of(table, rate);
    assert_true(found.low < 2 && found.high > 2);
}

/* The two series' word counts, and then their character counts, the later series first. */
static int compare_pairs(const void *a, const void *b) {
    for (size_t key = 0; key < 8; key++) {
        const RateTally *x = (const RateTally *)a + 1 - key / 2 % 2;
        const RateTally *y = (const RateTally *)b + 1 - key / 2 % 2;
        uint64_t first = (key % 2 ? x->wholes : x->parts)[key / 4];
        uint64_t second = (key % 2 ? y->wholes : y->parts)[key / 4];
        if (first != second) {
            return first < second ? -1 : 1;
        }
    }
    return 0;
}

TEST(sorting_a_sample_agrees_with_qsort) {
    enum { UNITS = 3000, EMPTY_EVERY = 10 };
    static const uint32_t STEPS[] = {1, 1, 1024, 700001};
    static RateTally pairs[2 * UNITS];
    static RateTally expected[2 * UNITS];
    uint64_t seed = 8;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (size_t rate = 0; i / 2 % EMPTY_EVERY && rate < TALLY_RATES; rate++) {
            pairs[i].parts[rate] = random_below(&seed, 2) * (uint64_t)STEPS[random_below(&seed, 4)];
            pairs[i].wholes[rate] = rate + STEPS[random_below(&seed, 4)];
        }
    }
    memcpy(expected, pairs, sizeof pairs);
    array_sort(expected, UNITS, 2 * sizeof *expected, compare_pairs);
    TallyTable table = {pairs, UNITS, 2};
    Sample sample = table_sample(&table);
    uint32_t *order = sample_sort(&sample);
    require(order);
    size_t empty = UNITS / EMPTY_EVERY;
    assert_int_equal(sample.units, UNITS - empty);
    for (size_t i = 0; i < 2 * sample.units; i++) {
        RateTally found = sample_tally(&sample, i % 2, i / 2);
        assert_memory_equal(&found, &expected[2 * empty + i], sizeof found);
    }
    free(order);
}

static Permutation permute(const RateTally *pairs, size_t units, size_t resamples) {
    Error error;
    Permutation result;
    require(permutation_test(table_sample(&(TallyTable){pairs, units, 2}), (Contrast){0, 1, 0},
                             (Resampling){resamples, 1, 1, NULL}, &result, &error));
    return result;
}

/* Tries every swap, in whole numbers. */
static double brute_force_p(const RateTally *pairs, size_t units) {
    int64_t observed_gap = 0;
    int64_t observed_scale = 1;
    double extreme = 0;
    for (uint32_t swaps = 0; swaps < 1U << units; swaps++) {
        RateTally sums[2] = {0};
        for (size_t i = 0; i < 2 * units; i++) {
            rate_tally_add(&sums[(i ^ (swaps >> i / 2)) & 1], pairs[i]);
        }
        int64_t gap = llabs((int64_t)(sums[0].parts[0] * sums[1].wholes[0]) -
                            (int64_t)(sums[1].parts[0] * sums[0].wholes[0]));
        int64_t scale = (int64_t)(sums[0].wholes[0] * sums[1].wholes[0]);
        observed_gap = swaps ? observed_gap : gap;
        observed_scale = swaps ? observed_scale : scale;
        extreme += gap * observed_scale >= observed_gap * scale;
    }
    return extreme / (1U << units);
}

TEST(the_permutation_test_agrees_with_trying_every_swap) {
    uint64_t seed = 11;
    for (size_t trial = 0; trial < 200; trial++) {
        size_t units = trial ? 1 + trial % 9 : 18;
        RateTally pairs[36];
        for (size_t i = 0; i < units; i++) {
            uint64_t size = 3 + random_below(&seed, 9);
            uint64_t errors = random_below(&seed, 4);
            pairs[2 * i] = tally_of(errors, size);
            pairs[2 * i + 1] = tally_of((errors + random_below(&seed, 3) + !trial) % 4,
                                        size + (trial % 2 ? random_below(&seed, 2) : 0));
        }
        Permutation found = permute(pairs, units, 100000);
        assert_int_equal(found.exact, trial != 0);
        assert_near(found.p, brute_force_p(pairs, units), found.exact ? 0 : 0.006);
    }
}

TEST(p_runs_from_its_floor_to_one) {
    RateTally same[600];
    RateTally apart[600];
    for (size_t i = 0; i < 600; i++) {
        same[i] = tally_of(i / 2 % 3, 7);
        apart[i] = tally_of(i % 2, 7);
    }
    assert_true(permute(same, 300, 999).p == 1);
    assert_true(permute(apart, 5, 999).p == 1.0 / 16 && permute(apart, 5, 999).least_p == 1.0 / 16);
    assert_true(permute(apart, 300, 999).p == 0.001);
    assert_true(isnan(permute(apart, 0, 999).p));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(binomial_draws_fit_their_distribution),
        cmocka_unit_test(the_bootstrap_draws_every_unit_alike),
        cmocka_unit_test(draws_do_not_depend_on_series_sizes_or_threads),
        cmocka_unit_test(the_interval_is_the_percentiles_of_the_resamples),
        cmocka_unit_test(units_of_one_size_give_the_textbook_t_interval),
        cmocka_unit_test(a_t_interval_stays_within_what_the_units_make_possible),
        cmocka_unit_test(an_interval_needs_five_units_with_words),
        cmocka_unit_test(sorting_a_sample_agrees_with_qsort),
        cmocka_unit_test(the_permutation_test_agrees_with_trying_every_swap),
        cmocka_unit_test(p_runs_from_its_floor_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Simulated corpora whose true rate is known: how often the interval holds it, and how often the
   test rejects a true null. docs/reference/statistics.md quotes what this prints. */
#include "stats/random.h"
#include "stats/stats.h"
#include "table_sample.h"

enum { TRIALS = 5000, MOST_UNITS = 500 };

#define TRUE_RATE 0.3

/* The shapes of the units. A unit's own rate is the true one plus a bell-shaped share of `spread`,
   and each of two equally good systems gets each word wrong with that chance. */
typedef struct {
    const char *name;
    size_t units;
    uint64_t fewest_words, most_words;
    double spread;
    double level; /* a p of at most this rejects */
} Design;

static void simulate(const Design *design, Random *random, RateTally *pairs) {
    for (size_t unit = 0; unit < design->units; unit++) {
        uint64_t words = design->fewest_words +
                         random_bits(random) % (design->most_words - design->fewest_words + 1);
        double bell = -1;
        for (int i = 0; i < 4; i++) {
            bell += random_fraction(random) / 2;
        }
        for (size_t system = 0; system < 2; system++) {
            pairs[2 * unit + system] =
                tally_of(random_binomial(random, words, TRUE_RATE + design->spread * bell), words);
        }
    }
}

static void check_design(const Design *design) {
    RateTally pairs[2 * MOST_UNITS];
    TallyTable table = {pairs, design->units, 2};
    Random random = random_start(2026, design->units);
    unsigned rates = 0;
    unsigned differences = 0;
    unsigned rejections = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        Error error;
        Replicates replicates;
        Permutation test;
        Resampling plan = {.resamples = 1000, .seed = trial, .threads = 1};
        simulate(design, &random, pairs);
        require(replicates_make(&replicates, table_sample(&table), plan, &error));
        require(permutation_test(table_sample(&table), (Contrast){0, 1, 0}, plan, &test, &error));
        Interval rate[TALLY_RATES];
        Interval difference[TALLY_RATES];
        replicates_intervals(&replicates, 0, NO_SERIES, rate);
        replicates_intervals(&replicates, 0, 1, difference);
        replicates_free(&replicates);
        rates += rate->low <= TRUE_RATE && TRUE_RATE <= rate->high;
        differences += difference->low <= 0 && 0 <= difference->high;
        rejections += test.p <= design->level;
    }
    print_message("%s: rate covered %.2f%%, difference covered %.2f%%, true null rejected at %g in "
                  "%.2f%%\n",
                  design->name, 100.0 * rates / TRIALS, 100.0 * differences / TRIALS, design->level,
                  100.0 * rejections / TRIALS);
    assert_in_range(rates, TRIALS * 93 / 100, TRIALS * 97 / 100);
    assert_in_range(differences, TRIALS * 93 / 100, TRIALS * 97 / 100);
    /* A point is three standard errors. Ties between swaps only make rejections rarer. */
    assert_in_range(rejections, (unsigned)(TRIALS * (design->level - 0.02)),
                    (unsigned)(TRIALS * (design->level + 0.01)));
}

TEST(independent_segments) {
    check_design(&(Design){"500 segments", 500, 1, 20, 0.3, 0.05});
}

/* With five speakers p cannot go below 1/16, so that is the level. */
TEST(five_speakers) {
    check_design(&(Design){"5 speakers of one size", 5, 2000, 2000, 0.25, 1.0 / 16});
    check_design(&(Design){"5 speakers", 5, 500, 3500, 0.25, 1.0 / 16});
}

TEST(twelve_speakers) {
    check_design(&(Design){"12 speakers", 12, 500, 3500, 0.25, 0.05});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(independent_segments),
        cmocka_unit_test(five_speakers),
        cmocka_unit_test(twelve_speakers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

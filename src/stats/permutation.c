/* Units that differ by the same counts are interchangeable, so a resample draws only how many of
   each kind are swapped. */
#include "stats/stats.h"

#include "stats/random.h"

/* What swapping takes from the first system and gives to the second. */
typedef struct {
    int64_t part, whole;
} Swap;

typedef struct {
    Swap move;
    uint64_t units;
} SwapKind;

typedef struct {
    ARRAY(SwapKind) kinds;
    Dictionary index; /* of `kinds`, by the bytes of their moves, until they are sorted */
    uint64_t differing;
    Swap a, b; /* the totals */
    double threshold;
} SwapTest;

static Swap as_move(RateTally tally, size_t rate) {
    return (Swap){(int64_t)tally.parts[rate], (int64_t)tally.wholes[rate]};
}

static Swap move_by(Swap sum, Swap move, int64_t times) {
    return (Swap){sum.part + move.part * times, sum.whole + move.whole * times};
}

static bool add_unit(SwapTest *test, Swap a, Swap b) {
    test->a = move_by(test->a, a, 1);
    test->b = move_by(test->b, b, 1);
    Swap move = move_by(a, b, -1);
    if (!move.part && !move.whole) {
        return true;
    }
    uint32_t number = dictionary_add(&test->index, (Span){(const char *)&move, sizeof move});
    if (number == NOT_FOUND ||
        (number >= test->kinds.count && !ARRAY_PUSH(test->kinds, (SwapKind){move, 0}))) {
        return false;
    }
    test->kinds.items[number].units++;
    test->differing++;
    return true;
}

static int compare_kinds(const void *first, const void *second) {
    Swap gap = move_by(((const SwapKind *)first)->move, ((const SwapKind *)second)->move, -1);
    int64_t sign = gap.part ? gap.part : gap.whole;
    return (sign > 0) - (sign < 0);
}

/* Sorts the kinds, so that the order of the units does not decide the draws. */
static bool gather(SwapTest *test, Sample sample, Contrast contrast) {
    for (size_t unit = 0; unit < sample.units; unit++) {
        if (!add_unit(test, as_move(sample_tally(&sample, contrast.a, unit), contrast.rate),
                      as_move(sample_tally(&sample, contrast.b, unit), contrast.rate))) {
            return false;
        }
    }
    array_sort(test->kinds.items, test->kinds.count, sizeof(SwapKind), compare_kinds);
    return true;
}

static double rate_of(Swap counts) {
    return counts.whole ? (double)counts.part / (double)counts.whole : (double)NAN;
}

static double distance(const SwapTest *test, Swap moved) {
    return fabs(rate_of(move_by(test->a, moved, -1)) - rate_of(move_by(test->b, moved, 1)));
}

/* Ties count, or identical systems would differ significantly. */
static bool is_as_extreme(const SwapTest *test, Swap moved) {
    return !(distance(test, moved) < test->threshold);
}

/* Of the ways of swapping the kinds from `first` on, how many are as extreme. */
static uint64_t count_extreme(const SwapTest *test, size_t first, Swap moved) {
    if (first == test->kinds.count) {
        return is_as_extreme(test, moved);
    }
    const SwapKind *kind = &test->kinds.items[first];
    uint64_t extreme = 0;
    uint64_t ways = 1;
    for (uint64_t swapped = 0; swapped <= kind->units; swapped++) {
        extreme +=
            ways * count_extreme(test, first + 1, move_by(moved, kind->move, (int64_t)swapped));
        ways = ways * (kind->units - swapped) / (swapped + 1);
    }
    return extreme;
}

static uint64_t count_heads(Random *random, uint64_t coins) {
    return coins <= 64 ? (uint64_t)__builtin_popcountll(random_bits(random) >> (64 - coins))
                       : random_binomial(random, coins, 0.5);
}

static Permutation test_by_resampling(const SwapTest *test, Resampling resampling) {
    /* The bootstrap's streams count up from 0. */
    Random random = random_start(resampling.seed, UINT64_MAX);
    size_t extreme = 0;
    for (size_t resample = 0; resample < resampling.resamples; resample++) {
        Swap moved = {0, 0};
        for (size_t i = 0; i < test->kinds.count; i++) {
            const SwapKind *kind = &test->kinds.items[i];
            moved = move_by(moved, kind->move, (int64_t)count_heads(&random, kind->units));
        }
        extreme += is_as_extreme(test, moved);
    }
    /* The observed arrangement is one more resample, which keeps the test valid. */
    double total = (double)resampling.resamples + 1;
    return (Permutation){((double)extreme + 1) / total, 1 / total, false};
}

static Permutation test_exactly(const SwapTest *test) {
    double total = (double)(UINT64_C(1) << test->differing);
    return (Permutation){(double)count_extreme(test, 0, (Swap){0, 0}) / total, fmin(1, 2 / total),
                         true};
}

bool permutation_test(Sample sample, Contrast contrast, Resampling resampling, Permutation *result,
                      Error *error) {
    SwapTest test = {0};
    bool gathered = gather(&test, sample, contrast);
    /* The margin is far above rounding error, and far below the effect of one edit. */
    test.threshold = distance(&test, (Swap){0, 0}) - 1e-14 * (rate_of(test.a) + rate_of(test.b));
    if (!gathered || isnan(test.threshold)) {
        *result = (Permutation){NAN, NAN, false};
    } else if (test.differing <= MOST_EXACT_UNITS) {
        *result = test_exactly(&test);
    } else {
        *result = test_by_resampling(&test, resampling);
    }
    free(test.kinds.items);
    dictionary_free(&test.index);
    return gathered || fail_memory(error);
}

/* Counting a sample's units, and putting them in an order that only their counts decide. */
#include "stats/sample.h"

#include "base/array.h"

#include <string.h>

enum { DIGIT_BITS = 10, DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

size_t sample_sized_units(const Sample *sample) {
    size_t sized = 0;
    for (size_t unit = 0; unit < sample->units; unit++) {
        sized += sample_tally(sample, sample->series - 1, unit).wholes[0] > 0;
    }
    return sized;
}

RateTally sample_total(const Sample *sample, size_t series) {
    RateTally total = {{0}, {0}};
    for (size_t unit = 0; unit < sample->units; unit++) {
        rate_tally_add(&total, sample_tally(sample, series, unit));
    }
    return total;
}

typedef struct {
    size_t count;
    uint64_t *keys; /* by unit */
    uint32_t *order, *spare;
} RadixSort;

/* Keeps the order of units whose digits are equal. No digit is above `largest`. */
static void sort_by_digit(RadixSort *sort, int shift, size_t largest) {
    uint32_t next[DIGIT_MASK + 2];
    memset(next, 0, (largest + 2) * sizeof *next);
    for (size_t unit = 0; unit < sort->count; unit++) {
        next[(sort->keys[unit] >> shift & DIGIT_MASK) + 1]++;
    }
    for (size_t digit = 1; digit <= largest; digit++) {
        next[digit] += next[digit - 1];
    }
    uint32_t *sorted = sort->spare;
    for (size_t i = 0; i < sort->count; i++) {
        sorted[next[sort->keys[sort->order[i]] >> shift & DIGIT_MASK]++] = sort->order[i];
    }
    sort->spare = sort->order;
    sort->order = sorted;
}

static void sort_by_rate(RadixSort *sort, const Sample *sample, size_t series, size_t rate) {
    uint64_t bits = 0;
    for (size_t unit = 0; unit < sort->count; unit++) {
        RateTally tally = sample_tally(sample, series, unit);
        sort->keys[unit] = tally.parts[rate] << 32 | tally.wholes[rate];
        bits |= sort->keys[unit];
    }
    while (bits) {
        int shift = __builtin_ctzll(bits);
        sort_by_digit(sort, shift, bits >> shift & DIGIT_MASK);
        bits &= ~((uint64_t)DIGIT_MASK << shift);
    }
}

static bool is_empty(const Sample *sample, size_t unit) {
    uint64_t bits = 0;
    for (size_t series = 0; series < sample->series; series++) {
        RateTally tally = sample_tally(sample, series, unit);
        bits |= tally.parts[0] | tally.parts[1] | tally.wholes[0] | tally.wholes[1];
    }
    return !bits;
}

uint32_t *sample_sort(Sample *sample) {
    size_t count = sample->units;
    RadixSort sort = {count, array_new(count, sizeof *sort.keys),
                      array_new(count, sizeof *sort.order), array_new(count, sizeof *sort.spare)};
    if (sort.keys && sort.order && sort.spare) {
        for (size_t unit = 0; unit < count; unit++) {
            sort.order[unit] = (uint32_t)unit;
        }
        for (size_t rate = TALLY_RATES; rate-- > 0;) {
            for (size_t series = 0; series < sample->series; series++) {
                sort_by_rate(&sort, sample, series, rate);
            }
        }
        /* The empty units have come first. */
        for (sample->order = sort.order; sample->units && is_empty(sample, 0); sample->units--) {
            sample->order++;
        }
    } else {
        free(sort.order);
        sort.order = NULL;
    }
    free(sort.keys);
    free(sort.spare);
    return sort.order;
}

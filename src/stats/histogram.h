/* How often each distinct value occurs. Segments share few rates and lengths, so quantiles and
   ranks come from sorting the distinct values instead of the segments. */
#pragma once

#include "base/array.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    double value;
    uint64_t count; /* 0 marks a free slot */
    double rank;    /* the middle of its tied ranks, less the mean of all ranks */
    double paired;  /* the sum of the ranks that it is paired with */
} Level;

/* Zero is empty. Values are finite and not negative zero. */
typedef struct {
    Level *slots;
    size_t slot_count, level_count;
    /* Set by histogram_finish. */
    Level *sorted;
    uint64_t total;
    double rank_squares;
} Histogram;

/* The slot that has the value, or the free one where it belongs. */
static inline Level *histogram_slot(const Histogram *histogram, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    size_t mask = histogram->slot_count - 1;
    size_t at = (size_t)(((bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15U) >> 32) & mask;
    while (histogram->slots[at].count && histogram->slots[at].value != value) {
        at = (at + 1) & mask;
    }
    return &histogram->slots[at];
}

/* Each is false when memory runs out. */
bool histogram_grow(Histogram *histogram);

static inline bool histogram_add(Histogram *histogram, double value) {
    if (histogram->level_count * 2 >= histogram->slot_count && !histogram_grow(histogram)) {
        return false;
    }
    Level *level = histogram_slot(histogram, value);
    level->value = value;
    histogram->level_count += level->count++ == 0;
    return true;
}

/* Sorts and ranks. Nothing may be added afterwards, and the functions below need it. */
bool histogram_finish(Histogram *histogram);

/* Each is NaN when there are too few values. */
double histogram_mean(const Histogram *histogram);
/* The sample standard deviation. */
double histogram_deviation(const Histogram *histogram);
/* Interpolates linearly between neighbours, as NumPy and R do by default. */
double histogram_quantile(const Histogram *histogram, double fraction);

/* Pairs one occurrence of `value` with a rank in another histogram. The sums are of halves, so they
   are exact in any order. */
static inline void histogram_pair(Histogram *histogram, double value, double rank) {
    histogram_slot(histogram, value)->paired += rank;
}

typedef struct {
    double rho, p;
} Correlation;

/* Spearman's rho, once every value of `y` is paired with its rank in `x`. Both are NaN when a side
   is constant or there are under three pairs, and p is for under five. */
Correlation rank_correlation(const Histogram *x, const Histogram *y);

void histogram_free(Histogram *histogram);

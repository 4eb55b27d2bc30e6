/* Moments, quantiles and ranks of counted values. */
#include "stats/histogram.h"

#include "stats/probability.h"

#include <math.h>

/* Two pairs always correlate perfectly, and no order of four is rare enough to test. */
enum { FEWEST_RHO_PAIRS = 3, FEWEST_P_PAIRS = 5 };

bool histogram_grow(Histogram *histogram) {
    Histogram larger = {.slot_count = size_max(histogram->slot_count * 2, 64),
                        .level_count = histogram->level_count};
    larger.slots = array_new(larger.slot_count, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; i < histogram->slot_count; i++) {
        if (histogram->slots[i].count) {
            *histogram_slot(&larger, histogram->slots[i].value) = histogram->slots[i];
        }
    }
    free(histogram->slots);
    *histogram = larger;
    return true;
}

static int compare_levels(const void *a, const void *b) {
    double first = ((const Level *)a)->value;
    double second = ((const Level *)b)->value;
    return (first > second) - (first < second);
}

bool histogram_finish(Histogram *histogram) {
    histogram->sorted = array_new(histogram->level_count, sizeof *histogram->sorted);
    if (!histogram->sorted) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < histogram->slot_count; i++) {
        if (histogram->slots[i].count) {
            histogram->sorted[count++] = histogram->slots[i];
            histogram->total += histogram->slots[i].count;
        }
    }
    array_sort(histogram->sorted, count, sizeof *histogram->sorted, compare_levels);
    uint64_t below = 0;
    for (size_t i = 0; i < count; i++) {
        Level *level = &histogram->sorted[i];
        level->rank = (double)below + ((double)level->count - (double)histogram->total) / 2;
        histogram_slot(histogram, level->value)->rank = level->rank;
        histogram->rank_squares += (double)level->count * level->rank * level->rank;
        below += level->count;
    }
    return true;
}

double histogram_mean(const Histogram *histogram) {
    if (histogram->level_count <= 1) {
        return histogram->level_count ? histogram->sorted[0].value : (double)NAN;
    }
    double sum = 0;
    for (size_t i = 0; i < histogram->level_count; i++) {
        sum += (double)histogram->sorted[i].count * histogram->sorted[i].value;
    }
    return sum / (double)histogram->total;
}

double histogram_deviation(const Histogram *histogram) {
    double mean = histogram_mean(histogram);
    double squares = 0;
    for (size_t i = 0; i < histogram->level_count; i++) {
        double distance = histogram->sorted[i].value - mean;
        squares += (double)histogram->sorted[i].count * distance * distance;
    }
    return histogram->total < 2 ? (double)NAN : sqrt(squares / (double)(histogram->total - 1));
}

/* The value that has `position` others before it. */
static double value_at(const Histogram *histogram, uint64_t position) {
    const Level *level = histogram->sorted;
    for (; position >= level->count; level++) {
        position -= level->count;
    }
    return level->value;
}

double histogram_quantile(const Histogram *histogram, double fraction) {
    if (!histogram->total) {
        return NAN;
    }
    double position = fraction * (double)(histogram->total - 1);
    double below = value_at(histogram, (uint64_t)position);
    double above = value_at(histogram, (uint64_t)ceil(position));
    return below + (position - floor(position)) * (above - below);
}

/* The chance that a shuffle leaves the values in one given order. */
static double chance_of_order(const Histogram *histogram) {
    double chance = 1;
    double placed = 0;
    for (size_t i = 0; i < histogram->level_count; i++) {
        for (uint64_t tie = 1; chance > 0 && tie <= histogram->sorted[i].count; tie++) {
            chance *= (double)tie / ++placed;
            chance = chance < 1e-300 ? 0 : chance;
        }
    }
    return chance;
}

/* No shuffle is rarer than the one observed, though the t distribution says so of few pairs or many
   ties. When a side has no ties, its reverse is as extreme. */
static double least_p(const Histogram *x, const Histogram *y) {
    bool untied = x->level_count == x->total || y->level_count == y->total;
    return fmax(chance_of_order(x), chance_of_order(y)) * (untied ? 2 : 1);
}

Correlation rank_correlation(const Histogram *x, const Histogram *y) {
    if (x->level_count < 2 || y->level_count < 2 || x->total < FEWEST_RHO_PAIRS) {
        return (Correlation){NAN, NAN};
    }
    double products = 0;
    for (const Level *level = y->sorted; level < y->sorted + y->level_count; level++) {
        products += level->rank * histogram_slot(y, level->value)->paired;
    }
    double rho = fmax(-1, fmin(1, products / sqrt(x->rank_squares * y->rank_squares)));
    double freedom = (double)x->total - 2;
    double unexplained = (1 - rho) * (1 + rho);
    double t = unexplained > 0 ? rho * sqrt(freedom / unexplained) : (double)INFINITY;
    return (Correlation){
        rho, x->total < FEWEST_P_PAIRS ? (double)NAN : fmax(student_p(t, freedom), least_p(x, y))};
}

void histogram_free(Histogram *histogram) {
    free(histogram->slots);
    free(histogram->sorted);
    *histogram = (Histogram){0};
}

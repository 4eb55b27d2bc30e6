/* Moments, quantiles and ranks of counted values. */
#include "stats/stats.h"

/* Two pairs always correlate perfectly, and no order of four is rare enough to test. */
enum { FEWEST_RHO_PAIRS = 3, FEWEST_P_PAIRS = 5 };

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

bool histogram_add(Histogram *histogram, double value) {
    uint32_t number = key_add(&histogram->index, bits_of(value));
    if (number == NOT_FOUND || (number == histogram->levels.count &&
                                !ARRAY_PUSH(histogram->levels, (Level){.value = value}))) {
        return false;
    }
    histogram->levels.items[number].count++;
    histogram->total++;
    return true;
}

Level *histogram_level(const Histogram *histogram, double value) {
    return &histogram->levels.items[key_find(&histogram->index, bits_of(value))];
}

static int compare_levels(const void *a, const void *b) {
    double first = (*(Level *const *)a)->value;
    double second = (*(Level *const *)b)->value;
    return (first > second) - (first < second);
}

bool histogram_finish(Histogram *histogram) {
    size_t count = histogram->levels.count;
    if (!(histogram->sorted = array_new(count, sizeof(Level *)))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        histogram->sorted[i] = &histogram->levels.items[i];
    }
    array_sort(histogram->sorted, count, sizeof(Level *), compare_levels);
    uint64_t below = 0;
    for (size_t i = 0; i < count; i++) {
        Level *level = histogram->sorted[i];
        level->rank = (double)below + ((double)level->count - (double)histogram->total) / 2;
        histogram->rank_squares += (double)level->count * level->rank * level->rank;
        below += level->count;
    }
    return true;
}

double histogram_mean(const Histogram *histogram) {
    if (histogram->levels.count <= 1) {
        return histogram->levels.count ? histogram->sorted[0]->value : (double)NAN;
    }
    double sum = 0;
    for (size_t i = 0; i < histogram->levels.count; i++) {
        sum += (double)histogram->sorted[i]->count * histogram->sorted[i]->value;
    }
    return sum / (double)histogram->total;
}

double histogram_deviation(const Histogram *histogram) {
    double mean = histogram_mean(histogram);
    double squares = 0;
    for (size_t i = 0; i < histogram->levels.count; i++) {
        double distance = histogram->sorted[i]->value - mean;
        squares += (double)histogram->sorted[i]->count * distance * distance;
    }
    return histogram->total < 2 ? (double)NAN : sqrt(squares / (double)(histogram->total - 1));
}

/* The value that has `position` others before it. */
static double value_at(const Histogram *histogram, uint64_t position) {
    Level *const *level = histogram->sorted;
    for (; position >= (*level)->count; level++) {
        position -= (*level)->count;
    }
    return (*level)->value;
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
    for (size_t i = 0; i < histogram->levels.count; i++) {
        for (uint64_t tie = 1; chance > 0 && tie <= histogram->sorted[i]->count; tie++) {
            chance *= (double)tie / ++placed;
            chance = chance < 1e-300 ? 0 : chance;
        }
    }
    return chance;
}

/* No shuffle is rarer than the one observed, though the t distribution says so of few pairs or many
   ties. When a side has no ties, its reverse is as extreme. */
static double least_p(const Histogram *x, const Histogram *y) {
    bool untied = x->levels.count == x->total || y->levels.count == y->total;
    return fmax(chance_of_order(x), chance_of_order(y)) * (untied ? 2 : 1);
}

Correlation rank_correlation(const Histogram *x, const Histogram *y) {
    if (x->levels.count < 2 || y->levels.count < 2 || x->total < FEWEST_RHO_PAIRS) {
        return (Correlation){NAN, NAN};
    }
    double products = 0;
    for (size_t i = 0; i < y->levels.count; i++) {
        products += y->sorted[i]->rank * y->sorted[i]->paired;
    }
    double rho = fmax(-1, fmin(1, products / sqrt(x->rank_squares * y->rank_squares)));
    double freedom = (double)x->total - 2;
    double unexplained = (1 - rho) * (1 + rho);
    double t = unexplained > 0 ? rho * sqrt(freedom / unexplained) : (double)INFINITY;
    return (Correlation){
        rho, x->total < FEWEST_P_PAIRS ? (double)NAN : fmax(student_p(t, freedom), least_p(x, y))};
}

void histogram_free(Histogram *histogram) {
    key_index_free(&histogram->index);
    free(histogram->levels.items);
    free(histogram->sorted);
    *histogram = (Histogram){0};
}

/* Seeding, and exact binomial draws. */
#include "stats/random.h"

#include <math.h>
#include <stdbool.h>

/* The finaliser of SplitMix64, which is one to one. */
static uint64_t scramble(uint64_t value) {
    value += 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

Random random_start(uint64_t seed, uint64_t stream) {
    uint64_t first = scramble(seed);
    uint64_t second = scramble(first ^ stream);
    Random random = {first, second, scramble(second), 1};
    for (int round = 0; round < 12; round++) {
        random_bits(&random);
    }
    return random;
}

static double whole_power(double base, uint64_t exponent) {
    double result = 1;
    for (; exponent; exponent >>= 1) {
        result *= exponent & 1 ? base : 1;
        base *= base;
    }
    return result;
}

/* Walks up the distribution from no successes, which is quick when few are expected. */
static uint64_t binomial_by_inversion(Random *random, uint64_t trials, double chance) {
    double odds = chance / (1 - chance);
    double mass = whole_power(1 - chance, trials);
    double left = random_fraction(random);
    uint64_t successes = 0;
    for (; left > mass && mass > 0 && successes < trials; successes++) {
        left -= mass;
        mass *= odds * (double)(trials - successes) / (double)(successes + 1);
    }
    return successes;
}

/* Whether the chance of `successes` is at least `share` of that of the mode. */
static bool is_under_mass(int64_t trials, double chance, int64_t successes, double share) {
    double odds = chance / (1 - chance);
    int64_t mode = (int64_t)((double)(trials + 1) * chance);
    double mass = 1;
    for (int64_t at = mode; at < successes && mass >= share; at++) {
        mass *= odds * (double)(trials - at) / (double)(at + 1);
    }
    for (int64_t at = mode; at > successes && mass >= share; at--) {
        mass *= (double)at / (odds * (double)(trials - at + 1));
    }
    return mass >= share;
}

/* Hörmann's transformed rejection, BTRS, from "The generation of binomial random variates" (1993),
   with the paper's names. It needs a mean of 10 or more and a chance of at most a half. */
static uint64_t binomial_by_rejection(Random *random, uint64_t trials, double chance) {
    double mean = (double)trials * chance;
    double spread = sqrt(mean * (1 - chance));
    double b = 1.15 + 2.53 * spread;
    double a = -0.0873 + 0.0248 * b + 0.01 * chance;
    for (;;) {
        double u = random_fraction(random) - 0.5;
        double v = random_fraction(random);
        double us = 0.5 - fabs(u);
        double k = (2 * a / us + b) * u + mean + 0.5;
        if (k < 0 || k >= (double)trials + 1) {
            continue;
        }
        if ((us >= 0.07 && v <= 0.92 - 4.2 / b) ||
            is_under_mass((int64_t)trials, chance, (int64_t)k,
                          v * (2.83 + 5.1 / b) * spread / (a / (us * us) + b))) {
            return (uint64_t)k;
        }
    }
}

uint64_t random_binomial(Random *random, uint64_t trials, double chance) {
    if (chance > 0.5) {
        return trials - random_binomial(random, trials, 1 - chance);
    }
    return (double)trials * chance < 10 ? binomial_by_inversion(random, trials, chance)
                                        : binomial_by_rejection(random, trials, chance);
}

/* Seeded random numbers that are the same on every processor: nothing here uses a function of
   libm that may round differently. */
#pragma once

#include <stdint.h>

/* Doty-Humphrey's SFC64. Its counter gives every seed a period of at least 2^64. */
typedef struct {
    uint64_t a, b, c, counter;
} Random;

/* Each `stream` of a seed is a sequence of its own. */
Random random_start(uint64_t seed, uint64_t stream);

static inline uint64_t random_bits(Random *random) {
    uint64_t result = random->a + random->b + random->counter++;
    random->a = random->b ^ (random->b >> 11);
    random->b = random->c * 9;
    random->c = (random->c << 24 | random->c >> 40) + result;
    return result;
}

/* Strictly between 0 and 1. */
static inline double random_fraction(Random *random) {
    return ((double)(int64_t)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* The number of successes in `trials` that each succeed with `chance`. */
uint64_t random_binomial(Random *random, uint64_t trials, double chance);

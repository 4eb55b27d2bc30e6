/* An exact bootstrap that stays in the processor's cache. The units are taken a block at a time.
   A binomial draw says how many of a resample's remaining draws fall in the block, and those are
   then drawn within it; together that is the multinomial distribution of the plain method. */
#include "stats/stats.h"

#include "base/parallel.h"
#include "stats/random.h"

enum {
    BLOCK_BITS = 10,
    BLOCK_UNITS = 1 << BLOCK_BITS,
    FRACTION_BITS = 64 - BLOCK_BITS, /* leaves room to multiply by a block's size */
    BATCH = 5,                       /* draws made from one random fraction */
    FULL_BATCH = 64 / BLOCK_BITS,    /* draws made from one random word in a full block */
    /* Counts are summed one such digit at a time, in runs too short to overflow 32 bits. Only a
       unit of a million characters has a second digit. */
    DIGIT_BITS = 20,
    LONGEST_RUN = 1 << (32 - DIGIT_BITS),
    SERIES_AT_ONCE = 3,
    RESAMPLES_AT_ONCE = 512
};

#define FRACTION_MASK ((UINT64_C(1) << FRACTION_BITS) - 1)
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* One digit of a tally's parts and then its wholes. */
typedef uint32_t Lanes __attribute__((vector_size(16)));

typedef struct {
    Lanes units[SERIES_AT_ONCE][BLOCK_UNITS];
    size_t from, size;
    size_t first_series, series;
    unsigned shift; /* of the digit that `units` holds */
    /* BATCH digits of a fraction in base `size` are exactly uniform if fractions are rejected whose
       product with `combinations` leaves less than `least_rest` (Lemire's method). */
    uint64_t combinations, least_rest;
} UnitBlock;

typedef struct {
    Random before, after; /* the draws in the current block */
    uint64_t draws, remaining;
} Resample;

typedef struct {
    Sample sample;
    uint64_t seed;
    RateTally *sums;
} BootstrapJob;

static uint32_t digit(uint64_t count, unsigned shift) {
    return (uint32_t)(count >> shift) % (1U << DIGIT_BITS);
}

/* True when some count has a higher digit. */
static bool load_units(UnitBlock *block, const Sample *sample) {
    uint64_t all_bits = 0;
    for (size_t series = 0; series < block->series; series++) {
        for (size_t i = 0; i < block->size; i++) {
            RateTally tally = sample_tally(sample, block->first_series + series, block->from + i);
            const uint64_t *parts = tally.parts;
            const uint64_t *wholes = tally.wholes;
            all_bits |= parts[0] | parts[1] | wholes[0] | wholes[1];
            block->units[series][i] =
                (Lanes){digit(parts[0], block->shift), digit(parts[1], block->shift),
                        digit(wholes[0], block->shift), digit(wholes[1], block->shift)};
        }
    }
    return all_bits >> block->shift >> DIGIT_BITS != 0;
}

ALWAYS_INLINE void add_unit(const UnitBlock *block, size_t series, uint64_t unit, Lanes *lanes) {
#pragma GCC unroll 3
    for (size_t i = 0; i < series; i++) {
        lanes[i] += block->units[i][unit];
    }
}

ALWAYS_INLINE void draw_batch(const UnitBlock *block, size_t series, Random *random, uint64_t draws,
                              Lanes *lanes) {
    uint64_t fraction = 0;
    do {
        fraction = random_bits(random) >> BLOCK_BITS;
    } while ((fraction * block->combinations & FRACTION_MASK) < block->least_rest);
#pragma GCC unroll 5
    for (uint64_t draw = 0; draw < draws; draw++) {
        fraction = (fraction & FRACTION_MASK) * block->size;
        add_unit(block, series, fraction >> FRACTION_BITS, lanes);
    }
}

/* `series` is a constant wherever this is inlined, so that the sums stay in registers. */
ALWAYS_INLINE void draw_run(const UnitBlock *block, size_t series, Random *stream, uint64_t draws,
                            RateTally *sums) {
    Random random = *stream;
    Lanes lanes[SERIES_AT_ONCE] = {{0}};
    for (; block->size == BLOCK_UNITS && draws >= FULL_BATCH; draws -= FULL_BATCH) {
        uint64_t bits = random_bits(&random);
#pragma GCC unroll 6
        for (int draw = 1; draw <= FULL_BATCH; draw++) {
            add_unit(block, series, (bits >> (64 - draw * BLOCK_BITS)) % BLOCK_UNITS, lanes);
        }
    }
    for (; draws >= BATCH; draws -= BATCH) {
        draw_batch(block, series, &random, BATCH, lanes);
    }
    draw_batch(block, series, &random, draws, lanes);
    *stream = random;
#pragma GCC unroll 3
    for (size_t i = 0; i < series; i++) {
        Lanes sum = lanes[i];
        uint64_t scale = UINT64_C(1) << block->shift;
        rate_tally_add(&sums[i], (RateTally){{sum[0] * scale, sum[1] * scale},
                                             {sum[2] * scale, sum[3] * scale}});
    }
}

/* Makes the same draws however often it is called, for other series and digits. */
static void draw_units(const UnitBlock *block, Resample *resample, RateTally *sums) {
    resample->after = resample->before;
    for (uint64_t done = 0; done < resample->draws; done += LONGEST_RUN) {
        uint64_t run = resample->draws - done < LONGEST_RUN ? resample->draws - done : LONGEST_RUN;
        if (block->series == 1) {
            draw_run(block, 1, &resample->after, run, sums);
        } else if (block->series == 2) {
            draw_run(block, 2, &resample->after, run, sums);
        } else {
            draw_run(block, SERIES_AT_ONCE, &resample->after, run, sums);
        }
    }
}

static void draw_from_block(UnitBlock *block, const Sample *sample, Resample *resamples,
                            size_t count, RateTally *sums) {
    for (size_t first = 0; first < sample->series; first += SERIES_AT_ONCE) {
        block->first_series = first;
        block->series = size_min(SERIES_AT_ONCE, sample->series - first);
        block->shift = 0;
        for (bool more = true; more; block->shift += DIGIT_BITS) {
            more = load_units(block, sample);
            for (size_t i = 0; i < count; i++) {
                draw_units(block, &resamples[i], &sums[i * sample->series + first]);
            }
        }
    }
}

static void place_block(UnitBlock *block, size_t from, size_t units) {
    block->from = from;
    block->size = size_min(BLOCK_UNITS, units - from);
    block->combinations = 1;
    for (int draw = 0; draw < BATCH; draw++) {
        block->combinations *= block->size;
    }
    block->least_rest = (FRACTION_MASK + 1) % block->combinations;
}

static bool draw_resamples(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker;
    const BootstrapJob *job = context;
    size_t units = job->sample.units;
    size_t count = to - from;
    UnitBlock *block = malloc(sizeof *block);
    Resample *resamples = array_new(count, sizeof *resamples);
    bool allocated = block && resamples;
    for (size_t i = 0; allocated && i < count; i++) {
        resamples[i] = (Resample){.after = random_start(job->seed, from + i), .remaining = units};
    }
    for (size_t first = 0; allocated && first < units; first += BLOCK_UNITS) {
        place_block(block, first, units);
        double chance = (double)block->size / (double)(units - first);
        for (Resample *resample = resamples; resample < resamples + count; resample++) {
            resample->draws = random_binomial(&resample->after, resample->remaining, chance);
            resample->remaining -= resample->draws;
            resample->before = resample->after;
        }
        draw_from_block(block, &job->sample, resamples, count,
                        job->sums + from * job->sample.series);
    }
    free(block);
    free(resamples);
    return allocated || fail_memory(error);
}

bool bootstrap_sums(Sample sample, Resampling resampling, RateTally *sums, Error *error) {
    BootstrapJob job = {sample, resampling.seed, NULL};
    job.sums = sums;
    ParallelPlan plan = {
        .threads = resampling.threads,
        .count = resampling.resamples,
        .step = size_min(RESAMPLES_AT_ONCE, resampling.resamples / resampling.threads + 1),
        .listener = resampling.listener,
        .label = "resampling"};
    return parallel_run(plan, draw_resamples, &job, error);
}

/* The kernel in plain C, and its twin for AVX2. */
#include "align/edit/kernel.h"

#include <stdlib.h>
#include <string.h>

/* Two blocks at a time keep the processor busy and still fit in its registers. */
static void pass_two_blocks(Stripe stripe, size_t block) {
    size_t upper_word = row_set_word(block);
    size_t lower_word = row_set_word(block + 1);
    Block upper = {~stripe.padding.words[upper_word], 0};
    Block lower = {~stripe.padding.words[lower_word], 0};
    for (size_t column = 0; column < stripe.columns; column++) {
        uint32_t token = stripe.tokens[(ptrdiff_t)column * stripe.direction];
        const RowSet *equal = &stripe.sets[stripe.set_of[token]];
        Slope between = block_step(&upper, equal->words[upper_word], stripe.slopes[column]);
        stripe.slopes[column] = block_step(&lower, equal->words[lower_word], between);
    }
}

void kernel_portable(const Stripe *stripe) {
#pragma GCC unroll 4
    for (size_t block = 0; block < STRIPE_BLOCKS; block += 2) {
        pass_two_blocks(*stripe, block);
    }
}

Kernel *kernel_choose(void) {
    const char *wanted = getenv("ORTHOFOLD_KERNEL");
    Kernel *fastest = wanted && strcmp(wanted, "portable") == 0 ? NULL : kernel_avx2();
    return fastest ? fastest : kernel_portable;
}

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

/* Each of four lanes holds two neighbouring blocks of the stripe, and runs two columns behind the
   lane above it, so that it never waits for that lane's slope. */
enum { LAG = 6 }; /* columns between the first lane and the last */

/* Block and Slope of band.h, four at a time. */
typedef struct {
    __m256i rises, falls;
} Blocks;

typedef struct {
    __m256i stalls, falls;
} Slopes;

/* What passes from one step to the step after next. */
typedef struct {
    Slopes above;           /* for lanes 1 to 3 */
    const RowSet *equal[3]; /* likewise */
} Relay;

static ALWAYS_INLINE AVX2 Slopes blocks_step(Blocks *blocks, __m256i equal, Slopes above) {
    __m256i free = _mm256_or_si256(equal, above.falls);
    __m256i starts = _mm256_and_si256(free, blocks->rises);
    __m256i sum = _mm256_add_epi64(starts, blocks->rises);
    __m256i stalls = _mm256_andnot_si256(
        blocks->falls, _mm256_or_si256(sum, _mm256_or_si256(free, blocks->rises)));
    __m256i falls = _mm256_or_si256(_mm256_andnot_si256(sum, blocks->rises), starts);
    Slopes below = {_mm256_srli_epi64(stalls, 63), _mm256_srli_epi64(falls, 63)};

    __m256i level = _mm256_or_si256(equal, blocks->falls);
    stalls = _mm256_or_si256(_mm256_add_epi64(stalls, stalls), above.stalls);
    falls = _mm256_or_si256(_mm256_add_epi64(falls, falls), above.falls);
    blocks->rises = _mm256_or_si256(falls, _mm256_andnot_si256(level, stalls));
    blocks->falls = _mm256_andnot_si256(stalls, level);
    return below;
}

static ALWAYS_INLINE AVX2 __m256i load_half(const RowSet *set, size_t half) {
    return _mm256_loadu_si256((const __m256i *)(const void *)set->words + half);
}

/* Each lane's word of its own column's set. */
static ALWAYS_INLINE AVX2 __m256i gather(const RowSet *newest, const Relay *relay, size_t half) {
    __m256i low =
        _mm256_blend_epi32(load_half(newest, half), load_half(relay->equal[0], half), 0x0C);
    __m256i high = _mm256_blend_epi32(load_half(relay->equal[1], half),
                                      load_half(relay->equal[2], half), 0xC0);
    return _mm256_blend_epi32(low, high, 0xF0);
}

/* Feeds one column to the first lane, and stores the slope that leaves the last. */
static ALWAYS_INLINE AVX2 void step(Blocks blocks[2], Relay *relay, const RowSet *equal,
                                    const Slope *in, Slope *out) {
    Slopes slopes = {_mm256_blend_epi32(relay->above.stalls, _mm256_set1_epi32((int)in->stalls), 1),
                     _mm256_blend_epi32(relay->above.falls, _mm256_set1_epi32((int)in->falls), 1)};
    slopes = blocks_step(&blocks[0], gather(equal, relay, 0), slopes);
    slopes = blocks_step(&blocks[1], gather(equal, relay, 1), slopes);
    *relay = (Relay){{_mm256_permute4x64_epi64(slopes.stalls, _MM_SHUFFLE(2, 1, 0, 3)),
                      _mm256_permute4x64_epi64(slopes.falls, _MM_SHUFFLE(2, 1, 0, 3))},
                     {equal, relay->equal[0], relay->equal[1]}};
    _mm_storel_epi64((__m128i *)(void *)out,
                     _mm_unpacklo_epi32(_mm256_castsi256_si128(relay->above.stalls),
                                        _mm256_castsi256_si128(relay->above.falls)));
}

static AVX2 void pass_stripe(const Stripe *given) {
    const Stripe stripe = *given;
    const RowSet *idle = &given->padding;
    __m256i ones = _mm256_set1_epi64x(-1);
    __m256i zero = _mm256_setzero_si256();
    Blocks blocks[2] = {{_mm256_xor_si256(load_half(idle, 0), ones), zero},
                        {_mm256_xor_si256(load_half(idle, 1), ones), zero}};
    /* A level slope and a column that only the padding matches leave a waiting lane as it is. */
    Relay even = {{_mm256_set1_epi64x(1), zero}, {idle, idle, idle}};
    Relay odd = even;
    ptrdiff_t columns = (ptrdiff_t)stripe.columns;
    ptrdiff_t column = 0;
    for (; column + 1 < columns; column += 2) {
        const uint32_t *token = stripe.tokens + column * stripe.direction;
        Slope *slope = stripe.slopes + column;
        step(blocks, &even, &stripe.sets[stripe.set_of[token[0]]], slope, slope - LAG);
        step(blocks, &odd, &stripe.sets[stripe.set_of[token[stripe.direction]]], slope + 1,
             slope + 1 - LAG);
    }
    for (; column < columns + LAG; column++) {
        const RowSet *equal = idle;
        Slope in = {0, 0};
        if (column < columns) {
            equal = &stripe.sets[stripe.set_of[stripe.tokens[column * stripe.direction]]];
            in = stripe.slopes[column];
        }
        Relay used = even;
        step(blocks, &used, equal, &in, stripe.slopes + (column - LAG));
        even = odd;
        odd = used;
    }
}

Kernel *kernel_avx2(void) {
    return __builtin_cpu_supports("avx2") ? pass_stripe : NULL;
}

#else

Kernel *kernel_avx2(void) {
    return NULL;
}

#endif

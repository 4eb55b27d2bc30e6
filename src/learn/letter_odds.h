/* What aligning knows so far: how much likelier some letters of the reference are as a letter's
   reading than they are anywhere. Only + - * and / are used, so every processor agrees. */
#pragma once

#include "base/dictionary.h"
#include "base/hash.h"
#include "learn/parallel_text.h"
#include "learn/tally.h"

/* The key of a letter that reads as nothing, and of a reading with one more letter. */
static inline uint64_t letter_key(uint32_t letter) {
    return hash_mix(0x5851F42D4C957F2DU, letter);
}

static inline uint64_t longer_key(uint64_t key, uint32_t letter) {
    return hash_mix(key + 1, letter);
}

/* How often each letter, and each letter with a reading, is thought to occur. */
typedef struct {
    KeyedSums letters, readings;
} ReadingCounts;

/* Zero is empty. */
typedef struct {
    size_t longest;                      /* reading */
    double lengths[LONGEST_READING + 1]; /* the chance of each, for a letter that is unknown */
    KeyedSums targets;                   /* the uses of each letter of the reference */
    double target_total;
    ReadingCounts known, gathered;
} LetterOdds;

bool letter_odds_start(LetterOdds *odds, const ParallelText *text);
/* Adds what a model knows to `gathered`, as if from a page or two. */
bool letter_odds_borrow(LetterOdds *odds, const PairModel *model);
/* Makes what was gathered known, less `discount` of each reading, so that none vouches for
   itself. */
bool letter_odds_turn(LetterOdds *odds, double discount);
void letter_odds_free(LetterOdds *odds);

/* A pair model: how likely each letter with its reading is after the pairs before it in the word.
   It is the joint-sequence model of Bisani and Ney (2008), with modified Kneser-Ney smoothing.
   Threads may share it. */
#pragma once

#include "base/dictionary.h"

enum {
    LONGEST_READING = 8,
    MOST_LETTER_PAIRS = 100, /* of one letter */
    HIGHEST_ORDER = 12,
    DISCOUNT_UNIT = 1000,
    DISCOUNT_CLASSES = 3, /* for counts of 1, of 2, and of more */
    COST_UNIT = 100,      /* a cost is a negative natural logarithm, in hundredths */
    EDGE_PAIR = 0,        /* starts and ends a word */
    JOIN_PAIR = 1,        /* does so where the reference has no space */
    FIRST_LETTER_PAIR = 2,
    EMPTY_CONTEXT = 0,
    /* The contexts of a word's first letter. */
    WORD_START = 1 + EDGE_PAIR,
    JOINED_START = 1 + JOIN_PAIR
};

typedef struct {
    uint32_t letter;
    uint32_t count; /* of its uses */
    uint32_t length;
    uint32_t reading[LONGEST_READING];
} LetterPair;

/* A sequence of pairs that was seen. It is also a context, for those that are one longer. */
typedef struct {
    uint32_t pair;        /* its last */
    int32_t cost;         /* of that pair after the others */
    uint32_t next;        /* the longest end of it that is continued */
    uint32_t first_child; /* its continuations lie from here to the next gram's, sorted by pair */
    uint32_t shorter;     /* the same without its first pair */
    int32_t backoff;      /* the cost of turning to `shorter` */
    uint32_t count;
    uint32_t dropped; /* the count of continuations that were left out to save room */
} Gram;

/* The first and last letter of a pair's reading, numbered below SOUND_LIMIT. Two pairs that were
   never seen together are still likelier where those letters often meet. */
typedef struct {
    uint8_t first, last;
} PairSounds;

enum { SOUND_LIMIT = 128 };

/* Zero is empty. */
typedef struct {
    ARRAY(LetterPair) pairs; /* two without a letter, then by letter and commonest first */
    /* By length: EMPTY_CONTEXT, each pair, and so on. One more ends the last one's children. */
    ARRAY(Gram) grams;
    PairSounds *sounds;
    int32_t *meetings; /* by one pair's last sound and the next one's first, a cost */
} PairModel;

/* The first continuation of `context` whose pair is `pair` or a later one. */
static inline uint32_t gram_search(const Gram *grams, uint32_t context, uint32_t pair) {
    if (context == EMPTY_CONTEXT) {
        return 1 + pair;
    }
    uint32_t low = grams[context].first_child;
    for (uint32_t high = grams[context + 1].first_child; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (grams[middle].pair < pair) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* What a pair's cost in the empty context gains when all that is known is the pair before it. */
static inline int32_t meeting_cost(const PairModel *model, uint32_t before, uint32_t pair) {
    return model->meetings[model->sounds[before].last * SOUND_LIMIT + model->sounds[pair].first];
}

/* The cost of `pair` after `*context`, which moves on. */
static inline int32_t pair_model_step(const PairModel *model, uint32_t *context, uint32_t pair) {
    const Gram *grams = model->grams.items;
    int32_t cost = 0;
    for (uint32_t at = *context;; at = grams[at].shorter) {
        uint32_t child = gram_search(grams, at, pair);
        if (child < grams[at + 1].first_child && grams[child].pair == pair) {
            *context = grams[child].next;
            return cost + grams[child].cost;
        }
        cost += grams[at].backoff;
        cost += grams[at].shorter == EMPTY_CONTEXT ? meeting_cost(model, grams[at].pair, pair) : 0;
    }
}

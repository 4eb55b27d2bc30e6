/* A pair model is an n-gram model of words whose units are pairs: a letter with its reading. It is
   the joint-sequence model of Bisani and Ney (2008), with modified Kneser-Ney smoothing. */
#pragma once

#include "base/dictionary.h"
#include "table/lines.h"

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

/* Two without a letter, then by letter and commonest first. */
typedef ARRAY(LetterPair) LetterPairs;

/* Where the pairs of one letter lie among those, and the sum of their counts. */
typedef struct {
    uint32_t first, end;
    uint64_t uses;
} LetterEntry;

LetterEntry find_letter(const LetterPairs *pairs, uint32_t letter);

/* A sequence of pairs that was seen. It is also the context of its children, which are the n-grams
   that add one pair to it. */
typedef struct {
    uint32_t pair;        /* its last */
    int32_t cost;         /* of that pair after the others */
    uint32_t next;        /* the context that follows: its longest suffix that has children */
    uint32_t first_child; /* its children lie from here to the next n-gram's, sorted by pair */
    uint32_t shorter;     /* the same without its first pair */
    int32_t backoff;      /* the cost of backing off to `shorter` */
    uint32_t count;
    uint32_t dropped; /* the count of the children that were pruned to save room */
} Ngram;

/* The first and last letter of a pair's reading, numbered below END_LETTERS. Two pairs that were
   never seen together are still likelier where those letters are a common bigram. */
typedef struct {
    uint8_t first, last;
} ReadingEnds;

enum { END_LETTERS = 128 };

/* Zero is empty. */
typedef struct {
    LetterPairs pairs;
    /* By length: EMPTY_CONTEXT, each pair, and so on. One more ends the last one's children. */
    ARRAY(Ngram) grams;
    ReadingEnds *ends;
    int32_t *bigrams; /* costs, by one reading's last letter and the next one's first */
} PairModel;

/* Reads from a line `pairs N` to the last line of n-grams. The caller frees the model, also after a
   failure. */
bool pair_model_read(PairModel *model, KeywordLines *lines);
void pair_model_free(PairModel *model);

/* The cost of a probability, or of a ratio of two, which is above 0. */
int32_t cost_of(double probability);

/* The first child of `context` whose pair is `pair` or a later one. */
static inline uint32_t ngram_search(const Ngram *grams, uint32_t context, uint32_t pair) {
    if (context == EMPTY_CONTEXT) {
        return 1 + pair;
    }
    uint32_t low = grams[context].first_child;
    /* A binary search whose only branch is the loop's, as the comparisons cannot be predicted. */
    for (uint32_t count = grams[context + 1].first_child - low; count; count /= 2) {
        low += (grams[low + count / 2].pair < pair) * (count - count / 2);
    }
    return low;
}

/* What a pair's cost in the empty context gains when all that is known is the pair before it. */
static inline int32_t bigram_cost(const PairModel *model, uint32_t before, uint32_t pair) {
    return model->bigrams[model->ends[before].last * END_LETTERS + model->ends[pair].first];
}

/* The cost of `pair` after `*context`, which moves on. */
static inline int32_t pair_model_step(const PairModel *model, uint32_t *context, uint32_t pair) {
    const Ngram *grams = model->grams.items;
    int32_t cost = 0;
    for (uint32_t at = *context;; at = grams[at].shorter) {
        uint32_t child = ngram_search(grams, at, pair);
        if (child < grams[at + 1].first_child && grams[child].pair == pair) {
            *context = grams[child].next;
            return cost + grams[child].cost;
        }
        cost += grams[at].backoff;
        cost += grams[at].shorter == EMPTY_CONTEXT ? bigram_cost(model, grams[at].pair, pair) : 0;
    }
}

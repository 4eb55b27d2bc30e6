/* Choosing all the readings of a word together, by a pair model. */
#pragma once

#include "spelling/pairs/weights.h"

/* The readings of a word's letters so far. */
typedef struct {
    int32_t cost;
    uint32_t context;
    uint32_t previous; /* among the entries */
    uint32_t reading;  /* of its last letter's rule */
} BeamEntry;

/* What it costs more to join a word to the one before it, and to the one after it, than to have a
   space there. */
typedef struct {
    int32_t before, after;
} JoinCosts;

enum { NEVER_JOINED = 1 << 24 };

static inline bool words_join(JoinCosts first, JoinCosts second) {
    return first.after + second.before < 0;
}

/* Choices that have nothing between them: as a rule, a word. */
typedef struct {
    size_t from, to;
    JoinCosts costs;
    bool joins_next;
} DecodedWord;

/* Working memory. Zero is ready. */
typedef struct {
    ARRAY(BeamEntry) entries;
    /* For each choice of the run, its reading for each pair that may start and end its word. */
    ARRAY(uint32_t) taken;
    ARRAY(DecodedWord) words;
    JoinCosts outer; /* of the last text that was decoded, taken as one word */
} WordDecoder;

/* `run` is the result of the weights' table, with `all_choices`. Both replace `out` with it, and
   are false when memory runs out. */

/* Each choice has its likeliest reading. Two words are joined where the weights allow it and
   words_join holds. */
bool decode_readings(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                     Characters *out);
/* Each choice is one character, RULE_CODE plus its rule's number. */
bool encode_rules(const TableRun *run, Characters *out);

void word_decoder_free(WordDecoder *decoder);

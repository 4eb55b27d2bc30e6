/* Choosing all the readings of a word together, by a pair model. */
#ifndef ORTHOFOLD_SPELLING_DECODE_H
#define ORTHOFOLD_SPELLING_DECODE_H

#include "spelling/weights.h"

/* The readings of a word's letters so far. */
typedef struct {
    int32_t cost;
    uint32_t context;
    uint32_t previous; /* among the guesses */
    uint32_t reading;  /* of its last letter's rule */
} ReadingGuess;

/* Working memory. Zero is ready. */
typedef struct {
    ARRAY(ReadingGuess) guesses;
    ARRAY(uint32_t) taken; /* for each choice of the run */
} WordDecoder;

/* `run` is the result of the weights' table, with `all_choices`. Both replace `out` with it, and
   are false when memory runs out. */

/* Each choice has its likeliest reading. */
bool decode_readings(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                     Characters *out);
/* Each choice is one character, RULE_CODE plus its rule's number. */
bool encode_rules(const TableRun *run, Characters *out);

void word_decoder_free(WordDecoder *decoder);

#endif

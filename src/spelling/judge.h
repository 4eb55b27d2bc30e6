/* Whether hypothesis words are a plausible spelling of reference words: nearly as likely, together
   with them, as their likeliest spelling is. */
#pragma once

#include "spelling/costs.h"

/* Remembers what it has found, so it serves one Weights only. Zero is ready. */
typedef struct {
    Dictionary questions;
    ARRAY(int32_t) answers;
} Judge;

/* What the pairs that the model learned from say of a spelling. */
typedef enum {
    SPELLING_UNKNOWN, /* they lack the reference's word, or the hypothesis has an unknown letter */
    SPELLING_LISTED,  /* they gave the word this spelling */
    SPELLING_OTHER    /* they gave it only others */
} SpellingStatus;

SpellingStatus find_listing(const Weights *weights, const WeighedWords *words);

/* `margin` is the cost by which the words may exceed that spelling. False when memory runs out. */
bool judge_words(Judge *judge, const Weights *weights, int32_t margin, const WeighedWords *words,
                 bool *plausible);
void judge_free(Judge *judge);

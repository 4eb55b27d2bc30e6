/* Whether some hypothesis words are a plausible spelling of some reference words: whether the model
   finds the two together nearly as likely as the reference with its likeliest spelling. */
#pragma once

#include "spelling/pairs/weights.h"

enum {
    LONGEST_WEIGHED = 63, /* letters on either side */
    UNMAPPED_CODE = 0,    /* a letter that no rule knows */
    LONGEST_UNMAPPED = 3  /* the reference's letters that it may stand for */
};

/* Among the reference's letters, one that its fold lost. */
#define LOST_LETTER UINT32_MAX

typedef struct {
    /* Rules' codes, letters that stand for themselves, UNMAPPED_CODE, and spaces between words. */
    const uint32_t *codes;
    size_t code_count;
    const uint32_t *letters; /* the reference's, without spaces */
    size_t letter_count;
    uint64_t breaks; /* bit i: the reference has a space after i letters */
} WeighedWords;

/* What the pairs that the model learned from say of a spelling. */
typedef enum {
    SPELLING_UNKNOWN, /* they lack the reference's word, or the hypothesis has an unknown letter */
    SPELLING_LISTED,  /* they gave the word this spelling */
    SPELLING_OTHER    /* they gave it only others */
} SpellingStatus;

SpellingStatus find_listing(const Weights *weights, const WeighedWords *words);

/* Earlier results, so it serves one Weights only. Zero is ready. */
typedef struct {
    Dictionary queries;
    ARRAY(int32_t) results;
} PlausibilityCache;

/* `margin` is how much more the words may cost than the likeliest spelling. A space on either side
   may end a word or be ignored. False when memory runs out. */
bool check_plausible(PlausibilityCache *cache, const Weights *weights, int32_t margin,
                     const WeighedWords *words, bool *plausible);
void plausibility_cache_free(PlausibilityCache *cache);

/* Whether hypothesis words are a plausible spelling of reference words: nearly as likely, together
   with them, as their likeliest spelling is. */
#ifndef ORTHOFOLD_SPELLING_PLAUSIBLE_H
#define ORTHOFOLD_SPELLING_PLAUSIBLE_H

#include "spelling/weights.h"

enum {
    LONGEST_WEIGHED = 63, /* letters on either side */
    UNMAPPED_CODE = 0,    /* a letter that no rule knows */
    LONGEST_UNMAPPED = 3  /* the reference's letters that it may stand for */
};

typedef struct {
    /* Rules' codes, letters that stand for themselves, UNMAPPED_CODE, and spaces between words. */
    const uint32_t *codes;
    size_t code_count;
    const uint32_t *letters; /* the reference's, without spaces */
    size_t letter_count;
    uint64_t breaks; /* bit i: the reference has a space after i letters */
} WeighedWords;

#define NO_SPELLING INT32_MAX

/* The least cost of reading the codes as the letters, or NO_SPELLING. A space on either side may
   end a word or be ignored. */
int32_t spelling_cost(const Weights *weights, const WeighedWords *words);

/* Whether any letters of the table spell the reference's at a cost below `bound`. */
bool has_spelling_below(const Weights *weights, const WeighedWords *words, int32_t bound);

static inline bool is_plausible(const Weights *weights, const WeighedWords *words, int32_t margin) {
    int32_t cost = spelling_cost(weights, words);
    return cost != NO_SPELLING && !has_spelling_below(weights, words, cost - margin);
}

#endif

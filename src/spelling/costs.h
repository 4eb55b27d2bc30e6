/* The costs of spelling some words of the reference: with given letters, and with any. */
#pragma once

#include "spelling/weights.h"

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

#define NO_SPELLING INT32_MAX

/* The least cost of reading the codes as the letters, or NO_SPELLING. A space on either side may
   end a word or be ignored. A way is given up when it has spelt i letters for more than
   `limits[i]`. */
int32_t spelling_cost(const Weights *weights, const WeighedWords *words, const int32_t *limits);

/* The least cost of spelling the letters with any of the table's, or `bound` if that is less. It
   tries only the commonest ways to spell each few letters. */
int32_t likeliest_cost(const Weights *weights, const WeighedWords *words, int32_t bound);

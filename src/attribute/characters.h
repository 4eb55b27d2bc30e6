/* The former names, until their users have moved. */
#pragma once

#include "attribute/attribution.h"

typedef char CharAttributor;
typedef struct {
    Alignment words;
} NumberRewriter;
#define char_attributor_free(old) (void)0
#define gap_closer_free(old) (void)0
#define number_rewriter_free(old) free((old)->words.items)
#define close_gaps(old, input) true
#define charge_digit_gaps(numbers, shares) (void)0
#define attribute_chars(old, input, spaces, shares)                                                \
    attribute_characters(&workspace->attributor, input,                                            \
                         (CharCounting){spaces, workspace->counting.characters_are_words}, shares)
#define rewrite_numbers(old, attributor, input) substitute_numbers(attributor, &(old)->words, input)

static inline bool attributor_count(Attributor *attributor, Strictness strictness,
                                    uint32_t *errors) {
    uint32_t other = 0;
    return strictness == MATCH_STRICT ? attributor_range(attributor, &other, errors)
                                      : attributor_range(attributor, errors, &other);
}

/* A number in digits and its spoken form have no letters in common, so the lattice of characters
   cannot match them. Where they match as words, the reference is given the hypothesis's form, and
   the character errors that this ends are those of a reading. */
#pragma once

#include "attribute/explanation.h"

/* Reused from segment to segment. Zero is ready. */
typedef struct {
    Alignment words; /* the plain alignment, which the caller fills */
    Explanation explanation;
    Buffer folded, matching;
} NumberRewriter;

/* Points the input's reference at a copy in which each number that matches is as the hypothesis
   has it. False when memory runs out. */
bool rewrite_numbers(NumberRewriter *rewriter, Attributor *attributor, AttributionInput *input);

/* Lowers what the last two steps leave of `shares` to what they leave against the rewritten
   reference. */
void forgive_numbers(Shares *shares, Shares rewritten);

/* A space between two digits that only one side has is no matter of spacing. `numbers` may be NULL.
 */
void charge_digit_gaps(const SegmentNumbers *numbers, Shares *shares);

void number_rewriter_free(NumberRewriter *rewriter);

/* What passes through a letter table as it is: digits, and letters of the reference's script. A few
   pairs that treat them otherwise teach nothing. But a spelling may borrow some as letters of its
   own, as Arabizi does 3 and 7, and those have readings where they stand beside its letters. */
#pragma once

#include "learn/parallel_text.h"

/* The reference's script, or NULL if the hypothesis has the same. */
const char *passing_script(const ParallelText *text);
bool is_passing(const ParallelText *text, uint32_t character);

/* Fills the text's `borrowed`, which the functions below go by. False when memory runs out. */
bool find_borrowed(ParallelText *text);
bool is_borrowed(const ParallelText *text, uint32_t character);
/* Whether a word of the hypothesis is in its own spelling, and so can be learned from. */
bool is_own_word(const ParallelText *text, ItemRange word);

/* A result's alignments as short strings of codes. assets/alignment.js describes and reads them. */
#pragma once

#include "score/scorer.h"

/* Appends the codes of the plain alignment to `codes`, and the hypothesis's words outside its runs
   of hits to `own_words`. */
void encode_words(const Alignment *words, Buffer *codes, Buffer *own_words);
void encode_explanation(const Explanation *explanation, Buffer *codes);
/* `chars` aligns the two texts of `pair`. */
void encode_chars(const Alignment *chars, TextPair pair, Counting counting, Buffer *codes);
/* A digit for each word of `text`: how many tokens start in it. `headline` is what it became. */
void encode_spread(Span text, Symbols headline, Buffer *codes);

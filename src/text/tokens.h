/* Turning a pair of texts into the numbers that the aligner compares. */
#pragma once

#include "base/hash_table.h"
#include "text/words.h"

/* Two texts, each words joined by single spaces. */
typedef struct {
    Span reference, hypothesis;
} TextPair;

/* Reused from pair to pair. Zero is empty. */
typedef struct {
    Sequence reference, hypothesis;
    size_t alphabet;
    Words reference_spans, hypothesis_spans; /* each token's text, unless said otherwise */
    ARRAY(uint32_t) symbols;
    ARRAY(HashSlot) slots;
} Tokens;

/* Each replaces the content of `tokens`, and is false when memory runs out. A token of the
   hypothesis can be compared only with those of the reference. */
bool tokens_of_words(Tokens *tokens, TextPair pair);
bool tokens_of_graphemes(Tokens *tokens, TextPair pair);
/* Numbers the spans that the caller has filled. */
bool tokens_of_spans(Tokens *tokens);
/* Fills the spans only `with_spans`. */
bool tokens_of_codepoints(Tokens *tokens, TextPair pair, bool with_spans);

void tokens_free(Tokens *tokens);

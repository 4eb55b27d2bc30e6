/* Putting the words and morphemes of interlinear text together. */
#pragma once

#include "read/source.h"

/* Running text that is put together from its parts. Zero is empty. */
typedef struct {
    Buffer text;
    bool joins_next; /* the last part was an opening mark */
    bool in_quotes, in_word, after_prefix;
} UtteranceText;

/* Punctuation that stands as a word goes with the word that it belongs to. */
void utterance_add_word(UtteranceText *utterance, Span word);

/* Drops the signs at the morpheme's edges, as in "-s", and a morpheme that is not spoken. */
void utterance_add_morpheme(UtteranceText *utterance, Span morpheme, bool starts_word);

/* As that, where only the signs tell which morphemes make one word. */
void utterance_add_signed(UtteranceText *utterance, Span morpheme);

/* Whether it has such a sign before its letters, as a suffix has. */
bool starts_with_sign(Span morpheme);

/* Points `*kept` at a copy that the corpus owns, and empties the utterance. */
bool utterance_keep(UtteranceText *utterance, Source *source, Span *kept);

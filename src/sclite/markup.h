/* Reading sclite's markup: choices, tags, optional words and fragments. */
#ifndef ORTHOFOLD_SCORE_NIST_MARKUP_H
#define ORTHOFOLD_SCORE_NIST_MARKUP_H

#include "align/network.h"
#include "score/measure.h"

/* A text as a network. Reused from text to text. Zero is empty. */
typedef struct {
    ARRAY(Node) nodes;
    Buffer letters; /* the words as they are compared */
} Markup;

/* Replaces the content of `markup`, and of `words` with each node's word, which lies in the
   markup's letters. `side` names the text in an error. */
bool markup_read(Markup *markup, Words *words, Counting counting, Span text, const char *side,
                 Error *error);

/* Whether two words match when fragments count. */
bool fragments_match(Span reference, Span hypothesis);

void markup_free(Markup *markup);

#endif

/* Reading sclite's markup: choices, tags, optional words and fragments. */
#pragma once

#include "align/network/network.h"
#include "sclite/rules.h"
#include "text/words.h"

/* A text as a network. Reused from text to text. Zero is empty. */
typedef struct {
    ARRAY(Node) nodes;
    Buffer letters; /* the words as they are compared */
} MarkedText;

/* Replaces the content of `markup`, and of `words` with each node's word, which lies in the
   markup's letters. `side` names the text in an error. */
bool markup_read(MarkedText *markup, Words *words, ScliteRules rules, Span text, const char *side,
                 Error *error);

/* Whether two words match when fragments count. */
bool fragments_match(Span reference, Span hypothesis);

void markup_free(MarkedText *markup);

/* Whether the choices, optional words and fragments that `rules` read in `source` are all still in
   `converted`, which is what a profile made of it. */
bool markup_survives(ScliteRules rules, Span source, Span converted);

/* Whether the text has choices that `rules` read, so that its size depends on the system. */
bool has_choices(ScliteRules rules, Span text);

/* Reading and aligning words as NIST's sclite does, with its choices, tags, optional words and
   fragments. */
#pragma once

#include "align/edit/align.h"
#include "text/tokens.h"

/* Which of sclite's rules apply. Zero is none of them. */
typedef struct {
    bool costs;          /* words only; characters are always aligned at unit costs */
    bool nist;           /* ASCII case folding and choices in braces; implies `costs` */
    bool optional_words; /* sclite -D */
    bool fragments;      /* sclite -F */
} ScliteRules;

/* Whether words are aligned in any way but jiwer's. */
static inline bool follows_sclite_rules(ScliteRules rules) {
    return rules.costs || rules.nist || rules.optional_words || rules.fragments;
}

/* Whether the choices, optional words and fragments that `rules` read in `source` are all still in
   `converted`, which is what a profile made of it. */
bool markup_survives(ScliteRules rules, Span source, Span converted);

/* Whether the text has choices that `rules` read, so that its size depends on the system. */
bool has_choices(ScliteRules rules, Span text);

/* Owns its working memory and reuses it. One thread uses it at a time. */
typedef struct NistAligner NistAligner;

/* Borrows `aligner`. NULL when memory runs out. */
NistAligner *nist_new(ScliteRules rules, Aligner *aligner);
void nist_free(NistAligner *nist);

/* Replaces the content of `alignment`, and the pair's texts by the words that it holds, which have
   no markup. A skipped optional word is a hit, so both texts get it. All these spans last until the
   next call. */
bool nist_align(NistAligner *nist, TextPair *pair, Alignment *alignment, Error *error);

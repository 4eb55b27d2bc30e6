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

/* The functions below describe the last pair that this one aligned, and are false when memory
   runs out. Their spans last until it is called again. */
bool nist_align(NistAligner *nist, TextPair pair, Error *error);

/* Also replaces the content of `path`, unless that is NULL. */
bool nist_edits(const NistAligner *nist, Edits *edits, Path *path);

bool nist_alignment(const NistAligner *nist, Alignment *alignment);

/* The words on the chosen paths, without markup. A skipped optional word is a hit, so both texts
   have it. */
bool nist_chosen_texts(NistAligner *nist, TextPair *chosen);

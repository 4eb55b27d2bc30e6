/* Aligning the words of two texts as sclite does. */
#pragma once

#include "align/edit/alignment.h"
#include "sclite/rules.h"
#include "text/tokens.h"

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

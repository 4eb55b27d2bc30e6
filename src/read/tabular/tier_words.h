/* Interlinear text: tiers of words and morphemes, read as the utterances that they subdivide. */
#ifndef ORTHOFOLD_READ_TABULAR_TIER_WORDS_H
#define ORTHOFOLD_READ_TABULAR_TIER_WORDS_H

#include "read/tabular/tiers.h"

/* Replaces the annotations of each tier of words or morphemes by one for each utterance. An export
   names no parents, so with `infer_parents` the times show them. */
bool tiers_join_words(Tiers *tiers, bool infer_parents);

#endif

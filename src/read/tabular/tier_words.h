/* Interlinear text: tiers of words and morphemes, read as the utterances that they subdivide. */
#pragma once

#include "read/tabular/tiers.h"

/* Replaces the annotations of each tier of words or morphemes by one for each utterance. An export
   names no parents, so with `infer_parents` the times show them. */
bool tiers_join_words(Tiers *tiers, bool infer_parents);

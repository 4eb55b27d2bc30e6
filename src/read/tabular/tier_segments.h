/* From annotations on tiers to segments. */
#ifndef ORTHOFOLD_READ_TABULAR_TIER_SEGMENTS_H
#define ORTHOFOLD_READ_TABULAR_TIER_SEGMENTS_H

#include "read/tabular/tiers.h"

/* Chooses the tiers, and adds their annotations to the corpus in time order. */
bool tiers_to_segments(Tiers *tiers);

#endif

/* From annotations on tiers to segments. */
#pragma once

#include "read/tabular/tiers.h"

/* Chooses the tiers, and adds their annotations to the corpus in time order. */
bool tiers_to_segments(Tiers *tiers);

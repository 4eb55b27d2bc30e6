/* Praat's backslash trigraphs, such as \ef for an open e. */
#pragma once

#include "read/tabular/tiers.h"

/* Replaces them by their letters, except on a tier that is in X-SAMPA. */
bool tiers_convert_trigraphs(Tiers *tiers);

/* Tiers of ids, which --id-column names. */
#pragma once

#include "read/tabular/tiers.h"

typedef struct {
    bool found;                   /* some tier holds ids */
    bool with_file, with_speaker; /* these names go before each id */
} TierIds;

/* Marks the tiers of ids. Call it before the others are chosen. */
bool tiers_mark_ids(Tiers *tiers, TierIds *ids);

/* Sets the id of each annotation that is a segment, and of no other. An id that has no text becomes
   an empty segment, and a text that has no id is refused. */
bool tiers_take_ids(Tiers *tiers, TierIds ids);

/* Which tiers hold other speakers' speech, and which annotate the same speech. */
#pragma once

#include "read/tabular/tiers.h"

/* Call it once tiers are chosen. Refuses two chosen tiers of the same speech, which would count
   twice. If the options ask for other speakers, marks their tiers of the chosen tiers' kind. */
bool tiers_compare(Tiers *tiers);

/* Pairing a recording's converted words with places of the reference that are near them in time. */
#ifndef ORTHOFOLD_JOIN_SEARCH_H
#define ORTHOFOLD_JOIN_SEARCH_H

#include "join/lanes.h"

/* Sets `places` as assign_tokens does, and the placement's `shifted`. False when memory runs out.
 */
bool search_places(Placement *placement, const SpeakerLanes *lanes, const Wording *wording,
                   uint32_t *places);

#endif

/* Placing words by their times alone. */
#ifndef ORTHOFOLD_JOIN_CLOCK_H
#define ORTHOFOLD_JOIN_CLOCK_H

#include "join/placement.h"

/* Sets each word's segment and gap, by its midpoint or by sclite's rule. */
void place_by_clock(Placement *placement);

#endif

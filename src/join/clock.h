/* Placing words by their times alone. */
#pragma once

#include "join/placement.h"

/* Sets each word's segment and gap, by its midpoint or by sclite's rule. */
void place_by_clock(Placement *placement);

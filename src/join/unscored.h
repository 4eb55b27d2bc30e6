/* Time that is not scored: gaps, segments that are left out, and what a partial transcript does
   not cover. A function that gives a bool is false when memory runs out. */
#pragma once

#include "join/placement.h"

/* Each marks as absent the segments that a partial transcript lacks: by its times, or by the words
   that an alignment of the whole has paired. `*any` says whether there were some. */
bool mark_uncovered(Placement *placement);
bool mark_unreached(Placement *placement, bool *any);

/* Sets `untranscribed`, from the words that the search has put in gaps. */
bool count_untranscribed(Placement *placement);

/* Moves to a scored neighbour the words that unscored time has no room for. */
bool limit_unscored(Placement *placement);

double gap_seconds(const Placement *placement);

/* Letting the converted words settle their places in a recording. */
#ifndef ORTHOFOLD_JOIN_SETTLE_H
#define ORTHOFOLD_JOIN_SETTLE_H

#include "align/edits.h"
#include "join/lanes.h"

/* Moves each word to the stretch within its reach that gives the least total error. False when
   memory runs out. */
bool settle_by_time(Placement *placement, const Wording *wording);

/* Cuts the words along `path`, an alignment of the whole wording. */
void settle_as_whole(Placement *placement, const Wording *wording, const Path *path);

/* After settle_as_whole, marks as absent the stretches that a partial transcript hardly reaches.
   Returns whether any words have to be settled again. */
bool leave_out_unreached(Placement *placement, const Wording *wording, const Path *path);

#endif

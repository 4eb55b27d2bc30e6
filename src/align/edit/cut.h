/* Where a cheapest path crosses the middle of the hypothesis, found in linear memory as in
   Hirschberg, "A linear space algorithm for computing maximal common subsequences" (1975). */
#pragma once

#include "align/edit/waypoints.h"

/* Each array has an item for going forward and one for going backward. Zero is empty. */
typedef struct {
    SweepMemory memory[2];
    Trail trails[2];
} PieceCutter;

/* Cuts the hypothesis at half its length, rounded down, and the reference at the first place of
   least total cost. The halves know their distances, and have waypoints that last until the cutter
   starts on another pair. False when memory runs out. */
bool cut_piece(PieceCutter *cutter, Kernel *kernel, size_t threads, const Piece *piece,
               Piece halves[2]);

void cutter_free(PieceCutter *cutter);

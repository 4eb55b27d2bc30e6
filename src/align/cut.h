/* Where a cheapest path crosses the middle of the hypothesis, found in linear memory as in
   Hirschberg, "A linear space algorithm for computing maximal common subsequences" (1975). */
#ifndef ORTHOFOLD_ALIGN_CUT_H
#define ORTHOFOLD_ALIGN_CUT_H

#include "align/kernel.h"
#include "align/piece.h"

/* The memory for going through the matrix from one corner. */
typedef struct {
    ARRAY(Slope) slopes;
    ARRAY(char) sets;
    TokenTable set_of;
} SweepMemory;

/* Zero is empty. */
typedef struct {
    SweepMemory sweeps[2];
} Cutter;

/* Cuts the hypothesis at half its length, rounded down, and the reference at the first place of
   least total cost. The halves know their distances. False when memory runs out. */
bool cut_piece(Cutter *cutter, Kernel *kernel, size_t threads, const Piece *piece, Piece halves[2]);

void cutter_free(Cutter *cutter);

#endif

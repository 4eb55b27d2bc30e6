/* Moving a band through the matrix from one point, forward or backward, with a kernel. Rows are the
   hypothesis here, and columns the reference. */
#pragma once

#include "align/edit/band.h"
#include "align/edit/kernel.h"
#include "align/edit/piece.h"

/* Reused from sweep to sweep. Zero is empty. */
typedef struct {
    ARRAY(Slope) slopes;
    ARRAY(char) sets;
    TokenTable set_of;
} SweepMemory;

typedef struct {
    Kernel *kernel;
    const uint32_t *rows, *columns; /* the places between tokens where it starts */
    ptrdiff_t direction;            /* 1 or -1 */
    RowSet *sets;                   /* item 0 is empty, for the tokens that a stripe lacks */
    uint16_t *set_of;
    Band band;
} Sweep;

/* Starts at the piece's start or end. The caller sets the band's bound. False when memory runs
   out. */
bool sweep_start(Sweep *sweep, SweepMemory *memory, Kernel *kernel, const Piece *piece,
                 bool backward);

/* A sweep from a cell of `sweep` back towards its start, which takes over its memory. The goal is
   that cell's own diagonal. */
Sweep sweep_reverse(const Sweep *sweep, int64_t row, int64_t column);

/* Both move down to `row`. Only from row 0 may that be other than a whole number of stripes. */

/* Keeps every path within the bound, and there must be one. */
void sweep_exactly(Sweep *sweep, int64_t row);
/* Follows the cheapest cell with a narrow band, which finds a good path but proves nothing. */
void sweep_roughly(Sweep *sweep, int64_t row);

void sweep_memory_free(SweepMemory *memory);

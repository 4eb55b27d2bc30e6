/* Aligning a piece that is small enough to keep its matrix and walk back through it. */
#pragma once

#include "align/edit/bits.h"
#include "align/edit/piece.h"

/* Zero is empty. */
typedef struct {
    TokenTable rows_of;
    ARRAY(Slope) slopes;
    ARRAY(Block) blocks;      /* the matrix within the band, one row of blocks after another */
    ARRAY(ptrdiff_t) origins; /* for each such row, where in `blocks` its column 0 would be */
} Tracer;

/* Neither side is empty. Adds to `edits`. Unless `path_end` is NULL, writes the path so that it
   ends just before there. False when memory runs out. */
bool trace_piece(Tracer *tracer, const Piece *piece, Edits *edits, uint8_t *path_end);

void tracer_free(Tracer *tracer);

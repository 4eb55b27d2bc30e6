/* Least-cost alignment of a reference with a lattice, at unit costs. The caller says what matches,
   and a match may cover several tokens on either side. */
#pragma once

#include "base/array.h"

#include <stdint.h>

/* `token` reference tokens are used up, and the lattice is at `node`. */
typedef struct {
    uint32_t token, node;
} LatticePoint;

typedef ARRAY(LatticePoint) LatticePoints;

/* Leads to a higher node. Inserting or substituting it costs 1, unless it is empty and free. */
typedef struct {
    uint32_t to;
    bool empty;
} LatticeEdge;

typedef struct {
    const LatticeEdge *edges;
    const uint32_t *first_edge; /* of each node, and of one node past the last */
    /* Appends every point that one match from `from` reaches. False when memory runs out. */
    bool (*matches)(void *context, LatticePoint from, LatticePoints *ends);
    void *context;
} Lattice;

typedef struct {
    LatticePoint from, to;
    bool error;
} LatticeMove;

typedef ARRAY(LatticeMove) LatticePath;

typedef struct {
    LatticePoint point;
    uint32_t parent; /* index among the states that were reached */
    uint32_t cost;
} LatticeState;

/* Working memory that is reused. Zero is ready. */
typedef struct {
    ARRAY(uint64_t) seen;
    ARRAY(LatticeState) reached;
    LatticePoints ends;
} LatticeAligner;

typedef struct {
    LatticePoint start, end;
    uint32_t bound; /* some alignment from start to end costs no more */
} LatticeWindow;

/* Sets `*cost` to the least cost within the window. Appends the moves of one such alignment to
   `path`, last first, unless that is NULL. Memory follows the window's area. False when it runs
   out. */
bool lattice_align(LatticeAligner *aligner, const Lattice *lattice, LatticeWindow window,
                   uint32_t *cost, LatticePath *path);

void lattice_aligner_free(LatticeAligner *aligner);

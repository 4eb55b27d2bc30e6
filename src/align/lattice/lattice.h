/* Least-cost alignment of a reference with a lattice, at unit costs. The caller says what matches,
   and a match may cover several tokens on either side. Functions are false when memory runs out. */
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
    /* Appends every point that one match from `from` reaches. */
    bool (*matches)(void *context, LatticePoint from, LatticePoints *ends);
    void *context;
} Lattice;

typedef struct {
    LatticePoint start, end;
    uint32_t bound; /* some alignment from start to end costs no more */
} LatticeWindow;

/* A match that may turn out to be none. */
typedef struct {
    LatticePoint from, to;
    int16_t least_before; /* no way to `from` costs less; INT16_MAX once it is refused */
} LatticeCandidate;

/* The cost from each point of a window to its end. Filling the table takes a time that follows the
   window's area, but few matches are tested, so it suits many errors. Zero is ready. */
typedef struct {
    LatticeWindow window;
    size_t width;
    ARRAY(int16_t) costs; /* a row for each node */
    ARRAY(LatticeCandidate) candidates;
    LatticePoints ends;
} LatticeTable;

static inline int16_t *lattice_cell(const LatticeTable *table, LatticePoint point) {
    LatticePoint start = table->window.start;
    return table->costs.items + (point.node - start.node) * table->width +
           (point.token - start.token);
}

/* Whether a table is likely to be quicker than a search, and can hold the window. */
bool lattice_suits_table(LatticeWindow window);

/* Lists the window's candidates. `possible` must have every edge and match of the lattices that
   will fill the table. `starts` has a byte for each point, node by node and without the last
   token, which is 0 where no match can start. */
bool lattice_table_start(LatticeTable *table, const Lattice *possible, LatticeWindow window,
                         const uint8_t *starts);

/* Sets `*cost` to the window's least cost if that is at most `limit`, and otherwise to the cost of
   some alignment. With `prunes`, the lattice has every match of those that will follow, so the
   candidates that it refuses are not tested again. */
bool lattice_table_fill(LatticeTable *table, const Lattice *lattice, uint32_t limit, bool prunes,
                        uint32_t *cost);

void lattice_table_free(LatticeTable *table);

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

/* Working memory for a search, whose time follows the number of errors. Zero is ready. */
typedef struct {
    ARRAY(uint64_t) seen;
    ARRAY(LatticeState) reached;
    LatticePoints ends;
} LatticeAligner;

/* Sets `*cost` to the least cost within the window. Appends the moves of one such alignment to
   `path`, last first, unless that is NULL. `table` may be NULL. Otherwise this lattice has filled
   it for this window or a larger one, and the search keeps to the table's least-cost ways. */
bool lattice_align(LatticeAligner *aligner, const Lattice *lattice, LatticeWindow window,
                   const LatticeTable *table, uint32_t *cost, LatticePath *path);

void lattice_aligner_free(LatticeAligner *aligner);

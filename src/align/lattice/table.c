/* Dynamic programming over a window, in which matches are dear to test. A forward pass that takes
   every candidate for a match gives a lower bound on the cost up to each. The backward pass then
   tests only those that could lie on a cheap enough alignment. */
#include "align/lattice/lattice.h"

#include <string.h>

enum {
    BLOCK = 16,            /* cells in a loop of fixed length, which compilers vectorise */
    UNREACHED_BYTE = 0x3F, /* in both bytes of a cell, it is more than LONGEST_SIDES */
    LONGEST_SIDES = 16000,
    MOST_CELLS = 1 << 24,
    /* A search visits about one point for each token and error, and a point costs it as much as
       this many cells of a table. */
    CELLS_PER_POINT = 24,
    FEWEST_ERRORS = 16
};

bool lattice_suits_table(LatticeWindow window) {
    size_t tokens = window.end.token - window.start.token;
    size_t nodes = window.end.node - window.start.node;
    return window.bound >= FEWEST_ERRORS + nodes / CELLS_PER_POINT &&
           tokens + nodes <= LONGEST_SIDES && tokens * nodes <= MOST_CELLS;
}

static int16_t *row_of(const LatticeTable *table, uint32_t node) {
    return lattice_cell(table, (LatticePoint){table->window.start.token, node});
}

/* Lowers each cell of `to` to `cost` more than that of `from`. */
static void lower_row(int16_t *restrict to, const int16_t *restrict from, size_t width,
                      int16_t cost) {
    for (size_t block = 0; block + BLOCK < width; block += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            int16_t offered = (int16_t)(from[block + i] + cost);
            to[block + i] = (int16_t)(offered < to[block + i] ? offered : to[block + i]);
        }
    }
}

/* Takes the edges that leave `node`, either into the later rows or from them into its own. */
static void take_edges(const LatticeTable *table, const Lattice *lattice, uint32_t node,
                       bool forward) {
    for (size_t e = lattice->first_edge[node]; e < lattice->first_edge[node + 1]; e++) {
        LatticeEdge edge = lattice->edges[e];
        bool repeated = e > lattice->first_edge[node] && lattice->edges[e - 1].to == edge.to &&
                        lattice->edges[e - 1].empty == edge.empty;
        if (repeated || edge.to > table->window.end.node) {
            continue;
        }
        int16_t *to = row_of(table, forward ? edge.to : node);
        const int16_t *from = row_of(table, forward ? node : edge.to);
        lower_row(to, from, table->width, edge.empty ? 0 : 1);
        if (!edge.empty) {
            lower_row(to + forward, from + !forward, table->width, 1);
        }
    }
}

static bool add_candidates(LatticeTable *table, const Lattice *possible, LatticePoint from) {
    int16_t cost = *lattice_cell(table, from);
    table->ends.count = 0;
    bool ok = possible->matches(possible->context, from, &table->ends);
    for (size_t i = 0; ok && i < table->ends.count; i++) {
        LatticePoint to = table->ends.items[i];
        if (to.token <= table->window.end.token && to.node <= table->window.end.node) {
            int16_t *cell = lattice_cell(table, to);
            *cell = (int16_t)(cost < *cell ? cost : *cell);
            ok = ARRAY_PUSH(table->candidates, (LatticeCandidate){from, to, cost});
        }
    }
    return ok;
}

bool lattice_table_start(LatticeTable *table, const Lattice *possible, LatticeWindow window,
                         const uint8_t *starts) {
    uint32_t tokens = window.end.token - window.start.token;
    table->window = window;
    table->width = (size_t)(tokens / BLOCK + 1) * BLOCK + 1;
    table->candidates.count = 0;
    size_t cells = table->width * (window.end.node - window.start.node + 1);
    if (!ARRAY_RESERVE(table->costs, cells)) {
        return false;
    }
    memset(table->costs.items, UNREACHED_BYTE, cells * sizeof *table->costs.items);
    table->costs.items[0] = 0;
    for (uint32_t node = window.start.node; node <= window.end.node; node++) {
        int16_t *row = row_of(table, node);
        int deleted = row[0] + 1;
        for (uint32_t i = 0; i < tokens; i++, deleted++) {
            if (*starts++ &&
                !add_candidates(table, possible, (LatticePoint){window.start.token + i, node})) {
                return false;
            }
            deleted = deleted < row[i + 1] ? deleted : row[i + 1];
            row[i + 1] = (int16_t)deleted;
        }
        take_edges(table, possible, node, true);
    }
    return true;
}

/* Lowers a cell, and those from which deletions lead to it. */
static void lower_cell(const LatticeTable *table, LatticePoint point, int cost) {
    int16_t *row = row_of(table, point.node);
    for (size_t i = point.token - table->window.start.token + 1; i-- > 0 && cost < row[i];) {
        row[i] = (int16_t)cost++;
    }
}

/* Tests the candidates from `first` up to `end`, which start at one point, if any of them could
   lower its cell on an alignment within the limit. */
static bool test_candidates(LatticeTable *table, const Lattice *lattice, LatticeCandidate *first,
                            const LatticeCandidate *end, uint32_t limit, bool prunes) {
    int before = *lattice_cell(table, first->from);
    bool matters = false;
    for (const LatticeCandidate *at = first; at < end; at++) {
        int after = *lattice_cell(table, at->to);
        matters |= at->least_before + after <= (int)limit && after < before;
    }
    if (!matters) {
        return true;
    }
    table->ends.count = 0;
    bool ok = lattice->matches(lattice->context, first->from, &table->ends);
    for (LatticeCandidate *at = first; ok && at < end; at++) {
        bool found = false;
        for (size_t i = 0; i < table->ends.count; i++) {
            LatticePoint to = table->ends.items[i];
            found |= to.token == at->to.token && to.node == at->to.node;
        }
        if (found) {
            lower_cell(table, at->from, *lattice_cell(table, at->to));
        } else if (prunes) {
            at->least_before = INT16_MAX;
        }
    }
    return ok;
}

bool lattice_table_fill(LatticeTable *table, const Lattice *lattice, uint32_t limit, bool prunes,
                        uint32_t *cost) {
    LatticeWindow window = table->window;
    LatticeCandidate *candidates = table->candidates.items;
    size_t end = table->candidates.count;
    for (uint32_t node = window.end.node + 1; node-- > window.start.node;) {
        memset(row_of(table, node), UNREACHED_BYTE, table->width * sizeof *table->costs.items);
        take_edges(table, lattice, node, false);
        if (node == window.end.node) {
            lower_cell(table, window.end, 0);
        }
        for (size_t first = end; end && candidates[end - 1].from.node == node; end = first) {
            while (first && candidates[first - 1].from.node == node &&
                   candidates[first - 1].from.token == candidates[end - 1].from.token) {
                first--;
            }
            if (!test_candidates(table, lattice, candidates + first, candidates + end, limit,
                                 prunes)) {
                return false;
            }
        }
    }
    *cost = (uint32_t)table->costs.items[0];
    return true;
}

void lattice_table_free(LatticeTable *table) {
    free(table->costs.items);
    free(table->candidates.items);
    free(table->ends.items);
}

/* The least cost of reaching each pair of nodes of two networks: a row for each node of the
   reference, cut down to the columns that a path within a bound can use. */
#pragma once

#include "align/network/nodes.h"
#include "base/array.h"
#include "base/error.h"

#include <math.h>

/* sclite adds its costs in single precision, and the rounding decides some ties, so we do too. */
#define COST_SUBSTITUTION 4.0F
#define COST_GAP 3.0F
#define COST_OPTIONAL 2.0F
#define COST_NOTHING 0.001F

/* A long grid keeps only the rows from which each section of this many can be filled again. */
enum { SECTION_ROWS = 256 };

typedef struct {
    uint32_t fewest, most; /* words on a path from the start */
    uint32_t last_user; /* the last node that links to it; for columns, to it or an earlier one */
    uint32_t plain_end; /* columns only: where the plain words in a line from here end */
} NodeReach;

typedef struct {
    size_t offset;
    uint32_t from, to; /* the columns from `from` up to `to` are stored */
} GridRow;

typedef struct {
    uint32_t row, column;
} GridPlace;

/* Reused from pair to pair. Zero is empty. */
typedef struct {
    const NetworkPair *pair;
    ARRAY(NodeReach) row_reach, column_reach;
    float least_gap; /* the cheapest way to skip a word */
    GridPlace goal;
    float bound;
    ARRAY(GridRow) rows;
    ARRAY(float) cells;
    ARRAY(uint32_t) held; /* the rows in `cells`, in order */
    bool thinned;         /* some rows are no longer held */
} CostGrid;

static inline float skip_cost(NodeKind kind) {
    return kind == NODE_WORD ? COST_GAP : kind == NODE_OPTIONAL ? COST_OPTIONAL : COST_NOTHING;
}

static inline bool is_word(NodeKind kind) {
    return kind == NODE_WORD || kind == NODE_OPTIONAL;
}

static inline bool words_match(const NetworkPair *pair, size_t row, size_t column) {
    if (pair->reference.nodes[row].partial || pair->hypothesis.nodes[column].partial) {
        return pair->match(pair->context, row, column);
    }
    return pair->reference.symbols[row] == pair->hypothesis.symbols[column];
}

static inline float row_cost(const float *cells, GridRow row, uint32_t column) {
    return column - row.from < row.to - row.from ? cells[row.offset + (column - row.from)]
                                                 : INFINITY;
}

static inline float grid_cost(const CostGrid *grid, uint32_t row, uint32_t column) {
    return row_cost(grid->cells.items, grid->rows.items[row], column);
}

/* False when memory runs out. */
bool grid_start(CostGrid *grid, const NetworkPair *pair);

/* Fills every row. Some path must cost at most `bound`. */
bool grid_fill(CostGrid *grid, float bound, Error *error);

/* Fills the section that ends at `goal` again, for the cheapest paths to there, which cost `cost`.
   Sections go from last to first. */
bool grid_refill(CostGrid *grid, GridPlace goal, float cost, Error *error);

void grid_free(CostGrid *grid);

/* Filling the grid row by row in bounded memory. */
#include "align/network/grid.h"

#include <string.h>

enum {
    THINNING_CELLS = 1 << 18, /* new cells after which spent rows are dropped */
    MAX_HELD_CELLS = 1 << 27
};

/* More than rounding can take from the cost of a path. */
#define ROUNDING_MARGIN 2.0F

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static float cheaper(float a, float b) {
    return a < b ? a : b;
}

static void find_reach(CostGrid *grid, Network network, NodeReach *reach) {
    reach[0] = (NodeReach){0};
    for (uint32_t at = 1; at < network.count; at++) {
        Node node = network.nodes[at];
        NodeReach *first = &reach[node.previous];
        NodeReach *second = node.kind == NODE_JOIN ? &reach[node.other] : first;
        uint32_t words = is_word(node.kind);
        reach[at] = (NodeReach){smaller(first->fewest, second->fewest) + words,
                                larger(first->most, second->most) + words, at, at};
        first->last_user = second->last_user = at;
        grid->least_gap = node.kind == NODE_OPTIONAL ? COST_OPTIONAL : grid->least_gap;
    }
}

bool grid_start(CostGrid *grid, const NetworkPair *pair) {
    if (!ARRAY_RESERVE(grid->row_reach, pair->reference.count) ||
        !ARRAY_RESERVE(grid->column_reach, pair->hypothesis.count) ||
        !ARRAY_RESERVE(grid->rows, pair->reference.count) ||
        !ARRAY_RESERVE(grid->held, pair->reference.count)) {
        return false;
    }
    grid->pair = pair;
    grid->least_gap = COST_GAP;
    grid->cells.count = grid->held.count = 0;
    grid->thinned = false;
    NodeReach *columns = grid->column_reach.items;
    find_reach(grid, pair->reference, grid->row_reach.items);
    find_reach(grid, pair->hypothesis, columns);
    for (size_t at = 1; at < pair->hypothesis.count; at++) {
        columns[at].last_user = larger(columns[at].last_user, columns[at - 1].last_user);
    }
    uint32_t plain_end = (uint32_t)pair->hypothesis.count;
    for (uint32_t at = plain_end - 1; at; at--) {
        Node node = pair->hypothesis.nodes[at];
        plain_end =
            node.kind == NODE_WORD && node.previous + 1 == at && !node.partial ? plain_end : at;
        columns[at].plain_end = plain_end;
    }
    return true;
}

/* The words that one side has left beyond what the other can have must be skipped. */
static bool within_bound(const CostGrid *grid, uint32_t row, uint32_t column, float cost) {
    NodeReach row_here = grid->row_reach.items[row];
    NodeReach row_goal = grid->row_reach.items[grid->goal.row];
    NodeReach column_here = grid->column_reach.items[column];
    NodeReach column_goal = grid->column_reach.items[grid->goal.column];
    int64_t deleted = ((int64_t)row_goal.fewest - row_here.fewest) -
                      ((int64_t)column_goal.most - column_here.most);
    int64_t inserted = ((int64_t)column_goal.fewest - column_here.fewest) -
                       ((int64_t)row_goal.most - row_here.most);
    int64_t skipped = deleted > inserted ? deleted : inserted;
    return cost + grid->least_gap * (float)(skipped > 0 ? skipped : 0) <= grid->bound;
}

/* Any cell of a row that is no join. `here` holds the cells to its left. */
static float find_cell(const CostGrid *grid, uint32_t row, GridRow above, GridRow here) {
    const float *cells = grid->cells.items;
    uint32_t column = here.to;
    Node node = grid->pair->reference.nodes[row];
    Node other = grid->pair->hypothesis.nodes[column];
    float deleted = row_cost(cells, above, column) + skip_cost(node.kind);
    float left = row_cost(cells, here, other.previous);
    if (other.kind == NODE_START) {
        return row ? deleted : 0;
    }
    if (other.kind == NODE_JOIN) {
        return cheaper(left, row_cost(cells, here, other.other));
    }
    float cost = cheaper(deleted, left + skip_cost(other.kind));
    if (is_word(node.kind) && is_word(other.kind)) {
        float pairing = words_match(grid->pair, row, column) ? 0 : COST_SUBSTITUTION;
        cost = cheaper(cost, row_cost(cells, above, other.previous) + pairing);
    }
    return cost;
}

/* As find_cell, for plain words in a line, below cells that are stored. Most time goes here. */
static void fill_plain_cells(const CostGrid *grid, uint32_t row, GridRow above, GridRow here,
                             uint32_t to) {
    Node node = grid->pair->reference.nodes[row];
    uint32_t symbol = grid->pair->reference.symbols[row];
    const uint32_t *symbols = grid->pair->hypothesis.symbols + here.to;
    const float *diagonals = grid->cells.items + above.offset + (here.to - 1 - above.from);
    float *cells = grid->cells.items + here.offset + (here.to - here.from);
    const float pairing[2] = {is_word(node.kind) ? COST_SUBSTITUTION : INFINITY,
                              is_word(node.kind) ? 0 : INFINITY};
    float deletion = skip_cost(node.kind);
    float cost = cells[-1];
    for (size_t i = 0; i < to - here.to; i++) {
        float from_above =
            cheaper(diagonals[i] + pairing[symbols[i] == symbol], diagonals[i + 1] + deletion);
        cells[i] = cost = cheaper(from_above, cost + COST_GAP);
    }
}

/* Sets the cells of a row that is no join, from its end so far up to the column `to`. */
static void extend_row(const CostGrid *grid, uint32_t row, GridRow *here, uint32_t to) {
    Node node = grid->pair->reference.nodes[row];
    GridRow above = row ? grid->rows.items[node.previous] : (GridRow){0};
    uint32_t plain_limit = node.partial ? 0 : smaller(to, above.to);
    while (here->to < to) {
        uint32_t plain_end = smaller(grid->column_reach.items[here->to].plain_end, plain_limit);
        if (here->from < here->to && here->to < plain_end) {
            fill_plain_cells(grid, row, above, *here, plain_end);
            here->to = plain_end;
        } else {
            grid->cells.items[here->offset + (here->to - here->from)] =
                find_cell(grid, row, above, *here);
            here->to++;
        }
    }
}

static void fill_step_row(const CostGrid *grid, uint32_t row, GridRow *here) {
    GridRow above = {.to = 1};
    if (row) {
        above = grid->rows.items[grid->pair->reference.nodes[row].previous];
    }
    if (above.from == above.to) {
        return;
    }
    const NodeReach *reach = grid->column_reach.items;
    uint32_t last = grid->goal.column;
    here->from = here->to = above.from;
    extend_row(grid, row, here, smaller(reach[above.to - 1].last_user, last) + 1);
    /* Further right, a cell can be reached only from a useful one in this row. */
    for (uint32_t column = larger(above.from, smaller(above.to, here->to) - 1);
         column < here->to && here->to <= last; column++) {
        if (within_bound(grid, row, column, row_cost(grid->cells.items, *here, column))) {
            extend_row(grid, row, here, smaller(reach[column].last_user, last) + 1);
        }
    }
}

static void fill_join_row(const CostGrid *grid, Node join, GridRow *here) {
    GridRow first = grid->rows.items[join.previous];
    GridRow second = grid->rows.items[join.other];
    first = first.from < first.to ? first : second;
    second = second.from < second.to ? second : first;
    float *cells = grid->cells.items;
    here->from = here->to = smaller(first.from, second.from);
    for (uint32_t to = smaller(larger(first.to, second.to), grid->goal.column + 1); here->to < to;
         here->to++) {
        cells[here->offset + (here->to - here->from)] =
            cheaper(row_cost(cells, first, here->to), row_cost(cells, second, here->to));
    }
}

static bool fill_row(CostGrid *grid, uint32_t row, Error *error) {
    if (grid->cells.count > MAX_HELD_CELLS) {
        return fail_input(error, NULL, 0,
                          "aligning this segment at sclite's costs needs more than 512 MB; divide "
                          "it into shorter segments, or score it at unit costs");
    }
    if (!ARRAY_RESERVE(grid->cells, grid->cells.count + grid->goal.column + 1)) {
        return fail_memory(error);
    }
    GridRow here = {.offset = grid->cells.count};
    Node node = grid->pair->reference.nodes[row];
    if (node.kind == NODE_JOIN) {
        fill_join_row(grid, node, &here);
    } else {
        fill_step_row(grid, row, &here);
    }
    const float *cells = grid->cells.items;
    while (here.from < here.to && !within_bound(grid, row, here.from, cells[here.offset])) {
        here.from++, here.offset++;
    }
    while (here.from < here.to &&
           !within_bound(grid, row, here.to - 1, row_cost(cells, here, here.to - 1))) {
        here.to--;
    }
    grid->rows.items[row] = here;
    grid->cells.count = here.offset + (here.to - here.from);
    return true;
}

/* Keeps the rows that one after `latest` reads, and those that a later section reads. */
static void thin(CostGrid *grid, uint32_t latest) {
    size_t kept = 0;
    grid->cells.count = 0;
    for (size_t i = 0; i < grid->held.count; i++) {
        uint32_t row = grid->held.items[i];
        uint32_t user = grid->row_reach.items[row].last_user;
        if (row < latest && user <= latest && user / SECTION_ROWS == row / SECTION_ROWS) {
            continue;
        }
        GridRow *stored = &grid->rows.items[row];
        size_t width = stored->to - stored->from;
        if (stored->offset != grid->cells.count) {
            memmove(grid->cells.items + grid->cells.count, grid->cells.items + stored->offset,
                    width * sizeof(float));
            stored->offset = grid->cells.count;
        }
        grid->cells.count += width;
        grid->held.items[kept++] = row;
    }
    grid->held.count = kept;
    grid->thinned = true;
}

bool grid_fill(CostGrid *grid, float bound, Error *error) {
    grid->goal = (GridPlace){(uint32_t)grid->pair->reference.count - 1,
                             (uint32_t)grid->pair->hypothesis.count - 1};
    grid->bound = bound + ROUNDING_MARGIN;
    size_t next_thinning = THINNING_CELLS;
    for (uint32_t row = 0; row <= grid->goal.row; row++) {
        if (!fill_row(grid, row, error)) {
            return false;
        }
        grid->held.items[grid->held.count++] = row;
        if (grid->cells.count > next_thinning) {
            thin(grid, row);
            next_thinning = grid->cells.count + size_max(THINNING_CELLS, 16 * grid->held.count);
        }
    }
    return true;
}

bool grid_refill(CostGrid *grid, GridPlace goal, float cost, Error *error) {
    uint32_t first = goal.row - goal.row % SECTION_ROWS;
    while (grid->held.count && grid->held.items[grid->held.count - 1] >= first) {
        grid->held.count--;
    }
    GridRow top = {0};
    if (grid->held.count) {
        top = grid->rows.items[grid->held.items[grid->held.count - 1]];
    }
    grid->cells.count = top.offset + (top.to - top.from);
    grid->goal = goal;
    grid->bound = cost + ROUNDING_MARGIN;
    for (uint32_t row = first; row <= goal.row; row++) {
        if (!fill_row(grid, row, error)) {
            return false;
        }
    }
    return true;
}

void grid_free(CostGrid *grid) {
    free(grid->row_reach.items);
    free(grid->column_reach.items);
    free(grid->rows.items);
    free(grid->cells.items);
    free(grid->held.items);
}

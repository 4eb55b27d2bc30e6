/* Filling a grid with the least cost of reaching each pair of nodes, and walking back through it.
   It has a row for each node of the reference, cut down to the columns that a path within a bound
   can use. */
#include "align/network/network.h"

#include <math.h>

/* sclite adds its costs in single precision, and the rounding decides some ties, so we do too. */
#define COST_SUBSTITUTION 4.0F
#define COST_GAP 3.0F
#define COST_OPTIONAL 2.0F
#define COST_NOTHING 0.001F

enum {
    SECTION_ROWS =
        256, /* a long grid keeps only the rows from which such a section can be refilled */
    THINNING_CELLS = 1 << 18, /* new cells after which the other rows are dropped */
    MAX_HELD_CELLS = 1 << 27
};

/* More than rounding can take from the cost of a path. */
#define ROUNDING_MARGIN 2.0F

/* Less than a minute's work, and enough for any two texts of 100,000 words. */
#define MAX_CELLS 1.2e10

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

struct NetworkAligner {
    Aligner *unit_aligner;
    ARRAY(uint32_t) symbols; /* what that aligns */
    const NetworkPair *pair;
    ARRAY(NodeReach) row_reach, column_reach;
    float least_gap; /* the cheapest way to skip a word */
    GridPlace goal;
    float bound;
    ARRAY(GridRow) rows;
    ARRAY(float) cells;
    ARRAY(uint32_t) held; /* the rows in `cells`, in order */
    bool thinned;         /* some rows are no longer held */
};

NetworkAligner *network_aligner_new(Aligner *unit_aligner) {
    NetworkAligner *aligner = calloc(1, sizeof *aligner);
    if (aligner) {
        aligner->unit_aligner = unit_aligner;
    }
    return aligner;
}

void network_aligner_free(NetworkAligner *aligner) {
    if (aligner) {
        free(aligner->symbols.items);
        free(aligner->row_reach.items);
        free(aligner->column_reach.items);
        free(aligner->rows.items);
        free(aligner->cells.items);
        free(aligner->held.items);
        free(aligner);
    }
}

static float skip_cost(NodeKind kind) {
    return kind == NODE_WORD ? COST_GAP : kind == NODE_OPTIONAL ? COST_OPTIONAL : COST_NOTHING;
}

static bool is_word(NodeKind kind) {
    return kind == NODE_WORD || kind == NODE_OPTIONAL;
}

static bool words_match(const NetworkPair *pair, size_t row, size_t column) {
    if (pair->reference.nodes[row].partial || pair->hypothesis.nodes[column].partial) {
        return pair->match(pair->context, row, column);
    }
    return pair->reference.symbols[row] == pair->hypothesis.symbols[column];
}

static float row_cost(const float *cells, GridRow row, uint32_t column) {
    return column - row.from < row.to - row.from ? cells[row.offset + (column - row.from)]
                                                 : INFINITY;
}

static float grid_cost(const NetworkAligner *aligner, uint32_t row, uint32_t column) {
    return row_cost(aligner->cells.items, aligner->rows.items[row], column);
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static float cheaper(float a, float b) {
    return a < b ? a : b;
}

static void find_reach(NetworkAligner *aligner, Network network, NodeReach *reach) {
    reach[0] = (NodeReach){0};
    for (uint32_t at = 1; at < network.count; at++) {
        Node node = network.nodes[at];
        NodeReach *first = &reach[node.previous];
        NodeReach *second = node.kind == NODE_JOIN ? &reach[node.other] : first;
        uint32_t words = is_word(node.kind);
        reach[at] = (NodeReach){smaller(first->fewest, second->fewest) + words,
                                larger(first->most, second->most) + words, at, at};
        first->last_user = second->last_user = at;
        aligner->least_gap = node.kind == NODE_OPTIONAL ? COST_OPTIONAL : aligner->least_gap;
    }
}

static bool grid_start(NetworkAligner *aligner, const NetworkPair *pair) {
    if (!ARRAY_RESERVE(aligner->row_reach, pair->reference.count) ||
        !ARRAY_RESERVE(aligner->column_reach, pair->hypothesis.count) ||
        !ARRAY_RESERVE(aligner->rows, pair->reference.count) ||
        !ARRAY_RESERVE(aligner->held, pair->reference.count)) {
        return false;
    }
    aligner->pair = pair;
    aligner->least_gap = COST_GAP;
    aligner->cells.count = aligner->held.count = 0;
    aligner->thinned = false;
    NodeReach *columns = aligner->column_reach.items;
    find_reach(aligner, pair->reference, aligner->row_reach.items);
    find_reach(aligner, pair->hypothesis, columns);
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
static bool within_bound(const NetworkAligner *aligner, uint32_t row, uint32_t column, float cost) {
    NodeReach row_here = aligner->row_reach.items[row];
    NodeReach row_goal = aligner->row_reach.items[aligner->goal.row];
    NodeReach column_here = aligner->column_reach.items[column];
    NodeReach column_goal = aligner->column_reach.items[aligner->goal.column];
    int64_t deleted = ((int64_t)row_goal.fewest - row_here.fewest) -
                      ((int64_t)column_goal.most - column_here.most);
    int64_t inserted = ((int64_t)column_goal.fewest - column_here.fewest) -
                       ((int64_t)row_goal.most - row_here.most);
    int64_t skipped = deleted > inserted ? deleted : inserted;
    return cost + aligner->least_gap * (float)(skipped > 0 ? skipped : 0) <= aligner->bound;
}

/* Any cell of a row that is no join. `here` holds the cells to its left. */
static float find_cell(const NetworkAligner *aligner, uint32_t row, GridRow above, GridRow here) {
    const float *cells = aligner->cells.items;
    uint32_t column = here.to;
    Node node = aligner->pair->reference.nodes[row];
    Node other = aligner->pair->hypothesis.nodes[column];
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
        float pairing = words_match(aligner->pair, row, column) ? 0 : COST_SUBSTITUTION;
        cost = cheaper(cost, row_cost(cells, above, other.previous) + pairing);
    }
    return cost;
}

/* As find_cell, for plain words in a line, below cells that are stored. Most time goes here. */
static void fill_plain_cells(const NetworkAligner *aligner, uint32_t row, GridRow above,
                             GridRow here, uint32_t to) {
    Node node = aligner->pair->reference.nodes[row];
    uint32_t symbol = aligner->pair->reference.symbols[row];
    const uint32_t *symbols = aligner->pair->hypothesis.symbols + here.to;
    const float *diagonals = aligner->cells.items + above.offset + (here.to - 1 - above.from);
    float *cells = aligner->cells.items + here.offset + (here.to - here.from);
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
static void extend_row(const NetworkAligner *aligner, uint32_t row, GridRow *here, uint32_t to) {
    Node node = aligner->pair->reference.nodes[row];
    GridRow above = row ? aligner->rows.items[node.previous] : (GridRow){0};
    uint32_t plain_limit = node.partial ? 0 : smaller(to, above.to);
    while (here->to < to) {
        uint32_t plain_end = smaller(aligner->column_reach.items[here->to].plain_end, plain_limit);
        if (here->from < here->to && here->to < plain_end) {
            fill_plain_cells(aligner, row, above, *here, plain_end);
            here->to = plain_end;
        } else {
            aligner->cells.items[here->offset + (here->to - here->from)] =
                find_cell(aligner, row, above, *here);
            here->to++;
        }
    }
}

static void fill_step_row(const NetworkAligner *aligner, uint32_t row, GridRow *here) {
    GridRow above = {.to = 1};
    if (row) {
        above = aligner->rows.items[aligner->pair->reference.nodes[row].previous];
    }
    if (above.from == above.to) {
        return;
    }
    const NodeReach *reach = aligner->column_reach.items;
    uint32_t last = aligner->goal.column;
    here->from = here->to = above.from;
    extend_row(aligner, row, here, smaller(reach[above.to - 1].last_user, last) + 1);
    /* Further right, a cell can be reached only from a useful one in this row. */
    for (uint32_t column = larger(above.from, smaller(above.to, here->to) - 1);
         column < here->to && here->to <= last; column++) {
        if (within_bound(aligner, row, column, row_cost(aligner->cells.items, *here, column))) {
            extend_row(aligner, row, here, smaller(reach[column].last_user, last) + 1);
        }
    }
}

static void fill_join_row(const NetworkAligner *aligner, Node join, GridRow *here) {
    GridRow first = aligner->rows.items[join.previous];
    GridRow second = aligner->rows.items[join.other];
    first = first.from < first.to ? first : second;
    second = second.from < second.to ? second : first;
    float *cells = aligner->cells.items;
    here->from = here->to = smaller(first.from, second.from);
    for (uint32_t to = smaller(larger(first.to, second.to), aligner->goal.column + 1);
         here->to < to; here->to++) {
        cells[here->offset + (here->to - here->from)] =
            cheaper(row_cost(cells, first, here->to), row_cost(cells, second, here->to));
    }
}

static bool fill_row(NetworkAligner *aligner, uint32_t row, Error *error) {
    if (aligner->cells.count > MAX_HELD_CELLS) {
        return fail_input(error, NULL, 0,
                          "aligning this segment at sclite's costs needs more than 512 MB; divide "
                          "it into shorter segments, or score it at unit costs");
    }
    if (!ARRAY_RESERVE(aligner->cells, aligner->cells.count + aligner->goal.column + 1)) {
        return fail_memory(error);
    }
    GridRow here = {.offset = aligner->cells.count};
    Node node = aligner->pair->reference.nodes[row];
    if (node.kind == NODE_JOIN) {
        fill_join_row(aligner, node, &here);
    } else {
        fill_step_row(aligner, row, &here);
    }
    const float *cells = aligner->cells.items;
    while (here.from < here.to && !within_bound(aligner, row, here.from, cells[here.offset])) {
        here.from++, here.offset++;
    }
    while (here.from < here.to &&
           !within_bound(aligner, row, here.to - 1, row_cost(cells, here, here.to - 1))) {
        here.to--;
    }
    aligner->rows.items[row] = here;
    aligner->cells.count = here.offset + (here.to - here.from);
    return true;
}

/* Keeps the rows that one after `latest` reads, and those that a later section reads. */
static void thin(NetworkAligner *aligner, uint32_t latest) {
    size_t kept = 0;
    aligner->cells.count = 0;
    for (size_t i = 0; i < aligner->held.count; i++) {
        uint32_t row = aligner->held.items[i];
        uint32_t user = aligner->row_reach.items[row].last_user;
        if (row < latest && user <= latest && user / SECTION_ROWS == row / SECTION_ROWS) {
            continue;
        }
        GridRow *stored = &aligner->rows.items[row];
        size_t width = stored->to - stored->from;
        if (stored->offset != aligner->cells.count) {
            memmove(aligner->cells.items + aligner->cells.count,
                    aligner->cells.items + stored->offset, width * sizeof(float));
            stored->offset = aligner->cells.count;
        }
        aligner->cells.count += width;
        aligner->held.items[kept++] = row;
    }
    aligner->held.count = kept;
    aligner->thinned = true;
}

/* Fills every row. Some path must cost at most `bound`. */
static bool grid_fill(NetworkAligner *aligner, float bound, Error *error) {
    aligner->goal = (GridPlace){(uint32_t)aligner->pair->reference.count - 1,
                                (uint32_t)aligner->pair->hypothesis.count - 1};
    aligner->bound = bound + ROUNDING_MARGIN;
    size_t next_thinning = THINNING_CELLS;
    for (uint32_t row = 0; row <= aligner->goal.row; row++) {
        if (!fill_row(aligner, row, error)) {
            return false;
        }
        aligner->held.items[aligner->held.count++] = row;
        if (aligner->cells.count > next_thinning) {
            thin(aligner, row);
            next_thinning =
                aligner->cells.count + size_max(THINNING_CELLS, 16 * aligner->held.count);
        }
    }
    return true;
}

/* Fills the section that ends at `goal` again, for the cheapest paths to there, which cost `cost`.
   Sections go from last to first. */
static bool grid_refill(NetworkAligner *aligner, GridPlace goal, float cost, Error *error) {
    uint32_t first = goal.row - goal.row % SECTION_ROWS;
    while (aligner->held.count && aligner->held.items[aligner->held.count - 1] >= first) {
        aligner->held.count--;
    }
    GridRow top = {0};
    if (aligner->held.count) {
        top = aligner->rows.items[aligner->held.items[aligner->held.count - 1]];
    }
    aligner->cells.count = top.offset + (top.to - top.from);
    aligner->goal = goal;
    aligner->bound = cost + ROUNDING_MARGIN;
    for (uint32_t row = first; row <= goal.row; row++) {
        if (!fill_row(aligner, row, error)) {
            return false;
        }
    }
    return true;
}

/* The words of the first alternatives, in `room`, which has a place for each node. */
static Sequence first_path(Network network, uint32_t *room, size_t *nothings) {
    size_t start = network.count;
    for (size_t at = network.count - 1; at; at = network.nodes[at].previous) {
        if (is_word(network.nodes[at].kind)) {
            room[--start] = network.symbols[at];
        }
        *nothings += network.nodes[at].kind == NODE_NOTHING;
    }
    return (Sequence){room + start, network.count - start};
}

/* What the best alignment at unit costs would cost here. It is quick to find and seldom far off. */
static bool find_bound(NetworkAligner *aligner, const NetworkPair *pair, float *bound) {
    if (!ARRAY_RESERVE(aligner->symbols, pair->reference.count + pair->hypothesis.count)) {
        return false;
    }
    size_t nothings = 0;
    uint32_t *room = aligner->symbols.items;
    Sequence reference = first_path(pair->reference, room, &nothings);
    Sequence hypothesis = first_path(pair->hypothesis, room + pair->reference.count, &nothings);
    Edits edits;
    if (!align_symbols(aligner->unit_aligner, reference, hypothesis, pair->alphabet, &edits,
                       NULL)) {
        return false;
    }
    /* Rounding can double what a very small cost adds. */
    *bound = COST_SUBSTITUTION * (float)edits.substitutions +
             COST_GAP * (float)(edits.deletions + edits.insertions) +
             2 * COST_NOTHING * (float)nothings;
    return true;
}

/* The nodes that a path can leave out. */
static size_t spare_nodes(Network network, const NodeReach *reach) {
    return network.count - 1 - reach[network.count - 1].fewest;
}

static bool check_work(const NetworkAligner *aligner, float bound, Error *error) {
    const NetworkPair *pair = aligner->pair;
    size_t width = (size_t)(bound / aligner->least_gap) + 1 +
                   spare_nodes(pair->reference, aligner->row_reach.items) +
                   spare_nodes(pair->hypothesis, aligner->column_reach.items);
    return (double)pair->reference.count * (double)size_min(width, pair->hypothesis.count) <=
               MAX_CELLS ||
           fail_input(
               error, NULL, 0,
               "this segment has too many words and errors to align at sclite's costs; "
               "divide it into segments of at most 100,000 words, or score it at unit costs");
}

static Link skip_link(NodeKind kind, Edit edit, uint32_t reference, uint32_t hypothesis) {
    return (Link){kind == NODE_OPTIONAL ? EDIT_HIT : edit, reference, hypothesis};
}

/* Steps back to where the cost of `place` came from: the first alternative of a join, or else the
   diagonal, an insertion or a deletion, in that order. False if the step takes no word. */
static bool step_back(const NetworkAligner *aligner, GridPlace *place, Link *link) {
    uint32_t row = place->row;
    uint32_t column = place->column;
    Node word = aligner->pair->reference.nodes[row];
    Node other = aligner->pair->hypothesis.nodes[column];
    float cost = grid_cost(aligner, row, column);
    if (word.kind == NODE_JOIN) {
        place->row = grid_cost(aligner, word.previous, column) <= cost ? word.previous : word.other;
        return false;
    }
    if (other.kind == NODE_JOIN) {
        place->column =
            grid_cost(aligner, row, other.previous) <= cost ? other.previous : other.other;
        return false;
    }
    if (is_word(word.kind) && is_word(other.kind)) {
        bool match = words_match(aligner->pair, row, column);
        float paired =
            grid_cost(aligner, word.previous, other.previous) + (match ? 0 : COST_SUBSTITUTION);
        if (paired <= cost) {
            *place = (GridPlace){word.previous, other.previous};
            *link = (Link){match ? EDIT_HIT : EDIT_SUBSTITUTION, row, column};
            return true;
        }
    }
    float inserted = grid_cost(aligner, row, other.previous) + skip_cost(other.kind);
    if (!row || (column && inserted <= cost)) {
        place->column = other.previous;
        *link = skip_link(other.kind, EDIT_INSERTION, 0, column);
        return is_word(other.kind);
    }
    place->row = word.previous;
    *link = skip_link(word.kind, EDIT_DELETION, row, 0);
    return is_word(word.kind);
}

static bool walk_back(NetworkAligner *aligner, Links *links, Error *error) {
    GridPlace place = aligner->goal;
    uint32_t section = UINT32_MAX;
    links->count = 0;
    while (place.row || place.column) {
        if (aligner->thinned && section != place.row / SECTION_ROWS) {
            section = place.row / SECTION_ROWS;
            if (!grid_refill(aligner, place, grid_cost(aligner, place.row, place.column), error)) {
                return false;
            }
        }
        links->count += step_back(aligner, &place, &links->items[links->count]);
    }
    for (size_t i = 0; i < links->count / 2; i++) {
        Link link = links->items[i];
        links->items[i] = links->items[links->count - 1 - i];
        links->items[links->count - 1 - i] = link;
    }
    return true;
}

bool align_networks(NetworkAligner *aligner, const NetworkPair *pair, Links *links, Error *error) {
    float bound = 0;
    if (!ARRAY_RESERVE(*links, pair->reference.count + pair->hypothesis.count) ||
        !grid_start(aligner, pair) || !find_bound(aligner, pair, &bound)) {
        return fail_memory(error);
    }
    return check_work(aligner, bound, error) && grid_fill(aligner, bound, error) &&
           walk_back(aligner, links, error);
}

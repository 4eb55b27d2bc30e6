/* Bounding the cost of aligning two networks, and walking back through their grid. */
#include "align/network/network.h"

#include "align/network/grid.h"

/* Less than a minute's work, and enough for any two texts of 100,000 words. */
#define MAX_CELLS 1.2e10

struct NetworkAligner {
    Aligner *aligner;
    ARRAY(uint32_t) symbols;
    CostGrid grid;
};

NetworkAligner *network_aligner_new(Aligner *aligner) {
    NetworkAligner *made = calloc(1, sizeof *made);
    if (made) {
        made->aligner = aligner;
    }
    return made;
}

void network_aligner_free(NetworkAligner *aligner) {
    if (aligner) {
        free(aligner->symbols.items);
        grid_free(&aligner->grid);
        free(aligner);
    }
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
    if (!align_symbols(aligner->aligner, reference, hypothesis, pair->alphabet, &edits, NULL)) {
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

static bool check_work(const CostGrid *grid, float bound, Error *error) {
    const NetworkPair *pair = grid->pair;
    size_t width = (size_t)(bound / grid->least_gap) + 1 +
                   spare_nodes(pair->reference, grid->row_reach.items) +
                   spare_nodes(pair->hypothesis, grid->column_reach.items);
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
static bool step_back(const CostGrid *grid, GridPlace *place, Link *link) {
    uint32_t row = place->row;
    uint32_t column = place->column;
    Node word = grid->pair->reference.nodes[row];
    Node other = grid->pair->hypothesis.nodes[column];
    float cost = grid_cost(grid, row, column);
    if (word.kind == NODE_JOIN) {
        place->row = grid_cost(grid, word.previous, column) <= cost ? word.previous : word.other;
        return false;
    }
    if (other.kind == NODE_JOIN) {
        place->column = grid_cost(grid, row, other.previous) <= cost ? other.previous : other.other;
        return false;
    }
    if (is_word(word.kind) && is_word(other.kind)) {
        bool match = words_match(grid->pair, row, column);
        float paired =
            grid_cost(grid, word.previous, other.previous) + (match ? 0 : COST_SUBSTITUTION);
        if (paired <= cost) {
            *place = (GridPlace){word.previous, other.previous};
            *link = (Link){match ? EDIT_HIT : EDIT_SUBSTITUTION, row, column};
            return true;
        }
    }
    float inserted = grid_cost(grid, row, other.previous) + skip_cost(other.kind);
    if (!row || (column && inserted <= cost)) {
        place->column = other.previous;
        *link = skip_link(other.kind, EDIT_INSERTION, 0, column);
        return is_word(other.kind);
    }
    place->row = word.previous;
    *link = skip_link(word.kind, EDIT_DELETION, row, 0);
    return is_word(word.kind);
}

static bool walk_back(CostGrid *grid, Links *links, Error *error) {
    GridPlace place = grid->goal;
    uint32_t section = UINT32_MAX;
    links->count = 0;
    while (place.row || place.column) {
        if (grid->thinned && section != place.row / SECTION_ROWS) {
            section = place.row / SECTION_ROWS;
            if (!grid_refill(grid, place, grid_cost(grid, place.row, place.column), error)) {
                return false;
            }
        }
        links->count += step_back(grid, &place, &links->items[links->count]);
    }
    for (size_t i = 0; i < links->count / 2; i++) {
        Link link = links->items[i];
        links->items[i] = links->items[links->count - 1 - i];
        links->items[links->count - 1 - i] = link;
    }
    return true;
}

bool align_networks(NetworkAligner *aligner, const NetworkPair *pair, Links *links, Error *error) {
    CostGrid *grid = &aligner->grid;
    float bound = 0;
    if (!ARRAY_RESERVE(*links, pair->reference.count + pair->hypothesis.count) ||
        !grid_start(grid, pair) || !find_bound(aligner, pair, &bound)) {
        return fail_memory(error);
    }
    return check_work(grid, bound, error) && grid_fill(grid, bound, error) &&
           walk_back(grid, links, error);
}

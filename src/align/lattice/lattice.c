/* Breadth-first search by cost: all points of cost c are found before any of cost c + 1, so the
   work follows the number of errors and not the size of the table. */
#include "align/lattice/lattice.h"

#include <string.h>

typedef struct {
    LatticeAligner *aligner;
    const Lattice *lattice;
    LatticeWindow window;
    const LatticeTable *table;
    size_t width;
    uint32_t cost;
    size_t goal; /* index of the end's state, or SIZE_MAX */
    bool failed;
} LatticeSearch;

static inline void reach(LatticeSearch *search, uint32_t token, uint32_t node, size_t parent) {
    const LatticeWindow *window = &search->window;
    if (token > window->end.token || node > window->end.node) {
        return;
    }
    LatticeAligner *aligner = search->aligner;
    size_t cell = (token - window->start.token) * search->width + (node - window->start.node);
    uint64_t bit = 1ULL << (cell % 64);
    if (aligner->seen.items[cell / 64] & bit) {
        return;
    }
    aligner->seen.items[cell / 64] |= bit;
    if (search->table &&
        (int)search->cost + *lattice_cell(search->table, (LatticePoint){token, node}) >
            *lattice_cell(search->table, window->start)) {
        return;
    }
    if (!ARRAY_PUSH(aligner->reached,
                    (LatticeState){{token, node}, (uint32_t)parent, search->cost})) {
        search->failed = true;
    } else if (token == window->end.token && node == window->end.node) {
        search->goal = aligner->reached.count - 1;
    }
}

static bool is_over(const LatticeSearch *search) {
    return search->failed || search->goal != SIZE_MAX;
}

/* Follows matches and empty edges from the states at `first` and after, new ones included. */
static void take_free_moves(LatticeSearch *search, size_t first) {
    LatticeAligner *aligner = search->aligner;
    const Lattice *lattice = search->lattice;
    for (size_t i = first; i < aligner->reached.count && !is_over(search); i++) {
        LatticePoint at = aligner->reached.items[i].point;
        for (size_t e = lattice->first_edge[at.node]; e < lattice->first_edge[at.node + 1]; e++) {
            if (lattice->edges[e].empty) {
                reach(search, at.token, lattice->edges[e].to, i);
            }
        }
        aligner->ends.count = 0;
        if (at.token < search->window.end.token &&
            !lattice->matches(lattice->context, at, &aligner->ends)) {
            search->failed = true;
        }
        for (size_t e = 0; e < aligner->ends.count; e++) {
            reach(search, aligner->ends.items[e].token, aligner->ends.items[e].node, i);
        }
    }
}

/* Makes one error from each of the states from `first` up to `end`. */
static void take_errors(LatticeSearch *search, size_t first, size_t end) {
    const Lattice *lattice = search->lattice;
    for (size_t i = first; i < end && !is_over(search); i++) {
        LatticePoint at = search->aligner->reached.items[i].point;
        for (size_t e = lattice->first_edge[at.node]; e < lattice->first_edge[at.node + 1]; e++) {
            if (!lattice->edges[e].empty) {
                reach(search, at.token + 1, lattice->edges[e].to, i);
                reach(search, at.token, lattice->edges[e].to, i);
            }
        }
        reach(search, at.token + 1, at.node, i);
    }
}

static bool trace(const LatticeAligner *aligner, size_t goal, LatticePath *path) {
    const LatticeState *states = aligner->reached.items;
    for (size_t i = goal; i > 0; i = states[i].parent) {
        const LatticeState *parent = &states[states[i].parent];
        LatticeMove move = {parent->point, states[i].point, parent->cost != states[i].cost};
        if (!ARRAY_PUSH(*path, move)) {
            return false;
        }
    }
    return true;
}

bool lattice_align(LatticeAligner *aligner, const Lattice *lattice, LatticeWindow window,
                   const LatticeTable *table, uint32_t *cost, LatticePath *path) {
    size_t width = (size_t)window.end.node - window.start.node + 1;
    size_t words = ((size_t)window.end.token - window.start.token + 1) * width / 64 + 1;
    if (!ARRAY_RESERVE(aligner->seen, words)) {
        return false;
    }
    memset(aligner->seen.items, 0, words * sizeof *aligner->seen.items);
    aligner->reached.count = 0;
    LatticeSearch search = {aligner, lattice, window, table, width, 0, SIZE_MAX, false};
    reach(&search, window.start.token, window.start.node, 0);
    for (size_t first = 0; !is_over(&search) && first < aligner->reached.count;) {
        take_free_moves(&search, first);
        if (is_over(&search)) {
            break;
        }
        /* Without a path to find, the bound itself need not be searched. */
        if (++search.cost >= window.bound && !path) {
            break;
        }
        size_t end = aligner->reached.count;
        take_errors(&search, first, end);
        first = end;
        if (!path && !search.failed) {
            aligner->reached.count -= end;
            memmove(aligner->reached.items, aligner->reached.items + end,
                    aligner->reached.count * sizeof *aligner->reached.items);
            first = 0;
        }
    }
    *cost = search.goal == SIZE_MAX ? window.bound : search.cost;
    return !search.failed &&
           (!path || search.goal == SIZE_MAX || trace(aligner, search.goal, path));
}

void lattice_aligner_free(LatticeAligner *aligner) {
    free(aligner->seen.items);
    free(aligner->reached.items);
    free(aligner->ends.items);
}

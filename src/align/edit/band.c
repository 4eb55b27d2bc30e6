/* Widening and narrowing the band. A path pays one for each diagonal that it crosses, so a cell is
   of use only if its cost plus its distance from the goal's diagonal is within the bound. */
#include "align/edit/band.h"

#include <stdlib.h>
#include <string.h>

static void drop_first(Band *band) {
    band->first += slope_value(band->slopes[band->from++]);
}

static void drop_last(Band *band) {
    band->last -= slope_value(band->slopes[--band->to]);
}

static void widen(Band *band, int64_t to) {
    to = to < band->columns ? to : band->columns;
    if (to > band->to) {
        memset(band->slopes + band->to, 0, (size_t)(to - band->to) * sizeof(Slope));
        band->last += to - band->to;
        band->to = to;
    }
}

/* No cell has more to spend on moving right than the last, and what moves past the goal's diagonal
   has to come back. */
void band_open(Band *band, size_t height) {
    int64_t diagonal = (band->bound - band->last + (band->to - band->row) + band->goal) / 2;
    widen(band, band->row + (int64_t)height + diagonal);
}

void band_descend(Band *band, size_t height) {
    /* Both fields are summed at once, as the halves of one word. */
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (int64_t column = band->from; column < band->to; column++) {
        uint64_t both = 0;
        memcpy(&both, &band->slopes[column], sizeof both);
        sum += both;
    }
    band->row += (int64_t)height;
    band->first += (int64_t)height;
    band->last = band->first + (band->to - band->from) - (int64_t)((sum >> 32) + (uint32_t)sum);
}

static bool within_bound(const Band *band, int64_t column, int64_t cost) {
    return cost + llabs(band->goal - (column - band->row)) <= band->bound;
}

bool band_prune(Band *band) {
    Band pruned = *band;
    while (pruned.from < pruned.to && !within_bound(&pruned, pruned.from, pruned.first)) {
        drop_first(&pruned);
    }
    while (pruned.from < pruned.to && !within_bound(&pruned, pruned.to, pruned.last)) {
        drop_last(&pruned);
    }
    *band = pruned;
    return within_bound(band, band->from, band->first);
}

void band_move(Band *band, int64_t from, int64_t to) {
    Band moved = *band;
    widen(&moved, to);
    while (moved.from < moved.to && moved.from < from) {
        drop_first(&moved);
    }
    while (moved.from < moved.to && moved.to > to) {
        drop_last(&moved);
    }
    *band = moved;
}

BandCell band_cheapest(const Band *band) {
    BandCell best = {band->from, band->first};
    int64_t cost = band->first;
    for (int64_t column = band->from; column < band->to; column++) {
        cost += slope_value(band->slopes[column]);
        if (cost < best.cost) {
            best = (BandCell){column + 1, cost};
        }
    }
    return best;
}

Crossing band_cross(Band ahead, Band behind, int64_t columns) {
    band_move(&ahead, columns - behind.to, ahead.to);
    band_move(&behind, behind.from, columns - ahead.from);
    int64_t before = ahead.first;
    int64_t after = behind.last;
    Crossing best = {{ahead.from, before}, before + after, true};
    for (int64_t column = ahead.from; column < ahead.to && column < columns - behind.from;
         column++) {
        before += slope_value(ahead.slopes[column]);
        after -= slope_value(behind.slopes[columns - column - 1]);
        if (before + after < best.total) {
            best = (Crossing){{column + 1, before}, before + after, true};
        } else if (before + after == best.total) {
            best.only = false;
        }
    }
    return best;
}

/* Finding waypoints. A short sweep back from one meets the snapshot before it, and a row that has
   only one cheapest cell gives the next. */
#include "align/edit/waypoints.h"

#include <string.h>

enum { LEAST_SPACING = 2 }; /* in stripes */

bool trail_plan(Trail *trail, const Sweep *sweep, int64_t row) {
    /* No band is wider than its bound, so the snapshots take no more than two whole rows. */
    size_t width = (size_t)sweep->band.bound + 1;
    size_t most = size_min(2 * (size_t)sweep->band.columns / width, MAX_SNAPSHOTS);
    size_t stripes = (size_t)row / STRIPE_ROWS;
    size_t spacing = size_max(stripes / (most + 1) + 1, LEAST_SPACING);
    trail->count = stripes ? (stripes - 1) / spacing : 0;
    if (!ARRAY_RESERVE(trail->slopes, trail->count * width)) {
        return false;
    }
    for (size_t i = 0; i < trail->count; i++) {
        trail->snapshots[i].band =
            (Band){.slopes = trail->slopes.items + i * width,
                   .row = row - (int64_t)((trail->count - i) * spacing * STRIPE_ROWS)};
    }
    return true;
}

void trail_lay(Trail *trail, Sweep *sweep) {
    const Band *band = &sweep->band;
    for (size_t i = 0; i < trail->count; i++) {
        Band *copy = &trail->snapshots[i].band;
        sweep_exactly(sweep, copy->row);
        trail->snapshots[i].origin = band->from;
        copy->to = copy->columns = band->to - band->from;
        copy->first = band->first;
        copy->last = band->last;
        memcpy(copy->slopes, band->slopes + band->from, (size_t)copy->to * sizeof(Slope));
    }
}

void trail_follow_back(Trail *trail, const Sweep *sweep, BandCell end, size_t distance) {
    int64_t row = sweep->band.row;
    Sweep back = sweep_reverse(sweep, row, end.column);
    trail->waypoints.count = 0;
    for (size_t i = trail->count; i--;) {
        const Snapshot *snapshot = &trail->snapshots[i];
        /* A path strays from its first diagonal by no more than it costs. */
        back.band.bound = 2 * (end.cost - band_cheapest(&snapshot->band).cost);
        sweep_exactly(&back, row - snapshot->band.row);
        Crossing crossing = band_cross(snapshot->band, back.band, end.column - snapshot->origin);
        if (crossing.only) {
            row = snapshot->band.row;
            end = (BandCell){snapshot->origin + crossing.cell.column, crossing.cell.cost};
            back = sweep_reverse(sweep, row, end.column);
            size_t cost = sweep->direction > 0 ? (size_t)end.cost : distance - (size_t)end.cost;
            trail->waypoints.items[trail->waypoints.count++] =
                (Waypoint){back.columns, back.rows, cost};
        }
    }
}

Piece between_waypoints(const Piece *piece, const uint32_t *place) {
    Waypoint start = {piece->reference.items, piece->hypothesis.items, piece->cost_before};
    Waypoint end = {start.reference + piece->reference.count,
                    start.hypothesis + piece->hypothesis.count, start.cost + piece->distance};
    for (size_t i = 0; i < piece->waypoints->count; i++) {
        Waypoint point = piece->waypoints->items[i];
        if (start.hypothesis < point.hypothesis && point.hypothesis < place) {
            start = point;
        } else if (place < point.hypothesis && point.hypothesis < end.hypothesis) {
            end = point;
        }
    }
    return (Piece){{start.reference, (size_t)(end.reference - start.reference)},
                   {start.hypothesis, (size_t)(end.hypothesis - start.hypothesis)},
                   piece->alphabet,
                   end.cost - start.cost,
                   start.cost,
                   piece->waypoints};
}

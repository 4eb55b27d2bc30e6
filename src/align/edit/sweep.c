/* Feeding a kernel one stripe after another. */
#include "align/edit/sweep.h"

#include <string.h>

enum {
    LEAST_REACH = 96
}; /* columns that a rough sweep keeps on either side of its cheapest cell */

bool sweep_start(Sweep *sweep, SweepMemory *memory, Kernel *kernel, const Piece *piece,
                 bool backward) {
    Sequence rows = piece->hypothesis;
    Sequence columns = piece->reference;
    if (!ARRAY_RESERVE(memory->slopes, KERNEL_MARGIN + columns.count) ||
        !ARRAY_RESERVE(memory->sets, (STRIPE_ROWS + 2) * sizeof(RowSet)) ||
        !token_table_reserve(&memory->set_of, piece->alphabet, sizeof *sweep->set_of)) {
        return false;
    }
    /* Each set lies in one cache line. */
    char *sets = memory->sets.items + -(uintptr_t)memory->sets.items % sizeof(RowSet);
    *sweep = (Sweep){
        .kernel = kernel,
        .rows = rows.items + (backward ? rows.count : 0),
        .columns = columns.items + (backward ? columns.count : 0),
        .direction = backward ? -1 : 1,
        .sets = memset(sets, 0, sizeof(RowSet)),
        .set_of = memory->set_of.items,
        .band = band_start(memory->slopes.items + KERNEL_MARGIN, rows.count, columns.count, 0)};
    return true;
}

Sweep sweep_reverse(const Sweep *sweep, int64_t row, int64_t column) {
    Sweep reversed = *sweep;
    reversed.rows += row * sweep->direction;
    reversed.columns += column * sweep->direction;
    reversed.direction = -sweep->direction;
    reversed.band = (Band){.slopes = sweep->band.slopes, .columns = column};
    return reversed;
}

/* The token that comes after `count` others. */
static const uint32_t *token_after(const uint32_t *start, int64_t count, ptrdiff_t direction) {
    return direction > 0 ? start + count : start - count - 1;
}

/* The first stripe takes the odd rows, because only there can padding stand in for the rest. */
static size_t next_height(const Sweep *sweep, int64_t row) {
    return (size_t)(row - sweep->band.row - 1) % STRIPE_ROWS + 1;
}

static void descend(Sweep *sweep, size_t height) {
    Band *band = &sweep->band;
    ptrdiff_t direction = sweep->direction;
    const uint32_t *rows = token_after(sweep->rows, band->row, direction);
    size_t padding = STRIPE_ROWS - height;
    RowSet *sets = sweep->sets;
    uint16_t *set_of = sweep->set_of;
    Stripe stripe = {.sets = sets,
                     .set_of = set_of,
                     .direction = direction,
                     .columns = (size_t)(band->to - band->from),
                     .slopes = band->slopes + band->from};
    for (size_t row = 0; row < padding; row++) {
        row_set_add(&stripe.padding, row);
    }
    uint16_t distinct = 0;
    for (size_t row = 0; row < height; row++) {
        uint16_t *set = &set_of[rows[(ptrdiff_t)row * direction]];
        if (!*set) {
            *set = ++distinct;
            sets[distinct] = (RowSet){0};
        }
        row_set_add(&sets[*set], padding + row);
    }
    if (stripe.columns) {
        stripe.tokens = token_after(sweep->columns, band->from, direction);
        sweep->kernel(&stripe);
    }
    for (size_t row = 0; row < height; row++) {
        set_of[rows[(ptrdiff_t)row * direction]] = 0;
    }
    band_descend(band, height);
}

void sweep_exactly(Sweep *sweep, int64_t row) {
    while (sweep->band.row < row) {
        size_t height = next_height(sweep, row);
        band_open(&sweep->band, height);
        descend(sweep, height);
        band_prune(&sweep->band);
    }
}

/* The band grows while most tokens are wrong, since the path may then have left it. */
void sweep_roughly(Sweep *sweep, int64_t row) {
    Band *band = &sweep->band;
    int64_t reach = LEAST_REACH;
    BandCell best = band_cheapest(band);
    while (band->row < row) {
        size_t height = next_height(sweep, row);
        band_move(band, best.column - reach, best.column + (int64_t)height + reach);
        descend(sweep, height);
        BandCell next = band_cheapest(band);
        if (2 * (next.cost - best.cost) > (int64_t)height) {
            reach += 32 * reach < band->columns ? reach : 0;
        } else if (reach > LEAST_REACH) {
            reach /= 2;
        }
        best = next;
    }
}

void sweep_memory_free(SweepMemory *memory) {
    free(memory->slopes.items);
    free(memory->sets.items);
    free(memory->set_of.items);
}

/* Sweeping a band from each corner of the matrix to its middle row. Rows are the hypothesis here,
   and columns the reference. */
#include "align/cut.h"

#include "align/band.h"
#include "base/parallel.h"

#include <string.h>

enum {
    LEAST_REACH = 96,          /* columns that a scout keeps on either side of its cheapest cell */
    LEAST_THREADED_ROWS = 8192 /* fewer take less time than starting a thread */
};

typedef struct {
    Kernel *kernel;
    const uint32_t *rows, *columns; /* the first token of each, seen from this corner */
    ptrdiff_t direction;
    int64_t height;
    RowSet *sets; /* item 0 is empty, for the tokens that the stripe lacks */
    uint16_t *set_of;
    Band band;
} Sweep;

static bool sweep_start(Sweep *sweep, SweepMemory *memory, const Piece *piece, bool backward) {
    Sequence rows = piece->hypothesis;
    Sequence columns = piece->reference;
    if (!ARRAY_RESERVE(memory->slopes, KERNEL_MARGIN + columns.count) ||
        !ARRAY_RESERVE(memory->sets, (STRIPE_ROWS + 2) * sizeof(RowSet)) ||
        !token_table_reserve(&memory->set_of, piece->alphabet, sizeof *sweep->set_of)) {
        return false;
    }
    /* Each set lies in one cache line. */
    char *sets = memory->sets.items + -(uintptr_t)memory->sets.items % sizeof(RowSet);
    sweep->sets = memset(sets, 0, sizeof(RowSet));
    sweep->set_of = memory->set_of.items;
    sweep->rows = backward ? rows.items + rows.count - 1 : rows.items;
    sweep->columns = backward ? columns.items + columns.count - 1 : columns.items;
    sweep->direction = backward ? -1 : 1;
    sweep->height = (int64_t)(backward ? rows.count - rows.count / 2 : rows.count / 2);
    sweep->band = band_start(memory->slopes.items + KERNEL_MARGIN, rows.count, columns.count, 0);
    return true;
}

/* The first stripe takes the odd rows, because only there can padding stand in for the rest. */
static size_t next_height(const Sweep *sweep) {
    return (size_t)(sweep->height - sweep->band.row - 1) % STRIPE_ROWS + 1;
}

static void descend(Sweep *sweep, size_t height) {
    Band *band = &sweep->band;
    ptrdiff_t direction = sweep->direction;
    const uint32_t *rows = sweep->rows + band->row * direction;
    size_t padding = STRIPE_ROWS - height;
    Stripe stripe = {.sets = sweep->sets,
                     .set_of = sweep->set_of,
                     .tokens =
                         sweep->columns + (band->from < band->to ? band->from * direction : 0),
                     .direction = direction,
                     .columns = (size_t)(band->to - band->from),
                     .slopes = band->slopes + band->from};
    for (size_t row = 0; row < padding; row++) {
        row_set_add(&stripe.padding, row);
    }
    uint16_t sets = 0;
    for (size_t row = 0; row < height; row++) {
        uint16_t *set = &sweep->set_of[rows[(ptrdiff_t)row * direction]];
        if (!*set) {
            *set = ++sets;
            sweep->sets[sets] = (RowSet){0};
        }
        row_set_add(&sweep->sets[*set], padding + row);
    }
    sweep->kernel(&stripe);
    for (size_t row = 0; row < height; row++) {
        sweep->set_of[rows[(ptrdiff_t)row * direction]] = 0;
    }
    band_descend(band, height);
}

/* Follows the cheapest cell with a narrow band, which finds a good path but proves nothing. The
   band grows while most tokens are wrong, since the path may then have left it. */
static void scout(Sweep *sweep) {
    Band *band = &sweep->band;
    int64_t reach = LEAST_REACH;
    BandCell best = {0, 0};
    while (band->row < sweep->height) {
        size_t height = next_height(sweep);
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

static void sweep_within_bound(Sweep *sweep) {
    while (sweep->band.row < sweep->height) {
        size_t height = next_height(sweep);
        band_open(&sweep->band, height);
        descend(sweep, height);
        band_prune(&sweep->band);
    }
}

typedef struct {
    Sweep sweeps[2]; /* forward and backward */
    void (*run)(Sweep *sweep);
    size_t threads;
} Meeting;

static bool run_sweep(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker, (void)to, (void)error;
    Meeting *meeting = context;
    meeting->run(&meeting->sweeps[from]);
    return true;
}

static void run_both(Meeting *meeting, void (*run)(Sweep *sweep)) {
    Error unused;
    meeting->run = run;
    parallel_run((ParallelPlan){.threads = meeting->threads, .count = 2, .step = 1}, run_sweep,
                 meeting, &unused);
}

/* Moving the end of a path by one column changes its cost by at most one. */
static size_t scout_bound(Meeting meeting, const Piece *piece) {
    run_both(&meeting, scout);
    BandCell ahead = band_cheapest(&meeting.sweeps[0].band);
    BandCell behind = band_cheapest(&meeting.sweeps[1].band);
    int64_t gap = llabs((int64_t)piece->reference.count - ahead.column - behind.column);
    return size_min((size_t)(ahead.cost + behind.cost + gap), piece_longer_side(piece));
}

/* Both bands hold every cheapest path, so they overlap. */
static void cut_at_cheapest(Band ahead, Band behind, const Piece *piece, Piece halves[2]) {
    int64_t columns = ahead.columns;
    band_move(&ahead, columns - behind.to, ahead.to);
    band_move(&behind, behind.from, columns - ahead.from);
    int64_t before = ahead.first;
    int64_t after = behind.last;
    BandCell best = {ahead.from, before};
    int64_t least = before + after;
    for (int64_t column = ahead.from; column < ahead.to && column < columns - behind.from;
         column++) {
        before += slope_value(ahead.slopes[column]);
        after -= slope_value(behind.slopes[columns - column - 1]);
        if (before + after < least) {
            least = before + after;
            best = (BandCell){column + 1, before};
        }
    }
    Sequence reference = piece->reference;
    Sequence hypothesis = piece->hypothesis;
    size_t column = (size_t)best.column;
    size_t row = (size_t)ahead.row;
    halves[0] = (Piece){
        {reference.items, column}, {hypothesis.items, row}, piece->alphabet, (size_t)best.cost};
    halves[1] = (Piece){{reference.items + column, reference.count - column},
                        {hypothesis.items + row, hypothesis.count - row},
                        piece->alphabet,
                        (size_t)(least - best.cost)};
}

bool cut_piece(Cutter *cutter, Kernel *kernel, size_t threads, const Piece *piece,
               Piece halves[2]) {
    Meeting meeting = {.sweeps = {{.kernel = kernel}, {.kernel = kernel}},
                       .threads = piece->hypothesis.count < LEAST_THREADED_ROWS ? 1 : threads};
    if (!sweep_start(&meeting.sweeps[0], &cutter->sweeps[0], piece, false) ||
        !sweep_start(&meeting.sweeps[1], &cutter->sweeps[1], piece, true)) {
        return false;
    }
    size_t bound =
        piece->distance == UNKNOWN_DISTANCE ? scout_bound(meeting, piece) : piece->distance;
    meeting.sweeps[0].band.bound = meeting.sweeps[1].band.bound = (int64_t)bound;
    run_both(&meeting, sweep_within_bound);
    cut_at_cheapest(meeting.sweeps[0].band, meeting.sweeps[1].band, piece, halves);
    return true;
}

void cutter_free(Cutter *cutter) {
    for (size_t i = 0; i < COUNT_OF(cutter->sweeps); i++) {
        free(cutter->sweeps[i].slopes.items);
        free(cutter->sweeps[i].sets.items);
        free(cutter->sweeps[i].set_of.items);
    }
}

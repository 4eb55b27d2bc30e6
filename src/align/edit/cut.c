/* Sweeping a band from each end of the matrix to the row where it is cut. Rows are the hypothesis
   here, and columns the reference. The first cut of a pair also finds waypoints, through which
   every cheapest path runs, and each later cut sweeps only between two of them. */
#include "align/edit/cut.h"

#include "align/edit/kernel.h"
#include "base/parallel.h"

enum {
    LEAST_THREADED_ROWS = 8192, /* fewer take less time than starting a thread */
    LEAST_REACH = 96, /* columns that a rough sweep keeps on either side of its cheapest cell */
    MAX_SNAPSHOTS = 16,
    LEAST_SPACING = 2 /* between snapshots, in stripes */
};

/* A band on its way through the matrix, forward or backward. */
typedef struct {
    Kernel *kernel;
    const uint32_t *rows, *columns; /* the places between tokens where it starts */
    ptrdiff_t direction;            /* 1 or -1 */
    RowSet *sets;                   /* item 0 is empty, for the tokens that a stripe lacks */
    uint16_t *set_of;
    Band band;
} Sweep;

/* Places between tokens, and the distance from the start of the pair to there. */
typedef struct {
    const uint32_t *reference, *hypothesis;
    size_t cost;
} Waypoint;

/* Those of one half of a pair. */
typedef struct Waypoints {
    Waypoint items[MAX_SNAPSHOTS];
    size_t count;
} Waypoints;

/* A copy of a band, whose columns count from `origin`. */
typedef struct {
    Band band;
    int64_t origin;
} Snapshot;

/* The way from one end of the matrix to the cut. */
typedef struct {
    _Alignas(CACHE_LINE) RowSet sets[STRIPE_ROWS + 1];
    TokenTable set_of;
    ARRAY(Slope) slopes, snapshot_slopes;
    Sweep sweep;
    int64_t row; /* of the cut */
    /* The rest serves only the first cut of a pair. */
    Snapshot snapshots[MAX_SNAPSHOTS];
    size_t snapshot_count;
    BandCell end;    /* the cut, once it is known */
    size_t distance; /* of the pair, likewise */
    Waypoints waypoints;
} CutSide;

struct CutMemory {
    CutSide sides[2]; /* forward and backward */
    Kernel *kernel;
    size_t threads;
    void (*step)(CutSide *side);
};

CutMemory *cut_memory_new(void) {
    CutMemory *memory = per_thread_new(1, sizeof *memory);
    if (memory) {
        memory->kernel = kernel_choose();
    }
    return memory;
}

void cut_memory_free(CutMemory *memory) {
    for (size_t i = 0; memory && i < 2; i++) {
        free(memory->sides[i].set_of.items);
        free(memory->sides[i].slopes.items);
        free(memory->sides[i].snapshot_slopes.items);
    }
    free(memory);
}

/* A sweep from a cell of `sweep` back towards its start, which takes over its memory. The goal is
   that cell's own diagonal. */
static Sweep sweep_reverse(const Sweep *sweep, int64_t row, int64_t column) {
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

/* Moves down to `row`, keeping every path within the bound; there must be one. */
static void sweep_exactly(Sweep *sweep, int64_t row) {
    while (sweep->band.row < row) {
        size_t height = next_height(sweep, row);
        band_open(&sweep->band, height);
        descend(sweep, height);
        band_prune(&sweep->band);
    }
}

static void go_exactly(CutSide *side) {
    sweep_exactly(&side->sweep, side->row);
}

/* Follows the cheapest cell with a narrow band, which finds a good path but proves nothing. The
   band grows while most tokens are wrong, since the path may then have left it. */
static void go_roughly(CutSide *side) {
    Sweep *sweep = &side->sweep;
    Band *band = &sweep->band;
    int64_t reach = LEAST_REACH;
    BandCell best = band_cheapest(band);
    while (band->row < side->row) {
        size_t height = next_height(sweep, side->row);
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

/* The sweep has its bound. False when memory runs out. */
static bool plan_snapshots(CutSide *side) {
    /* No band is wider than its bound, so the snapshots take no more than two whole rows. */
    size_t width = (size_t)side->sweep.band.bound + 1;
    size_t most = size_min(2 * (size_t)side->sweep.band.columns / width, MAX_SNAPSHOTS);
    size_t stripes = (size_t)side->row / STRIPE_ROWS;
    size_t spacing = size_max(stripes / (most + 1) + 1, LEAST_SPACING);
    size_t count = side->snapshot_count = stripes ? (stripes - 1) / spacing : 0;
    if (!ARRAY_RESERVE(side->snapshot_slopes, count * width)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        side->snapshots[i].band =
            (Band){.slopes = side->snapshot_slopes.items + i * width,
                   .row = side->row - (int64_t)((count - i) * spacing * STRIPE_ROWS)};
    }
    return true;
}

static void go_with_snapshots(CutSide *side) {
    const Band *band = &side->sweep.band;
    for (size_t i = 0; i < side->snapshot_count; i++) {
        Band *copy = &side->snapshots[i].band;
        sweep_exactly(&side->sweep, copy->row);
        side->snapshots[i].origin = band->from;
        copy->to = copy->columns = band->to - band->from;
        copy->first = band->first;
        copy->last = band->last;
        memcpy(copy->slopes, band->slopes + band->from, (size_t)copy->to * sizeof(Slope));
    }
    go_exactly(side);
}

/* A short sweep back from the cut or a waypoint meets the snapshot before it. If that row has only
   one cheapest cell, it is the next waypoint. */
static void find_waypoints(CutSide *side) {
    const Sweep *sweep = &side->sweep;
    BandCell end = side->end;
    int64_t row = sweep->band.row;
    Sweep back = sweep_reverse(sweep, row, end.column);
    side->waypoints.count = 0;
    for (size_t i = side->snapshot_count; i--;) {
        const Snapshot *snapshot = &side->snapshots[i];
        /* A path strays from its first diagonal by no more than it costs. */
        back.band.bound = 2 * (end.cost - band_cheapest(&snapshot->band).cost);
        sweep_exactly(&back, row - snapshot->band.row);
        Crossing crossing = band_cross(snapshot->band, back.band, end.column - snapshot->origin);
        if (crossing.only) {
            row = snapshot->band.row;
            end = (BandCell){snapshot->origin + crossing.cell.column, crossing.cell.cost};
            back = sweep_reverse(sweep, row, end.column);
            size_t cost =
                sweep->direction > 0 ? (size_t)end.cost : side->distance - (size_t)end.cost;
            side->waypoints.items[side->waypoints.count++] =
                (Waypoint){back.columns, back.rows, cost};
        }
    }
}

/* The part between the nearest waypoints before and after a place in the hypothesis. */
static Subproblem between_waypoints(const Subproblem *problem, const uint32_t *place) {
    Waypoint start = {problem->reference.items, problem->hypothesis.items, problem->cost_before};
    Waypoint end = {start.reference + problem->reference.count,
                    start.hypothesis + problem->hypothesis.count, start.cost + problem->distance};
    for (size_t i = 0; i < problem->waypoints->count; i++) {
        Waypoint point = problem->waypoints->items[i];
        if (start.hypothesis < point.hypothesis && point.hypothesis < place) {
            start = point;
        } else if (place < point.hypothesis && point.hypothesis < end.hypothesis) {
            end = point;
        }
    }
    return (Subproblem){{start.reference, (size_t)(end.reference - start.reference)},
                        {start.hypothesis, (size_t)(end.hypothesis - start.hypothesis)},
                        problem->alphabet,
                        end.cost - start.cost,
                        start.cost,
                        problem->waypoints};
}

/* Starts a sweep at each end, to meet in `row`. False when memory runs out. */
static bool start_sweeps(CutMemory *memory, const Subproblem *problem, size_t row, size_t threads) {
    Sequence rows = problem->hypothesis;
    Sequence columns = problem->reference;
    memory->threads = rows.count < LEAST_THREADED_ROWS ? 1 : size_min(threads, 2);
    for (size_t backward = 0; backward < 2; backward++) {
        CutSide *side = &memory->sides[backward];
        if (!ARRAY_RESERVE(side->slopes, KERNEL_MARGIN + columns.count) ||
            !token_table_reserve(&side->set_of, problem->alphabet, sizeof(uint16_t))) {
            return false;
        }
        side->row = (int64_t)(backward ? rows.count - row : row);
        side->sweep = (Sweep){.kernel = memory->kernel,
                              .rows = rows.items + (backward ? rows.count : 0),
                              .columns = columns.items + (backward ? columns.count : 0),
                              .direction = backward ? -1 : 1,
                              .sets = side->sets,
                              .set_of = side->set_of.items,
                              .band = band_start(side->slopes.items + KERNEL_MARGIN, rows.count,
                                                 columns.count, problem->distance)};
    }
    return true;
}

static void run_side(void *context, size_t side) {
    CutMemory *memory = context;
    memory->step(&memory->sides[side]);
}

static void on_both_sides(CutMemory *memory, void (*step)(CutSide *side)) {
    memory->step = step;
    if (os_run_threads(memory->threads, run_side, memory) < 2) {
        run_side(memory, 1);
    }
}

/* Bounds the distance by a rough sweep from each end, and puts the sweeps back at their starts.
   Moving the end of a path by one column changes its cost by at most one. */
static void find_bound(CutMemory *memory, const Subproblem *problem) {
    Band *forward = &memory->sides[0].sweep.band;
    Band *backward = &memory->sides[1].sweep.band;
    const Band starts[] = {*forward, *backward};
    on_both_sides(memory, go_roughly);
    BandCell ahead = band_cheapest(forward);
    BandCell behind = band_cheapest(backward);
    int64_t gap = llabs((int64_t)problem->reference.count - ahead.column - behind.column);
    *forward = starts[0];
    *backward = starts[1];
    forward->bound = backward->bound =
        (int64_t)size_min((size_t)(ahead.cost + behind.cost + gap), longer_side(problem));
}

static Crossing meet(const CutMemory *memory) {
    Band ahead = memory->sides[0].sweep.band;
    return band_cross(ahead, memory->sides[1].sweep.band, ahead.columns);
}

/* `cell` is in the middle row, and counts from the problem's start. */
static void split(const Subproblem *problem, BandCell cell, size_t distance, Subproblem halves[2]) {
    size_t column = (size_t)cell.column;
    size_t row = problem->hypothesis.count / 2;
    halves[0] = halves[1] = *problem;
    halves[0].reference.count = column;
    halves[0].hypothesis.count = row;
    halves[0].distance = (size_t)cell.cost;
    halves[1].reference =
        (Sequence){problem->reference.items + column, problem->reference.count - column};
    halves[1].hypothesis =
        (Sequence){problem->hypothesis.items + row, problem->hypothesis.count - row};
    halves[1].distance = distance - (size_t)cell.cost;
    halves[1].cost_before += (size_t)cell.cost;
}

static bool cut_first(CutMemory *memory, size_t threads, const Subproblem *problem,
                      Subproblem halves[2]) {
    CutSide *sides = memory->sides;
    if (!start_sweeps(memory, problem, problem->hypothesis.count / 2, threads)) {
        return false;
    }
    find_bound(memory, problem);
    if (!plan_snapshots(&sides[0]) || !plan_snapshots(&sides[1])) {
        return false;
    }
    on_both_sides(memory, go_with_snapshots);
    Crossing crossing = meet(memory);
    split(problem, crossing.cell, (size_t)crossing.total, halves);
    for (size_t i = 0; i < 2; i++) {
        sides[i].end = (BandCell){(int64_t)halves[i].reference.count, (int64_t)halves[i].distance};
        sides[i].distance = (size_t)crossing.total;
        halves[i].waypoints = &sides[i].waypoints;
    }
    on_both_sides(memory, find_waypoints);
    return true;
}

bool cut_in_two(CutMemory *memory, size_t threads, const Subproblem *problem,
                Subproblem halves[2]) {
    if (!problem->waypoints) {
        return cut_first(memory, threads, problem, halves);
    }
    const uint32_t *middle = problem->hypothesis.items + problem->hypothesis.count / 2;
    Subproblem around = between_waypoints(problem, middle);
    if (!start_sweeps(memory, &around, (size_t)(middle - around.hypothesis.items), threads)) {
        return false;
    }
    on_both_sides(memory, go_exactly);
    BandCell cell = meet(memory).cell;
    cell.column += around.reference.items - problem->reference.items;
    cell.cost += (int64_t)(around.cost_before - problem->cost_before);
    split(problem, cell, problem->distance, halves);
    return true;
}

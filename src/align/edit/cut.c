/* Sweeping a band from each end of a piece to the row where it is cut. */
#include "align/edit/cut.h"

#include "base/parallel.h"

enum { LEAST_THREADED_ROWS = 8192 }; /* fewer take less time than starting a thread */

/* The way from one end to the cut. */
typedef struct {
    Sweep sweep;
    int64_t row;
    Trail *trail;
    BandCell end;    /* the cut, once it is known */
    size_t distance; /* of the piece, likewise */
} CutHalf;

typedef struct {
    CutHalf sides[2]; /* forward and backward */
    size_t threads;
    void (*step)(CutHalf *side);
} Meeting;

static bool meeting_start(Meeting *meeting, PieceCutter *cutter, Kernel *kernel, size_t threads,
                          const Piece *piece, size_t row) {
    size_t rows = piece->hypothesis.count;
    *meeting = (Meeting){.sides = {{.row = (int64_t)row, .trail = &cutter->trails[0]},
                                   {.row = (int64_t)(rows - row), .trail = &cutter->trails[1]}},
                         .threads = rows < LEAST_THREADED_ROWS ? 1 : threads};
    return sweep_start(&meeting->sides[0].sweep, &cutter->memory[0], kernel, piece, false) &&
           sweep_start(&meeting->sides[1].sweep, &cutter->memory[1], kernel, piece, true);
}

static bool run_side(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker, (void)to, (void)error;
    Meeting *meeting = context;
    meeting->step(&meeting->sides[from]);
    return true;
}

static void on_both_sides(Meeting *meeting, void (*step)(CutHalf *side)) {
    Error unused;
    meeting->step = step;
    parallel_run((ParallelPlan){.threads = meeting->threads, .count = 2, .step = 1}, run_side,
                 meeting, &unused);
}

static void go_roughly(CutHalf *side) {
    sweep_roughly(&side->sweep, side->row);
}

static void go_exactly(CutHalf *side) {
    sweep_exactly(&side->sweep, side->row);
}

static void go_with_trail(CutHalf *side) {
    trail_lay(side->trail, &side->sweep);
    go_exactly(side);
}

static void go_back(CutHalf *side) {
    trail_follow_back(side->trail, &side->sweep, side->end, side->distance);
}

static void set_bound(Meeting *meeting, size_t bound) {
    meeting->sides[0].sweep.band.bound = meeting->sides[1].sweep.band.bound = (int64_t)bound;
}

/* Moving the end of a path by one column changes its cost by at most one. */
static size_t rough_distance(Meeting meeting, const Piece *piece) {
    on_both_sides(&meeting, go_roughly);
    BandCell ahead = band_cheapest(&meeting.sides[0].sweep.band);
    BandCell behind = band_cheapest(&meeting.sides[1].sweep.band);
    int64_t gap = llabs((int64_t)piece->reference.count - ahead.column - behind.column);
    return size_min((size_t)(ahead.cost + behind.cost + gap), piece_longer_side(piece));
}

static Crossing meet(const Meeting *meeting) {
    Band ahead = meeting->sides[0].sweep.band;
    return band_cross(ahead, meeting->sides[1].sweep.band, ahead.columns);
}

/* `cell` is in the middle row, and counts from the piece's start. */
static void split(const Piece *piece, BandCell cell, size_t distance, Piece halves[2]) {
    size_t column = (size_t)cell.column;
    size_t row = piece->hypothesis.count / 2;
    halves[0] = halves[1] = *piece;
    halves[0].reference.count = column;
    halves[0].hypothesis.count = row;
    halves[0].distance = (size_t)cell.cost;
    halves[1].reference =
        (Sequence){piece->reference.items + column, piece->reference.count - column};
    halves[1].hypothesis = (Sequence){piece->hypothesis.items + row, piece->hypothesis.count - row};
    halves[1].distance = distance - (size_t)cell.cost;
    halves[1].cost_before += (size_t)cell.cost;
}

static bool cut_first(PieceCutter *cutter, Kernel *kernel, size_t threads, const Piece *piece,
                      Piece halves[2]) {
    Meeting meeting;
    CutHalf *sides = meeting.sides;
    if (!meeting_start(&meeting, cutter, kernel, threads, piece, piece->hypothesis.count / 2)) {
        return false;
    }
    set_bound(&meeting, rough_distance(meeting, piece));
    if (!trail_plan(sides[0].trail, &sides[0].sweep, sides[0].row) ||
        !trail_plan(sides[1].trail, &sides[1].sweep, sides[1].row)) {
        return false;
    }
    on_both_sides(&meeting, go_with_trail);
    Crossing crossing = meet(&meeting);
    split(piece, crossing.cell, (size_t)crossing.total, halves);
    for (size_t i = 0; i < 2; i++) {
        sides[i].end = (BandCell){(int64_t)halves[i].reference.count, (int64_t)halves[i].distance};
        sides[i].distance = (size_t)crossing.total;
        halves[i].waypoints = &sides[i].trail->waypoints;
    }
    on_both_sides(&meeting, go_back);
    return true;
}

bool cut_piece(PieceCutter *cutter, Kernel *kernel, size_t threads, const Piece *piece,
               Piece halves[2]) {
    if (!piece->waypoints) {
        return cut_first(cutter, kernel, threads, piece, halves);
    }
    const uint32_t *middle = piece->hypothesis.items + piece->hypothesis.count / 2;
    Piece stretch = between_waypoints(piece, middle);
    Meeting meeting;
    if (!meeting_start(&meeting, cutter, kernel, threads, &stretch,
                       (size_t)(middle - stretch.hypothesis.items))) {
        return false;
    }
    set_bound(&meeting, stretch.distance);
    on_both_sides(&meeting, go_exactly);
    BandCell cell = meet(&meeting).cell;
    cell.column += stretch.reference.items - piece->reference.items;
    cell.cost += (int64_t)(stretch.cost_before - piece->cost_before);
    split(piece, cell, piece->distance, halves);
    return true;
}

void cutter_free(PieceCutter *cutter) {
    for (size_t i = 0; i < 2; i++) {
        sweep_memory_free(&cutter->memory[i]);
        free(cutter->trails[i].slopes.items);
    }
}

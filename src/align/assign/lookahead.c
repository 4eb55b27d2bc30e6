/* A banded alignment of one stream with the merged reference, from the end backwards. */
#include "align/assign/lookahead.h"

#include <string.h>

enum {
    /* A cell is a token and a token of the reference within its collar. Where there are more cells
 than both of these allow, the band keeps to the guide. */
    FREE_CELLS = 1 << 22,
    FREE_CELLS_PER_TOKEN = 512,
    /* How many tokens it may then stray on each side; and where only ties are left to settle. */
    GUIDED_WIDTH = 64,
    TIE_WIDTH = 8
};

/* The number of the ascending `times` that are below `time`. */
static uint32_t count_below(const double *times, size_t count, double time) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (times[middle] < time) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return (uint32_t)low;
}

static bool find_collars(LookaheadRow *rows, const AssignProblem *problem,
                         const TokenStream *stream) {
    const StreamToken *const *written = problem->reference.merged.items;
    size_t count = problem->reference.merged.count;
    double collar = problem->collar + 2 * ROUNDING_SECONDS;
    double *latest_ends = array_new(2 * count, sizeof *latest_ends);
    if (!latest_ends) {
        return false;
    }
    double *earliest_starts = latest_ends + count;
    for (size_t i = 0, back = count - 1; i < count; i++, back--) {
        latest_ends[i] = fmax(written[i]->span.end, i ? latest_ends[i - 1] : -INFINITY);
        earliest_starts[back] =
            fmin(written[back]->span.start, i ? earliest_starts[back + 1] : INFINITY);
    }
    for (size_t i = 0; i < stream->tokens.count - 1; i++) {
        TimeSpan span = stream->tokens.items[i].span;
        rows[i].band = rows[i].collar =
            (PositionRange){count_below(latest_ends, count, span.start - collar),
                            count_below(earliest_starts, count, span.end + collar)};
    }
    free(latest_ends);
    return true;
}

static void follow_guide(LookaheadRow *rows, const TokenStream *stream, size_t written,
                         const Guide *guide) {
    const StreamToken *tokens = stream->tokens.items;
    size_t heard = stream->tokens.count - 1;
    size_t width = guide->is_best ? TIE_WIDTH : GUIDED_WIDTH;
    for (size_t i = 0; i < heard; i++) {
        size_t from = i < width ? 0 : guide->positions[tokens[i - width].position];
        size_t to = i + width < heard ? guide->positions[tokens[i + width].position] : written;
        rows[i].band.from = (uint32_t)size_max(rows[i].collar.from, from - size_min(from, width));
        rows[i].band.to = (uint32_t)size_min(rows[i].collar.to, to + width);
    }
}

/* Returns the number of cells. */
static size_t bound_rows(LookaheadRow *rows, size_t heard, size_t written) {
    uint32_t first = (uint32_t)written;
    uint32_t last = 0;
    size_t cells = 0;
    for (size_t i = heard + 1; i-- > 0;) {
        PositionRange band = rows[i].band;
        rows[i].first = first = band.from < band.to && band.from < first ? band.from : first;
    }
    for (LookaheadRow *row = rows; row <= rows + heard; row++) {
        last = row->band.from < row->band.to && row->band.to > last ? row->band.to : last;
        row->last = last > row->first ? last : row->first;
        row->offset = cells;
        cells += row->last - row->first + 1;
    }
    return cells;
}

/* Makes `best`, each position's gain from the tokens after this one, count this one too. */
static void take_token(const AssignProblem *problem, const StreamToken *heard,
                       const LookaheadRow *row, Gain *best) {
    Gain diagonal = best[row->band.to];
    Gain most = diagonal;
    for (uint32_t at = row->band.to; at-- > row->first;) {
        const StreamToken *written = problem->reference.merged.items[at];
        Gain gain = at < row->band.from ? 0 : gain_of_pair(problem, written, heard);
        Gain paired = gain + (written->repeats ? best[at] : diagonal);
        diagonal = best[at];
        most = paired > most ? paired : most;
        best[at] = most = diagonal > most ? diagonal : most;
    }
}

static void fill_rows(Lookahead *lookahead, const AssignProblem *problem, const TokenStream *stream,
                      Gain *best) {
    size_t known = problem->reference.merged.count;
    for (size_t i = stream->tokens.count - 1; i-- > 0;) {
        const LookaheadRow *row = &lookahead->rows[i];
        for (; known > row->first; known--) {
            best[known - 1] = best[known];
        }
        if (row->band.from < row->band.to) {
            take_token(problem, &stream->tokens.items[i], row, best);
        }
        memcpy(lookahead->gains + row->offset, best + row->first,
               (row->last - row->first + 1) * sizeof *best);
    }
}

bool lookahead_find(Lookahead *lookahead, const AssignProblem *problem, const TokenStream *stream,
                    const Guide *guide, Arena *arena) {
    size_t heard = stream->tokens.count - 1;
    size_t written = problem->reference.merged.count;
    LookaheadRow *rows = lookahead->rows = arena_allocate(arena, (heard + 1) * sizeof *rows);
    if (!rows || !find_collars(rows, problem, stream)) {
        return false;
    }
    size_t cells = bound_rows(rows, heard, written);
    if (guide->is_best || cells > size_max(FREE_CELLS, FREE_CELLS_PER_TOKEN * heard)) {
        follow_guide(rows, stream, written, guide);
        cells = bound_rows(rows, heard, written);
    }
    lookahead->gains =
        cells < SIZE_MAX / sizeof(Gain) ? arena_allocate(arena, cells * sizeof(Gain)) : NULL;
    Gain *best = array_new(written + 1, sizeof *best);
    bool ok = lookahead->gains && best;
    if (ok) {
        fill_rows(lookahead, problem, stream, best);
    }
    free(best);
    return ok;
}

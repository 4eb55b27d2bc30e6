/* Filling the matrix two blocks at a time, and walking back by jiwer's rule for ties. Rows are the
   reference here, and columns the hypothesis. */
#include "align/edit/trace.h"

#include "align/edit/band.h"

enum { PASS_ROWS = 2 * BLOCK_ROWS };

/* The rows of a pass that hold one token. */
typedef struct {
    uint64_t upper, lower;
} TokenRows;

/* Up to PASS_ROWS rows, over some columns. */
typedef struct {
    Sequence rows, columns;
    Slope *slopes;
    Block
        *blocks; /* a row of blocks, then perhaps another, each from the column before `columns` */
} RowPass;

static ALWAYS_INLINE void mark_rows(TokenRows *rows_of, Sequence rows) {
    size_t upper = size_min(rows.count, BLOCK_ROWS);
    uint64_t bit = 1;
    for (size_t row = 0; row < upper; row++, bit *= 2) {
        rows_of[rows.items[row]].upper |= bit;
    }
    bit = 1;
    for (size_t row = upper; row < rows.count; row++, bit *= 2) {
        rows_of[rows.items[row]].lower |= bit;
    }
}

/* The flags are constants, so that each use compiles to a loop with no needless work. Without
   `linked`, the pass is the whole matrix and has no slopes. */
static ALWAYS_INLINE void fill_columns(const TokenRows *rows_of, RowPass pass, bool tall,
                                       bool linked) {
    Block *lower_blocks = pass.blocks + pass.columns.count + 1;
    Block upper = pass.blocks[0] = block_rising();
    Block lower = block_rising();
    if (tall) {
        lower_blocks[0] = lower;
    }
    for (size_t column = 0; column < pass.columns.count; column++) {
        const TokenRows *equal = &rows_of[pass.columns.items[column]];
        Slope slope = block_step(&upper, equal->upper, linked ? pass.slopes[column] : (Slope){0});
        pass.blocks[column + 1] = upper;
        if (tall) {
            slope = block_step(&lower, equal->lower, slope);
            lower_blocks[column + 1] = lower;
        }
        if (tall && linked) {
            pass.slopes[column] = slope;
        }
    }
}

/* How much the cell in the block's row `height` exceeds the cell above the block. */
static int64_t block_gain(Block block, size_t height) {
    size_t unused = BLOCK_ROWS - height;
    return __builtin_popcountll(block.rises << unused) -
           __builtin_popcountll(block.falls << unused);
}

/* Returns how much the pass's last cell exceeds the cell above the pass in that column. */
static ALWAYS_INLINE int64_t fill_pass(TokenRows *rows_of, RowPass pass, bool linked) {
    size_t width = pass.columns.count + 1;
    int64_t gain = 0;
    mark_rows(rows_of, pass.rows);
    if (pass.rows.count > BLOCK_ROWS) {
        fill_columns(rows_of, pass, true, linked);
        gain = block_gain(pass.blocks[width - 1], BLOCK_ROWS) +
               block_gain(pass.blocks[2 * width - 1], pass.rows.count - BLOCK_ROWS);
    } else {
        fill_columns(rows_of, pass, false, linked);
        gain = block_gain(pass.blocks[width - 1], pass.rows.count);
    }
#pragma GCC unroll 4
    for (size_t row = 0; row < pass.rows.count; row++) {
        rows_of[pass.rows.items[row]] = (TokenRows){0};
    }
    return gain;
}

/* Room for a pass over the columns `from` to `to`, at reference position `row`. */
static ALWAYS_INLINE Block *add_blocks(Tracer *tracer, size_t row, size_t from, size_t to) {
    size_t start = row ? tracer->blocks.count : 0;
    size_t width = to - from + 1;
    if (!ARRAY_RESERVE(tracer->blocks, start + 2 * width) ||
        !ARRAY_RESERVE(tracer->origins, row / BLOCK_ROWS + 2)) {
        return NULL;
    }
    tracer->blocks.count = start + 2 * width;
    tracer->origins.items[row / BLOCK_ROWS] = (ptrdiff_t)start - (ptrdiff_t)from;
    tracer->origins.items[row / BLOCK_ROWS + 1] = (ptrdiff_t)(start + width) - (ptrdiff_t)from;
    return tracer->blocks.items + start;
}

static bool fill_whole(Tracer *tracer, const Piece *piece, size_t *distance) {
    size_t columns = piece->hypothesis.count;
    RowPass pass = {piece->reference, piece->hypothesis, NULL, add_blocks(tracer, 0, 0, columns)};
    if (!pass.blocks) {
        return false;
    }
    *distance = (size_t)((int64_t)columns + fill_pass(tracer->rows_of.items, pass, false));
    return true;
}

/* Leaves `*distance` as it is when the distance is above `bound`. */
static bool fill_band(Tracer *tracer, const Piece *piece, size_t bound, size_t *distance) {
    Sequence rows = piece->reference;
    Band band = band_start(tracer->slopes.items, rows.count, piece->hypothesis.count, bound);
    for (size_t row = 0;; row += PASS_ROWS) {
        size_t height = size_min(rows.count - row, PASS_ROWS);
        band_open(&band, height);
        RowPass pass = {{rows.items + row, height},
                        {piece->hypothesis.items + band.from, (size_t)(band.to - band.from)},
                        band.slopes + band.from,
                        add_blocks(tracer, row, (size_t)band.from, (size_t)band.to)};
        if (!pass.blocks) {
            return false;
        }
        int64_t corner = band.last + fill_pass(tracer->rows_of.items, pass, true);
        if (row + height == rows.count) {
            *distance = corner <= band.bound ? (size_t)corner : *distance;
            return true;
        }
        band.row += PASS_ROWS;
        band.first += PASS_ROWS;
        band.last = corner;
        if (!band_prune(&band)) {
            return true;
        }
    }
}

static bool fill(Tracer *tracer, const Piece *piece, size_t *distance) {
    if (piece->reference.count <= PASS_ROWS) {
        return fill_whole(tracer, piece, distance);
    }
    if (!ARRAY_RESERVE(tracer->slopes, piece->hypothesis.count)) {
        return false;
    }
    /* A band that is too narrow ends early, so it costs little to hope for few errors first. */
    size_t longer = piece_longer_side(piece);
    size_t excess = longer - size_min(piece->reference.count, piece->hypothesis.count);
    size_t hope = piece->distance == UNKNOWN_DISTANCE ? excess + longer / 8 + 8 : piece->distance;
    *distance = UNKNOWN_DISTANCE;
    return fill_band(tracer, piece, size_min(hope, longer), distance) &&
           (*distance != UNKNOWN_DISTANCE || fill_band(tracer, piece, longer, distance));
}

/* Deletes if the cell above is cheaper. Otherwise inserts if the cell to the left is cheaper than
   the diagonal one. Otherwise goes diagonally. Returns the number of deletions. */
static ALWAYS_INLINE size_t walk_back(const Tracer *tracer, const Piece *piece, bool record,
                                      uint8_t *path) {
    size_t row = piece->reference.count;
    size_t column = piece->hypothesis.count;
    size_t deletions = 0;
    uint64_t bit = (uint64_t)1 << (row - 1) % BLOCK_ROWS;
    for (size_t level = (row - 1) / BLOCK_ROWS + 1; level--; bit = (uint64_t)1 << 63) {
        const Block *origin = tracer->blocks.items;
        const Block *block = origin + (tracer->origins.items[level] + (ptrdiff_t)column);
        while (bit) {
            Edit edit = EDIT_INSERTION;
            if (block->rises & bit) {
                edit = EDIT_DELETION;
                deletions++, row--, bit /= 2;
            } else if (!((--block)->falls & bit)) {
                column--, row--, bit /= 2;
                bool same =
                    !record || piece->reference.items[row] == piece->hypothesis.items[column];
                edit = same ? EDIT_HIT : EDIT_SUBSTITUTION;
            } else {
                column--;
            }
            if (record) {
                *--path = (uint8_t)edit;
            }
        }
    }
    while (record && column--) {
        *--path = EDIT_INSERTION;
    }
    return deletions;
}

bool trace_piece(Tracer *tracer, const Piece *piece, Edits *edits, uint8_t *path_end) {
    size_t distance = 0;
    if (!token_table_reserve(&tracer->rows_of, piece->alphabet, sizeof(TokenRows)) ||
        !fill(tracer, piece, &distance)) {
        return false;
    }
    size_t deletions =
        path_end ? walk_back(tracer, piece, true, path_end) : walk_back(tracer, piece, false, NULL);
    size_t insertions = deletions + piece->hypothesis.count - piece->reference.count;
    edits->hits += (uint32_t)(piece->reference.count + insertions - distance);
    edits->substitutions += (uint32_t)(distance - deletions - insertions);
    edits->deletions += (uint32_t)deletions;
    edits->insertions += (uint32_t)insertions;
    return true;
}

void tracer_free(Tracer *tracer) {
    free(tracer->rows_of.items);
    free(tracer->slopes.items);
    free(tracer->blocks.items);
    free(tracer->origins.items);
}

/* Rows of the edit-distance matrix, held as the differences between neighbouring cells, and cut
   down to the band through which a cheapest path can still run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { BLOCK_ROWS = 64 };

/* Bit r says whether the cell in row r is one more, or one less, than the cell above it. */
typedef struct {
    uint64_t rises, falls;
} Block;

/* A cell less its left neighbour is 1 - stalls - falls, where each field is 0 or 1. Zeroed memory
   thus rises by one in every column, as the matrix's first row does. */
typedef struct {
    uint32_t stalls, falls;
} Slope;

/* A column in which each cell is reached from the one above it. */
static inline Block block_rising(void) {
    return (Block){UINT64_MAX, 0};
}

/* The bit-parallel step of Myers, "A fast bit-vector algorithm for approximate string matching
   based on dynamic programming" (1999), which fills 64 rows of one column of the matrix.
   It moves `block` one column to the right. Bit r of `equal` says whether row r has that column's
   token. Takes the slope of the row above the block, and gives that of its last row. */
static ALWAYS_INLINE Slope block_step(Block *block, uint64_t equal, Slope above) {
    uint64_t free = equal | above.falls;
    uint64_t starts = free & block->rises;
    uint64_t sum = starts + block->rises;
    uint64_t stalls = (sum | (free | block->rises)) & ~block->falls;
    uint64_t falls = (block->rises & ~sum) | starts;
    Slope below = {(uint32_t)(stalls >> 63), (uint32_t)(falls >> 63)};

    uint64_t level = equal | block->falls;
    stalls = stalls * 2 + above.stalls;
    falls = falls * 2 + above.falls;
    block->rises = falls | (stalls & ~level);
    block->falls = level & ~stalls;
    return below;
}

/* Part of one row. Cells on a path that costs at most `bound` are exact; any other cell holds the
   cost of some path, so it is never too low. */
typedef struct {
    Slope *slopes;       /* item c leads from column c to the next; room for `columns` */
    int64_t columns;     /* of the whole matrix */
    int64_t goal;        /* column less row at the matrix's last cell */
    int64_t bound;       /* on the cost of the whole path */
    int64_t row;         /* 0 is the row before the first token */
    int64_t from, to;    /* the first and last column */
    int64_t first, last; /* their cells */
} Band;

/* A column and its cell. */
typedef struct {
    int64_t column, cost;
} BandCell;

static inline int64_t slope_value(Slope slope) {
    return 1 - (int64_t)slope.stalls - (int64_t)slope.falls;
}

static inline Band band_start(Slope *slopes, size_t rows, size_t columns, size_t bound) {
    return (Band){.slopes = slopes,
                  .columns = (int64_t)columns,
                  .goal = (int64_t)columns - (int64_t)rows,
                  .bound = (int64_t)bound};
}

/* Widens the band to every column that a path within the bound can reach in `height` rows. */
void band_open(Band *band, size_t height);

/* Takes note that a kernel has moved the slopes down by `height` rows. */
void band_descend(Band *band, size_t height);

/* Drops the columns at both ends that no path within the bound can use. False if that is all. */
bool band_prune(Band *band);

/* Moves the ends to these columns, or as near as can be: the first column never moves left. */
void band_move(Band *band, int64_t from, int64_t to);

/* The first of the cheapest cells. */
BandCell band_cheapest(const Band *band);

typedef struct {
    BandCell cell; /* of the band ahead */
    int64_t total;
    bool only; /* no other cell of the row is as cheap */
} Crossing;

/* The first cell of least total cost, for two bands that have come to one row from points `columns`
   apart. Both hold every cheapest path between those points. */
Crossing band_cross(Band ahead, Band behind, int64_t columns);

/* The part of one row of the distance matrix through which a cheapest path can still run. It moves
   down a stripe of rows at a time. Cells on a path that costs at most `bound` are exact; any
   other cell holds the cost of some path, so it is never too low. */
#pragma once

#include "align/edit/bits.h"

#include <stdbool.h>
#include <stddef.h>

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

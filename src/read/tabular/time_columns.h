/* Which columns of a grid hold the starts and the ends. */
#pragma once

#include "read/tabular/grid.h"

/* Whether the column's first cell is a time, or a range of times. */
bool holds_times(const Grid *grid, size_t column);

/* Whether it is a range, or a time with a colon that is too early for a time of day. */
bool holds_clocks(const Grid *grid, size_t column);

/* Whether the column and the next hold stretches of time that follow each other. */
bool holds_intervals(const Grid *grid, size_t column);

/* Where the column holds ranges, leaves it their starts and sets `*end` to a new one. */
bool split_ranges(Grid *grid, size_t column, size_t *end);

/* Follows a refusal of a corpus that has no times. Offers, as `option`, each column that would give
   them with the one after it. */
void offer_start_columns(const Corpus *corpus, const char *option, Error *error);

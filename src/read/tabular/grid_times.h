/* The times in a grid's columns. */
#ifndef ORTHOFOLD_READ_TABULAR_GRID_TIMES_H
#define ORTHOFOLD_READ_TABULAR_GRID_TIMES_H

#include "read/tabular/layout.h"

/* Fills the corpus's starts, ends and durations. */
bool layout_read_times(Grid *grid, const ColumnLayout *layout);

#endif

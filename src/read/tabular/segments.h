/* Making segments of a grid's rows. */
#ifndef ORTHOFOLD_READ_TABULAR_SEGMENTS_H
#define ORTHOFOLD_READ_TABULAR_SEGMENTS_H

#include "read/tabular/grid.h"

/* Turns the cells, whose columns have their names, into segments. */
bool grid_to_segments(Grid *grid);

#endif

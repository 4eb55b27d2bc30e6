/* Making segments of a grid's rows. */
#pragma once

#include "read/tabular/grid.h"

/* Turns the cells, whose columns have their names, into segments. */
bool grid_to_segments(Grid *grid);

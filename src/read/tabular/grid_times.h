/* The times in a grid's columns. */
#pragma once

#include "read/tabular/layout.h"

/* Fills the corpus's starts, ends and durations. */
bool layout_read_times(Grid *grid, const ColumnLayout *layout);

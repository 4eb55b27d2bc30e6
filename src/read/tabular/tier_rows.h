/* Reading a grid whose rows may be annotations on tiers. */
#pragma once

#include "read/tabular/grid.h"

/* Makes segments of rows as a file has them: from ELAN's or Praat's export if they are one, and
   otherwise by grid_take_header and grid_to_segments. */
bool grid_read(Grid *grid);

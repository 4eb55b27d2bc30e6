/* Moved. */
#pragma once

#include "read/tabular/grid.h"

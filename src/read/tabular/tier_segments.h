/* Moved. */
#pragma once

#include "read/tabular/tiers.h"

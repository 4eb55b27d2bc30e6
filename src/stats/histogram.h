/* Moved. */
#pragma once

#include "stats/stats.h"

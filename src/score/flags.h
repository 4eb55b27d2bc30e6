/* Moved. */
#pragma once

#include "score/tally.h"

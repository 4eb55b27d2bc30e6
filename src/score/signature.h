/* Moved. */
#pragma once

#include "score/scoring.h"

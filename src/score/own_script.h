/* Moved. */
#pragma once

#include "score/figures.h"

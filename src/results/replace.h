/* Moved. */
#include "results/results.h"

/* Checking a results folder that cannot be scored again. */
#pragma once

#include "results/differences.h"

/* Checks that the counts in segments.csv sum to those of the summary, and its rates follow. */
bool check_sums(const StoredResults *stored, Differences *differences, Error *error);

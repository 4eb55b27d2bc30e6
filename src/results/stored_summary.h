/* Reading summary.json back. */
#pragma once

#include "results/stored.h"

/* Fills the empty `summary` with what `compare` and the CSV tables need: the profile, the size of
   the reference, and each system's stages, groups and losses. It borrows from `stored`. The caller
   frees it, also after a failure. */
bool stored_results_summary(const StoredResults *stored, Summary *summary, Error *error);

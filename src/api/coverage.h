/* Warnings on what a scoring lacks, leaves out or loses. */
#pragma once

#include "api/call.h"
#include "score/scoring.h"

/* Warns of missing and extra segments, or refuses them under --strict. */
bool check_coverage(Call *call, const Scoring *scoring);

/* Warns of the unmapped characters of a scoring that has run. */
bool warn_of_losses(Call *call, const Scoring *scoring);

/* Fails with STATUS_THRESHOLD when the log exceeds --max-unmapped. `name` is its owner's. */
bool check_max_unmapped(Call *call, const UnmappedLog *log, const char *name);

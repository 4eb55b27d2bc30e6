/* The least and the most that a system's WER would be against a reference in its own script.
   docs/attribution.md gives the method. */
#pragma once

#include "score/scoring.h"
#include "text/unicode.h"

/* The word errors that the two matches leave. */
typedef struct {
    uint64_t lenient, strict;
} RangeCounts;

/* Adds a sample of a system's texts to `own`, and the reference's beside them to `written`. */
void system_tally_scripts(const Scoring *scoring, const System *system, ScriptTally *own,
                          ScriptTally *written);
/* Whether both have letters, and the first has little of the other's main script. */
bool tally_lacks_script(const ScriptTally *tally, const ScriptTally *other);

/* False where the system is written in the reference's script, and so has no range. */
bool range_applies(const Scoring *scoring, const System *system);
/* Adds the segment of the workspace's result, which has its shares. */
bool range_count(Workspace *workspace, RangeCounts *counts, Error *error);
/* Sets the two ends of a system that has all its other counts. */
bool range_settle(RangeCounts counts, const Scoring *scoring, System *system, Error *error);

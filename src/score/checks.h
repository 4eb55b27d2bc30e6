/* What a run finds out about a system beyond its counts: its flags, its script and spelling, and
   the range of its WER in its own script. */
#pragma once

#include "score/scoring.h"
#include "text/unicode.h"

/* Scripts are judged on the first characters of a sample of segments. */
enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 200 };

/* flags.c */

/* The flag of a result that has its counts. */
Flag find_flag(const ProfileInfo *profile, const SegmentResult *result);
/* Decides each FLAG_UNCONVERTED. A system that mostly writes the reference's script has no need of
   the conversion, and is not flagged for that. */
void system_settle_flags(const Scoring *scoring, System *system);

/* Whether much of the system's text lacks the letters that the profile expects of its language, and
   the reference does not lack them too. */
bool system_lacks_letters(const Scoring *scoring, const System *system);

/* scripts.c */

/* Sets `in_other_script`, which rules out attribution. */
bool system_check_scripts(const Scoring *scoring, System *system, Error *error);
/* Adds a sample of a system's texts to `own`, and the reference's beside them to `written`. */
void system_tally_scripts(const Scoring *scoring, const System *system, ScriptTally *own,
                          ScriptTally *written);
/* Whether both have letters, and the first has little of the other's main script. */
bool tally_lacks_script(const ScriptTally *tally, const ScriptTally *other);

/* range.c */

/* The word errors that the two matches leave. */
typedef struct {
    uint64_t lenient, strict;
} RangeCounts;

/* Adds the segment of the workspace's result, which has its shares. */
bool range_count(Workspace *workspace, RangeCounts *counts, Error *error);
/* Sets the two ends of a system that has all its other counts. */
bool range_settle(RangeCounts counts, const Scoring *scoring, System *system, Error *error);

/* What only all of a system's segments together can show: its flags, and letters that it lacks. */
#ifndef ORTHOFOLD_SCORE_SYSTEM_FLAGS_H
#define ORTHOFOLD_SCORE_SYSTEM_FLAGS_H

#include "score/scoring.h"
#include "score/summary.h"

/* Decides each FLAG_UNCONVERTED. A system that mostly writes the reference's script has no need of
   the conversion, and is not flagged for that. */
void system_settle_flags(const Scoring *scoring, System *system);

/* Warns when a long hypothesis lacks the letters that the profile expects of its language. */
bool system_check_letters(const Scoring *scoring, const System *system, Error *error);

void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about);

#endif

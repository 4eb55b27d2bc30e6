/* What only all of a system's segments together can show: its flags, and letters that it lacks. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Decides each FLAG_UNCONVERTED. A system that mostly writes the reference's script has no need of
   the conversion, and is not flagged for that. */
void system_settle_flags(const Scoring *scoring, System *system);

/* Whether much of the system's text lacks the letters that the profile expects of its language, and
   the reference does not lack them too. */
bool system_lacks_letters(const Scoring *scoring, const System *system);

void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about);

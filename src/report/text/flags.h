/* What is said of flagged segments. */
#pragma once

#include "report/text/notes.h"

/* One sentence: how many of a system's segments are flagged, and its WER without them. Nothing
   when none is. */
void note_system_flags(const SystemSummary *system, Buffer *out);
/* That of each system. */
SummaryNote note_flags;

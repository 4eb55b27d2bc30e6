/* Our tiers in a file for ELAN. */
#pragma once

#include "report/annotation/original.h"
#include "report/annotation/timeline.h"

/* Gives note_tier_name each of the original's tiers. */
bool note_eaf_tiers(Original *original, TierNumbers *numbers);

/* An original that has no text becomes a new file, in EAF 3.0. */
bool add_eaf_tiers(const ExportedRecording *exported, Original *original);

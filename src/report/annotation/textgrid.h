/* Our tiers in a TextGrid for Praat. */
#pragma once

#include "report/annotation/original.h"
#include "report/annotation/timeline.h"

/* Gives note_tier_name each of the original's tiers. */
bool note_textgrid_tiers(Original *original, TierNumbers *numbers);

/* They take the original's form. An original that has no text becomes a new file, in the long
   form. */
bool add_textgrid_tiers(const ExportedRecording *exported, Original *original);

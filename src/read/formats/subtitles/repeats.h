/* Captions that show the same words in several cues. */
#pragma once

#include "read/formats/subtitles/cue_text.h"
#include "read/source.h"

/* The corpus holds one file's cues, each with its `marks`. Where the captions roll, grow or are
   highlighted word by word, leaves each word only in the cue that first shows it. */
bool drop_repeated_captions(Source *source, const CueMarks *marks);

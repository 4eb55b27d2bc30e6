/* The markup in the text of a subtitle cue. */
#pragma once

#include "base/buffer.h"

/* What a cue's tags did. */
typedef struct {
    size_t place;   /* the sum of their offsets in the text, which grows as a highlight moves on */
    bool has_times; /* of words; `place` is then 0 */
} CueMarks;

/* Appends the cue's lines without tags, with character references decoded and with single spaces,
   and the names in its <v> tags with "+" between. SRT has few tags, so there <unk> and the like
   are text. */
CueMarks clean_cue(Span cue, bool is_vtt, Buffer *text, Buffer *voices);

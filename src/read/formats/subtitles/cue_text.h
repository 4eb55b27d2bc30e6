/* The markup in the text of a subtitle cue. */
#ifndef ORTHOFOLD_READ_FORMATS_SUBTITLES_CUE_TEXT_H
#define ORTHOFOLD_READ_FORMATS_SUBTITLES_CUE_TEXT_H

#include "base/buffer.h"

/* Appends the cue's text without tags and with character references decoded, and the names in its
   <v> tags with "+" between. SRT has few tags, so there <unk> and the like are text. */
void clean_cue(Span cue, bool is_vtt, Buffer *text, Buffer *voices);

#endif

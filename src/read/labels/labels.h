/* Labels in a transcript's text: speakers' names, clock times, and a forced aligner's pauses. */
#pragma once

#include "read/source.h"

/* The corpus holds one file's cues or lines. Takes their labels out of the text, and makes them
   the speakers, and the times if there are no others. */
bool take_labels(Source *source);

/* Removes "sil", "sp" and "spn" where they are whole timed segments or rows of a CTM, unless the
   corpus shows them to be words. */
bool drop_silence(Source *source);

/* Whether an annotation on a tier of words is such a pause. Without times of its own, "sil" may be
   a word. */
bool is_pause_label(Span word, bool has_own_times);

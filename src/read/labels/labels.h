/* Speakers' names and clock times in the text of cues and plain lines. */
#pragma once

#include "read/source.h"

/* The corpus holds one file's cues or lines. Takes their labels out of the text, and makes them
   the speakers, and the times if there are no others. */
bool take_labels(Source *source);

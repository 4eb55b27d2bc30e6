/* Speakers' names and clock times in the text of cues and plain lines. */
#ifndef ORTHOFOLD_READ_LABELS_LABELS_H
#define ORTHOFOLD_READ_LABELS_LABELS_H

#include "read/source.h"

/* The corpus holds one file's cues or lines. Takes their labels out of the text, and makes them
   the speakers, and the times if there are no others. */
bool take_labels(Source *source);

#endif

/* The labels with which forced aligners fill pauses. */
#ifndef ORTHOFOLD_READ_SILENCE_H
#define ORTHOFOLD_READ_SILENCE_H

#include "read/source.h"

/* Removes "sil", "sp" and "spn" where they are whole timed segments or rows of a CTM, unless the
   corpus shows them to be words. */
bool drop_silence(Source *source);

#endif

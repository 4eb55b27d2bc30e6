/* The labels with which forced aligners fill pauses. */
#pragma once

#include "read/source.h"

/* Removes "sil", "sp" and "spn" where they are whole timed segments or rows of a CTM, unless the
   corpus shows them to be words. */
bool drop_silence(Source *source);

/* The spellings that the pairs gave each word of the reference. */
#pragma once

#include "base/buffer.h"
#include "learn/parallel_text.h"

/* Appends the model's line of them, for the segments up to `round`. */
void write_spellings(const ParallelText *text, unsigned round, Buffer *out);

/* The spellings that the pairs gave each word of the reference. */
#ifndef ORTHOFOLD_LEARN_SPELLINGS_H
#define ORTHOFOLD_LEARN_SPELLINGS_H

#include "base/buffer.h"
#include "learn/parallel_text.h"

/* Appends the model's line of them, for the segments up to `round`. */
void write_spellings(const ParallelText *text, unsigned round, Buffer *out);

#endif

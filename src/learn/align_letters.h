/* Finding each letter's reading in a parallel text, by expectation maximisation. */
#pragma once

#include "base/error.h"
#include "learn/parallel_text.h"

/* Fills `lengths` and `words` from the segments that are PAIR_USED, and marks those whose sides do
   not match. `base` is a model to start from, or NULL. False when memory runs out. */
bool align_letters(ParallelText *text, const PairModel *base, const Listener *listener);

/* Taking the spaces that are no characters out of what attribution of characters reads. */
#pragma once

#include "attribute/attribution.h"

/* Working memory that is reused. Zero is ready. */
typedef struct {
    Buffer folded, matching;
    ARRAY(Symbol) kept[3];
    Symbols readings;
} GapCloser;

/* Points `input` at copies without the spaces beside characters that are words. They last until the
   next call. False when memory runs out. */
bool close_gaps(GapCloser *closer, AttributionInput *input);
void gap_closer_free(GapCloser *closer);

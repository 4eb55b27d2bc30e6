/* An alignment with the tokens that it pairs. */
#pragma once

#include "align/edit/align.h"
#include "base/span.h"

/* One column of an alignment. A deletion's hypothesis and an insertion's reference are empty, as
   is the other side of an optional word that was skipped, which is a hit on either side. */
typedef struct {
    Edit edit;
    Span reference, hypothesis;
} AlignedPair;

typedef ARRAY(AlignedPair) Alignment;

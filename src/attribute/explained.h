/* The pairs of the alignment that explains. */
#pragma once

#include "align/edit/alignment.h"
#include "attribute/attribution.h"

/* Either side of `pair` may be several words. A forgiven pair is a substitution, or a deletion or
   insertion if one side is empty. Hits have CAUSE_NONE, as has everything without attribution. */
typedef struct {
    AlignedPair pair;
    Cause cause;
} ExplainedPair;

/* Its sides spell the folded reference and the headline's hypothesis, and point into them. As many
   pairs have CAUSE_RECOGNITION as the segment has such errors. */
typedef ARRAY(ExplainedPair) Explanation;

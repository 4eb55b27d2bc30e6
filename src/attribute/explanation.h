/* The alignment that explains a segment: what attribution forgives stands together with its cause,
   and the recogniser's errors stand where that leaves them. */
#ifndef ORTHOFOLD_ATTRIBUTE_EXPLANATION_H
#define ORTHOFOLD_ATTRIBUTE_EXPLANATION_H

#include "align/alignment.h"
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

/* The plain alignment, with `cause` for each of its errors. False when memory runs out, here and
   below. */
bool explain_plainly(const Alignment *words, Cause cause, Explanation *explanation);

/* `words` is the plain alignment, whose edits are the input's path. */
bool explain(Attributor *attributor, const AttributionInput *input, const Alignment *words,
             Explanation *explanation);

#endif

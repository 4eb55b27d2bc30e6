/* The alignment that explains a segment: what attribution forgives stands together with its cause,
   and the recogniser's errors stand where that leaves them. */
#ifndef ORTHOFOLD_ATTRIBUTE_EXPLANATION_H
#define ORTHOFOLD_ATTRIBUTE_EXPLANATION_H

#include "attribute/explained.h"

/* The plain alignment, with `cause` for each of its errors. False when memory runs out, here and
   below. */
bool explain_plainly(const Alignment *words, Cause cause, Explanation *explanation);

/* `words` is the plain alignment, whose edits are the input's path. */
bool explain(Attributor *attributor, const AttributionInput *input, const Alignment *words,
             Explanation *explanation);

#endif

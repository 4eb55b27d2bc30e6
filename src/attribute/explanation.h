/* The alignment that explains a segment: what attribution forgives stands together with its cause,
   and everything else is as it was counted. */
#pragma once

#include "attribute/explained.h"

/* The plain alignment, with `cause` for each of its errors. False when memory runs out, here and
   below. */
bool explain_plainly(const Alignment *words, Cause cause, Explanation *explanation);

/* `words` is the plain alignment, whose edits are the input's path. The explanation leaves it only
   for stretches in which forgiving saves an error. */
bool explain(Attributor *attributor, const AttributionInput *input, const Alignment *words,
             Explanation *explanation);

/* The same at less cost, for counting: it may also leave the plain alignment where that saves
   nothing. */
bool explain_freely(Attributor *attributor, const AttributionInput *input, const Alignment *words,
                    Explanation *explanation);

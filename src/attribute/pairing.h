/* Choosing among equally cheap ways to pair the words of a run of errors. */
#pragma once

#include "attribute/explained.h"

/* In each run of the recogniser's errors where one side has more words, pairs those that are most
   alike. The edits stay the same in number and kind. */
void pair_alike(ExplainedPair *items, size_t count);

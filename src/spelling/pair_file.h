/* Reading a pair model from its file, which docs/learning.md describes. */
#pragma once

#include "spelling/pair_model.h"
#include "table/lines.h"

/* Reads from a line `pairs N` to the last line of grams. The caller frees the model, also after a
   failure. */
bool pair_model_read(KeywordLines *lines, PairModel *model);
void pair_model_free(PairModel *model);

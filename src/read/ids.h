/* The ids that reading checks and makes up. */
#ifndef ORTHOFOLD_READ_IDS_H
#define ORTHOFOLD_READ_IDS_H

#include "corpus/index.h"
#include "read/source.h"

/* Makes up the ids that one file does not give, and refuses those that it gives badly. */
bool complete_ids(Source *source);

/* Makes every id of the whole corpus unique, as --duplicates says. */
bool settle_duplicates(Source *source);

/* Whether --duplicates is fit advice: the rows that repeat an id are few, or say the same. `row` is
   the first of them, where adding to the index stopped. */
bool repeats_are_slips(const Corpus *corpus, IdIndex *index, size_t row);

#endif

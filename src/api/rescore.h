/* Scoring a results folder again from what it holds. */
#ifndef ORTHOFOLD_API_RESCORE_H
#define ORTHOFOLD_API_RESCORE_H

#include "api/call.h"
#include "results/differences.h"

/* Notes where the stored summary and reports differ from those of the new scoring. */
bool rescore(Call *call, const StoredResults *stored, Differences *differences);

#endif

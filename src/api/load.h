/* From a call's arguments and options to a scoring. */
#ifndef ORTHOFOLD_API_LOAD_H
#define ORTHOFOLD_API_LOAD_H

#include "api/call.h"
#include "score/scoring.h"

/* Opens the profile and the reference, which is the first argument, reads and joins the systems,
   which are the others, and runs the scoring. The caller frees it, also after a failure. */
bool load_and_score(Call *call, Scoring *scoring);

/* The same for the hypotheses of a results folder, which are joined to its reference already. */
bool load_and_score_stored(Call *call, Scoring *scoring);

/* Warns of missing and extra segments, or refuses them under --strict. */
bool check_coverage(Call *call, const Scoring *scoring);

/* Fails with STATUS_THRESHOLD when the call's result exceeds --max-unmapped. */
bool check_max_unmapped(Call *call);

/* Warns of the unmapped characters of a scoring that has run. */
bool warn_of_losses(Call *call, const Scoring *scoring);

#endif

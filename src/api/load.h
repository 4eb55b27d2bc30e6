/* From a call's arguments and settings to a scoring. */
#pragma once

#include "api/call.h"
#include "score/scoring.h"

/* Opens the profile and the reference, which is the first argument, reads and joins the systems,
   which are the others, and runs the scoring. The caller frees it, also after a failure. The
   reference is hashed only `with_hash`. It refuses input whose doubts decide the result. */
bool load_and_score(Call *call, bool with_hash, Scoring *scoring);

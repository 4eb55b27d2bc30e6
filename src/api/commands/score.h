/* The work of the command `score`, which a kept scorer does too. */
#pragma once

#include "api/call.h"
#include "score/scoring.h"

/* Scores the call's arguments, and gives every output that is asked for. The caller frees the
   scoring, also after a failure. */
bool score_and_report(Call *call, Scoring *scoring);

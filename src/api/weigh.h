/* Weighing the doubts that a scoring raised, by scoring again under each other choice. */
#pragma once

#include "api/call.h"
#include "score/scoring.h"

/* As load_and_score, with no weighing. */
typedef bool ScoringRun(Call *call, bool with_hash, Scoring *scoring);

/* Refuses with the first of the call's doubts of which another choice moves a system's WER by over
   half a point. `scoring` is NULL when the run that raised them was refused: then any other choice
   that can be scored makes the doubt the call's error. */
bool weigh_doubts(Call *call, const Scoring *scoring, ScoringRun *run);

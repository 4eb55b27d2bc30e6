/* Finishing a join that needs the converted words. */
#pragma once

#include "score/scoring.h"

/* A control and another transcriber may cover only some of the segments. */
typedef enum { SYSTEM_RECOGNISER, SYSTEM_CONTROL, SYSTEM_TRANSCRIBER } SystemKind;

/* Gives each segment of the join's unsettled recordings its words. The reference is folded. */
bool system_settle(const Scoring *scoring, System *system, SystemKind kind, Error *error);

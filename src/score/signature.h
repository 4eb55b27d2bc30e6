/* The line that says whether two scores are comparable. */
#pragma once

#include "score/scoring.h"

/* Starts the last part of a signature, which names versions. */
#define SIGNATURE_VERSION "|orthofold:"
/* The two parts before it, which say how words were placed by time, if any were. */
#define SIGNATURE_TIME_JOIN "|time-join:"
#define SIGNATURE_GAPS "|gaps:"

/* `version` is the program's. */
void add_signature(const Scoring *scoring, const char *version, Buffer *out);

/* The line that says whether two scores are comparable. */
#ifndef ORTHOFOLD_SCORE_SIGNATURE_H
#define ORTHOFOLD_SCORE_SIGNATURE_H

#include "score/scoring.h"

/* Starts the last part of a signature, which names versions. */
#define SIGNATURE_VERSION "|orthofold:"

/* `version` is the program's. */
void add_signature(const Scoring *scoring, const char *version, Buffer *out);

#endif

/* What the profile makes of single characters, so that the page's search can follow it. */
#pragma once

#include "score/scoring.h"

/* Adds to `list` a row for each character that the profile does not simply keep, among those of the
   transcripts and their neighbours in Unicode. assets/data.js describes the rows. */
bool put_letters(JsonBuilder *json, cJSON *list, const Scoring *scoring, Error *error);

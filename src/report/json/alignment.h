/* One segment's result as JSON. */
#pragma once

#include "base/json.h"
#include "score/scoring.h"

/* Adds an item to `list`. `result` has its causes and its explanation. */
void put_segment(JsonBuilder *json, cJSON *list, const Scoring *scoring, const System *system,
                 size_t segment, const SegmentResult *result);

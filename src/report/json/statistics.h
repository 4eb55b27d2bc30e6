/* A summary's statistics as JSON. docs/statistics.md describes the fields. */
#pragma once

#include "base/json.h"
#include "score/summary.h"

/* Adds a system's "correlation", "distribution", "bins" and "rank". */
void put_system_statistics(JsonBuilder *json, cJSON *object, const SystemSummary *system);
/* Adds "comparisons", "intervals" and "ranking". */
void put_statistics(JsonBuilder *json, cJSON *object, const Summary *summary);

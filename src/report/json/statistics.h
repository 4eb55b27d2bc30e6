/* A summary's statistics as JSON. docs/statistics.md describes the fields. */
#ifndef ORTHOFOLD_REPORT_JSON_STATISTICS_H
#define ORTHOFOLD_REPORT_JSON_STATISTICS_H

#include "base/json.h"
#include "score/summary.h"

/* Adds a system's "correlation", "distribution", "bins" and "rank". */
void put_system_statistics(JsonBuilder *json, cJSON *object, const SystemSummary *system);
/* Adds "comparisons", "intervals" and "ranking". */
void put_statistics(JsonBuilder *json, cJSON *object, const Summary *summary);

#endif

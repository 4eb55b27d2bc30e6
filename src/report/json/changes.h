/* The changes between two results folders, as JSON. */
#ifndef ORTHOFOLD_REPORT_JSON_CHANGES_H
#define ORTHOFOLD_REPORT_JSON_CHANGES_H

#include "base/json.h"
#include "score/changes.h"

void put_changes(JsonBuilder *json, cJSON *result, const Changes *changes);

#endif

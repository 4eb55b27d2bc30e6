/* The changes between two results folders, as JSON. */
#pragma once

#include "base/json.h"
#include "score/changes.h"

void put_changes(JsonBuilder *json, cJSON *result, const Changes *changes);

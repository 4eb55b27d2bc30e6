/* Audits as JSON. */
#pragma once

#include "base/json.h"
#include "score/audits.h"
#include "score/summary.h"

/* Adds "profile", "reference" and "systems". `summary` has the profile, and the reference if that
   was audited. */
void put_audits(JsonBuilder *json, cJSON *result, const Summary *summary, const Audits *audits);

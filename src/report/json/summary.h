/* A summary as JSON. docs/output.md describes the fields. */
#pragma once

#include "base/json.h"
#include "score/summary.h"

/* The "format" of what every command prints. */
enum { RESULT_FORMAT = 1 };

/* Adds every field, "format" first. */
void put_summary(JsonBuilder *json, cJSON *object, const Summary *summary);
/* The same in a new object that the caller deletes. NULL on failure. */
cJSON *summary_to_json(const Summary *summary, Error *error);

/* Adds "held_out", which is null when there are no figures. */
void put_held_out(JsonBuilder *json, cJSON *parent, const HeldOut *figures);
/* Adds "profile". */
void put_profile(JsonBuilder *json, cJSON *parent, const ProfileSummary *profile);
/* Adds and returns "reference", without what only a scoring knows. */
cJSON *put_reference(JsonBuilder *json, cJSON *parent, const ReferenceSummary *reference);

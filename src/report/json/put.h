/* Results as JSON. docs/reference/output.md and docs/reference/statistics.md describe the fields.
 */
#pragma once

#include "report/fields.h"
#include "score/audits.h"

/* The "format" of what every command prints. */
enum { RESULT_FORMAT = 1 };

/* Adds every field, "format" first. */
void put_summary(JsonBuilder *json, cJSON *object, const Summary *summary);
/* The same in a new object that the caller deletes. NULL on failure. */
cJSON *summary_to_json(const Summary *summary, Error *error);

/* Adds "held_out", which is null when there are no figures. */
void put_held_out(JsonBuilder *json, cJSON *parent, const HeldOut *figures);
/* Adds "profile". */
void put_profile(JsonBuilder *json, cJSON *parent, const ProfileInfo *profile);
/* Adds and returns "reference", without what only a scoring knows. */
cJSON *put_reference(JsonBuilder *json, cJSON *parent, const ReferenceSummary *reference);

/* Adds "profile", "reference" and "systems". `summary` has the profile, and the reference if that
   was audited. */
void put_audits(JsonBuilder *json, cJSON *result, const Summary *summary, const Audits *audits);

/* Adds one segment's result to `list`. `result` has its causes and its explanation. */
void put_segment(JsonBuilder *json, cJSON *list, const Scoring *scoring, const System *system,
                 size_t segment, const SegmentResult *result);

/* The parts that those are made of. */

/* Adds a system's "correlation", "distribution", "bins" and "rank". */
void put_system_statistics(JsonBuilder *json, cJSON *object, const SystemSummary *system);
/* Adds "comparisons", "intervals" and "ranking". */
void put_statistics(JsonBuilder *json, cJSON *object, const Summary *summary);

/* Adds [low, high], or null. */
void put_interval(JsonBuilder *json, cJSON *parent, const char *key, Interval interval);
/* Adds an object with the counts, rate and interval of RATE_WORDS or RATE_CHARS. */
void put_totals(JsonBuilder *json, cJSON *parent, const char *key, const Score *score, size_t rate);
/* Adds "words" and "chars". */
void put_rates(JsonBuilder *json, cJSON *parent, const Score *score);
/* Adds "attribution" and "attribution_chars". */
void put_causes(JsonBuilder *json, cJSON *parent, const Score *score);
/* Adds "name", "segments", "words" and "chars", and returns `parent`. */
cJSON *put_score(JsonBuilder *json, cJSON *parent, const Score *score);

/* Each adds null unless `present`. The first two then return NULL, and otherwise the empty
   container. */
cJSON *put_object_if(JsonBuilder *json, cJSON *parent, const char *key, bool present);
cJSON *put_array_if(JsonBuilder *json, cJSON *parent, const char *key, bool present);
void put_count_if(JsonBuilder *json, cJSON *parent, const char *key, bool present, uint64_t count);

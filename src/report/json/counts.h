/* The objects of counts that several results share. */
#pragma once

#include "base/json.h"
#include "score/summary.h"

/* Adds [low, high], or null. */
void put_interval(JsonBuilder *json, cJSON *parent, const char *key, Interval interval);
/* Adds a COUNTS object. */
void put_totals(JsonBuilder *json, cJSON *parent, const char *key, Totals totals,
                Interval interval);
/* Adds "words" and "chars". */
void put_rates(JsonBuilder *json, cJSON *parent, const Score *score);
/* Adds "attribution". */
void put_causes(JsonBuilder *json, cJSON *parent, const Score *score);
/* Adds "name", "segments", "words" and "chars", and returns `parent`. */
cJSON *put_score(JsonBuilder *json, cJSON *parent, const Score *score);

/* Each adds null unless `present`. The first two then return NULL, and otherwise the empty
   container. */
cJSON *put_object_if(JsonBuilder *json, cJSON *parent, const char *key, bool present);
cJSON *put_array_if(JsonBuilder *json, cJSON *parent, const char *key, bool present);
void put_count_if(JsonBuilder *json, cJSON *parent, const char *key, bool present, uint64_t count);

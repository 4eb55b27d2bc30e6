/* Taking the corpus's text out of a summary. Strings stay only under the keys listed here, so a
   field that is added later is left out until it is known to be safe. */
#include "score/summary.h"

#include <stdio.h>

static const char *const SAFE_KEYS[] = {
    "signature", "version", "sha256",    "model", "stages", "name", "joined_by", "missing",
    "too_short", "reason",  "codepoint", "char",  "script", "side", "stage",     "a",
    "b",         "method",  "unit",      "test",  "kind",   "id"};

/* What holds only text or lists of it becomes null, which reads as "not computed". */
static const char *const DROPPED_KEYS[] = {"list", "extra"};

static bool is_among(const char *key, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(key, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void make_null(cJSON *item) {
    cJSON_Delete(item->child);
    cJSON_free(item->valuestring);
    item->child = NULL;
    item->valuestring = NULL;
    item->type = cJSON_NULL;
}

static void filter(cJSON *container, const char *container_key) {
    JSON_EACH(item, container) {
        const char *key = item->string ? item->string : container_key;
        /* The keys of these two are the names of columns. */
        bool by_column =
            strcmp(container_key, "groups") == 0 || strcmp(container_key, "group_units") == 0;
        if (!by_column &&
            (cJSON_IsString(item) ? !is_among(key, SAFE_KEYS, COUNT_OF(SAFE_KEYS))
                                  : is_among(key, DROPPED_KEYS, COUNT_OF(DROPPED_KEYS)))) {
            make_null(item);
        } else {
            filter(item, by_column ? "" : key);
        }
    }
}

/* A column other than the speaker may be a prompt or a translation. */
static void number_groups(JsonBuilder *json, const cJSON *system) {
    JSON_EACH(column, json_get(system, "groups")) {
        size_t number = 0;
        JSON_EACH(group, span_is_ignoring_ascii_case(span_of(column->string), COLUMN_SPEAKER)
                             ? NULL
                             : column) {
            char name[32];
            snprintf(name, sizeof name, "group %zu", ++number);
            json_put_text(json, group, "name", name);
        }
    }
}

void summary_remove_text(JsonBuilder *json, cJSON *summary) {
    filter(summary, "");
    json_put_null(json, json_get(summary, "reference"), "name");
    JSON_EACH(system, json_get(summary, "systems")) {
        number_groups(json, system);
    }
}

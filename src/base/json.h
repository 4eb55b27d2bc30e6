/* cJSON with its traps closed: strict parsing, building with one check, and null-safe reading. */
#pragma once

#include "base/buffer.h"

#include <cjson/cJSON.h>

enum { JSON_MAX_DEPTH = 100 };

/* Parses exactly one value from text that is known to be UTF-8 and starts on `line` of `file`.
   Refuses what cJSON would cut in silence. The caller frees the value with cJSON_Delete. NULL on
   failure. */
cJSON *json_parse(Span text, const char *file, size_t line, Error *error);

/* Appends the value, indented, and a newline. Numbers read back exactly. */
void json_print(const cJSON *value, Buffer *out);
/* Appends the value on one line, with no newline. */
void json_print_compact(const cJSON *value, Buffer *out);
/* Appends `text`, which holds no NUL, as a quoted JSON string. */
void json_quote(Span text, Buffer *out);

/* Remembers a failed allocation. Zero is ready. */
typedef struct {
    bool failed;
} JsonBuilder;

/* Each adds a value to `parent` under `key`, in the place of any value already there, or to the
   end of an array when `key` is NULL. `parent` may be the NULL of an earlier failure. */
cJSON *json_put(JsonBuilder *builder, cJSON *parent, const char *key, cJSON *value);
cJSON *json_put_object(JsonBuilder *builder, cJSON *parent, const char *key);
cJSON *json_put_array(JsonBuilder *builder, cJSON *parent, const char *key);
void json_put_null(JsonBuilder *builder, cJSON *parent, const char *key);
void json_put_bool(JsonBuilder *builder, cJSON *parent, const char *key, bool value);
void json_put_count(JsonBuilder *builder, cJSON *parent, const char *key, uint64_t value);
/* NaN and infinity become null. */
void json_put_number(JsonBuilder *builder, cJSON *parent, const char *key, double value);
/* NULL becomes null. */
void json_put_text(JsonBuilder *builder, cJSON *parent, const char *key, const char *value);
void json_put_span(JsonBuilder *builder, cJSON *parent, const char *key, Span value);

static inline bool json_check(const JsonBuilder *builder, Error *error) {
    return !builder->failed || fail_memory(error);
}

/* Keys match by case. `object` may be NULL or no object; what is absent or of another type reads
   as NULL, "", NaN or 0. */
cJSON *json_get(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key);
uint64_t json_count(const cJSON *object, const char *key);
/* The first and last item of an array or object, or NULL. */
cJSON *json_first(const cJSON *container);
cJSON *json_last(const cJSON *container);

/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared */
#define JSON_EACH(item, container)                                                                 \
    for (cJSON *item = json_first(container); (item); (item) = (item)->next)
/* NOLINTEND(bugprone-macro-parentheses) */

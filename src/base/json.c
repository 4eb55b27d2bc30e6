/* Building and reading cJSON trees. */
#include "base/json.h"

#include <math.h>
#include <stdlib.h>

cJSON *json_put(JsonBuilder *builder, cJSON *parent, const char *key, cJSON *value) {
    bool added =
        value && (key ? cJSON_IsObject(parent) : cJSON_IsArray(parent)) &&
        (key ? cJSON_AddItemToObject(parent, key, value) : cJSON_AddItemToArray(parent, value));
    if (!added) {
        cJSON_Delete(value);
        builder->failed = true;
        return NULL;
    }
    /* cJSON's own replacement by key does not report a failure to copy the key. */
    cJSON *earlier = key ? json_get(parent, key) : value;
    if (earlier != value) {
        cJSON_ReplaceItemViaPointer(parent, earlier, cJSON_DetachItemViaPointer(parent, value));
    }
    return value;
}

cJSON *json_put_object(JsonBuilder *builder, cJSON *parent, const char *key) {
    return json_put(builder, parent, key, cJSON_CreateObject());
}

cJSON *json_put_array(JsonBuilder *builder, cJSON *parent, const char *key) {
    return json_put(builder, parent, key, cJSON_CreateArray());
}

void json_put_null(JsonBuilder *builder, cJSON *parent, const char *key) {
    json_put(builder, parent, key, cJSON_CreateNull());
}

void json_put_bool(JsonBuilder *builder, cJSON *parent, const char *key, bool value) {
    json_put(builder, parent, key, cJSON_CreateBool(value));
}

void json_put_count(JsonBuilder *builder, cJSON *parent, const char *key, uint64_t value) {
    json_put_number(builder, parent, key, (double)value);
}

void json_put_number(JsonBuilder *builder, cJSON *parent, const char *key, double value) {
    json_put(builder, parent, key,
             isfinite(value) ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

void json_put_text(JsonBuilder *builder, cJSON *parent, const char *key, const char *value) {
    json_put(builder, parent, key, value ? cJSON_CreateString(value) : cJSON_CreateNull());
}

void json_put_span(JsonBuilder *builder, cJSON *parent, const char *key, Span value) {
    char *text = span_copy(value);
    json_put(builder, parent, key, text ? cJSON_CreateString(text) : NULL);
    free(text);
}

cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *value = json_get(object, key);
    return value && cJSON_IsNumber(value) ? value->valuedouble : (double)NAN;
}

uint64_t json_count(const cJSON *object, const char *key) {
    double value = json_number(object, key);
    return value >= 0 && value < 0x1p63 ? (uint64_t)value : 0;
}

cJSON *json_first(const cJSON *container) {
    return container ? container->child : NULL;
}

cJSON *json_last(const cJSON *container) {
    const cJSON *first = json_first(container);
    return first ? first->prev : NULL;
}

/* Printing JSON through cJSON. */
#include "base/array.h"
#include "base/json.h"

#include <limits.h>
#include <math.h>

/* The bytes of "\u0001", and what cJSON asks for beyond what it prints. */
enum { LONGEST_ESCAPE = 6, SPARE_BYTES = 8 };

void json_quote(Span text, Buffer *out) {
    bool needs_escape = false;
    for (size_t at = 0; at < text.size; at++) {
        needs_escape |=
            (uint8_t)text.data[at] < ' ' || text.data[at] == '"' || text.data[at] == '\\';
    }
    if (!needs_escape) {
        buffer_add_byte(out, '"');
        buffer_add(out, text);
        buffer_add_byte(out, '"');
        return;
    }
    size_t room = size_min(text.size * LONGEST_ESCAPE + SPARE_BYTES, INT_MAX);
    if (!buffer_reserve(out, room + text.size)) {
        return;
    }
    /* cJSON needs a terminated copy, which waits beyond the room for the result. */
    char *quoted = out->data + out->size;
    cJSON string = {.type = cJSON_String, .valuestring = quoted + room};
    memcpy(string.valuestring, text.size ? text.data : "", text.size);
    string.valuestring[text.size] = '\0';
    if (cJSON_PrintPreallocated(&string, quoted, (int)room, false)) {
        out->size += strlen(quoted);
    } else {
        out->failed = true;
    }
}

/* cJSON settles for digits that read back only nearly, so each number becomes its exact text. */
static bool spell_numbers(cJSON *value) {
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        Buffer digits = {0};
        buffer_add_double(&digits, value->valuedouble);
        value->type = cJSON_Raw | (value->type & cJSON_StringIsConst);
        value->valuestring = buffer_release(&digits);
        return value->valuestring != NULL;
    }
    JSON_EACH(item, value) {
        if (!spell_numbers(item)) {
            return false;
        }
    }
    return true;
}

static void add_printed(const cJSON *value, char *print(const cJSON *), Buffer *out) {
    cJSON *copy = value ? cJSON_Duplicate(value, true) : cJSON_CreateNull();
    char *text = copy && spell_numbers(copy) ? print(copy) : NULL;
    cJSON_Delete(copy);
    out->failed |= !text;
    buffer_add_text(out, text);
    cJSON_free(text);
}

void json_print_compact(const cJSON *value, Buffer *out) {
    add_printed(value, cJSON_PrintUnformatted, out);
}

void json_print(const cJSON *value, Buffer *out) {
    add_printed(value, cJSON_Print, out);
    buffer_add_byte(out, '\n');
}

/* Printing cJSON trees. cJSON's own printer settles for digits that read back only nearly. */
#include "base/json.h"

enum { ONE_LINE = -1 };

void json_quote(Span text, Buffer *out) {
    buffer_add_byte(out, '"');
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= 0x20 && byte != '"' && byte != '\\') {
            continue;
        }
        buffer_add(out, span_slice(text, start, i));
        start = i + 1;
        if (byte == '\n' || byte == '\t') {
            buffer_add_text(out, byte == '\n' ? "\\n" : "\\t");
        } else {
            buffer_format(out, byte < 0x20 ? "\\u%04x" : "\\%c", byte);
        }
    }
    buffer_add(out, span_slice(text, start, text.size));
    buffer_add_byte(out, '"');
}

static void new_line(Buffer *out, int depth) {
    if (depth != ONE_LINE) {
        buffer_add_byte(out, '\n');
        buffer_add_repeated(out, ' ', (size_t)depth * 2);
    }
}

static void print_value(const cJSON *value, int depth, Buffer *out);

static void print_container(const cJSON *container, int depth, Buffer *out) {
    bool object = cJSON_IsObject(container);
    int inner = depth == ONE_LINE ? ONE_LINE : depth + 1;
    buffer_add_byte(out, object ? '{' : '[');
    JSON_EACH(item, container) {
        new_line(out, inner);
        if (object) {
            json_quote(span_of(item->string), out);
            buffer_add_text(out, depth == ONE_LINE ? ":" : ": ");
        }
        print_value(item, inner, out);
        if (item->next) {
            buffer_add_byte(out, ',');
        } else {
            new_line(out, depth);
        }
    }
    buffer_add_byte(out, object ? '}' : ']');
}

static void print_value(const cJSON *value, int depth, Buffer *out) {
    if (!value || cJSON_IsNull(value)) {
        buffer_add_text(out, "null");
    } else if (cJSON_IsBool(value)) {
        buffer_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
    } else if (cJSON_IsNumber(value)) {
        buffer_add_double(out, value->valuedouble);
    } else if (cJSON_IsString(value)) {
        json_quote(span_of(value->valuestring), out);
    } else {
        print_container(value, depth, out);
    }
}

void json_print(const cJSON *value, Buffer *out) {
    print_value(value, 0, out);
    buffer_add_byte(out, '\n');
}

void json_print_compact(const cJSON *value, Buffer *out) {
    print_value(value, ONE_LINE, out);
}

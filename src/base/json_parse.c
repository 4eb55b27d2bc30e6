/* Strict JSON parsing through cJSON. */
#include "base/json.h"

#include "os/os.h"

#include <errno.h>

typedef struct {
    Span text;
    const char *end;
    cJSON *value;
    bool no_memory;
} JsonParse;

/* Every parse writes a global inside cJSON, so parses take turns. */
static void parse_alone(void *context, size_t thread) {
    (void)thread;
    JsonParse *parse = context;
    errno = 0;
    parse->value =
        cJSON_ParseWithLengthOpts(parse->text.data, parse->text.size, &parse->end, false);
    parse->no_memory = !parse->value && errno == ENOMEM;
}

static size_t line_at(Span text, size_t offset, size_t line) {
    for (size_t i = 0; i < offset && i < text.size; i++) {
        line += text.data[i] == '\n';
    }
    return line;
}

static const char *escape_fault(Span digits) {
    for (size_t i = 0; i < 4; i++) {
        if (i == digits.size || !digits.data[i] ||
            !strchr("0123456789abcdefABCDEF", digits.data[i])) {
            return "\\u must be followed by four hexadecimal digits";
        }
    }
    return span_starts_with(digits, "0000") ? "a string holds \\u0000; remove it" : NULL;
}

/* What cJSON would accept wrongly, or NULL. Sets `*at` to its place. */
static const char *find_fault(Span text, size_t *at) {
    bool in_string = false;
    size_t depth = 0;
    for (*at = 0; *at < text.size; ++*at) {
        char byte = text.data[*at];
        if (byte == '\0') {
            return "there is a NUL byte; remove it";
        }
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string && byte == '\\' && ++*at < text.size && text.data[*at] == 'u') {
            const char *fault = escape_fault(span_slice(text, *at + 1, text.size));
            if (fault) {
                return fault;
            }
        } else if (!in_string && (byte == '[' || byte == '{') && ++depth > JSON_MAX_DEPTH) {
            return "values are nested more than 100 deep";
        } else if (!in_string && (byte == ']' || byte == '}') && depth) {
            depth--;
        }
    }
    return NULL;
}

cJSON *json_parse(Span text, const char *file, size_t line, Error *error) {
    size_t at = 0;
    const char *fault = span_trim(text).size ? find_fault(text, &at) : "there is no value";
    cJSON *value = NULL;
    if (!fault) {
        JsonParse parse = {.text = text, .end = text.data};
        os_run_alone(parse_alone, &parse);
        value = parse.value;
        if (parse.no_memory) {
            fail_memory(error);
            return NULL;
        }
        at = (size_t)(parse.end - text.data);
        Span rest = span_trim(span_slice(text, at, text.size));
        if (!value) {
            fault = "check the quotes, commas and brackets here";
        } else if (rest.size) {
            fault = "more follows the end of the value";
            at = (size_t)(rest.data - text.data);
        }
    }
    if (fault) {
        cJSON_Delete(value);
        fail_input(error, file, line_at(text, at, line), "not valid JSON: %s", fault);
        return NULL;
    }
    return value;
}

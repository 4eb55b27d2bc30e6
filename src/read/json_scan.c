/* A JSON scanner over the source's own bytes. */
#include "read/json_scan.h"

#include "text/utf8.h"

#include <unicode/utf16.h>

JsonScanner json_scanner(Source *source) {
    return (JsonScanner){.source = source,
                         .at = source->text.data,
                         .end = source->text.data + source->text.size,
                         .line = 1};
}

JsonScanner json_inside(Source *source, JsonValue container) {
    return (JsonScanner){.source = source,
                         .at = container.text.data + 1,
                         .end = container.text.data + container.text.size,
                         .line = container.line,
                         .depth = 1,
                         .opened = true};
}

static bool refuse(JsonScanner *scanner, const char *expected) {
    if (!scanner->failed && scanner->at == scanner->end) {
        fail_source(scanner->source, scanner->line,
                    "not valid JSON: the file ends where %s should be; it may be cut short",
                    expected);
    } else if (!scanner->failed) {
        Span rest = {scanner->at, (size_t)(scanner->end - scanner->at)};
        fail_source(scanner->source, scanner->line, "not valid JSON: expected %s at '%s'", expected,
                    excerpt(utf8_head(rest, 30)).text);
    }
    scanner->failed = true;
    return false;
}

char json_peek(JsonScanner *scanner) {
    for (; scanner->at < scanner->end && !scanner->failed; scanner->at++) {
        char byte = *scanner->at;
        if (byte != ' ' && byte != '\n' && byte != '\t') {
            return byte;
        }
        scanner->line += byte == '\n';
    }
    return '\0';
}

static bool take_string(JsonScanner *scanner, JsonValue *value) {
    const char *start = scanner->at + 1;
    const char *close = start;
    for (size_t slashes = 1; slashes % 2; close++) {
        close = memchr(close, '"', (size_t)(scanner->end - close));
        if (!close) {
            return refuse(scanner, "a string that closes");
        }
        for (slashes = 0; *(close - 1 - slashes) == '\\';) {
            slashes++;
        }
    }
    value->kind = JSON_STRING;
    value->text = (Span){start, (size_t)(close - 1 - start)};
    if (span_has(value->text, '\n')) {
        return refuse(scanner, "a string that closes on its line");
    }
    value->escaped = span_has(value->text, '\\');
    scanner->at = close;
    return true;
}

static bool is_number(Span word) {
    size_t at = span_starts_with(word, "-");
    if (at == word.size || !is_digit(word.data[at])) {
        return false;
    }
    while (at < word.size && (is_digit(word.data[at]) || strchr("+-.eE", word.data[at]))) {
        at++;
    }
    return at == word.size;
}

static bool take_word(JsonScanner *scanner, JsonValue *value) {
    const char *end = scanner->at;
    while (end != scanner->end && *end > ' ' && *end != ',' && *end != '}' && *end != ']') {
        end++;
    }
    Span word = {scanner->at, (size_t)(end - scanner->at)};
    if (is_number(word) || span_is(word, "true") || span_is(word, "false")) {
        value->kind = JSON_WORD;
    } else if (span_is(word, "null") || span_is(word, "NaN") || span_is(word, "Infinity") ||
               span_is(word, "-Infinity")) {
        value->kind = JSON_NULL;
    } else {
        return refuse(scanner, "a value");
    }
    value->text = word;
    scanner->at = end;
    return true;
}

bool json_open(JsonScanner *scanner) {
    if (++scanner->depth > MAX_NESTING) {
        scanner->failed = true;
        return fail_source(scanner->source, scanner->line,
                           "values are nested past the limit of %d deep", MAX_NESTING);
    }
    scanner->at++;
    scanner->opened = true;
    return true;
}

static bool has_more(JsonScanner *scanner, char close) {
    char next = json_peek(scanner);
    bool first = scanner->opened;
    scanner->opened = false;
    if (next == close) {
        scanner->at++;
        scanner->depth--;
        return false;
    }
    if (first) {
        return !scanner->failed;
    }
    if (next != ',') {
        return refuse(scanner, close == ']' ? "a comma or ]" : "a comma or }");
    }
    scanner->at++;
    return true;
}

bool json_has_item(JsonScanner *scanner) {
    return has_more(scanner, ']');
}

static bool take_raw_member(JsonScanner *scanner, JsonValue *key, JsonValue *value) {
    if (!has_more(scanner, '}')) {
        return false;
    }
    *key = (JsonValue){.line = scanner->line};
    if (json_peek(scanner) != '"' || !take_string(scanner, key)) {
        return refuse(scanner, "a name in double quotes");
    }
    if (json_peek(scanner) != ':') {
        return refuse(scanner, "a colon");
    }
    scanner->at++;
    return json_take(scanner, value);
}

bool json_take(JsonScanner *scanner, JsonValue *value) {
    char first = json_peek(scanner);
    *value = (JsonValue){.line = scanner->line};
    if (scanner->failed) {
        return false;
    }
    if (first != '[' && first != '{') {
        return first == '"' ? take_string(scanner, value) : take_word(scanner, value);
    }
    const char *start = scanner->at;
    JsonValue key;
    JsonValue item;
    for (bool more = json_open(scanner); more;) {
        more =
            first == '[' ? json_take_item(scanner, &item) : take_raw_member(scanner, &key, &item);
    }
    value->kind = first == '[' ? JSON_ARRAY : JSON_OBJECT;
    value->text = (Span){start, (size_t)(scanner->at - start)};
    return !scanner->failed;
}

bool json_take_item(JsonScanner *scanner, JsonValue *item) {
    return json_has_item(scanner) && json_take(scanner, item);
}

bool json_take_member(JsonScanner *scanner, Span *key, JsonValue *value) {
    JsonValue name;
    if (!take_raw_member(scanner, &name, value)) {
        return false;
    }
    scanner->failed = !json_decode_copy(scanner->source, name, key);
    return !scanner->failed;
}

bool json_pick(Source *source, JsonValue object, const char *const *keys, JsonValue *values) {
    for (size_t i = 0; keys[i]; i++) {
        values[i] = (JsonValue){.line = object.line};
    }
    if (object.kind != JSON_OBJECT) {
        return true;
    }
    JsonScanner scanner = json_inside(source, object);
    Span key = {0};
    for (JsonValue value; json_take_member(&scanner, &key, &value);) {
        for (size_t i = 0; keys[i]; i++) {
            values[i] = span_is_ignoring_ascii_case(key, keys[i]) ? value : values[i];
        }
    }
    return !scanner.failed;
}

/* The UTF-16 unit of the "\u" at `*at`, which it moves past, or 0. */
static uint32_t take_unit(Span text, size_t *at) {
    uint32_t unit = parse_hex(text, *at + 2, 4);
    bool is_escape = unit && text.data[*at] == '\\' && text.data[*at + 1] == 'u';
    *at += 6;
    return is_escape ? unit : 0;
}

/* The character of the escape at `*at`, which it moves past, or 0 if it is none. */
static uint32_t take_escape(Span text, size_t *at) {
    static const char LETTERS[] = "\"\\/bfnrt";
    const char *letter = strchr(LETTERS, text.data[*at + 1]);
    if (letter) {
        *at += 2;
        return (uint32_t) "\"\\/\b\f\n\r\t"[letter - LETTERS];
    }
    uint32_t unit = take_unit(text, at);
    if (!U_IS_SURROGATE(unit)) {
        return unit;
    }
    uint32_t low = take_unit(text, at);
    return U16_IS_LEAD(unit) && U16_IS_TRAIL(low) ? (uint32_t)U16_GET_SUPPLEMENTARY(unit, low) : 0;
}

bool json_decode(Source *source, JsonValue value, Span *text) {
    *text = value.kind == JSON_NULL ? span_of("") : value.text;
    if (!value.escaped) {
        return true;
    }
    /* The corpus owns these bytes, and no escape is shorter than its character. */
    char *out = (char *)value.text.data;
    for (size_t at = 0; at < value.text.size;) {
        if (value.text.data[at] != '\\') {
            *out++ = value.text.data[at++];
            continue;
        }
        Span escape = span_slice(value.text, at, value.text.size);
        uint32_t character = take_escape(value.text, &at);
        if (!character) {
            return fail_source(source, value.line,
                               "not valid JSON text: '%s' starts with an unknown escape, a NUL or "
                               "half a surrogate pair; remove it, or double a real backslash",
                               excerpt(utf8_head(escape, 12)).text);
        }
        out += utf8_write(out, character);
    }
    text->size = (size_t)(out - value.text.data);
    return true;
}

bool json_decode_copy(Source *source, JsonValue value, Span *text) {
    return (!value.escaped || source_own(source, &value.text)) && json_decode(source, value, text);
}

/* Walking JSON without building a tree. Unlike cJSON, it keeps numbers as they are written, so
   long ids survive, accepts the NaN and Infinity that Python writes, and copies nothing. */
#pragma once

#include "read/source.h"

typedef enum { JSON_ABSENT, JSON_NULL, JSON_WORD, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct {
    JsonKind kind; /* a word is a number, true or false; NaN is null */
    bool escaped;
    Span text; /* as written; of a string, what is between the quotes */
    size_t line;
} JsonValue;

static inline bool json_holds_objects(JsonValue value) {
    return value.kind == JSON_ARRAY &&
           span_starts_with(span_trim(span_slice(value.text, 1, value.text.size)), "{");
}

/* After a failure, which fills the source's error, every call is false. */
typedef struct {
    Source *source;
    const char *at, *end;
    size_t line;
    size_t depth;
    bool opened; /* nothing has been taken since the last bracket */
    bool failed;
} JsonScanner;

JsonScanner json_scanner(Source *source);
/* A scanner that is inside an array or object that was taken before. */
JsonScanner json_inside(Source *source, JsonValue container);

/* The next byte that is not white space, or 0 at the end. */
char json_peek(JsonScanner *scanner);

/* Takes a whole value, and checks all of it. */
bool json_take(JsonScanner *scanner, JsonValue *value);
/* Steps into the array or object that comes next. */
bool json_open(JsonScanner *scanner);
/* Whether another item follows in an array; if not, steps out of it. */
bool json_has_item(JsonScanner *scanner);
/* Each takes the next of an array's items or an object's members, or else steps out of it. */
bool json_take_item(JsonScanner *scanner, JsonValue *item);
bool json_take_member(JsonScanner *scanner, Span *key, JsonValue *value);

/* Finds the members of an object that was taken before. `keys` ends with NULL. */
bool json_pick(Source *source, JsonValue object, const char *const *keys, JsonValue *values);

/* A value as text; that of null is empty. A string's escapes are undone where it stands, so what
   holds it cannot be scanned again. */
bool json_decode(Source *source, JsonValue value, Span *text);
/* As json_decode, but leaves the source's text as it is. */
bool json_decode_copy(Source *source, JsonValue value, Span *text);

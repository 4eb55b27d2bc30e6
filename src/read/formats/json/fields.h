/* What the members of an object in a recogniser's result mean. */
#pragma once

#include "base/dictionary.h"
#include "read/formats/json/pieces.h"
#include "read/json_scan.h"
#include "read/tabular/names.h"

typedef enum {
    FIELD_NONE,
    FIELD_TEXT,
    FIELD_START,
    FIELD_END,
    FIELD_DURATION,
    FIELD_RANGE,
    FIELD_SPEAKER,
    FIELD_TYPE,
    FIELD_NAME, /* an id that is no number, an audio file, a recording or a side's text */
    FIELD_WORDS,
    FIELD_PARTS,        /* segments, or what holds them */
    FIELD_ALTERNATIVES, /* the fields of the first count as the object's own */
    FIELD_OTHER_LIST,
    FIELD_COUNT
} ResultField;

typedef struct {
    ResultField field;
    size_t rank; /* the lowest wins */
    Unit unit;
} KeyMeaning;

/* Zero the rest. It remembers what each key means. */
typedef struct {
    Source *source;
    Dictionary keys;
    ARRAY(KeyMeaning) meanings;
} FieldFinder;

typedef struct {
    JsonValue values[FIELD_COUNT];
    KeyMeaning meanings[FIELD_COUNT];
    size_t other_lists;
    Span parts_key;
    bool is_word; /* the key of its text says so */
} ResultFields;

/* Adds to `fields`, which start as zero. */
bool find_fields(FieldFinder *finder, JsonValue object, ResultFields *fields);

/* The text, speaker and times. The source's text stays as it is. */
bool read_piece(FieldFinder *finder, const ResultFields *fields, TimedPiece *piece);

void field_finder_free(FieldFinder *finder);

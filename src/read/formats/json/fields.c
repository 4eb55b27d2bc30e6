/* The keys that recognisers use, beyond the usual names of columns, and the forms of their times.
 */
#include "read/formats/json/fields.h"

#include "read/times.h"

/* Above that of any listed key. */
enum { COLUMN_RANK = 100 };

static const char *const KEYS[FIELD_COUNT] = {
    [FIELD_TEXT] = "text transcript punctuated_word word display displaytext content sentence "
                   "transcription value char",
    [FIELD_START] = "from ts startoffset start_offset",
    [FIELD_END] = "to end_ts endoffset end_offset resultendtime result_end_time resultendoffset "
                  "result_end_offset",
    [FIELD_SPEAKER] = "speaker speaker_label",
    [FIELD_TYPE] = "type",
    [FIELD_WORDS] = "words displaywords word_segments items elements result",
    [FIELD_PARTS] = "segments utterances chunks audio_segments recognizedphrases phrases sentences "
                    "monologues transcription channels results result response output data",
    [FIELD_ALTERNATIVES] = "alternatives nbest transcripts"};

static KeyMeaning meaning_of(Span key, const ReadOptions *options) {
    Meaning column = column_meaning(key);
    bool is_start = options->start_column && similar_name(key, span_of(options->start_column));
    if (is_start || (options->end_column && similar_name(key, span_of(options->end_column)))) {
        return (KeyMeaning){is_start ? FIELD_START : FIELD_END, 0, column.unit};
    }
    if (options->text_column && !span_is(key, "words") &&
        similar_name(key, span_of(options->text_column))) {
        return (KeyMeaning){FIELD_TEXT, 0, UNIT_UNKNOWN};
    }
    for (ResultField field = FIELD_TEXT; field < FIELD_COUNT; field++) {
        size_t rank = KEYS[field] ? place_in_list(KEYS[field], key) : 0;
        if (rank) {
            return (KeyMeaning){field, rank, UNIT_UNKNOWN};
        }
    }
    static const ResultField FIELDS[ROLE_OTHER + 1] = {
        [ROLE_ID] = FIELD_NAME,     [ROLE_REFERENCE] = FIELD_NAME,   [ROLE_HYPOTHESIS] = FIELD_NAME,
        [ROLE_PATH] = FIELD_NAME,   [ROLE_RECORDING] = FIELD_NAME,   [ROLE_SPEAKER] = FIELD_SPEAKER,
        [ROLE_START] = FIELD_START, [ROLE_OFFSET] = FIELD_START,     [ROLE_END] = FIELD_END,
        [ROLE_RANGE] = FIELD_RANGE, [ROLE_DURATION] = FIELD_DURATION};
    /* whisper.cpp's "offsets" are in milliseconds. */
    return span_is(key, "offsets") ? (KeyMeaning){FIELD_RANGE, 0, UNIT_MILLISECONDS}
           : span_is(key, "session_id")
               ? (KeyMeaning){FIELD_NAME, 0, UNIT_UNKNOWN}
               : (KeyMeaning){FIELDS[column.role], COLUMN_RANK + column.role, column.unit};
}

static bool holds_objects(JsonValue value) {
    return value.kind == JSON_ARRAY &&
           span_starts_with(span_trim(span_slice(value.text, 1, value.text.size)), "{");
}

/* A key such as "result" or "transcription" may hold a text, or words, or segments. */
static KeyMeaning fit_to_value(KeyMeaning meaning, Span key, JsonValue value) {
    bool is_list = holds_objects(value);
    bool fits = value.kind > JSON_NULL;
    if (meaning.field == FIELD_TEXT || meaning.field == FIELD_SPEAKER ||
        meaning.field == FIELD_NAME) {
        fits = meaning.field == FIELD_NAME ? value.kind == JSON_STRING && !is_all_digits(value.text)
                                           : value.kind && value.kind < JSON_ARRAY;
    } else if (meaning.field == FIELD_WORDS || meaning.field == FIELD_ALTERNATIVES) {
        fits = is_list;
    } else if (meaning.field == FIELD_PARTS || !meaning.field) {
        fits = false;
    }
    size_t rank = fits || value.kind < JSON_ARRAY ? 0 : place_in_list(KEYS[FIELD_PARTS], key);
    /* A list with no objects is the last resort, as in a result in which nothing was heard. */
    rank += rank && value.kind == JSON_ARRAY && !is_list ? COLUMN_RANK : 0;
    return fits ? meaning
                : (KeyMeaning){rank ? FIELD_PARTS : (is_list ? FIELD_OTHER_LIST : FIELD_NONE), rank,
                               UNIT_UNKNOWN};
}

static bool find_own_fields(FieldFinder *finder, JsonValue object, ResultFields *fields) {
    Source *source = finder->source;
    JsonScanner scanner = json_inside(source, object);
    Span key = {0};
    for (JsonValue value; json_take_member(&scanner, &key, &value);) {
        uint32_t number = dictionary_add(&finder->keys, key);
        if (number == NOT_FOUND ||
            (number == finder->meanings.count &&
             !ARRAY_PUSH(finder->meanings, meaning_of(key, source->options)))) {
            return fail_memory(source->error);
        }
        KeyMeaning meaning = fit_to_value(finder->meanings.items[number], key, value);
        ResultField field = meaning.field;
        fields->other_lists += field == FIELD_OTHER_LIST;
        if (fields->values[field].kind <= JSON_NULL ||
            meaning.rank < fields->meanings[field].rank) {
            fields->values[field] = value;
            fields->meanings[field] = meaning;
            fields->parts_key = field == FIELD_PARTS ? key : fields->parts_key;
            fields->is_word |= field == FIELD_TEXT && span_is(key, "word");
        }
    }
    return !scanner.failed;
}

bool find_fields(FieldFinder *finder, JsonValue object, ResultFields *fields) {
    if (!find_own_fields(finder, object, fields)) {
        return false;
    }
    JsonValue first = fields->values[FIELD_ALTERNATIVES];
    if (!first.kind) {
        return true;
    }
    JsonScanner scanner = json_inside(finder->source, first);
    return json_take(&scanner, &first) && find_own_fields(finder, first, fields);
}

/* A number, a string, or Google's {"seconds": 1, "nanos": 500000000}. */
static double time_of(Source *source, JsonValue value, Unit unit, bool *in_seconds) {
    double time = NAN;
    JsonValue parts[2];
    if (value.kind == JSON_OBJECT &&
        json_pick(source, value, (const char *const[]){"seconds", "nanos", NULL}, parts)) {
        double nanoseconds = 0;
        *in_seconds = true;
        return (parse_time(parts[0].text, &time) ? time : 0) +
               (parse_time(parts[1].text, &nanoseconds) ? nanoseconds / 1e9 : 0);
    }
    if (!parse_time_with_unit(value.text, &time)) {
        return NAN;
    }
    *in_seconds |= unit || states_unit(value.text);
    return unit == UNIT_MILLISECONDS && !states_unit(value.text) ? time / 1000 : time;
}

static bool read_times(FieldFinder *finder, const ResultFields *fields, TimedPiece *piece) {
    JsonValue times[2] = {fields->values[FIELD_START], fields->values[FIELD_END]};
    Unit units[2] = {fields->meanings[FIELD_START].unit, fields->meanings[FIELD_END].unit};
    ResultField field = times[0].kind ? FIELD_START : FIELD_RANGE;
    JsonValue range = fields->values[field];
    Span ends[2];
    if (field == FIELD_RANGE && range.kind == JSON_OBJECT) {
        ResultFields inside = {0};
        if (!find_own_fields(finder, range, &inside)) {
            return false;
        }
        times[0] = inside.values[FIELD_START];
        times[1] = inside.values[FIELD_END];
        units[0] = units[1] = fields->meanings[field].unit;
    } else if (range.kind >= JSON_STRING && split_time_range(range.text, ends)) {
        times[0] = (JsonValue){.kind = JSON_STRING, .text = ends[0]};
        times[1] = (JsonValue){.kind = JSON_STRING, .text = ends[1]};
        units[0] = units[1] = fields->meanings[field].unit;
    }
    piece->start = time_of(finder->source, times[0], units[0], &piece->in_seconds);
    piece->end = time_of(finder->source, times[1], units[1], &piece->in_seconds);
    if (isnan(piece->end) && !isnan(piece->start)) {
        piece->end =
            piece->start + time_of(finder->source, fields->values[FIELD_DURATION],
                                   fields->meanings[FIELD_DURATION].unit, &piece->in_seconds);
    }
    return true;
}

static bool decode_copy(Source *source, JsonValue value, Span *text) {
    return (!value.escaped || arena_keep(&source->corpus->arena, &value.text) ||
            fail_memory(source->error)) &&
           json_decode(source, value, text);
}

bool read_piece(FieldFinder *finder, const ResultFields *fields, TimedPiece *piece) {
    piece->is_punctuation = span_is(fields->values[FIELD_TYPE].text, "punctuation");
    return decode_copy(finder->source, fields->values[FIELD_TEXT], &piece->text) &&
           decode_copy(finder->source, fields->values[FIELD_SPEAKER], &piece->speaker) &&
           read_times(finder, fields, piece);
}

void field_finder_free(FieldFinder *finder) {
    dictionary_free(&finder->keys);
    free(finder->meanings.items);
}

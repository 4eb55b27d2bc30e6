/* Finding a result's segments and words by their keys and shape, whichever program wrote them. */
#include "read/formats/json/json.h"
#include "read/tabular/names.h"
#include "read/times.h"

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

typedef struct {
    JsonValue values[FIELD_COUNT];
    KeyMeaning meanings[FIELD_COUNT];
    size_t other_lists;
    Span parts_key;
    bool is_word; /* the key of its text says so */
} ResultFields;

/* The parts of one recording overlap by no more seconds than this. */
static const double MOST_OVERLAP = 0.5;

typedef struct {
    Source *source;
    Dictionary keys;
    ARRAY(KeyMeaning) meanings; /* numbered as `keys` */
    TimedTexts segments, words;
    bool is_evident; /* it has times, alternatives or an empty list of segments */
    bool is_records;
    bool was_flat;        /* the object last read */
    size_t textless_line; /* of a segment that has times and no text */
} ResultWalk;

/* Where an object stands. */
typedef enum { AT_TOP, IN_TOP_LIST, IN_OTHER_LIST, IN_PARTS, IN_PARTS_OF_TEXT } ResultPlace;

/* Above that of any listed key. */
enum { COLUMN_RANK = 100 };

/* The keys that recognisers use beyond the usual names of columns, best first. */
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
    if (span_is(key, "offsets")) {
        return (KeyMeaning){FIELD_RANGE, 0, UNIT_MILLISECONDS};
    }
    return span_is(key, "session_id")
               ? (KeyMeaning){FIELD_NAME, 0, UNIT_UNKNOWN}
               : (KeyMeaning){FIELDS[column.role], COLUMN_RANK + column.role, column.unit};
}

static bool suits_field(JsonValue value, ResultField field) {
    switch (field) {
    case FIELD_TEXT:
    case FIELD_SPEAKER:
        return value.kind < JSON_ARRAY;
    case FIELD_NAME:
        return value.kind == JSON_STRING && !is_all_digits(value.text);
    case FIELD_WORDS:
    case FIELD_ALTERNATIVES:
        return json_holds_objects(value);
    default:
        return field != FIELD_NONE && field != FIELD_PARTS && value.kind != JSON_NULL;
    }
}

/* A key such as "result" or "transcription" may hold a text, or words, or segments. */
static KeyMeaning fit_to_value(KeyMeaning meaning, Span key, JsonValue value) {
    if (suits_field(value, meaning.field)) {
        return meaning;
    }
    bool is_list = json_holds_objects(value);
    size_t rank = value.kind < JSON_ARRAY ? 0 : place_in_list(KEYS[FIELD_PARTS], key);
    if (!rank) {
        return (KeyMeaning){.field = is_list ? FIELD_OTHER_LIST : FIELD_NONE};
    }
    /* A list with no objects is the last resort, as in a result in which nothing was heard. */
    rank += value.kind == JSON_ARRAY && !is_list ? COLUMN_RANK : 0;
    return (KeyMeaning){.field = FIELD_PARTS, .rank = rank};
}

static bool find_own_fields(ResultWalk *walk, JsonValue object, ResultFields *fields) {
    Source *source = walk->source;
    JsonScanner scanner = json_inside(source, object);
    Span key = {0};
    for (JsonValue value; json_take_member(&scanner, &key, &value);) {
        uint32_t number = dictionary_add(&walk->keys, key);
        if (number == NOT_FOUND ||
            (number == walk->meanings.count &&
             !ARRAY_PUSH(walk->meanings, meaning_of(key, source->options)))) {
            return fail_memory(source->error);
        }
        KeyMeaning meaning = fit_to_value(walk->meanings.items[number], key, value);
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

/* Adds to `fields`, which start as zero. */
static bool find_fields(ResultWalk *walk, JsonValue object, ResultFields *fields) {
    if (!find_own_fields(walk, object, fields)) {
        return false;
    }
    JsonValue first = fields->values[FIELD_ALTERNATIVES];
    if (!first.kind) {
        return true;
    }
    JsonScanner scanner = json_inside(walk->source, first);
    return json_take(&scanner, &first) && find_own_fields(walk, first, fields);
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

static bool read_times(ResultWalk *walk, const ResultFields *fields, TimedText *timed) {
    JsonValue times[2] = {fields->values[FIELD_START], fields->values[FIELD_END]};
    Unit units[2] = {fields->meanings[FIELD_START].unit, fields->meanings[FIELD_END].unit};
    ResultField field = times[0].kind ? FIELD_START : FIELD_RANGE;
    JsonValue range = fields->values[field];
    Span ends[2];
    if (field == FIELD_RANGE && range.kind == JSON_OBJECT) {
        ResultFields inside = {0};
        if (!find_own_fields(walk, range, &inside)) {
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
    timed->start = time_of(walk->source, times[0], units[0], &timed->in_seconds);
    timed->end = time_of(walk->source, times[1], units[1], &timed->in_seconds);
    if (isnan(timed->end) && !isnan(timed->start)) {
        timed->end =
            timed->start + time_of(walk->source, fields->values[FIELD_DURATION],
                                   fields->meanings[FIELD_DURATION].unit, &timed->in_seconds);
    }
    return true;
}

static bool read_timed_text(ResultWalk *walk, const ResultFields *fields, TimedText *timed) {
    timed->is_punctuation = span_is(fields->values[FIELD_TYPE].text, "punctuation");
    return json_decode_copy(walk->source, fields->values[FIELD_TEXT], &timed->text) &&
           json_decode_copy(walk->source, fields->values[FIELD_SPEAKER], &timed->speaker) &&
           read_times(walk, fields, timed);
}

static bool read_value(ResultWalk *walk, JsonValue value, ResultPlace place);

/* A word with no time, such as a numeral in WhisperX, takes the end of the one before. */
static bool read_words(ResultWalk *walk, JsonValue list, TimedText *segment) {
    Source *source = walk->source;
    JsonScanner scanner = json_inside(source, list);
    size_t first = walk->words.count;
    double clock = segment->start;
    bool timed = false;
    for (JsonValue item; json_take_item(&scanner, &item);) {
        ResultFields fields = {0};
        TimedText word = {0};
        if ((item.kind == JSON_OBJECT && !find_fields(walk, item, &fields)) ||
            !read_timed_text(walk, &fields, &word)) {
            return false;
        }
        if (!timed && !isnan(word.start) && isnan(segment->start)) {
            segment->start = word.start;
            segment->in_seconds = word.in_seconds;
        }
        timed |= !isnan(word.start);
        word.start = isnan(word.start) ? clock : word.start;
        clock = word.end = isnan(word.end) ? word.start : word.end;
        segment->speaker = segment->speaker.data ? segment->speaker : word.speaker;
        if (word.text.size && !ARRAY_PUSH(walk->words, word)) {
            return fail_memory(source->error);
        }
    }
    size_t count = walk->words.count - first;
    TimedText *words = count ? &walk->words.items[first] : NULL;
    for (size_t i = 0; i < count && isnan(words[i].start); i++) {
        words[i].start = words[i].end = segment->start;
        words[i].in_seconds = segment->in_seconds;
    }
    segment->end = timed && isnan(segment->end) ? clock : segment->end;
    segment->first_word = first;
    segment->word_count = timed ? count : 0;
    walk->words.count = first + segment->word_count;
    return !count || trim_white_space(segment->text).size ||
           join_fragments(source, words, count, span_of(""), false, &segment->text);
}

static bool read_segment(ResultWalk *walk, const ResultFields *fields, TimedText segment) {
    const TimedTexts *segments = &walk->segments;
    bool has_text = segment.text.size;
    if (fields->values[FIELD_WORDS].kind &&
        !read_words(walk, fields->values[FIELD_WORDS], &segment)) {
        return false;
    }
    /* Google gives a segment only its end, and says all the words again to give their speakers. */
    if (isnan(segment.start) && !isnan(segment.end)) {
        segment.start = segments->count ? segments->items[segments->count - 1].end : 0;
    }
    if (!has_text && fields->values[FIELD_ALTERNATIVES].kind && segments->count &&
        segment.start <= segments->items[0].start) {
        return true;
    }
    if (!segment.text.data && !isnan(segment.start) && !fields->values[FIELD_ALTERNATIVES].kind) {
        walk->textless_line = segment.line;
    }
    walk->is_evident |=
        segment.text.data && (!isnan(segment.start) || fields->values[FIELD_ALTERNATIVES].kind);
    segment.text = segment.text.data ? segment.text : span_of("");
    return (isnan(segment.start) && !segment.text.size) || ARRAY_PUSH(walk->segments, segment) ||
           fail_memory(walk->source->error);
}

/* `*found` says whether they have a word. If not, they are forgotten. */
static bool read_parts(ResultWalk *walk, const ResultFields *fields, Span text, ResultPlace outer,
                       bool *found) {
    ResultField field = fields->values[FIELD_PARTS].kind ? FIELD_PARTS : FIELD_OTHER_LIST;
    JsonValue parts = fields->values[field];
    if (field == FIELD_OTHER_LIST &&
        (fields->other_lists != 1 || fields->values[FIELD_WORDS].kind)) {
        return true;
    }
    size_t first = walk->segments.count;
    bool is_vague = field != FIELD_PARTS ||
                    place_in_list("results result response output data", fields->parts_key);
    ResultPlace place =
        text.data ? IN_PARTS_OF_TEXT : (is_vague && outer == AT_TOP ? IN_OTHER_LIST : IN_PARTS);
    if (!read_value(walk, parts, place)) {
        return false;
    }
    bool timed = false;
    for (size_t i = first; i < walk->segments.count; i++) {
        *found |= trim_white_space(walk->segments.items[i].text).size > 0;
        timed |= !isnan(walk->segments.items[i].start);
    }
    walk->is_evident |= !(is_vague && text.data) && parts.kind == JSON_ARRAY &&
                        !span_trim(span_slice(parts.text, 1, parts.text.size - 1)).size;
    if (!timed && (text.size || fields->values[FIELD_WORDS].kind)) {
        *found = false;
    }
    if (!*found) {
        walk->segments.count = text.size ? first : walk->segments.count;
        return true;
    }
    return parts.kind != JSON_ARRAY ||
           join_fragments(walk->source, &walk->segments.items[first], walk->segments.count - first,
                          text, span_is(fields->parts_key, "transcription"), &text);
}

static bool is_flat(const ResultFields *fields) {
    const JsonValue *values = fields->values;
    return !values[FIELD_WORDS].kind && !values[FIELD_PARTS].kind &&
           !values[FIELD_ALTERNATIVES].kind && !values[FIELD_OTHER_LIST].kind;
}

/* Records have names of their own. Flat ones are also a table's rows, whose other fields are
   columns, unless they stand where a result has its segments, or are words or chunks. */
static bool is_record(const ResultFields *fields, ResultPlace place) {
    const JsonValue *values = fields->values;
    if (place == AT_TOP || place == IN_PARTS_OF_TEXT) {
        return place == AT_TOP && is_flat(fields);
    }
    bool is_row = is_flat(fields) && !fields->is_word && values[FIELD_RANGE].kind < JSON_ARRAY;
    return (values[FIELD_NAME].kind && (is_flat(fields) || place == IN_TOP_LIST)) ||
           (place != IN_PARTS && is_row && values[FIELD_TEXT].text.size);
}

static bool read_object(ResultWalk *walk, JsonValue object, ResultPlace place) {
    ResultFields fields = {0};
    TimedText segment = {.line = object.line};
    bool found = false;
    if (!find_fields(walk, object, &fields)) {
        return false;
    }
    walk->is_records |= !walk->is_evident && is_record(&fields, place);
    bool ok = walk->is_records || (read_timed_text(walk, &fields, &segment) &&
                                   read_parts(walk, &fields, segment.text, place, &found) &&
                                   (found || read_segment(walk, &fields, segment)));
    walk->was_flat = is_flat(&fields);
    return ok;
}

/* The results of several clips each have their own clock, or none, and are records in a row. */
static bool read_item(ResultWalk *walk, JsonValue item, ResultPlace place) {
    size_t first = walk->segments.count;
    bool ok = read_value(walk, item, place);
    if (ok && (place == IN_TOP_LIST || place == IN_OTHER_LIST) && !walk->was_flat &&
        first < walk->segments.count) {
        const TimedText *next = &walk->segments.items[first];
        walk->is_records |= (place == IN_TOP_LIST && first && isnan(next->start)) ||
                            (first && next->start + MOST_OVERLAP < next[-1].end &&
                             span_equal(next->speaker, next[-1].speaker));
    }
    return ok;
}

/* The scanner has limited the depth. */
static bool read_value(ResultWalk *walk, JsonValue value, ResultPlace place) {
    if (value.kind != JSON_ARRAY) {
        walk->is_records |= value.kind != JSON_OBJECT && place <= IN_TOP_LIST;
        return value.kind != JSON_OBJECT || read_object(walk, value, place);
    }
    JsonScanner scanner = json_inside(walk->source, value);
    bool ok = true;
    for (JsonValue item; ok && !walk->is_records && json_take_item(&scanner, &item);) {
        ok = read_item(walk, item, place == AT_TOP ? IN_TOP_LIST : place);
    }
    return ok;
}

static bool read_top(ResultWalk *walk) {
    Source *source = walk->source;
    JsonScanner scanner = json_scanner(source);
    JsonValue value = {0};
    bool in_list = json_peek(&scanner) == '[' && json_open(&scanner);
    bool ok = true;
    for (size_t i = 0;
         ok && !walk->is_records && (in_list ? json_has_item(&scanner) : json_peek(&scanner));
         i++) {
        ok = json_take(&scanner, &value) &&
             read_item(walk, value, in_list || i || json_peek(&scanner) ? IN_TOP_LIST : AT_TOP);
    }
    walk->is_records |= json_peek(&scanner) != '\0';
    Span all = {0};
    return ok && !scanner.failed &&
           (!in_list || walk->is_records ||
            join_fragments(source, walk->segments.items, walk->segments.count, all, false, &all));
}

bool read_result(Source *source, bool *read) {
    ResultWalk walk = {.source = source};
    bool ok = read_top(&walk);
    *read = ok && walk.is_evident && !walk.is_records;
    if (*read) {
        source->corpus->ids = IDS_MADE;
        source->corpus->format = "whisper";
        if (walk.segments.count == 1 && isnan(walk.segments.items[0].start)) {
            warn_source(source, 0, NULL, "the result's text is read, which has no times");
        }
        ok = walk.textless_line
                 ? fail_source(source, walk.textless_line, "the segment has no \"text\" string")
                 : add_timed_texts(source, &walk.segments, &walk.words);
    }
    dictionary_free(&walk.keys);
    free(walk.meanings.items);
    free(walk.segments.items);
    free(walk.words.items);
    return ok;
}

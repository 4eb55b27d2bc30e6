/* Finding a result's segments and words by their shape, whichever program wrote them. */
#include "read/formats/json/result.h"

#include "read/formats/json/fields.h"

/* The parts of one recording overlap by no more seconds than this. */
static const double MOST_OVERLAP = 0.5;

typedef struct {
    FieldFinder finder;
    TimedPieces segments, words;
    bool is_evident; /* it has times, alternatives or an empty list of segments */
    bool is_records;
    bool was_flat;        /* the object last read */
    size_t textless_line; /* of a segment that has times and no text */
} ResultWalk;

/* Where an object stands. */
typedef enum { AT_TOP, IN_TOP_LIST, IN_OTHER_LIST, IN_PARTS, IN_PARTS_OF_TEXT } ResultPlace;

static bool read_value(ResultWalk *walk, JsonValue value, ResultPlace place);

/* A word with no time, such as a numeral in WhisperX, takes the end of the one before. */
static bool read_words(ResultWalk *walk, JsonValue list, TimedPiece *segment) {
    Source *source = walk->finder.source;
    JsonScanner scanner = json_inside(source, list);
    size_t first = walk->words.count;
    double clock = segment->start;
    bool timed = false;
    for (JsonValue item; json_has_item(&scanner) && json_take(&scanner, &item);) {
        ResultFields fields = {0};
        TimedPiece word = {0};
        if ((item.kind == JSON_OBJECT && !find_fields(&walk->finder, item, &fields)) ||
            !read_piece(&walk->finder, &fields, &word)) {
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
    TimedPiece *words = count ? &walk->words.items[first] : NULL;
    for (size_t i = 0; i < count && isnan(words[i].start); i++) {
        words[i].start = words[i].end = segment->start;
        words[i].in_seconds = segment->in_seconds;
    }
    segment->end = timed && isnan(segment->end) ? clock : segment->end;
    segment->first_word = first;
    segment->word_count = timed ? count : 0;
    walk->words.count = first + segment->word_count;
    return !count || trim_white_space(segment->text).size ||
           join_pieces(source, words, count, span_of(""), false, &segment->text);
}

static bool read_segment(ResultWalk *walk, const ResultFields *fields, TimedPiece segment) {
    const TimedPieces *segments = &walk->segments;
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
           fail_memory(walk->finder.source->error);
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
           join_pieces(walk->finder.source, &walk->segments.items[first],
                       walk->segments.count - first, text,
                       span_is(fields->parts_key, "transcription"), &text);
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
    TimedPiece segment = {.line = object.line};
    bool found = false;
    if (!find_fields(&walk->finder, object, &fields)) {
        return false;
    }
    walk->is_records |= !walk->is_evident && is_record(&fields, place);
    bool ok = walk->is_records || (read_piece(&walk->finder, &fields, &segment) &&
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
        const TimedPiece *next = &walk->segments.items[first];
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
    JsonScanner scanner = json_inside(walk->finder.source, value);
    bool ok = true;
    for (JsonValue item;
         ok && !walk->is_records && json_has_item(&scanner) && json_take(&scanner, &item);) {
        ok = read_item(walk, item, place == AT_TOP ? IN_TOP_LIST : place);
    }
    return ok;
}

static bool read_top(ResultWalk *walk) {
    Source *source = walk->finder.source;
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
            join_pieces(source, walk->segments.items, walk->segments.count, all, false, &all));
}

bool read_result(Source *source, bool *read) {
    ResultWalk walk = {.finder = {.source = source}};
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
                 : add_pieces(source, &walk.segments, &walk.words);
    }
    field_finder_free(&walk.finder);
    free(walk.segments.items);
    free(walk.words.items);
    return ok;
}

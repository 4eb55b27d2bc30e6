/* JSON that is no recogniser's result holds a record for each segment: one to a line, as in NeMo's
   manifests, in an array, or under their ids. */
#include "base/file.h"
#include "read/formats/json/json.h"
#include "read/formats/readers.h"
#include "read/tabular/grid.h"
#include "read/times.h"
#include "text/encoding.h"

typedef struct {
    Grid grid;
    Dictionary keys; /* numbered as the columns are */
    /* For each column, the first line on which it holds an array or object, and that value. */
    ARRAY(JsonValue) nested;
} Records;

/* Records mostly repeat their keys in order, so `*column` comes in as a guess. */
static bool find_column(Records *records, Span key, size_t line, size_t *column) {
    size_t count = records->keys.keys.count;
    if (*column < count && span_equal(key, records->keys.keys.items[*column])) {
        return true;
    }
    Corpus *corpus = records->grid.corpus;
    *column = dictionary_add(&records->keys, key);
    if (*column < count) {
        return true;
    }
    if (*column == NOT_FOUND || !ARRAY_PUSH(records->nested, (JsonValue){0})) {
        return fail_memory(records->grid.source->error);
    }
    if (!grid_widen(&records->grid, count + 1, line)) {
        return false;
    }
    corpus->columns.items[count].name = arena_copy(&corpus->arena, trim_name(key));
    return corpus->columns.items[count].name || fail_memory(records->grid.source->error);
}

static bool set_field(Records *records, Span key, JsonValue value, size_t *column) {
    Grid *grid = &records->grid;
    Span text = {0};
    if (!find_column(records, key, value.line, column) ||
        !json_decode(grid->source, value, &text)) {
        return false;
    }
    if (grid_cell(grid, *column, grid->corpus->segments.count - 1).data) {
        return fail_source(grid->source, value.line, "the record has '%s' twice; remove one",
                           excerpt(key).text);
    }
    if (value.kind >= JSON_ARRAY && !records->nested.items[*column].kind) {
        records->nested.items[*column] = value;
    }
    return grid_set(grid, (*column)++, text);
}

/* A task of Label Studio has a text for each region of its audio, in the order of their drawing. */
typedef struct {
    double start;
    Span text; /* as written, with its escapes */
} RegionText;

typedef struct {
    Source *source;
    ARRAY(RegionText) texts;
    Span field; /* the form's name for them */
    bool mixed;
} TaskTexts;

static bool gather(TaskTexts *task, JsonValue value, double start) {
    if (value.kind == JSON_STRING) {
        return ARRAY_PUSH(task->texts, (RegionText){start, value.text}) ||
               fail_memory(task->source->error);
    }
    if (value.kind == JSON_ARRAY) {
        JsonScanner scanner = json_inside(task->source, value);
        bool ok = true;
        for (JsonValue item; ok && json_take_item(&scanner, &item);) {
            ok = gather(task, item, start);
        }
        return ok;
    }
    enum { RESULT, VALUE, TEXT, START, FIELD, KEYS };
    JsonValue found[KEYS];
    size_t before = task->texts.count;
    if (!json_pick(task->source, value,
                   (const char *const[]){"result", "value", "text", "start", "from_name", NULL},
                   found)) {
        return false;
    }
    start = parse_time(found[START].text, &start) ? start : 0;
    JsonValue inner = found[found[RESULT].kind ? RESULT : (found[VALUE].kind ? VALUE : TEXT)];
    bool ok = !inner.kind || gather(task, inner, start);
    if (task->texts.count > before && found[FIELD].kind) {
        task->mixed |= task->field.data && !span_equal(task->field, found[FIELD].text);
        task->field = found[FIELD].text;
    }
    task->mixed |= found[RESULT].kind && before && task->texts.count > before;
    return ok;
}

static int compare_regions(const void *first, const void *second) {
    const RegionText *a = first;
    const RegionText *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->text.data > b->text.data) - (a->text.data < b->text.data);
}

/* Makes "annotations", or a list under "transcription", one text. Leaves any other list as it is,
   and also one with several annotations or kinds of text. */
static bool unwrap_task(Source *source, Span *key, JsonValue *value) {
    bool is_full =
        span_is(*key, "annotations") && span_find(value->text, "\"from_name\"") < value->text.size;
    if (!is_full && !span_is(*key, "transcription")) {
        return true;
    }
    TaskTexts task = {.source = source};
    Buffer joined = {0};
    bool ok = gather(&task, *value, 0);
    array_sort(task.texts.items, task.texts.count, sizeof(RegionText), compare_regions);
    for (size_t i = 0; i < task.texts.count; i++) {
        buffer_add_text(&joined, i ? " " : "");
        buffer_add(&joined, task.texts.items[i].text);
    }
    *key = span_of("transcription");
    if (ok && !task.mixed && (is_full || task.texts.count)) {
        *value = (JsonValue){.kind = JSON_STRING, .escaped = true, .line = value->line};
        ok = source_keep(source, &joined, &value->text);
    }
    buffer_free(&joined);
    free(task.texts.items);
    return ok;
}

/* Replaces a nested field by the plain one that it stands for, if there is one. */
static bool unwrap_field(Source *source, Span *key, JsonValue *value) {
    JsonValue inner;
    /* lhotse writes a channel as a list, whose first number is the one that a CTM file has. */
    if (value->kind == JSON_ARRAY && span_is(*key, COLUMN_CHANNEL)) {
        JsonScanner scanner = json_inside(source, *value);
        *value = json_take_item(&scanner, &inner) ? inner : *value;
    }
    /* A task of Label Studio has its audio under "data". */
    if (value->kind == JSON_OBJECT && span_is(*key, "data")) {
        if (!json_pick(source, *value, (const char *const[]){COLUMN_AUDIO, NULL}, &inner)) {
            return false;
        }
        *key = inner.kind ? span_of(COLUMN_AUDIO) : *key;
        *value = inner.kind ? inner : *value;
    }
    /* Hugging Face's data sets keep the path inside the audio's object. */
    if (value->kind == JSON_OBJECT && span_is(*key, COLUMN_AUDIO)) {
        if (!json_pick(source, *value, (const char *const[]){"path", NULL}, &inner)) {
            return false;
        }
        *value = inner.kind ? inner : (JsonValue){.kind = JSON_NULL, .line = value->line};
    }
    return value->kind != JSON_ARRAY || unwrap_task(source, key, value);
}

static bool read_fields(Records *records, JsonScanner *scanner) {
    size_t column = 0;
    Span key = {0};
    for (JsonValue value; json_take_member(scanner, &key, &value);) {
        if (!unwrap_field(scanner->source, &key, &value) ||
            !set_field(records, key, value, &column)) {
            return false;
        }
    }
    return !scanner->failed;
}

static bool read_record(Records *records, JsonScanner *scanner) {
    if (json_peek(scanner) == '{') {
        return grid_add_row(&records->grid, scanner->line) && json_open(scanner) &&
               read_fields(records, scanner);
    }
    JsonValue value;
    return json_take(scanner, &value) &&
           fail_source(scanner->source, value.line,
                       "expected a record such as {\"id\": \"u1\", \"text\": \"...\"}, not '%s'",
                       excerpt(value.text).text);
}

static bool read_string(Records *records, JsonScanner *scanner) {
    JsonValue value;
    size_t column = 0;
    return json_take(scanner, &value) && grid_add_row(&records->grid, value.line) &&
           set_field(records, span_of("text"), value, &column);
}

static bool read_items(Records *records, JsonScanner *scanner) {
    while (json_has_item(scanner)) {
        if (!(json_peek(scanner) == '"' ? read_string : read_record)(records, scanner)) {
            return false;
        }
    }
    return !scanner->failed;
}

static bool read_sequence(Records *records) {
    Source *source = records->grid.source;
    JsonScanner scanner = json_scanner(source);
    bool array = json_peek(&scanner) == '[';
    source->corpus->format = array ? "json" : "jsonl";
    bool ok = source_describe(source, array ? "JSON records" : "JSON Lines");
    /* Where each record has its own line, the lines tell how many there are. */
    Span first = {0};
    if (next_filled_line(&(Lines){source->text, 0}, &first) && span_ends_with(first, "}") &&
        !array) {
        ok = ok && source_reserve_lines(source);
    }
    while (ok && json_peek(&scanner)) {
        ok = json_peek(&scanner) == '[' ? json_open(&scanner) && read_items(records, &scanner)
                                        : read_record(records, &scanner);
    }
    return ok;
}

/* {"u1": "text"} or {"u1": {"text": "..."}}. */
static bool read_map(Records *records, JsonValue object) {
    Source *source = records->grid.source;
    JsonScanner scanner = json_inside(source, object);
    bool ok = source_describe(source, "JSON keyed by id");
    Span key = {0};
    for (JsonValue value; ok && json_take_member(&scanner, &key, &value);) {
        JsonValue id = {.kind = JSON_STRING, .text = key, .line = value.line};
        JsonScanner fields = value.kind == JSON_OBJECT ? json_inside(source, value) : scanner;
        size_t column = 0;
        ok = grid_add_row(&records->grid, value.line) &&
             set_field(records, span_of("key"), id, &column) &&
             (value.kind == JSON_OBJECT ? read_fields(records, &fields)
                                        : set_field(records, span_of("text"), value, &column));
    }
    return ok && !scanner.failed;
}

/* What a file of one object holds. */
typedef struct {
    size_t names;   /* usual names of columns among its keys */
    size_t texts;   /* and those of them that name a text */
    size_t lists;   /* arrays of objects */
    JsonValue list; /* the last of them */
    size_t members, objects, strings;
    size_t coded;  /* keys with a digit, as ids have */
    size_t fields; /* keys that a service's result has */
} Shape;

static bool find_shape(Source *source, JsonValue object, Shape *shape) {
    JsonScanner scanner = json_inside(source, object);
    Span key = {0};
    for (JsonValue value; json_take_member(&scanner, &key, &value);) {
        shape->members += value.kind != JSON_NULL;
        shape->objects += value.kind == JSON_OBJECT;
        shape->strings += value.kind == JSON_STRING;
        shape->coded += value.kind != JSON_NULL && has_digit(key);
        shape->fields += place_in_list("status error message model language lang result", key) > 0;
        if (json_holds_objects(value)) {
            shape->lists++;
            shape->list = value;
        } else if (column_meaning(key).role != ROLE_OTHER) {
            shape->names += is_column_name(key, source->options);
            shape->texts += names_text(key, source->options);
        }
    }
    return !scanner.failed;
}

/* Unless its keys look like ids, a map holds texts or records, and not some of each as a service's
   result does. */
static bool check_map(Source *source, JsonValue object, const Shape *shape) {
    bool has_ids = shape->coded * 2 > shape->members;
    if (!has_ids && (shape->objects ? shape->objects : shape->strings) < shape->members) {
        return fail_source(source, 0,
                           "this JSON is of an unknown layout, and not records, a map from ids to "
                           "texts or a recogniser's result; save its transcript as SRT, a table or "
                           "plain text");
    }
    if (has_ids || !shape->fields || !shape->strings || source->options->id_column) {
        return true;
    }
    fail_source(source, 0, "the keys may be ids, or the fields of one result");
    offer_source(source, source->error, "id-column", span_of("key"), "each key is an id");
    JsonScanner scanner = json_inside(source, object);
    Span key = {0};
    for (JsonValue value; json_take_member(&scanner, &key, &value);) {
        offer_source(source, source->error, "text-column", key, "%s", excerpt(value.text).text);
    }
    return false;
}

static bool read_object(Records *records, JsonValue object) {
    Source *source = records->grid.source;
    Shape shape = {0};
    if (!find_shape(source, object, &shape)) {
        return false;
    }
    if (shape.lists == 1 && !shape.texts) {
        JsonScanner scanner = json_inside(source, shape.list);
        return source_describe(source, "JSON records") && read_items(records, &scanner);
    }
    return shape.names || shape.lists
               ? read_sequence(records)
               : check_map(source, object, &shape) && read_map(records, object);
}

static bool read_named_text(Source *source, Span name, Span *text) {
    char *relative = span_copy(name);
    char *path = relative ? path_join(path_folder(span_of(source->path)), relative) : NULL;
    Buffer content = {0};
    bool ok =
        (path && strings_add(&source->corpus->files, span_of(path))) || fail_memory(source->error);
    if (ok && (!source->on_disk || !path_is_file(path))) {
        ok = fail_source(source, 0, "text_filepath names %s, which is not a file here", path);
    }
    ok = ok &&
         read_text_file(path, source->options->encoding, &content, source->listener,
                        source->error) &&
         source_keep(source, &content, text);
    buffer_free(&content);
    free(path);
    free(relative);
    return ok;
}

/* NeMo takes a record's reference from "text", or else a file, or else "normalized_text". */
static bool apply_nemo_fallbacks(Records *records) {
    Grid *grid = &records->grid;
    size_t files = dictionary_find(&records->keys, span_of("text_filepath"));
    size_t spare = dictionary_find(&records->keys, span_of("normalized_text"));
    size_t column = dictionary_find(&records->keys, span_of("text"));
    const ReadOptions *options = grid->source->options;
    if ((files == NOT_FOUND && (spare == NOT_FOUND || column == NOT_FOUND)) ||
        (options->text_column ? strcmp(options->text_column, "text") != 0
                              : options->side != SIDE_REFERENCE)) {
        return true;
    }
    bool ok = find_column(records, span_of("text"), 0, &column);
    for (size_t row = 0; ok && row < grid->corpus->segments.count; row++) {
        Span *text = &grid->corpus->columns.items[column].values[row];
        if (!text->data && grid_cell(grid, files, row).size) {
            ok = read_named_text(grid->source, grid_cell(grid, files, row), text);
        } else if (!text->data) {
            *text = grid_cell(grid, spare, row);
        }
    }
    return ok;
}

/* Offers the other fields that hold strings. */
static bool refuse_nested(const Records *records, size_t nested, const char *option) {
    Source *source = records->grid.source;
    fail_source(source, records->nested.items[nested].line,
                "'%s' holds a list or an object, not a string",
                excerpt(records->keys.keys.items[nested]).text);
    for (size_t column = 0; column < source->corpus->columns.count; column++) {
        Span name = span_of(grid_name(&records->grid, column));
        uint32_t key = dictionary_find(&records->keys, name);
        if (key != NOT_FOUND && !records->nested.items[key].kind) {
            offer_source(source, source->error, option, name, "%s",
                         excerpt(grid_sample(&records->grid, column)).text);
        }
    }
    return false;
}

/* A cell that holds an array or object points at it as it is written. */
static bool check_not_nested(const Records *records) {
    const Corpus *corpus = records->grid.corpus;
    for (size_t column = 0; column < records->nested.count; column++) {
        JsonValue nested = records->nested.items[column];
        for (size_t row = 0; nested.kind && row < corpus->segments.count; row++) {
            const Segment *segment = &corpus->segments.items[row];
            if (segment->text == nested.text.data || segment->id == nested.text.data) {
                return refuse_nested(records, column,
                                     segment->id == nested.text.data ? "id-column" : "text-column");
            }
        }
    }
    return true;
}

/* `object` is the file's only value, or NULL. */
static bool read_records(Source *source, const JsonValue *object) {
    Records records = {
        .grid = {.source = source, .corpus = source->corpus, .kind = GRID_RECORDS, .headed = true}};
    bool ok = (object ? read_object(&records, *object) : read_sequence(&records)) &&
              apply_nemo_fallbacks(&records) && grid_to_segments(&records.grid) &&
              check_not_nested(&records);
    dictionary_free(&records.keys);
    free(records.nested.items);
    return ok;
}

bool looks_like_json(const Source *source) {
    Span text = span_trim(source->text);
    bool array = span_starts_with(text, "[");
    text = span_trim(span_slice(text, array, text.size));
    return span_starts_with(text, "{") &&
           span_starts_with(span_trim(span_slice(text, 1, text.size)), "\"");
}

bool read_json_lines(Source *source) {
    bool read = false;
    /* A single line is a record, even if it has the times of its words. */
    bool is_one_line = !span_has(span_trim(source->text), '\n');
    return (is_one_line || read_result(source, &read)) && (read || read_records(source, NULL));
}

bool read_json(Source *source) {
    bool read = false;
    bool ok = read_result(source, &read);
    if (!ok || read) {
        return ok;
    }
    JsonScanner scanner = json_scanner(source);
    JsonValue object;
    bool is_object =
        json_peek(&scanner) == '{' && json_take(&scanner, &object) && !json_peek(&scanner);
    return read_records(source, is_object ? &object : NULL);
}

bool read_whisper(Source *source) {
    Span text = span_trim(source->text);
    bool is_json = span_starts_with(text, "{") || span_starts_with(text, "[");
    return is_json ? read_json(source) : read_tsv(source);
}

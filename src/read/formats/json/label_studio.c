/* A task has a text for each region of its audio, in the order in which they were drawn. */
#include "read/formats/json/label_studio.h"

#include "read/times.h"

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
        for (JsonValue item; ok && json_has_item(&scanner) && json_take(&scanner, &item);) {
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

bool unwrap_task(Source *source, Span *key, JsonValue *value) {
    if (value->kind == JSON_OBJECT && span_is(*key, "data")) {
        JsonValue audio;
        bool ok = json_pick(source, *value, (const char *const[]){COLUMN_AUDIO, NULL}, &audio);
        *key = audio.kind ? span_of(COLUMN_AUDIO) : *key;
        *value = audio.kind ? audio : *value;
        return ok;
    }
    bool is_full =
        span_is(*key, "annotations") && span_find(value->text, "\"from_name\"") < value->text.size;
    if (value->kind != JSON_ARRAY || !(is_full || span_is(*key, "transcription"))) {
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

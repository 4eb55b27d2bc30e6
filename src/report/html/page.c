/* Filling assets/report.html with its style, its script and the results, which the script shows.
   Users' text enters the page only as JSON. */
#include "report/html/page.h"

#include "base/embedded.h"
#include "report/json/summary.h"
#include "report/text/notes.h"

#define ASSETS "src/report/assets/"

/* Of each system, unit and kind of edit. confusions.csv has the rest. */
enum { CONFUSIONS_SHOWN = 50 };

/* The modules of the script. Each comes after those whose constants it uses while loading. */
static const char *const MODULES[] = {
    ASSETS "data.js",      ASSETS "format.js",   ASSETS "dom.js",     ASSETS "chart.js",
    ASSETS "overview.js",  ASSETS "groups.js",   ASSETS "lengths.js", ASSETS "errors.js",
    ASSETS "alignment.js", ASSETS "segments.js", ASSETS "main.js"};

static void put_confusions(JsonBuilder *json, cJSON *parent, size_t rate, ConfusionList list) {
    size_t shown[EDIT_INSERTION + 1] = {0};
    cJSON *rows = json_put_array(json, parent, UNIT_NAMES[rate]);
    for (size_t i = 0; i < list.count; i++) {
        const Confusion *confusion = &list.items[i];
        if (shown[confusion->edit]++ < CONFUSIONS_SHOWN) {
            cJSON *row = json_put_array(json, rows, NULL);
            json_put_span(json, row, NULL, confusion->reference);
            json_put_span(json, row, NULL, confusion->hypothesis);
            json_put_count(json, row, NULL, confusion->count);
        }
    }
}

/* Frees `text`. */
static void put_note(JsonBuilder *json, cJSON *parent, const char *key, Buffer *text) {
    json->failed |= text->failed;
    json_put_span(json, parent, key, buffer_span(text));
    buffer_free(text);
}

static void put_notes(JsonBuilder *json, cJSON *notes, const Summary *summary) {
    static const struct {
        const char *key;
        SummaryNote *write;
    } NOTES[] = {
        {"intervals", note_intervals}, {"causes", note_causes},           {"control", note_control},
        {"merges", note_merges},       {"comparisons", note_comparisons}, {"common", note_common},
        {"spread", note_spread}};
    for (size_t i = 0; i < COUNT_OF(NOTES); i++) {
        Buffer text = {0};
        NOTES[i].write(summary, &text);
        put_note(json, notes, NOTES[i].key, &text);
    }
    json_put_text(json, notes, "missing", NOTE_MISSING);
}

static void put_groupings(JsonBuilder *json, cJSON *list, const Scoring *scoring) {
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        const Grouping *grouping = &scoring->groupings.items[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "column", grouping->column);
        cJSON *names = json_put_array(json, item, "names");
        for (size_t name = 0; name < grouping->names.keys.count; name++) {
            json_put_span(json, names, NULL, grouping->names.keys.items[name]);
        }
    }
}

/* A page is passed round more freely than its folder, so it holds no path. It shows no list of ids.
 */
static void remove_unshown(cJSON *transcript) {
    static const char *const KEYS[] = {"reading", "duplicates", "too_short", "missing", "extra"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(transcript, KEYS[i]);
    }
}

/* The fields of summary.json, and those that only the page has. */
static void add_summary(PageContent content, Buffer *out) {
    JsonBuilder json = {0};
    cJSON *object = cJSON_CreateObject();
    put_summary(&json, object, content.summary);
    remove_unshown(json_get(object, "reference"));
    cJSON_DeleteItemFromObjectCaseSensitive(json_get(object, "reference"), "name");
    size_t number = 0;
    JSON_EACH(system, json_get(object, "systems")) {
        Buffer note = {0};
        note_attribution(&content.summary->systems[number], &note);
        put_note(&json, system, "note", &note);
        cJSON *confusions = json_put_object(&json, system, "confusions");
        for (size_t rate = 0; rate < TALLY_RATES; rate++) {
            put_confusions(&json, confusions, rate,
                           confusions_of(content.confusions, number, rate == RATE_CHARS));
        }
        remove_unshown(system);
        number++;
    }
    put_groupings(&json, json_put_array(&json, object, "groupings"), content.scoring);
    put_notes(&json, json_put_object(&json, object, "notes"), content.summary);
    Buffer text = {0};
    json_print_compact(object, &text);
    html_add_json(out, buffer_span(&text));
    out->failed |= json.failed || text.failed;
    buffer_free(&text);
    cJSON_Delete(object);
}

/* A page that is one file cannot import, so the modules become one, less their imports. */
static void add_script(Buffer *out) {
    for (size_t i = 0; i < COUNT_OF(MODULES); i++) {
        Span rest = embedded_find(MODULES[i]);
        bool in_import = false;
        for (Span line; span_next(&rest, '\n', &line);) {
            in_import = in_import || span_starts_with(line, "import ");
            if (!in_import) {
                buffer_add(out, line);
                buffer_add_byte(out, '\n');
            }
            in_import = in_import && !span_ends_with(line, ";");
        }
    }
}

bool html_write(PageContent content, Stream *stream, Error *error) {
    Buffer *out = &stream->buffer;
    Span rest = embedded_find(ASSETS "report.html");
    for (Span line; span_next(&rest, '\n', &line) && rest.data;) {
        if (span_is(line, "{{style}}")) {
            buffer_add(out, embedded_find(ASSETS "page.css"));
            buffer_add(out, embedded_find(ASSETS "segments.css"));
            buffer_add(out, embedded_find(ASSETS "media.css"));
        } else if (span_is(line, "{{script}}")) {
            add_script(out);
        } else if (span_is(line, "{{summary}}")) {
            add_summary(content, out);
        } else if (!span_is(line, "{{segments}}")) {
            buffer_add(out, line);
        } else if (!page_segments_write(content.segments, stream, error)) {
            return false;
        }
        buffer_add_byte(out, '\n');
    }
    return stream_step(stream, error);
}

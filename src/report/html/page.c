/* Filling assets/report.html with its style, its script and the results, which the script shows.
   Users' text enters the page only as JSON. */
#include "report/html/page.h"

#include "base/embedded.h"
#include "report/html/audio_links.h"
#include "report/html/letters.h"
#include "report/json/summary.h"
#include "report/text/attribution.h"
#include "report/text/char_causes.h"
#include "report/text/flags.h"
#include "report/text/held_out.h"
#include "report/text/notes.h"
#include "report/text/own_script.h"
#include "report/text/scores.h"

#define ASSETS "src/report/assets/"

/* Of each system, unit and kind of edit. confusions.csv has the rest. */
enum { CONFUSIONS_SHOWN = 50 };

/* The modules of the script. Each comes after those whose constants it uses while loading. */
static const char *const MODULES[] = {
    ASSETS "data.js",       ASSETS "format.js",   ASSETS "address.js",  ASSETS "dom.js",
    ASSETS "names.js",      ASSETS "chart.js",    ASSETS "figure.js",   ASSETS "alignment.js",
    ASSETS "letters.js",    ASSETS "texts.js",    ASSETS "search.js",   ASSETS "listing.js",
    ASSETS "audio.js",      ASSETS "passages.js", ASSETS "overview.js", ASSETS "stages.js",
    ASSETS "comparison.js", ASSETS "groups.js",   ASSETS "lengths.js",  ASSETS "errors.js",
    ASSETS "marked.js",     ASSETS "preview.js",  ASSETS "detail.js",   ASSETS "stepper.js",
    ASSETS "filters.js",    ASSETS "segments.js", ASSETS "main.js"};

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
    } NOTES[] = {{"intervals", note_intervals},     {"causes", note_causes},
                 {"control", note_control},         {"merges", note_merges},
                 {"comparisons", note_comparisons}, {"common", note_common},
                 {"spread", note_spread},           {"as_written", note_as_written},
                 {"held_out", note_held_out},       {"own_script", note_own_script},
                 {"cer_leads", note_why_cer}};
    for (size_t i = 0; i < COUNT_OF(NOTES); i++) {
        Buffer text = {0};
        NOTES[i].write(summary, &text);
        put_note(json, notes, NOTES[i].key, &text);
    }
    json_put_text(json, notes, "missing", NOTE_MISSING);
    cJSON *meanings = json_put_array(json, notes, "meanings");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        Buffer text = {0};
        note_cause_meaning(cause, &text);
        put_note(json, meanings, NULL, &text);
    }
}

/* The parts of the printed summary that the page shows as they are. */
static void put_passages(JsonBuilder *json, cJSON *parent, const Summary *summary) {
    static const char *const KINDS[] = {
        [PASSAGE_HEADING] = "heading",    [PASSAGE_PARAGRAPH] = "paragraph",
        [PASSAGE_VERBATIM] = "paragraph", [PASSAGE_TABLE] = "table",
        [PASSAGE_TEXT_COLUMN] = "text",   [PASSAGE_NUMBER_COLUMN] = "number",
        [PASSAGE_CELL] = "cell"};
    static const struct {
        const char *key;
        void (*describe)(const Summary *summary, Document *document);
    } PARTS[] = {{"own_script", describe_own_script},
                 {"references", describe_references},
                 {"denominator", describe_denominator},
                 {"char_causes", describe_char_causes}};
    for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
        Document document = {0};
        PARTS[part].describe(summary, &document);
        cJSON *list = json_put_array(json, parent, PARTS[part].key);
        for (size_t i = 0; i < document.passages.count; i++) {
            cJSON *row = json_put_array(json, list, NULL);
            json_put_text(json, row, NULL, KINDS[document.passages.items[i].kind]);
            json_put_span(json, row, NULL, document.passages.items[i].text);
        }
        json->failed |= document.scratch.failed;
        document_free(&document);
    }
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

/* The page shows neither how the files were read nor any list of ids. */
static void remove_unshown(cJSON *transcript) {
    static const char *const KEYS[] = {"reading",        "duplicates", "too_short",
                                       "unintelligible", "missing",    "extra"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(transcript, KEYS[i]);
    }
}

/* The fields of summary.json, and those that only the page has. */
static bool add_summary(PageContent content, Buffer *out, Error *error) {
    JsonBuilder json = {0};
    cJSON *object = cJSON_CreateObject();
    put_summary(&json, object, content.summary);
    remove_unshown(json_get(object, "reference"));
    cJSON_DeleteItemFromObjectCaseSensitive(json_get(object, "reference"), "name");
    size_t number = 0;
    JSON_EACH(system, json_get(object, "systems")) {
        Buffer note = {0};
        add_own_script(&content.summary->systems[number].own_script, &note);
        put_note(&json, system, "lead", &note);
        note_attribution(&content.summary->systems[number], &note);
        put_note(&json, system, "note", &note);
        note_system_flags(&content.summary->systems[number], &note);
        put_note(&json, system, "flag_note", &note);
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
    put_passages(&json, json_put_object(&json, object, "passages"), content.summary);
    json_put_bool(&json, object, "characters_are_words",
                  scoring_profile(content.scoring)->characters_are_words);
    bool ok = put_letters(&json, json_put_array(&json, object, "letters"), content.scoring, error);
    Buffer text = {0};
    json_print_compact(object, &text);
    html_add_json(out, buffer_span(&text));
    out->failed |= json.failed || text.failed;
    buffer_free(&text);
    cJSON_Delete(object);
    return ok;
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
    bool ok = true;
    for (Span line; ok && span_next(&rest, '\n', &line) && rest.data;) {
        if (span_is(line, "{{style}}")) {
            buffer_add(out, embedded_find(ASSETS "page.css"));
            buffer_add(out, embedded_find(ASSETS "segments.css"));
            buffer_add(out, embedded_find(ASSETS "media.css"));
        } else if (span_is(line, "{{script}}")) {
            add_script(out);
        } else if (span_is(line, "{{summary}}")) {
            ok = add_summary(content, out, error);
        } else if (span_is(line, "{{segments}}")) {
            ok = page_segments_write(content.segments, stream, error);
        } else if (span_is(line, "{{audio}}")) {
            ok = write_audio_links(content.scoring, content.segments, stream, error);
        } else {
            buffer_add(out, line);
        }
        buffer_add_byte(out, '\n');
    }
    return ok && stream_step(stream, error);
}

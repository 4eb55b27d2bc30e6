/* Filling assets/report.html with its style, its script and the results, which the script shows.
   Users' text enters the page only as JSON. */
#include "report/html/html.h"

#include "base/embedded.h"
#include "base/file.h"
#include "corpus/recordings.h"
#include "read/clips.h"
#include "report/json/put.h"
#include "report/link.h"
#include "report/text/describe.h"

#define ASSETS "src/report/assets/"

/* Of each system, unit and kind of edit. confusions.csv has the rest. */
enum { CONFUSIONS_SHOWN = 50 };

/* The modules of the script. Each comes after those whose constants it uses while loading. */
static const char *const MODULES[] = {
    ASSETS "data.js",     ASSETS "format.js",   ASSETS "address.js",  ASSETS "dom.js",
    ASSETS "names.js",    ASSETS "chart.js",    ASSETS "figure.js",   ASSETS "alignment.js",
    ASSETS "letters.js",  ASSETS "texts.js",    ASSETS "search.js",   ASSETS "listing.js",
    ASSETS "audio.js",    ASSETS "passages.js", ASSETS "overview.js", ASSETS "stages.js",
    ASSETS "groups.js",   ASSETS "lengths.js",  ASSETS "errors.js",   ASSETS "marked.js",
    ASSETS "preview.js",  ASSETS "detail.js",   ASSETS "stepper.js",  ASSETS "filters.js",
    ASSETS "segments.js", ASSETS "main.js"};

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
    } NOTES[] = {{"intervals", note_intervals}, {"causes", note_causes},
                 {"merges", note_merges},

                 {"held_out", note_held_out},   {"own_script", note_own_script},
                 {"cer_leads", note_why_cer}};
    for (size_t i = 0; i < COUNT_OF(NOTES); i++) {
        Buffer text = {0};
        NOTES[i].write(summary, &text);
        put_note(json, notes, NOTES[i].key, &text);
    }
    json_put_text(json, notes, "missing", NOTE_MISSING);
    cJSON *meanings = json_put_array(json, notes, "meanings");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        json_put_text(json, meanings, NULL, CAUSE_MEANINGS[cause]);
    }
}

/* Moves what the document holds to the page. */
static void put_passages(JsonBuilder *json, cJSON *parent, const char *key, Document *document) {
    static const char *const KINDS[] = {
        [PASSAGE_HEADING] = "heading",    [PASSAGE_PARAGRAPH] = "paragraph",
        [PASSAGE_VERBATIM] = "paragraph", [PASSAGE_TABLE] = "table",
        [PASSAGE_TEXT_COLUMN] = "text",   [PASSAGE_NUMBER_COLUMN] = "number",
        [PASSAGE_CELL] = "cell"};
    cJSON *list = json_put_array(json, parent, key);
    for (size_t i = 0; i < document->passages.count; i++) {
        cJSON *row = json_put_array(json, list, NULL);
        json_put_text(json, row, NULL, KINDS[document->passages.items[i].kind]);
        json_put_span(json, row, NULL, document->passages.items[i].text);
    }
    document->passages.count = 0;
}

/* The parts of the printed summary that the page shows as they are. */
static void put_printed_parts(JsonBuilder *json, cJSON *parent, const Summary *summary) {
    Document document = {.wide = true};
    describe_stages(summary, &document);
    describe_own_script(summary, &document);
    describe_char_causes(summary, &document);
    describe_control(summary, &document);
    put_passages(json, parent, "stages", &document);
    describe_denominator(summary, &document);
    put_passages(json, parent, "denominator", &document);
    describe_references(summary, &document);
    put_passages(json, parent, "references", &document);
    describe_comparisons(summary, false, &document);
    put_passages(json, parent, "comparison", &document);
    describe_segment_rates(summary, &document);
    put_passages(json, parent, "rates", &document);
    describe_bins(summary, AXIS_LENGTH, &document);
    put_passages(json, parent, "length", &document);
    describe_bins(summary, AXIS_DURATION, &document);
    put_passages(json, parent, "duration", &document);
    json->failed |= document.text.failed;
    document_free(&document);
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
static bool add_summary(const Results *results, Buffer *out, Error *error) {
    JsonBuilder json = {0};
    cJSON *object = cJSON_CreateObject();
    put_summary(&json, object, results->summary);
    remove_unshown(json_get(object, "reference"));
    cJSON_DeleteItemFromObjectCaseSensitive(json_get(object, "reference"), "name");
    size_t number = 0;
    JSON_EACH(system, json_get(object, "systems")) {
        Buffer note = {0};
        add_own_script(&results->summary->systems[number].own_script, &note);
        put_note(&json, system, "lead", &note);
        note_attribution(&results->summary->systems[number], &note);
        put_note(&json, system, "note", &note);
        note_system_flags(&results->summary->systems[number], &note);
        put_note(&json, system, "flag_note", &note);
        cJSON *confusions = json_put_object(&json, system, "confusions");
        for (size_t rate = 0; rate < TALLY_RATES; rate++) {
            put_confusions(&json, confusions, rate,
                           confusions_of(results->confusions, number, rate == RATE_CHARS));
        }
        remove_unshown(system);
        number++;
    }
    put_groupings(&json, json_put_array(&json, object, "groupings"), results->scoring);
    put_notes(&json, json_put_object(&json, object, "notes"), results->summary);
    put_printed_parts(&json, json_put_object(&json, object, "passages"), results->summary);
    json_put_bool(&json, object, "characters_are_words",
                  scoring_profile(results->scoring)->characters_are_words);
    bool ok = put_letters(&json, json_put_array(&json, object, "letters"), results->scoring, error);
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

/* The last audio file that was linked. Most files are in the folder of the one before. */
typedef struct {
    Buffer path, url;
} LastLink;

static bool link_file(LastLink *last, const Settings *settings, const char *path, Error *error) {
    Buffer plain = {0};
    if (last->path.size &&
        span_equal(path_folder(buffer_span(&last->path)), path_folder(span_of(path)))) {
        last->url.size -= path_name(buffer_span(&last->url)).size;
        add_url_escaped(&last->url, path_name(span_of(path)));
    } else {
        buffer_clear(&last->url);
        add_audio_link(&plain, settings->out, settings->reading[SIDE_REFERENCE].audio_folder, path);
        add_url_escaped(&last->url, buffer_span(&plain));
    }
    buffer_clear(&last->path);
    buffer_add_text(&last->path, path);
    last->url.failed |= plain.failed || last->path.failed;
    buffer_free(&plain);
    return buffer_check(&last->url, error);
}

static bool add_clip(LastLink *last, const Settings *settings, Clip clip, Buffer *out,
                     Error *error) {
    if (span_is(buffer_span(&last->path), clip.path)) {
        buffer_add_text(out, "[0,");
    } else if (link_file(last, settings, clip.path, error)) {
        buffer_format(out, "[\"%.*s\",", SPAN_ARGS(buffer_span(&last->url)));
    } else {
        return false;
    }
    html_add_milliseconds(out, clip.start);
    buffer_add_byte(out, ',');
    html_add_milliseconds(out, clip.end);
    buffer_add_byte(out, ']');
    return true;
}

/* The page is published, so the names lose their folders. */
static void add_sought(const ClipFinder *finder, size_t row, Buffer *out) {
    Span names[CLIP_NAMES];
    Buffer list = {0};
    clip_names(finder, row, names);
    for (size_t i = 0; i < CLIP_NAMES; i++) {
        const char *start = short_name(names[i], 1).data;
        names[i] = span_slice(names[i], start ? (size_t)(start - names[i].data) : 0, names[i].size);
        bool repeated = false;
        for (size_t earlier = 0; earlier < i; earlier++) {
            repeated |= span_equal(names[earlier], names[i]);
        }
        if (names[i].size && !repeated) {
            buffer_add_text(&list, list.size ? "," : "");
            json_quote(names[i], &list);
        }
    }
    buffer_add_text(out, "{\"sought\":[");
    html_add_json(out, buffer_span(&list));
    buffer_add_text(out, "]}");
    out->failed |= list.failed;
    buffer_free(&list);
}

/* A link from the results folder for each segment that the page shows, or null without --audio. */
static bool write_audio_links(const Scoring *scoring, const PageSegments *page, Stream *stream,
                              Error *error) {
    const Reference *reference = &scoring->reference;
    const char *folder = scoring->settings.reading[SIDE_REFERENCE].audio_folder;
    Buffer *out = &stream->buffer;
    if (!folder) {
        buffer_add_text(out, "null");
        return true;
    }
    ClipFinder finder;
    LastLink last = {0};
    bool ok = clip_finder_start(&finder, &reference->corpus, folder, error);
    finder.suits = suits_browsers;
    buffer_add_byte(out, '[');
    for (size_t segment = 0, rows = 0; ok && segment < reference->count; segment++) {
        if (page_shows(page, segment)) {
            Clip clip;
            buffer_add_text(out, rows++ ? ",\n" : "");
            ok = clip_find(&finder, reference_row(reference, segment), &clip);
            if (ok && !clip.path) {
                add_sought(&finder, reference_row(reference, segment), out);
            }
            ok = ok && (!clip.path || add_clip(&last, &scoring->settings, clip, out, error)) &&
                 stream_step(stream, error);
        }
    }
    buffer_add_byte(out, ']');
    clip_finder_free(&finder);
    buffer_free(&last.path);
    buffer_free(&last.url);
    return ok;
}

bool write_page(Results *results, Stream *stream, Error *error) {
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
            ok = add_summary(results, out, error);
        } else if (span_is(line, "{{segments}}")) {
            ok = page_segments_write(results->page, stream, error);
        } else if (span_is(line, "{{audio}}")) {
            ok = write_audio_links(results->scoring, results->page, stream, error);
        } else {
            buffer_add(out, line);
        }
        buffer_add_byte(out, '\n');
    }
    return ok && stream_step(stream, error);
}

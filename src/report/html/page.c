/* Filling assets/report.html with its style, its script and the results, which the script shows.
   Users' text enters the page only as JSON. */
#include "report/html/page.h"

#include "base/embedded.h"
#include "report/html/segments.h"

#define ASSETS "src/report/assets/"

/* Of each system, unit and kind of edit. confusions.csv has the rest. */
enum { CONFUSIONS_SHOWN = 50 };

/* The fields of the summary that the page shows. Paths and how files were read are not among them,
   so that scoring a results folder again gives the same page. */
static const char *const SUMMARY_FIELDS[] = {"signature", "version", "profile",     "control",
                                             "intervals", "ranking", "comparisons", NULL};
static const char *const REFERENCE_FIELDS[] = {"sha256",   "segments", "words",  "chars",
                                               "duration", "unmapped", "merges", NULL};
static const char *const SYSTEM_FIELDS[] = {
    "name",        "stages", "unmapped",    "attribution",  "attribution_detail",
    "merged_hits", "groups", "correlation", "distribution", "bins",
    "rank",        NULL};

/* The modules of the script. Each comes after those whose constants it uses while loading. */
static const char *const MODULES[] = {
    ASSETS "data.js",      ASSETS "format.js",   ASSETS "dom.js",     ASSETS "chart.js",
    ASSETS "overview.js",  ASSETS "groups.js",   ASSETS "lengths.js", ASSETS "errors.js",
    ASSETS "alignment.js", ASSETS "segments.js", ASSETS "main.js"};

/* Opens an object and adds the fields, each with a comma after it. */
static void start_object(const cJSON *object, const char *const *fields, Buffer *out) {
    buffer_add_byte(out, '{');
    for (; *fields; fields++) {
        buffer_format(out, "\"%s\":", *fields);
        json_print_compact(json_get(object, *fields), out);
        buffer_add_byte(out, ',');
    }
}

static void add_confusions(ConfusionList list, Buffer *out) {
    size_t shown[EDIT_INSERTION + 1] = {0};
    buffer_add_byte(out, '[');
    for (size_t i = 0; i < list.count; i++) {
        const Confusion *confusion = &list.items[i];
        if (shown[confusion->edit]++ < CONFUSIONS_SHOWN) {
            buffer_add_text(out, i ? ",[" : "[");
            json_quote(confusion->reference, out);
            buffer_add_byte(out, ',');
            json_quote(confusion->hypothesis, out);
            buffer_add_byte(out, ',');
            buffer_add_unsigned(out, confusion->count);
            buffer_add_byte(out, ']');
        }
    }
    buffer_add_byte(out, ']');
}

static void add_systems(const cJSON *summary, const Confusions *confusions, Buffer *out) {
    size_t number = 0;
    JSON_EACH(system, json_get(summary, "systems")) {
        buffer_add_text(out, number ? "," : "");
        start_object(system, SYSTEM_FIELDS, out);
        buffer_format(out, "\"missing\":%d,\"extra\":%d,\"confusions\":{\"words\":",
                      cJSON_GetArraySize(json_get(system, "missing")),
                      cJSON_GetArraySize(json_get(system, "extra")));
        add_confusions(confusions_of(confusions, number, false), out);
        buffer_add_text(out, ",\"chars\":");
        add_confusions(confusions_of(confusions, number++, true), out);
        buffer_add_text(out, "}}");
    }
}

static void add_groupings(const Scoring *scoring, Buffer *out) {
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        const Grouping *grouping = &scoring->groupings.items[i];
        buffer_add_text(out, i ? ",{\"column\":" : "{\"column\":");
        json_quote(span_of(grouping->column), out);
        buffer_add_text(out, ",\"names\":[");
        for (size_t name = 0; name < grouping->names.keys.count; name++) {
            buffer_add_text(out, name ? "," : "");
            json_quote(grouping->names.keys.items[name], out);
        }
        buffer_add_text(out, "]}");
    }
}

static void add_summary(const Scoring *scoring, const cJSON *summary, const Confusions *confusions,
                        Buffer *out) {
    const cJSON *reference = json_get(summary, "reference");
    Buffer json = {0};
    start_object(summary, SUMMARY_FIELDS, &json);
    buffer_add_text(&json, "\"reference\":");
    start_object(reference, REFERENCE_FIELDS, &json);
    buffer_add_text(&json, "\"excluded\":");
    buffer_add_unsigned(&json, json_count(reference, "excluded"));
    buffer_add_text(&json, "},\"systems\":[");
    add_systems(summary, confusions, &json);
    buffer_add_text(&json, "],\"groupings\":[");
    add_groupings(scoring, &json);
    buffer_add_text(&json, "]}");
    html_add_json(out, buffer_span(&json));
    out->failed |= json.failed;
    buffer_free(&json);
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

bool html_write(const Scoring *scoring, const cJSON *summary, const Confusions *confusions,
                Stream *stream, Error *error) {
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
            add_summary(scoring, summary, confusions, out);
        } else if (!span_is(line, "{{segments}}")) {
            buffer_add(out, line);
        } else if (!html_write_segments(scoring, stream, error)) {
            return false;
        }
        buffer_add_byte(out, '\n');
    }
    return stream_step(stream, error);
}

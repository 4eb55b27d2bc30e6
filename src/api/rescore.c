/* Turning a results folder's manifest back into a scoring. */
#include "api/rescore.h"

#include "api/load.h"
#include "api/option_table.h"
#include "base/file.h"
#include "score/summary.h"

/* Adds a file of the folder as an argument, or as the value of `option` unless that is NULL. */
static bool add_file(const StoredResults *stored, const char *name, const char *option,
                     of_options *options, Error *error) {
    char *path = path_join(span_of(stored->folder), name);
    bool ok = path || fail_memory(error);
    if (ok && option) {
        ok = options_set(options, option, path, error);
    } else if (ok) {
        ok = of_options_add_argument(options, path, NULL) == OF_OK || fail_memory(error);
    }
    free(path);
    return ok;
}

static bool add_transcripts(const StoredResults *stored, const char *key, const char *option,
                            of_options *options, Error *error) {
    JSON_EACH(item, json_get(stored->manifest, key)) {
        const char *file = json_text(item, "file");
        if (!checksums_find(&stored->checksums, file) || !json_text(item, "name")[0]) {
            return fail_input(error, stored->folder, 0,
                              MANIFEST_FILE " names '%s', which " CHECKSUMS_FILE " does not list",
                              file);
        }
        if (!add_file(stored, file, option, options, error) ||
            (!option && !options_set(options, "name", json_text(item, "name"), error))) {
            return false;
        }
    }
    return true;
}

static bool make_options(const Call *call, const StoredResults *stored, of_options *options) {
    Error *error = call->error;
    const char *threads = option_text(call->options, "threads");
    return options_from_json(options, SHAPES_RESULTS, json_get(stored->manifest, "options"),
                             stored->folder, error) &&
           (!threads || options_set(options, "threads", threads, error)) &&
           add_file(stored, REFERENCE_FOLDER, NULL, options, error) &&
           add_transcripts(stored, "hypotheses", NULL, options, error) &&
           add_transcripts(stored, "control", "control", options, error) &&
           add_transcripts(stored, "transcribers", "also-ref", options, error) &&
           (options->arguments.count > 1 ||
            fail_input(error, stored->folder, 0, MANIFEST_FILE " names no hypotheses"));
}

static bool rename_to(char **name, const cJSON *object, const char *key) {
    free(*name);
    *name = span_copy(span_of(json_text(object, key)));
    return *name != NULL;
}

static bool restore_names(const cJSON *manifest, Scoring *scoring) {
    bool ok = rename_to(&scoring->reference_name, manifest, "reference_name") &&
              (!scoring->control || rename_to(&scoring->control->name,
                                              json_last(json_get(manifest, "control")), "name"));
    size_t index = 0;
    JSON_EACH(item, json_get(manifest, "transcribers")) {
        ok = ok && rename_to(&scoring->others.items[index++].name, item, "name");
    }
    return ok;
}

static void copy_fields(JsonBuilder *json, const cJSON *from, cJSON *to, const char *const *keys) {
    for (; *keys; keys++) {
        if (json_get(from, *keys)) {
            json_put(json, to, *keys, cJSON_Duplicate(json_get(from, *keys), true));
        }
    }
}

static Span before_versions(const cJSON *summary) {
    const char *signature = json_text(summary, "signature");
    const char *versions = strstr(signature, SIGNATURE_VERSION);
    return versions ? (Span){signature, (size_t)(versions - signature)} : span_of(signature);
}

/* How the original files were read and joined, and by which version, is not in the folder's copies.
 */
static void restore_history(JsonBuilder *json, const cJSON *stored, cJSON *fresh) {
    if (span_equal(before_versions(stored), before_versions(fresh))) {
        copy_fields(json, stored, fresh, (const char *const[]){"signature", NULL});
    }
    copy_fields(json, stored, fresh, (const char *const[]){"version", NULL});
    copy_fields(json, json_get(stored, "reference"), json_get(fresh, "reference"),
                (const char *const[]){"name", "reading", "duplicates", "frozen", NULL});
    JSON_EACH(system, json_get(fresh, "systems")) {
        const cJSON *earlier =
            find_item(json_get(stored, "systems"), "name", span_of(json_text(system, "name")));
        copy_fields(json, earlier, system,
                    (const char *const[]){"reading", "duplicates", "joined_by", "excluded", NULL});
        if (strcmp(json_text(earlier, "joined_by"), "id") != 0 ||
            json_count(system, "missing_segments") ==
                json_count(json_get(fresh, "reference"), "segments")) {
            copy_fields(json, earlier, system,
                        (const char *const[]){"extra", "extra_segments", NULL});
        }
    }
}

bool rescore(Call *call, const StoredResults *stored, Differences *differences) {
    of_options *options = of_options_new();
    cJSON *summary = cJSON_CreateObject();
    json_put_count(&call->json, summary, "format", RESULT_FORMAT);
    /* The first scoring gave the warnings. */
    Call inner = {.options = options, .listener = call->listener, .error = call->error};
    inner.listener.warning = NULL;
    Scoring scoring = {0};
    bool ok = ((options && summary) || fail_memory(call->error)) &&
              make_options(call, stored, options) && load_and_score_stored(&inner, &scoring) &&
              (restore_names(stored->manifest, &scoring) || fail_memory(call->error)) &&
              summary_fill(&scoring, OF_VERSION, summary, call->error);
    Results fresh = {&scoring, summary, true, stored->exact_csv, NULL};
    if (ok) {
        restore_history(&call->json, stored->summary, summary);
        compare_summaries(stored->summary, summary, differences);
        ok = json_check(&call->json, call->error) &&
             compare_reports(stored, &fresh, differences, call->error);
    } else if (call->error->status == STATUS_BAD_USAGE) {
        fail_input(call->error, stored->folder, 0, MANIFEST_FILE " has bad options: %s",
                   call->error->message);
    }
    confusions_free(fresh.confusions);
    scoring_free(&scoring);
    strings_free(&inner.inputs);
    cJSON_Delete(summary);
    of_options_free(options);
    return ok;
}

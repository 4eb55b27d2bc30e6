/* Reading the files of a results folder. */
#include "results/stored.h"

#include "base/file.h"
#include "reference/frozen.h"

bool stored_results_open(const char *folder, StoredResults *stored, Error *error) {
    FolderKind kind = FOLDER_OTHER;
    stored->folder = folder;
    if (!folder_kind(folder, &kind, error)) {
        return false;
    }
    if (kind != FOLDER_RESULTS) {
        return fail_input(error, folder, 0,
                          "this is not a results folder; `score --out` writes one");
    }
    if (!(stored->manifest = folder_read_json(folder, MANIFEST_FILE, error)) ||
        !(stored->summary = folder_read_json(folder, SUMMARY_FILE, error))) {
        return false;
    }
    stored->with_text = !cJSON_IsFalse(json_get(stored->manifest, "text"));
    stored->exact_csv = cJSON_IsTrue(json_get(json_get(stored->manifest, "options"), "exact-csv"));
    stored->last_stage =
        cJSON_IsTrue(json_get(json_get(stored->manifest, "options"), "last-stage"));
    const cJSON *systems = json_get(stored->summary, "systems");
    if (!cJSON_IsArray(systems) || !json_first(systems)) {
        return fail_input(error, folder, 0, SUMMARY_FILE " has no systems; restore it");
    }
    return checksums_read(folder, &stored->checksums, error);
}

void stored_results_free(StoredResults *stored) {
    cJSON_Delete(stored->manifest);
    cJSON_Delete(stored->summary);
    checksums_free(&stored->checksums);
}

bool stored_results_check(const StoredResults *stored, const char *name, Error *error) {
    const Checksum *checksum = checksums_find(&stored->checksums, name);
    Buffer content = {0};
    bool ok = checksum
                  ? checksum_load(checksum, stored->folder, &content, error)
                  : fail_input(error, stored->folder, 0, CHECKSUMS_FILE " does not list %s", name);
    buffer_free(&content);
    return ok;
}

bool stored_results_read(const StoredResults *stored, const char *name, Buffer *content,
                         Error *error) {
    char *path = path_join(span_of(stored->folder), name);
    bool ok = (path || fail_memory(error)) && file_read(path, content, error);
    free(path);
    return ok;
}

bool stored_results_rows(const StoredResults *stored, const char *name, StoredRows *rows,
                         Error *error) {
    rows->name = name;
    rows->exact = stored->exact_csv;
    return stored_results_read(stored, name, &rows->content, error) &&
           stored_rows_start(rows, error);
}

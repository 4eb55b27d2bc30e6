/* Reading back the files of a results folder. */
#include "results/stored.h"

#include "base/file.h"
#include "reference/frozen.h"
#include "report/csv/csv.h"
#include "text/encoding.h"
#include "text/utf8.h"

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

/* Here and below, `*lacking` is the first key that was absent or unfit. */
static void need(const char **lacking, bool present, const char *key) {
    *lacking = *lacking || present ? *lacking : key;
}

static void need_count(const char **lacking, const cJSON *object, const char *key) {
    need(lacking, json_number(object, key) == (double)json_count(object, key), key);
}

static void need_text(const char **lacking, const cJSON *object, const char *key) {
    need(lacking, cJSON_IsString(json_get(object, key)), key);
}

/* Causes may be null, and results of 1.0.0 have none for characters. */
static void need_score(const char **lacking, JsonScore score) {
    need_text(lacking, score.counts, "name");
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        const FieldInfo *info = &SEGMENT_FIELDS[field];
        const cJSON *object = field_object(score, field);
        if (info->key && info->type == VALUE_INTEGER &&
            (!info->is_cause || cJSON_IsObject(object))) {
            need_count(lacking, object, info->key);
        }
    }
}

static void need_unmapped(const char **lacking, const cJSON *log) {
    need_count(lacking, log, "total");
    JSON_EACH(character, json_get(log, "chars")) {
        need_text(lacking, character, "codepoint");
        need(lacking, utf8_length(span_of(json_text(character, "char"))) == 1, "char");
        need_count(lacking, character, "count");
    }
}

/* Every system has the profile's stages, and as many groups as the first. */
static void need_system(const char **lacking, const cJSON *summary, const cJSON *system) {
    const cJSON *stage_name = json_first(json_get(json_get(summary, "profile"), "stages"));
    const cJSON *columns = json_get(json_first(json_get(summary, "systems")), "groups");
    const cJSON *groups = json_get(system, "groups");
    need_text(lacking, system, "name");
    need_count(lacking, system, "missing_segments");
    need_count(lacking, system, "extra_segments");
    need(lacking, json_first(json_get(system, "stages")), "stages");
    JSON_EACH(stage, json_get(system, "stages")) {
        need_score(lacking, stage_score(system, stage));
        need(lacking, cJSON_Compare(stage_name, json_get(stage, "name"), true), "stages");
        stage_name = stage_name ? stage_name->next : NULL;
    }
    need(lacking,
         cJSON_IsObject(groups) && cJSON_GetArraySize(groups) == cJSON_GetArraySize(columns),
         "groups");
    JSON_EACH(column, *lacking ? NULL : groups) {
        need(lacking,
             cJSON_GetArraySize(column) == cJSON_GetArraySize(json_get(columns, column->string)),
             "groups");
        JSON_EACH(group, column) {
            need_count(lacking, group, "segments");
            need_score(lacking, (JsonScore){group, group});
        }
    }
    need_unmapped(lacking, json_get(system, "unmapped"));
}

bool stored_results_check_summary(const StoredResults *stored, Error *error) {
    const cJSON *reference = json_get(stored->summary, "reference");
    const cJSON *profile = json_get(stored->summary, "profile");
    const char *lacking = NULL;
    need_text(&lacking, stored->summary, "signature");
    need_text(&lacking, reference, "sha256");
    need_count(&lacking, reference, "segments");
    need_count(&lacking, reference, "words");
    need_count(&lacking, reference, "chars");
    need_text(&lacking, profile, "id");
    need_text(&lacking, profile, "sha256");
    JSON_EACH(file, json_get(profile, "files")) {
        need_text(&lacking, file, "name");
        need_text(&lacking, file, "sha256");
    }
    need_unmapped(&lacking, json_get(reference, "unmapped"));
    JSON_EACH(system, json_get(stored->summary, "systems")) {
        need_system(&lacking, stored->summary, system);
    }
    return !lacking ||
           fail_input(error, stored->folder, 0,
                      SUMMARY_FILE " lacks a field '%s', or has a bad one; restore it", lacking);
}

/* Undoes, in place, what csv_text does to a cell. */
static Span unquote(StoredRows *rows, Cell cell) {
    Span text = cell.text;
    if (cell.doubled) {
        char *bytes = rows->content.data + (text.data - rows->content.data);
        text.size = 0;
        for (size_t i = 0; i < cell.text.size; i += bytes[text.size - 1] == '"' ? 2 : 1) {
            bytes[text.size++] = bytes[i];
        }
    }
    bool guarded = !rows->exact && span_starts_with(text, "'") && csv_needs_guard(text);
    return span_slice(text, guarded, text.size);
}

static bool read_row(StoredRows *rows, StoredRow *row, Error *error) {
    rows->line = rows->cutter.line_breaks + 1;
    row->count = 0;
    for (Cell cell = {0}; !cell.last;) {
        cell = cut_cell(&rows->cutter);
        Span text = unquote(rows, cell);
        if (!ARRAY_PUSH(*row, text)) {
            return fail_memory(error);
        }
    }
    return true;
}

bool stored_rows_start(StoredRows *rows, Error *error) {
    if (!decode_text(&rows->content, NULL, rows->name, NULL, error)) {
        return false;
    }
    rows->cutter = (Cutter){.text = buffer_span(&rows->content), .separator = ',', .quoting = true};
    return stored_rows_has_row(rows)
               ? read_row(rows, &rows->header, error)
               : fail_input(error, rows->name, 0, "the table is empty; restore it");
}

bool stored_segments_open(const StoredResults *stored, StoredRows *rows, Error *error) {
    *rows = (StoredRows){.name = SEGMENTS_FILE, .exact = stored->exact_csv};
    return stored_results_read(stored, SEGMENTS_FILE, &rows->content, error) &&
           stored_rows_start(rows, error);
}

bool stored_rows_next(StoredRows *rows, Error *error) {
    return read_row(rows, &rows->row, error) &&
           (rows->row.count == rows->header.count ||
            fail_input(error, rows->name, rows->line,
                       "the row has %zu cells and the header %zu; restore the file",
                       rows->row.count, rows->header.count));
}

Span stored_cell(const StoredRows *rows, Span column) {
    for (size_t i = 0; i < rows->header.count && i < rows->row.count; i++) {
        if (span_equal(rows->header.items[i], column)) {
            return rows->row.items[i];
        }
    }
    return (Span){NULL, 0};
}

Span stored_text(const StoredRows *rows, size_t field) {
    return stored_cell(rows, span_of(SEGMENT_FIELDS[field].name));
}

double stored_number(const StoredRows *rows, size_t field) {
    double number = 0;
    return span_to_double(stored_text(rows, field), &number) ? number : (double)NAN;
}

void stored_rows_free(StoredRows *rows) {
    buffer_free(&rows->content);
    free(rows->header.items);
    free(rows->row.items);
    *rows = (StoredRows){0};
}

/* Refusing to lose earlier output. A file is unchanged if it has the hash that was noted for it. */
#include "results/results.h"

#include "base/file.h"
#include "reference/frozen.h"
#include "text/utf8.h"

/* Of a table's name in that of its hash, which must fit in 255 bytes. */
enum { NAME_CHARACTERS = 60 };

static bool refuse_loss(const char *path, const char *loss, Error *error) {
    fail_input(error, path, 0, "%s; to lose nothing, choose another place for the output", loss);
    error_offer(error, "replace", span_of(""), "writes over it");
    return false;
}

/* Nothing is lost with a file that is absent or empty, or that stays the same. Otherwise `*now` is
   its hash. */
static bool find_loss(const OutputFile *file, bool *loses, Digest *now, Error *error) {
    *loses = file->temporary && path_status(file->path).size > 0;
    bool ok = !*loses || file_digest(file->path, now, error);
    *loses = ok && *loses && strcmp(now->hex, file->digest.hex) != 0;
    return ok;
}

typedef struct {
    const OutputFile *files;
    size_t count;
    const Settings *settings;
    Checksums earlier;
} Replacement;

static bool check_file(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const Replacement *replacement = context;
    const OutputFile *file = &replacement->files[from];
    const char *name = output_name(file, replacement->settings->out);
    bool loses = false;
    Digest now;
    (void)worker, (void)to;
    if (!find_loss(file, &loses, &now, error)) {
        return false;
    }
    if (!loses || checksums_have(&replacement->earlier, name, &now) ||
        (replacement->earlier.count && strcmp(name, CHECKSUMS_FILE) == 0)) {
        return true;
    }
    if (!checksums_find(&replacement->earlier, name)) {
        return fail_input(error, file->path, 0,
                          "this file would be overwritten; it is not part of earlier results, so "
                          "choose another folder");
    }
    return replacement->settings->replace ||
           refuse_loss(file->path, "this file was changed after it was written", error);
}

/* An earlier file goes only if it is as it was written, and no input of this run. */
static bool note_if_obsolete(const Replacement *replacement, const Checksum *earlier,
                             Outputs *outputs, Error *error) {
    const char *folder = replacement->settings->out;
    for (size_t i = 0; i < replacement->count; i++) {
        if (strcmp(output_name(&replacement->files[i], folder), earlier->name) == 0) {
            return true;
        }
    }
    char *path = path_join(span_of(folder), earlier->name);
    Digest now;
    if (path && (!file_digest(path, &now, &(Error){0}) ||
                 strcmp(now.hex, earlier->digest.hex) != 0 || outputs_is_input(outputs, path))) {
        free(path);
        return true;
    }
    return strings_adopt(&outputs->obsolete, path) || fail_memory(error);
}

static bool check_systems(const Scoring *scoring, Error *error) {
    const char *folder = scoring->settings.out;
    bool failed = false;
    if (scoring->settings.replace || !folder_holds(folder, SUMMARY_FILE, &failed)) {
        return !failed || fail_memory(error);
    }
    cJSON *summary = folder_read_json(folder, SUMMARY_FILE, error);
    Buffer loss = {0};
    JSON_EACH(system, json_get(summary, "systems")) {
        bool scored = false;
        for (size_t i = 0; i < scoring->systems.count; i++) {
            scored |= strcmp(scoring->systems.items[i].name, json_text(system, "name")) == 0;
        }
        if (!scored) {
            buffer_format(&loss, "%s'%s'",
                          loss.size
                              ? ", "
                              : "the folder has results of systems that this run does not score: ",
                          json_text(system, "name"));
        }
    }
    bool ok = summary && buffer_check(&loss, error) &&
              (!loss.size || refuse_loss(folder, buffer_text(&loss), error));
    cJSON_Delete(summary);
    buffer_free(&loss);
    return ok;
}

bool replace_results(Outputs *outputs, size_t first, const Scoring *scoring, Error *error) {
    const char *folder = scoring->settings.out;
    Replacement replacement = {
        outputs->files.items + first, outputs->files.count - first, &scoring->settings, {0}};
    Checksums *earlier = &replacement.earlier;
    FolderKind kind = FOLDER_OTHER;
    bool failed = false;
    /* An interrupted run had the right to replace the systems that were there. */
    bool interrupted = folder_holds(folder, UNFINISHED_FILE, &failed);
    bool ok = interrupted || folder_kind(folder, &kind, error);
    bool finished = kind == FOLDER_RESULTS && folder_holds(folder, CHECKSUMS_FILE, &failed);
    ParallelPlan plan = {scoring->settings.threads, replacement.count, 1, NULL, NULL};
    ok = ok && (!failed || fail_memory(error)) &&
         (!(interrupted || finished) || checksums_read(folder, earlier, error)) &&
         parallel_run(plan, check_file, &replacement, error) &&
         (!finished || check_systems(scoring, error));
    for (size_t i = 0; ok && i < earlier->count; i++) {
        ok = note_if_obsolete(&replacement, &earlier->items[i], outputs, error);
    }
    ok = ok && folder_end(outputs, first, folder, earlier, error);
    checksums_free(earlier);
    return ok;
}

bool replace_table(Outputs *outputs, const Settings *settings, Error *error) {
    OutputFile table = outputs->files.items[outputs->files.count - 1];
    if (!table.temporary) {
        return true;
    }
    Span name = path_name(span_of(table.path));
    char *path = format_text(
        "%.*s.%.*s.sha256", (int)(name.data - table.path), table.path,
        SPAN_ARGS(utf8_valid_size(name) < name.size ? name : utf8_head(name, NAME_CHARACTERS)));
    char *line = format_text("%s  %s\n", table.digest.hex, name.data);
    Buffer noted = {0};
    bool loses = false;
    Digest now;
    bool ok = ((path && line) || fail_memory(error)) && find_loss(&table, &loses, &now, error) &&
              (!loses || !path_exists(path) || file_read(path, &noted, error));
    if (ok && loses && !settings->replace && !span_starts_with(buffer_span(&noted), now.hex)) {
        ok = refuse_loss(table.path,
                         noted.size ? "this table was changed after it was written"
                                    : "this table may have been edited, and has no hash beside it "
                                      "to tell by",
                         error);
    }
    ok = ok && outputs_write(outputs, "", path, span_of(line), error);
    buffer_free(&noted);
    free(line);
    free(path);
    return ok;
}

static bool is_written_without_text(const char *name) {
    static const char *const OTHERS[] = {MANIFEST_FILE, README_FILE, CHECKSUMS_FILE,
                                         UNFINISHED_FILE};
    bool found = false;
    for (const Report *report = REPORTS; report->name; report++) {
        found |= !report->has_text && strcmp(report->name, name) == 0;
    }
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        found |= strcmp(OTHERS[i], name) == 0;
    }
    return found;
}

bool results_need_empty_folder(const char *folder, Error *error) {
    Strings names = {0};
    os_sweep_temporaries(folder);
    bool ok = !path_is_folder(folder) || folder_list(folder, &names, error);
    bool interrupted = strings_contain(&names, span_of(UNFINISHED_FILE));
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        ok = strcmp(name, ATTRIBUTES_FILE) == 0 || (interrupted && is_written_without_text(name)) ||
             fail_input(error, folder, 0,
                        "--no-text needs a new or empty folder, because older files such as '%s' "
                        "may hold text; choose another folder",
                        name);
    }
    strings_free(&names);
    return ok;
}

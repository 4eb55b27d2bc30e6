/* Writing a profile that extends the audited one with fallback tables. */
#include "api/commands/commands.h"

#include "base/file.h"
#include "report/text/describe.h"
#include "table/loader.h"
#include "text/utf8.h"

typedef struct {
    Call *call;
    const Audits *audits;
    Outputs outputs;
    Span base;   /* the files' path without its ending */
    Buffer name; /* of the new profile */
    cJSON *profile, *listed;
} SuggestedFiles;

static void choose_name(SuggestedFiles *files) {
    Span stem = path_name(files->base);
    for (size_t i = 0; i < stem.size && i < 40; i++) {
        buffer_add(&files->name, is_valid_name((Span){stem.data + i, 1}) ? (Span){stem.data + i, 1}
                                                                         : span_of("-"));
    }
    buffer_add_text(&files->name, stem.size ? "" : "own");
}

/* A path as a file in `folder` must name it: relative when it lies below, so both can move. */
static char *path_from(Span folder, const char *path) {
    char *place = span_copy(folder.size ? folder : span_of("."));
    char *home = place ? os_real_path(place) : NULL;
    char *target = place ? os_real_path(path) : NULL;
    size_t size = home ? strlen(home) : 0;
    bool below = home && target && strncmp(target, home, size) == 0 && target[size] == '/';
    char *result =
        target ? format_text("%s%s", below ? "." : "", target + (below ? size : 0)) : NULL;
    free(place);
    free(home);
    free(target);
    return result;
}

static void put_path(SuggestedFiles *files, const char *key, const char *path) {
    char *named = path ? path_from(path_folder(files->base), path) : NULL;
    files->call->json.failed |= !named;
    utf8_put_json(&files->call->json, files->profile, key, span_of(named));
    free(named);
}

static void put_base(SuggestedFiles *files) {
    Call *call = files->call;
    const ProfileInfo *info = profile_info(call->scorer->profile);
    const char *named = call->settings.profile;
    const char *model = call->settings.model;
    Shipped shipped;
    if (profile_is_shipped(call->scorer->profile)) {
        json_put_text(&call->json, files->profile, "extends", info->id);
    } else if (named) {
        put_path(files, "extends", named);
    } else {
        /* It came from a frozen reference. */
        char *stored = path_join(span_of(call->arguments[0].name), "profile/profile.json");
        put_path(files, "extends", stored);
        free(stored);
    }
    if (model && shipped_find(model, &shipped) && shipped.kind == FILE_MODEL) {
        json_put_span(&call->json, files->profile, "model", shipped.id);
    } else if (model) {
        put_path(files, "model", model);
    }
}

/* Writes nothing when the side has no unmapped character. */
static bool write_table(SuggestedFiles *files, bool for_reference, cJSON *fallback) {
    Call *call = files->call;
    const char *side = for_reference ? "reference" : "hypothesis";
    const char *ending = for_reference && files->audits->systems.count ? "-reference" : "";
    Buffer table = {0};
    Buffer path = {0};
    buffer_format(
        &table,
        "format 1\nname %s%s\nversion 1\ndescription Mappings for what the %s's tables lack\n"
        "source Suggested by orthofold audit. Review each rule; a # before one turns it off.\n",
        buffer_text(&files->name), ending, side);
    buffer_format(&path, "%.*s%s.table", SPAN_ARGS(files->base), ending);
    bool needed = add_suggested_rules(files->audits, for_reference, &table) > 0;
    bool ok = buffer_check(&table, call->error) && buffer_check(&path, call->error) &&
              (!needed || outputs_write(&files->outputs, NULL, buffer_text(&path),
                                        buffer_span(&table), call->error));
    if (ok && needed) {
        utf8_put_json(&call->json, fallback, side, path_name(buffer_span(&path)));
        utf8_put_json(&call->json, files->listed, side, buffer_span(&path));
    }
    buffer_free(&table);
    buffer_free(&path);
    return ok;
}

static bool write_files(SuggestedFiles *files, const char *path) {
    Call *call = files->call;
    JsonBuilder *json = &call->json;
    cJSON *fallback = cJSON_CreateObject();
    bool ok = write_table(files, false, fallback) && write_table(files, true, fallback);
    if (!ok || !files->outputs.files.count) {
        cJSON_Delete(fallback);
        return ok;
    }
    json_put_count(json, files->profile, "format", 1);
    json_put_text(json, files->profile, "name", buffer_text(&files->name));
    json_put_count(json, files->profile, "version", 1);
    json_put_text(json, files->profile, "description",
                  "With the mappings that orthofold audit suggested");
    put_base(files);
    json_put(json, files->profile, "fallback", fallback);
    utf8_put_json(json, files->listed, "profile", span_of(path));
    return json_check(json, call->error) && buffer_check(&files->name, call->error) &&
           outputs_write_json(&files->outputs, NULL, path, files->profile, call->error) &&
           call_commit_editable(call, &files->outputs,
                                "it may hold your edits, so choose another name");
}

bool write_suggestions(Call *call, const Audits *audits, Document *document) {
    Span given = span_of(call->settings.suggest);
    bool names_table = span_ends_with(given, ".table");
    size_t ending = names_table                      ? strlen(".table")
                    : span_ends_with(given, ".json") ? strlen(".json")
                                                     : 0;
    SuggestedFiles files = {.call = call,
                            .audits = audits,
                            .outputs = {.inputs = &call->inputs},
                            .base = span_slice(given, 0, given.size - ending),
                            .profile = cJSON_CreateObject(),
                            .listed = json_put_object(&call->json, call->result, "suggested")};
    choose_name(&files);
    char *path = names_table ? format_text("%.*s.json", SPAN_ARGS(files.base)) : span_copy(given);
    bool ok = (path || fail_memory(call->error)) && write_files(&files, path);
    document_heading(document, "Suggestions");
    JSON_EACH(file, files.listed) {
        document_verbatim(document, "Wrote %s", cJSON_GetStringValue(file));
    }
    if (ok && files.outputs.files.count) {
        document_paragraph(document,
                           "Nothing is applied yet. Review the rules, of which the less certain "
                           "are turned off by a #, then use --profile %s",
                           path);
    } else {
        document_paragraph(document, "Nothing is unmapped, so nothing was written.");
    }
    free(path);
    cJSON_Delete(files.profile);
    buffer_free(&files.name);
    outputs_free(&files.outputs);
    return ok;
}

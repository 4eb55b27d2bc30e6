/* Writing a profile that extends the audited one with fallback tables. */
#include "api/suggest.h"

#include "base/file.h"
#include "reference/checksums.h"
#include "report/text/audit.h"
#include "table/shelf.h"
#include "text/utf8.h"

typedef struct {
    Call *call;
    Outputs outputs;
    Span base;   /* the files' path without its ending */
    Buffer name; /* of the new profile */
    cJSON *profile, *listed;
} Suggestion;

static void choose_name(Suggestion *suggestion) {
    Span stem = path_name(suggestion->base);
    for (size_t i = 0; i < stem.size && i < 40; i++) {
        buffer_add(&suggestion->name, is_valid_name((Span){stem.data + i, 1})
                                          ? (Span){stem.data + i, 1}
                                          : span_of("-"));
    }
    if (!is_valid_name(buffer_span(&suggestion->name)) ||
        shipped_find(buffer_text(&suggestion->name), &(Shipped){0})) {
        buffer_add_text(&suggestion->name, "-own");
    }
}

/* A path as a file in `folder` must name it: relative when it lies below, so both can move. */
static char *path_from(Span folder, const char *path) {
    char *place = span_copy(folder.size ? folder : span_of("."));
    char *home = place ? realpath(place, NULL) : NULL;
    char *target = place ? realpath(path, NULL) : NULL;
    size_t size = home ? strlen(home) : 0;
    bool below = home && target && strncmp(target, home, size) == 0 && target[size] == '/';
    char *result =
        target ? format_text("%s%s", below ? "." : "", target + (below ? size : 0)) : NULL;
    free(place);
    free(home);
    free(target);
    return result;
}

static void put_path(Suggestion *suggestion, const char *key, const char *path) {
    char *named = path ? path_from(path_folder(suggestion->base), path) : NULL;
    suggestion->call->json.failed |= !named;
    utf8_put_json(&suggestion->call->json, suggestion->profile, key, span_of(named));
    free(named);
}

static void put_base(Suggestion *suggestion, const ProfileInfo *info, const char *frozen) {
    Call *call = suggestion->call;
    const char *named = option_text(call->options, "profile");
    const char *model = option_text(call->options, "model");
    Shipped shipped;
    if (shipped_find(info->id, &shipped)) {
        json_put_text(&call->json, suggestion->profile, "extends", info->id);
    } else if (named) {
        put_path(suggestion, "extends", named);
    } else {
        char *stored = path_join(span_of(frozen), "profile/profile.json");
        put_path(suggestion, "extends", stored);
        free(stored);
    }
    if (model && shipped_find(model, &shipped)) {
        json_put_span(&call->json, suggestion->profile, "model", shipped.id);
    } else if (model) {
        put_path(suggestion, "model", model);
    }
}

/* Writes nothing when the side has no unmapped character. */
static bool write_table(Suggestion *suggestion, bool for_reference, cJSON *fallback) {
    Call *call = suggestion->call;
    const char *side = for_reference ? "reference" : "hypothesis";
    const char *ending =
        for_reference && json_first(json_get(call->result, "systems")) ? "-reference" : "";
    Buffer table = {0};
    Buffer path = {0};
    buffer_format(
        &table,
        "format 1\nname %s%s\nversion 1\ndescription Mappings for what the %s's tables lack\n"
        "source Suggested by orthofold audit. Review each rule; a # before one turns it off.\n",
        buffer_text(&suggestion->name), ending, side);
    buffer_format(&path, "%.*s%s.table", SPAN_ARGS(suggestion->base), ending);
    bool needed = add_suggested_rules(call->result, for_reference, &table) > 0;
    bool ok = buffer_check(&table, call->error) && buffer_check(&path, call->error) &&
              (!needed || outputs_write(&suggestion->outputs, NULL, buffer_text(&path),
                                        buffer_span(&table), call->error));
    if (ok && needed) {
        utf8_put_json(&call->json, fallback, side, path_name(buffer_span(&path)));
        utf8_put_json(&call->json, suggestion->listed, side, buffer_span(&path));
    }
    buffer_free(&table);
    buffer_free(&path);
    return ok;
}

static bool write_files(Suggestion *suggestion, const ProfileInfo *info, const char *frozen,
                        const char *path) {
    Call *call = suggestion->call;
    JsonBuilder *json = &call->json;
    cJSON *fallback = cJSON_CreateObject();
    bool ok = write_table(suggestion, false, fallback) && write_table(suggestion, true, fallback);
    if (!ok || !suggestion->outputs.files.count) {
        cJSON_Delete(fallback);
        return ok;
    }
    json_put_count(json, suggestion->profile, "format", 1);
    json_put_text(json, suggestion->profile, "name", buffer_text(&suggestion->name));
    json_put_count(json, suggestion->profile, "version", 1);
    json_put_text(json, suggestion->profile, "description",
                  "With the mappings that orthofold audit suggested");
    put_base(suggestion, info, frozen);
    json_put(json, suggestion->profile, "fallback", fallback);
    utf8_put_json(json, suggestion->listed, "profile", span_of(path));
    return json_check(json, call->error) && buffer_check(&suggestion->name, call->error) &&
           outputs_write_json(&suggestion->outputs, NULL, path, suggestion->profile, call->error) &&
           outputs_change_nothing(&suggestion->outputs, 0,
                                  "it may hold your edits, so choose another name", call->error) &&
           outputs_commit(&suggestion->outputs, call->error);
}

bool write_suggestions(Call *call, const Profile *profile, const char *frozen, Document *document) {
    Span given = span_of(option_text(call->options, "suggest"));
    bool names_table = span_ends_with(given, ".table");
    size_t ending = names_table                      ? strlen(".table")
                    : span_ends_with(given, ".json") ? strlen(".json")
                                                     : 0;
    Suggestion suggestion = {.call = call,
                             .outputs = {.inputs = &call->inputs},
                             .base = span_slice(given, 0, given.size - ending),
                             .profile = cJSON_CreateObject(),
                             .listed = json_put_object(&call->json, call->result, "suggested")};
    choose_name(&suggestion);
    char *path =
        names_table ? format_text("%.*s.json", SPAN_ARGS(suggestion.base)) : span_copy(given);
    bool ok = (path || fail_memory(call->error)) &&
              write_files(&suggestion, profile_info(profile), frozen, path);
    document_heading(document, "Suggestions");
    JSON_EACH(file, suggestion.listed) {
        document_verbatim(document, "Wrote %s", cJSON_GetStringValue(file));
    }
    if (ok && suggestion.outputs.files.count) {
        document_paragraph(document,
                           "Nothing is applied yet. Review the rules, of which the less certain "
                           "are turned off by a #, then use --profile %s",
                           path);
    } else {
        document_paragraph(document, "Nothing is unmapped, so nothing was written.");
    }
    free(path);
    cJSON_Delete(suggestion.profile);
    buffer_free(&suggestion.name);
    outputs_free(&suggestion.outputs);
    return ok;
}

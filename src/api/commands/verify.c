/* The command `verify`. */
#include "api/call.h"
#include "api/options.h"
#include "base/file.h"
#include "reference/frozen.h"
#include "report/json/put.h"
#include "report/text/describe.h"
#include "results/stored.h"

#include <stdio.h>

static bool warn_of_unlisted(Call *call, const char *folder) {
    Strings names = {0};
    Checksums list = {0};
    bool ok =
        folder_list(folder, &names, call->error) && checksums_read(folder, &list, call->error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        size_t size = strlen(name);
        bool listed = strcmp(name, CHECKSUMS_FILE) == 0 || strcmp(name, ATTRIBUTES_FILE) == 0;
        for (size_t j = 0; j < list.count; j++) {
            listed |= strncmp(list.items[j].name, name, size) == 0 &&
                      strchr("/", list.items[j].name[size]);
        }
        if (!listed) {
            warn(&call->listener, "%s: '%s' is not in " CHECKSUMS_FILE ", so it was not checked",
                 call->arguments[0].name, name);
        }
    }
    strings_free(&names);
    checksums_free(&list);
    return ok;
}

/* Scoring uses the stored tokens whatever this finds, so a difference is only a warning. */
static bool fold_again(Call *call, Reference *reference, const Profile *profile) {
    Digest hash;
    FoldOptions options = {false, call->settings.threads, &call->listener};
    if (!reference_fold(reference, profile, options, call->error) ||
        !reference_hash(reference, reference->folded, &hash, call->error)) {
        return false;
    }
    bool same = strcmp(hash.hex, reference->hash.hex) == 0;
    json_put_bool(&call->json, call->result, "follows_from_source", same);
    if (!same) {
        warn(&call->listener,
             "%s: " FOLDED_FILE " matches its hash, but is not what the stored source and tables "
             "give here: it was edited, or folded with another version of Unicode",
             reference->frozen);
    }
    return true;
}

static bool verify_frozen(Call *call, const char *folder, Document *document) {
    Reference reference = {0};
    Summary summary = {0};
    Profile **profile = &call->scorer->profile;
    bool ok =
        frozen_open(folder, NULL, &reference, profile, call->error) &&
        (summarise_reference(&summary, *profile, &reference, true) || fail_memory(call->error));
    if (ok) {
        json_put_text(&call->json, call->result, "kind", "reference");
        json_put_text(&call->json, call->result, "checked", "hashes");
        put_profile(&call->json, call->result, profile_info(*profile));
        put_reference(&call->json, call->result, &summary.reference);
        buffer_add_text(&document->text,
                        "Verified: every hash of this frozen reference holds. It has ");
        add_reference_size(&summary.reference, &document->text);
        document_paragraph(document, ", under %s.", profile_info(*profile)->label);
        document_verbatim(document, "SHA-256: %s", reference.hash.hex);
    }
    ok = ok && fold_again(call, &reference, *profile);
    summary_free(&summary);
    reference_free(&reference);
    return ok;
}

static void describe_earlier_rules(Call *call, EarlierRules rules, Document *document) {
    cJSON *list = json_put_array(&call->json, call->result, "not_recomputed");
    if (rules.statistics) {
        json_put_text(&call->json, list, NULL, "statistics");
        document_paragraph(
            document,
            "Version 2.0.0 changed some statistics, so these were not computed again: intervals, "
            "which were checked only to be the same in every file; resampled and adjusted p, "
            "and the p of correlations, which were checked only to be possible beside today's; "
            "and tests on too few values for there to be one now.");
    }
    if (rules.causes) {
        json_put_text(&call->json, list, NULL, "causes");
        document_paragraph(document,
                           "Nor was the split by cause, which has changed for a reference that "
                           "lost characters. It sums to each segment's errors and to the totals.");
    }
}

static void describe_results(Call *call, const StoredResults *stored, Document *document) {
    const char *signature = json_text(stored->summary, "signature");
    json_put_text(&call->json, call->result, "kind", "results");
    json_put_text(&call->json, call->result, "checked",
                  stored->with_text ? "hashes and scores" : "hashes and sums");
    json_put_text(&call->json, call->result, "signature", signature);
    EarlierRules rules = earlier_rules(stored);
    document_paragraph(
        document, "Verified: the hashes of all %zu files hold, and %s%s.", stored->checksums.count,
        stored->with_text
            ? "scoring again gives every figure in " SUMMARY_FILE " and in the CSV tables"
            : "the segments' counts sum to the totals. The folder has no text, so only "
              "hashes and sums were checked, and it was not scored again",
        rules.statistics ? ", but for those below" : "");
    describe_earlier_rules(call, rules, document);
    document_paragraph(document,
                       "The pages for people (%ssummary.md, summary.tex and " README_FILE
                       ") were checked by hash only. Version %s wrote them.",
                       stored->with_text ? "report.html, " : "",
                       json_text(stored->summary, "version"));
    document_verbatim(document, "%s", signature);
}

/* The settings borrow from `recorded`. */
static bool read_settings(Call *call, const StoredResults *stored, of_options *recorded,
                          Settings *settings) {
    if (!options_from_json(recorded, SHAPES_RESULTS, json_get(stored->manifest, "options"),
                           stored->folder, call->error)) {
        return false;
    }
    if (!settings_fill(recorded, COMMAND_SCORE, settings, call->error)) {
        return fail_input(call->error, stored->folder, 0, MANIFEST_FILE " has bad options: %s",
                          call->error->message);
    }
    settings_use_threads(settings, call->settings.threads);
    return true;
}

static bool verify_folder(Call *call, const char *folder, Document *document) {
    StoredResults stored = {0};
    Settings settings;
    of_options *recorded = of_options_new();
    bool ok = (recorded || fail_memory(call->error)) &&
              stored_results_open(folder, &stored, call->error) &&
              read_settings(call, &stored, recorded, &settings) &&
              verify_results(&stored, &settings, OF_VERSION, &call->listener, call->error);
    if (ok) {
        describe_results(call, &stored, document);
    }
    of_options_free(recorded);
    stored_results_free(&stored);
    return ok;
}

static bool verify_any(Call *call, const char *folder) {
    FolderKind kind = FOLDER_OTHER;
    if (!folder_kind(folder, &kind, call->error)) {
        return false;
    }
    if (kind == FOLDER_OTHER) {
        return fail_input(call->error, folder, 0,
                          "%s; `freeze` and `score --out` write the folders that can be verified",
                          path_exists(folder)
                              ? "this is neither a frozen reference nor a results folder"
                              : "there is no such folder");
    }
    Document document = {0};
    bool ok = (kind == FOLDER_FROZEN ? verify_frozen : verify_folder)(call, folder, &document) &&
              warn_of_unlisted(call, folder);
    if (ok) {
        call_show(call, &document);
    }
    document_free(&document);
    return ok;
}

static bool verify(Call *call) {
    if (!call_expect_arguments(call, 1, 1, "verify DIR")) {
        return false;
    }
    const char *path = call->arguments[0].name;
    if (!path_is_file(path) || !span_is_ignoring_ascii_case(path_extension(span_of(path)), "zip")) {
        return verify_any(call, path);
    }
    char *folder = NULL;
    Error *error = call->error;
    bool ok = zip_unpack(path, &folder, error) && verify_any(call, folder);
    if (!ok && folder && strncmp(error->file, folder, strlen(folder)) == 0) {
        char place[sizeof error->file];
        snprintf(place, sizeof place, "%s%s", path, error->file + strlen(folder));
        memcpy(error->file, place, sizeof place);
    }
    if (folder) {
        zip_remove_unpacked(folder);
    }
    free(folder);
    return ok;
}

of_status of_verify(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_VERIFY, verify, options, json, error);
}

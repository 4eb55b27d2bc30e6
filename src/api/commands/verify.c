/* The command `verify`. */
#include "api/rescore.h"
#include "base/file.h"
#include "reference/frozen.h"
#include "report/text/summary.h"
#include "score/summary.h"

static bool warn_of_unlisted(Call *call, const char *folder) {
    Strings names = {0};
    Checksums list = {0};
    bool ok =
        folder_list(folder, &names, call->error) && checksums_read(folder, &list, call->error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        size_t size = strlen(name);
        bool listed = strcmp(name, CHECKSUMS_FILE) == 0;
        for (size_t j = 0; j < list.count; j++) {
            listed |= strncmp(list.items[j].name, name, size) == 0 &&
                      strchr("/", list.items[j].name[size]);
        }
        if (!listed) {
            warn(&call->listener, "%s: '%s' is not in " CHECKSUMS_FILE ", so it was not checked",
                 folder, name);
        }
    }
    strings_free(&names);
    checksums_free(&list);
    return ok;
}

/* Scoring uses the stored tokens whatever this finds, so a difference is only a warning. */
static bool fold_again(Call *call, Reference *reference, const Profile *profile) {
    Digest hash;
    FoldOptions options = {false, option_threads(call->options), &call->listener};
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
    Profile *profile = NULL;
    bool ok = frozen_open(folder, NULL, &reference, &profile, call->error);
    if (ok) {
        json_put_text(&call->json, call->result, "kind", "reference");
        json_put_text(&call->json, call->result, "checked", "hashes");
        put_profile(&call->json, call->result, profile);
        cJSON *object = put_reference(&call->json, call->result, &reference);
        put_reference_size(&call->json, object, &reference);
        Buffer size = {0};
        add_reference_size(object, &size);
        document_paragraph(
            document, "Verified: every hash of this frozen reference holds. It has %s, under %s.",
            buffer_text(&size), profile_info(profile)->id);
        document_verbatim(document, "SHA-256: %s", reference.hash.hex);
        document_take_scratch(document, &size);
    }
    ok = ok && fold_again(call, &reference, profile);
    reference_free(&reference);
    profile_free(profile);
    return ok;
}

/* Makes the call's error a difference, if it is about the folder. */
static bool note_error(Call *call, Differences *differences) {
    const Error *error = call->error;
    if (error->status == STATUS_BAD_INPUT) {
        note_difference(differences, "%s: %s", error->file, error->message);
    }
    return error->status == STATUS_BAD_INPUT;
}

static bool find_differences(Call *call, const StoredResults *stored, Differences *differences) {
    static const char *const NEEDED[] = {MANIFEST_FILE, SUMMARY_FILE, SEGMENTS_FILE};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        if (!checksums_find(&stored->checksums, NEEDED[i])) {
            note_difference(differences, CHECKSUMS_FILE " does not list %s", NEEDED[i]);
        }
    }
    for (size_t i = 0; i < stored->checksums.count; i++) {
        if (!stored_results_check(stored, stored->checksums.items[i].name, call->error) &&
            !note_error(call, differences)) {
            return false;
        }
    }
    Results restated = {.summary = stored->summary, .exact_csv = stored->exact_csv};
    bool ok = stored->with_text ? rescore(call, stored, differences)
                                : check_sums(stored, differences, call->error) &&
                                      compare_reports(stored, &restated, differences, call->error);
    return (ok || note_error(call, differences)) && buffer_check(&differences->lines, call->error);
}

static void describe_results(Call *call, const StoredResults *stored, bool other_version,
                             Document *document) {
    json_put_text(&call->json, call->result, "kind", "results");
    json_put_text(&call->json, call->result, "checked",
                  stored->with_text ? "hashes and scores" : "hashes and sums");
    json_put_text(&call->json, call->result, "signature", json_text(stored->summary, "signature"));
    document_paragraph(
        document, "Verified: the hashes of all %zu files hold, and %s.", stored->checksums.count,
        stored->with_text
            ? "scoring again gives the same figures"
            : "the segments' counts sum to the totals. The folder has no text, so only "
              "hashes and sums were checked, and it was not scored again");
    if (other_version) {
        document_paragraph(
            document,
            "Version %s wrote it, so of the pages for people only the hashes were checked.",
            json_text(stored->summary, "version"));
    }
    document_verbatim(document, "%s", json_text(stored->summary, "signature"));
}

static bool verify_results(Call *call, const char *folder, Document *document) {
    StoredResults stored = {0};
    bool ok = stored_results_open(folder, &stored, call->error);
    Differences differences = {.other_version =
                                   strcmp(json_text(stored.summary, "version"), OF_VERSION) != 0};
    ok =
        ok && find_differences(call, &stored, &differences) &&
        (!differences.count ||
         fail_input(call->error, folder, 0, "the results do not verify; %zu difference%s:%s",
                    differences.count, plural(differences.count), buffer_text(&differences.lines)));
    if (ok) {
        describe_results(call, &stored, differences.other_version, document);
    }
    buffer_free(&differences.lines);
    stored_results_free(&stored);
    return ok;
}

static bool verify(Call *call) {
    FolderKind kind = FOLDER_OTHER;
    if (!call_expect_arguments(call, 1, 1, "verify DIR")) {
        return false;
    }
    const char *folder = call->options->arguments.items[0].name;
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
    bool ok = (kind == FOLDER_FROZEN ? verify_frozen : verify_results)(call, folder, &document) &&
              warn_of_unlisted(call, folder);
    if (ok) {
        call_show(call, &document);
    }
    document_free(&document);
    return ok;
}

of_status of_verify(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_VERIFY, verify, options, json, error);
}

/* Opening a frozen reference: its manifest, its hashes and its profile. */
#include "base/file.h"
#include "reference/frozen.h"
#include "reference/spoken.h"

typedef struct {
    const char *folder;
    cJSON *manifest;
    Checksums checksums;
    Buffer *contents; /* for each checksum */
} Frozen;

/* Either kind may lie among files of the user's own that have the other kind's names. */
static bool says_results(const char *folder, bool *failed) {
    Error error = {.status = STATUS_OK};
    cJSON *manifest = folder_read_json(folder, MANIFEST_FILE, &error);
    bool results = strcmp(json_text(manifest, "kind"), "results") == 0;
    *failed |= error.status == STATUS_NO_MEMORY;
    cJSON_Delete(manifest);
    return results;
}

bool folder_kind(const char *path, FolderKind *kind, Error *error) {
    bool failed = false;
    *kind = FOLDER_OTHER;
    if (path_is_folder(path)) {
        if (folder_holds(path, UNFINISHED_FILE, &failed)) {
            return fail_input(error, path, 0,
                              "the run that was writing this folder was interrupted, so it may "
                              "hold old files beside new ones; run that command again");
        }
        int described = folder_holds(path, MANIFEST_FILE, &failed) +
                        folder_holds(path, CHECKSUMS_FILE, &failed) +
                        folder_holds(path, PROFILE_FOLDER "profile.json", &failed);
        int texts =
            folder_holds(path, FOLDED_FILE, &failed) + folder_holds(path, SOURCE_FILE, &failed);
        int results = folder_holds(path, "summary.json", &failed) +
                      folder_holds(path, "segments.csv", &failed);
        bool is_results = results && described + results >= 2;
        if (described && described + texts >= 3 && !(is_results && says_results(path, &failed))) {
            *kind = FOLDER_FROZEN;
        } else if (is_results) {
            *kind = FOLDER_RESULTS;
        }
    }
    return !failed || fail_memory(error);
}

/* NULL when the file is not listed. */
static Buffer *content_of(const Frozen *frozen, const char *name) {
    const Checksum *checksum = checksums_find(&frozen->checksums, name);
    return checksum ? &frozen->contents[checksum - frozen->checksums.items] : NULL;
}

static bool fail_disagreement(const Frozen *frozen, const char *name, Error *error) {
    return fail_input(error, frozen->folder, 0,
                      MANIFEST_FILE " and " CHECKSUMS_FILE " disagree about %s; restore the folder",
                      name);
}

static bool check_listing(const Frozen *frozen, Error *error) {
    static const char *const NEEDED[] = {MANIFEST_FILE, FOLDED_FILE, SOURCE_FILE};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        if (!content_of(frozen, NEEDED[i])) {
            return fail_disagreement(frozen, NEEDED[i], error);
        }
    }
    const cJSON *files = json_get(frozen->manifest, "files");
    for (size_t i = 0; i < frozen->checksums.count; i++) {
        const Checksum *checksum = &frozen->checksums.items[i];
        if (strcmp(checksum->name, MANIFEST_FILE) != 0 &&
            strcmp(json_text(files, checksum->name), checksum->digest.hex) != 0) {
            return fail_disagreement(frozen, checksum->name, error);
        }
    }
    JSON_EACH(file, files) {
        if (file->string && !content_of(frozen, file->string)) {
            return fail_disagreement(frozen, file->string, error);
        }
    }
    return strcmp(json_text(frozen->manifest, "sha256"), json_text(files, FOLDED_FILE)) == 0 ||
           fail_disagreement(frozen, FOLDED_FILE, error);
}

static bool load_files(Frozen *frozen, Error *error) {
    frozen->manifest = folder_read_json(frozen->folder, MANIFEST_FILE, error);
    if (!frozen->manifest || !checksums_read(frozen->folder, &frozen->checksums, error)) {
        return false;
    }
    frozen->contents = array_new(frozen->checksums.count, sizeof(Buffer));
    if (!frozen->contents) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < frozen->checksums.count; i++) {
        if (!checksum_load(&frozen->checksums.items[i], frozen->folder, &frozen->contents[i],
                           error)) {
            return false;
        }
    }
    return check_listing(frozen, error);
}

/* The manifest lists the profile's files in the order that the profile gave them. */
static Profile *open_profile(const Frozen *frozen, const char *model, Error *error) {
    ARRAY(ProfileFile) files = {0};
    char *folder = path_join(span_of(frozen->folder), "profile");
    bool ok = folder != NULL;
    JSON_EACH(file, json_get(frozen->manifest, "files")) {
        const Buffer *content = file->string ? content_of(frozen, file->string) : NULL;
        if (ok && content && span_starts_with(span_of(file->string), PROFILE_FOLDER)) {
            ProfileFile item = {file->string + strlen(PROFILE_FOLDER), buffer_span(content)};
            ok = ARRAY_PUSH(files, item);
        }
    }
    Profile *profile = NULL;
    if ((ok || fail_memory(error)) &&
        (files.count || fail_disagreement(frozen, "the profile", error))) {
        profile = profile_open_files(files.items, files.count, folder, model, error);
    }
    if (profile && !cJSON_IsTrue(json_get(frozen->manifest, "opens_composed"))) {
        profile_keep_composed(profile);
    }
    free(files.items);
    free(folder);
    return profile;
}

/* Names the files, with the source first because the segments' lines are its lines. */
static bool list_files(const Frozen *frozen, Strings *files) {
    Span folder = span_of(frozen->folder);
    bool ok = strings_adopt(files, path_join(folder, SOURCE_FILE)) &&
              strings_adopt(files, path_join(folder, CHECKSUMS_FILE));
    for (size_t i = 0; ok && i < frozen->checksums.count; i++) {
        ok = strings_adopt(files, path_join(folder, frozen->checksums.items[i].name));
    }
    return ok;
}

static bool read_manifest(Frozen *frozen, Reference *reference, Error *error) {
    const cJSON *manifest = frozen->manifest;
    size_t kind = 0;
    while (kind < COUNT_OF(ID_KIND_NAMES) &&
           strcmp(ID_KIND_NAMES[kind], json_text(manifest, "ids")) != 0) {
        kind++;
    }
    if (kind == COUNT_OF(ID_KIND_NAMES) || !cJSON_IsObject(json_get(manifest, "options")) ||
        json_count(manifest, "segments") != reference->count || !reference->count) {
        return fail_input(error, frozen->folder, 0,
                          MANIFEST_FILE " does not describe this reference; restore the folder");
    }
    reference->corpus.ids = (IdKind)kind;
    reference->dropped_rows = json_count(manifest, "dropped_rows");
    reference->options = cJSON_DetachItemFromObjectCaseSensitive(frozen->manifest, "options");
    memcpy(reference->hash.hex, json_text(manifest, "sha256"), sizeof reference->hash.hex);
    return unmapped_from_json(json_get(manifest, "unmapped"), NULL, &reference->unmapped,
                              frozen->folder, error);
}

static bool read_tag_rule(const Frozen *frozen, Conventions *conventions, Error *error) {
    const char *name = json_text(frozen->manifest, "tag_rule");
    if (strcmp(name, TAGS_MARKUP) == 0) {
        return conventions_drop_tags(conventions, error);
    }
    bool anywhere = strcmp(name, OLD_TAG_RULE_NAMES[TAGS_ANYWHERE]) == 0;
    conventions->old_tags = anywhere ? TAGS_ANYWHERE : TAGS_WHOLE_WORDS;
    return true;
}

static bool open_conventions(const Frozen *frozen, Reference *reference, Error *error) {
    const Buffer *content = content_of(frozen, MARKUP_FILE);
    bool drops_tags = cJSON_IsTrue(json_get(frozen->manifest, "drop_tags"));
    reference->before_default_markup = json_count(frozen->manifest, "format") < REFERENCE_FORMAT;
    if (!content && !drops_tags) {
        return true;
    }
    Conventions *conventions = reference->conventions =
        content ? conventions_open_stored(frozen->folder, MARKUP_FILE, buffer_span(content), error)
                : conventions_new(error);
    if (!conventions || (drops_tags && !read_tag_rule(frozen, conventions, error))) {
        return false;
    }
    conventions->angles_are_letters =
        cJSON_IsTrue(json_get(frozen->manifest, "angle_brackets_are_letters"));
    if (reference->before_default_markup) {
        if (!(reference->old_hypothesis_rules = conventions_new(error))) {
            return false;
        }
        reference->old_hypothesis_rules->old_tags = conventions->old_tags;
        conventions->longest_unintelligible = SIZE_MAX;
    }
    bool ok = reference_remove_markup(reference, false, error);
    reference->tags = json_count(frozen->manifest, "tags");
    return ok;
}

static bool fill_reference(Frozen *frozen, Reference *reference, Error *error) {
    Corpus *corpus = &reference->corpus;
    reference->frozen = corpus->name = frozen->folder;
    corpus->format = FORMAT_FROZEN;
    corpus->reading = "frozen reference";
    Buffer *tables[] = {content_of(frozen, SOURCE_FILE), content_of(frozen, FOLDED_FILE),
                        content_of(frozen, FORMS_FILE)};
    if (!list_files(frozen, &corpus->files) || !ARRAY_RESERVE(corpus->blocks, COUNT_OF(tables))) {
        return fail_memory(error);
    }
    bool ok = frozen_parse(tables[0], tables[1], tables[2], frozen->folder, reference, error);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (tables[i]) {
            corpus->blocks.items[corpus->blocks.count++] = tables[i]->data;
            *tables[i] = (Buffer){0};
        }
    }
    return ok && read_manifest(frozen, reference, error) &&
           open_conventions(frozen, reference, error);
}

bool frozen_open(const char *folder, const char *model, Reference *reference, Profile **profile,
                 Error *error) {
    Frozen frozen = {.folder = folder};
    *profile = load_files(&frozen, error) ? open_profile(&frozen, model, error) : NULL;
    bool ok = *profile && fill_reference(&frozen, reference, error);
    for (size_t i = 0; frozen.contents && i < frozen.checksums.count; i++) {
        buffer_free(&frozen.contents[i]);
    }
    free(frozen.contents);
    checksums_free(&frozen.checksums);
    cJSON_Delete(frozen.manifest);
    return ok;
}

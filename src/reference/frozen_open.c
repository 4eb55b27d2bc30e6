/* Opening a frozen reference: its manifest, its hashes, its profile and its three tables. */
#include "reference/frozen.h"

#include "base/file.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

/* Walks the fields of one file. After a fault, every field is empty. */
typedef struct {
    char *data; /* fields are unescaped in place */
    size_t size;
    const char *folder, *name;
    size_t at, line;
    bool faulty;
} FrozenCursor;

static bool check(const FrozenCursor *cursor, Error *error) {
    return !cursor->faulty ||
           fail_input(error, cursor->folder, 0,
                      "line %zu of %s is not as `freeze` writes it; restore the folder",
                      cursor->line, cursor->name);
}

static size_t count_bytes(Span text, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == byte;
    }
    return count;
}

/* The next field as it stands; it must end its line exactly when `last`. */
static Span raw_field(FrozenCursor *cursor, bool last) {
    cursor->faulty |= cursor->at >= cursor->size;
    if (cursor->faulty) {
        return span_of("");
    }
    const char *start = cursor->data + cursor->at;
    size_t size = strcspn(start, "\t\n");
    cursor->faulty = start[size] != (last ? '\n' : '\t') || size > UINT32_MAX;
    cursor->line += last && !cursor->faulty;
    cursor->at += size + 1;
    return (Span){start, size};
}

static Span field(FrozenCursor *cursor, bool last) {
    Span raw = raw_field(cursor, last);
    if (!memchr(raw.data, '\\', raw.size)) {
        return raw;
    }
    char *bytes = cursor->data + (raw.data - cursor->data);
    size_t size = 0;
    for (size_t i = 0; i < raw.size; i++) {
        char byte = bytes[i];
        if (byte == '\\') {
            static const char LETTERS[] = ESCAPE_LETTERS;
            const char *letter = ++i < raw.size ? strchr(LETTERS, bytes[i]) : NULL;
            if (!letter) {
                cursor->faulty = true;
                return span_of("");
            }
            byte = ESCAPED_BYTES[letter - LETTERS];
        }
        bytes[size++] = byte;
    }
    return (Span){bytes, size};
}

static double seconds_field(FrozenCursor *cursor) {
    Span text = raw_field(cursor, false);
    double seconds = NAN;
    cursor->faulty |= text.size && !span_to_double(text, &seconds);
    return seconds;
}

static uint8_t left_out_field(FrozenCursor *cursor) {
    Span text = raw_field(cursor, false);
    for (size_t i = 0; i < COUNT_OF(LEFT_OUT_NAMES); i++) {
        if (span_is(text, LEFT_OUT_NAMES[i])) {
            return (uint8_t)i;
        }
    }
    cursor->faulty = true;
    return KEPT;
}

/* Reads the header, and makes room for the rows. */
static bool start_corpus(FrozenCursor *cursor, Corpus *corpus, Error *error) {
    Span text = {cursor->data, cursor->size};
    Span header = {text.data, strcspn(text.data, "\n")};
    size_t rows = count_bytes(text, '\n') - 1;
    size_t fields = count_bytes(header, '\t') + 1;
    cursor->faulty |=
        !span_starts_with(header, SOURCE_HEADER) || !rows || rows > text.size / fields;
    if (!check(cursor, error)) {
        return false;
    }
    size_t own = count_bytes(span_of(SOURCE_HEADER), '\t') + 1;
    for (size_t i = 0; i < fields; i++) {
        Span name = field(cursor, i + 1 == fields);
        if (i >= own) {
            Column column = {arena_copy(&corpus->arena, name), array_new(rows, sizeof(Span))};
            if (!column.name || !column.values || !ARRAY_PUSH(corpus->columns, column)) {
                free(column.values);
                return fail_memory(error);
            }
        }
    }
    corpus->starts = array_new(rows, sizeof(double));
    corpus->ends = array_new(rows, sizeof(double));
    corpus->durations = array_new(rows, sizeof(double));
    corpus->left_out = array_new(rows, 1);
    if (!corpus->starts || !corpus->ends || !corpus->durations || !corpus->left_out ||
        !ARRAY_RESERVE(corpus->segments, rows)) {
        return fail_memory(error);
    }
    corpus->segments.count = rows;
    return true;
}

static void drop_if_unknown(double **seconds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isnan((*seconds)[i])) {
            return;
        }
    }
    free(*seconds);
    *seconds = NULL;
}

static bool parse_source(FrozenCursor cursor, Corpus *corpus, Error *error) {
    if (!check(&cursor, error) || !start_corpus(&cursor, corpus, error)) {
        return false;
    }
    size_t columns = corpus->columns.count;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        uint32_t line = (uint32_t)cursor.line;
        Span id = field(&cursor, false);
        corpus->left_out[row] = left_out_field(&cursor);
        corpus->starts[row] = seconds_field(&cursor);
        corpus->ends[row] = seconds_field(&cursor);
        corpus->durations[row] = seconds_field(&cursor);
        Span text = field(&cursor, columns == 0);
        corpus->segments.items[row] =
            (Segment){id.data, text.data, (uint32_t)id.size, (uint32_t)text.size, line, 0};
        for (size_t i = 0; i < columns; i++) {
            corpus->columns.items[i].values[row] = field(&cursor, i + 1 == columns);
        }
    }
    drop_if_unknown(&corpus->starts, corpus->segments.count);
    drop_if_unknown(&corpus->ends, corpus->segments.count);
    drop_if_unknown(&corpus->durations, corpus->segments.count);
    return check(&cursor, error);
}

/* The number of tokens, or SIZE_MAX unless they are joined by single spaces or tabs. */
static size_t count_tokens(Span text) {
    size_t tokens = 0;
    size_t bytes = 0;
    Span rest = text;
    for (Span token; next_word(&rest, &token); tokens++) {
        bytes += token.size;
    }
    size_t joints = count_bytes(text, ' ') + count_bytes(text, '\t');
    return bytes + joints == text.size && joints + (tokens > 0) == tokens ? tokens : SIZE_MAX;
}

static bool parse_folded(FrozenCursor cursor, Reference *reference, Error *error) {
    for (size_t segment = 0; segment < reference->count; segment++) {
        cursor.faulty |= !span_equal(raw_field(&cursor, false), reference_id(reference, segment));
        reference->folded[segment] = raw_field(&cursor, true);
        cursor.faulty |= count_tokens(reference->folded[segment]) == SIZE_MAX;
    }
    cursor.faulty |= cursor.at != cursor.size;
    return check(&cursor, error);
}

static bool parse_forms(FrozenCursor cursor, Reference *reference, Error *error) {
    for (size_t i = 0; i < 3; i++) {
        raw_field(&cursor, i == 2);
    }
    for (size_t segment = 0; segment < reference->count; segment++) {
        size_t tokens = count_tokens(reference->folded[segment]);
        cursor.faulty |= !span_equal(field(&cursor, false), reference_id(reference, segment));
        reference->matching[segment] = field(&cursor, false);
        reference->spelling[segment] = field(&cursor, true);
        cursor.faulty |= count_tokens(reference->matching[segment]) != tokens ||
                         count_tokens(reference->spelling[segment]) != tokens;
    }
    cursor.faulty |= cursor.at != cursor.size;
    return check(&cursor, error);
}

/* Formats 1 and 2 say only whether a segment that was left out had no words. */
static bool take_word_hashes(Reference *reference, Error *error) {
    Corpus *corpus = &reference->corpus;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span text = segment_text(segment);
        if (corpus_keeps(corpus, row)) {
            continue;
        }
        segment->text = NULL;
        segment->text_size = 0;
        if (text.size && !reference->word_hashes &&
            !(reference->word_hashes = array_new(corpus->segments.count, sizeof(Span)))) {
            return fail_memory(error);
        }
        if (text.size) {
            size_t start =
                span_starts_with(text, HASHES_PREFIX) ? strlen(HASHES_PREFIX) : text.size;
            reference->word_hashes[row] = span_slice(text, start, text.size);
        }
    }
    return true;
}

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

/* Hands a file's content, which the reference's texts point into, to the corpus. */
static FrozenCursor take_table(Frozen *frozen, const char *name, Corpus *corpus) {
    Buffer *content = content_of(frozen, name);
    Span text = buffer_span(content);
    bool valid = content->data && utf8_valid_size(text) == text.size &&
                 !memchr(text.data, '\0', text.size) && span_ends_with(text, "\n");
    FrozenCursor cursor = {content->data, content->size, frozen->folder, name, 0, 1, !valid};
    corpus->blocks.items[corpus->blocks.count++] = content->data;
    *content = (Buffer){0};
    return cursor;
}

static bool fill_reference(Frozen *frozen, Reference *reference, Error *error) {
    Corpus *corpus = &reference->corpus;
    reference->frozen = corpus->name = frozen->folder;
    corpus->format = FORMAT_FROZEN;
    corpus->reading = "frozen reference";
    bool with_forms = content_of(frozen, FORMS_FILE) != NULL;
    return ((list_files(frozen, &corpus->files) && ARRAY_RESERVE(corpus->blocks, 3)) ||
            fail_memory(error)) &&
           parse_source(take_table(frozen, SOURCE_FILE, corpus), corpus, error) &&
           take_word_hashes(reference, error) && reference_index(reference, error) &&
           reference_allocate(reference, with_forms, error) &&
           parse_folded(take_table(frozen, FOLDED_FILE, corpus), reference, error) &&
           (!with_forms || parse_forms(take_table(frozen, FORMS_FILE, corpus), reference, error)) &&
           read_manifest(frozen, reference, error) && open_conventions(frozen, reference, error);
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

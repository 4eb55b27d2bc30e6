/* Resolving the names of tables, profiles and models. */
#include "table/loader.h"

#include "base/embedded.h"
#include "base/file.h"
#include "text/encoding.h"
#include "text/utf8.h"

#include <stdio.h>

enum { FORMAT = 1, MOST_FILES = 200, LONGEST_NAME = 64, LARGEST_VERSION = 999999 };

static const char FOLDER[] = "tables/";
static const char *const ENDINGS[] = {".json", ".table", ".model", ".markup"};

const char *file_kind_name(FileKind kind) {
    static const char *const NAMES[FILE_KIND_COUNT] = {"profile", "table", "model", "markup"};
    return NAMES[kind];
}

void loader_free(Loader *loader) {
    free(loader->used.items);
    free(loader->stored.items);
    strings_free(&loader->paths);
    arena_free(&loader->arena);
}

bool shipped_next(size_t *cursor, Shipped *file) {
    while (embedded_files[*cursor].path) {
        const EmbeddedFile *embedded = &embedded_files[(*cursor)++];
        Span path = span_of(embedded->path);
        for (size_t kind = 0; kind < FILE_KIND_COUNT; kind++) {
            if (span_starts_with(path, FOLDER) && span_ends_with(path, ENDINGS[kind])) {
                Span rest = path_stem(path);
                *file = (Shipped){(FileKind)kind, embedded->path, rest, {0}, 0, embedded->content};
                if (span_next(&rest, '@', &file->name) && span_to_unsigned(rest, &file->version)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool shipped_find(const char *reference, Shipped *file) {
    *file = (Shipped){0};
    Shipped candidate;
    for (size_t cursor = 0; shipped_next(&cursor, &candidate);) {
        if (span_is(candidate.id, reference) ||
            (span_is(candidate.name, reference) && candidate.version > file->version)) {
            *file = candidate;
        }
    }
    return file->path != NULL;
}

static bool is_name_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '-' || byte == '_';
}

bool is_valid_name(Span name) {
    for (size_t i = 0; i < name.size; i++) {
        if (!is_name_byte(name.data[i])) {
            return false;
        }
    }
    return name.size > 0 && name.size <= LONGEST_NAME;
}

/* A copy that the loader owns, or NULL on failure. */
static const char *keep_text(Loader *loader, const char *text, Error *error) {
    const char *copy = text ? arena_copy(&loader->arena, span_of(text)) : NULL;
    return copy || fail_memory(error) ? copy : NULL;
}

static const LoadedFile *remember(Loader *loader, LoadedFile source, Error *error) {
    LoadedFile *kept = arena_allocate(&loader->arena, sizeof *kept);
    source.name = keep_text(loader, source.name, error);
    source.place = keep_text(loader, source.place, error);
    if (!kept || !source.name || !source.place || !ARRAY_PUSH(loader->used, kept)) {
        fail_memory(error);
        return NULL;
    }
    *kept = source;
    kept->shared = source.content;
    return kept;
}

bool loader_store(Loader *loader, const char *folder, const char *name, Span content,
                  Error *error) {
    char *path = path_join(span_of(folder), name);
    LoadedFile source = {.name = keep_text(loader, name, error),
                         .place = keep_text(loader, path, error),
                         .content = content};
    free(path);
    if (!source.name || !source.place || !arena_keep(&loader->arena, &source.content) ||
        !ARRAY_PUSH(loader->stored, source)) {
        return fail_memory(error);
    }
    return (utf8_valid_size(content) == content.size &&
            strlen(source.content.data) == content.size) ||
           fail_input(error, source.place, 0, "this is not UTF-8 text; restore the file");
}

static const LoadedFile *find_stored(const Loader *loader, const char *name) {
    for (size_t i = 0; i < loader->stored.count; i++) {
        if (strcmp(loader->stored.items[i].name, name) == 0) {
            return &loader->stored.items[i];
        }
    }
    return NULL;
}

bool loader_has_stored(const Loader *loader, const char *name) {
    return find_stored(loader, name) != NULL;
}

const LoadedFile *loader_fetch_stored(Loader *loader, const char *name, Error *error) {
    const LoadedFile *source = find_stored(loader, name);
    if (!source) {
        fail_input(error, NULL, 0, "the stored profile lacks its file %s; restore it", name);
        return NULL;
    }
    return remember(loader, *source, error);
}

static const LoadedFile *fetch_path(Loader *loader, const char *path, const char *name,
                                    Error *error) {
    Buffer content = {0};
    const LoadedFile *source = NULL;
    if (read_text_file(path, NULL, &content, NULL, error)) {
        Span text = buffer_span(&content);
        if (arena_keep(&loader->arena, &text) && strings_add(&loader->paths, span_of(path))) {
            source = remember(loader, (LoadedFile){name, path, text, .on_disk = true}, error);
        } else {
            fail_memory(error);
        }
    }
    buffer_free(&content);
    return source;
}

static void refuse_unknown(FileKind kind, const char *reference, Error *error) {
    Buffer names = {0};
    Shipped file;
    for (size_t cursor = 0; shipped_next(&cursor, &file);) {
        if (file.kind == kind) {
            buffer_format(&names, "%s%.*s", names.size ? ", " : "", SPAN_ARGS(file.id));
        }
    }
    if (buffer_check(&names, error)) {
        fail_input(error, NULL, 0,
                   "no %s is named '%s'; give the path of a file, such as ./%s%s, or one of %s",
                   file_kind_name(kind), reference, reference, ENDINGS[kind], buffer_text(&names));
    }
    buffer_free(&names);
}

static bool looks_like_path(const char *reference) {
    return strpbrk(reference, "./") != NULL;
}

static const LoadedFile *fetch_shipped(Loader *loader, FileKind kind, const char *reference,
                                       const char *name, Error *error) {
    Shipped file;
    if (!shipped_find(reference, &file) || file.kind != kind) {
        refuse_unknown(kind, reference, error);
        return NULL;
    }
    return remember(loader, (LoadedFile){name, file.path, file.content, .on_disk = false}, error);
}

const LoadedFile *loader_fetch(Loader *loader, FileKind kind, const char *reference,
                               const char *name, Error *error) {
    Shipped file;
    bool shipped = shipped_find(reference, &file) && file.kind == kind;
    if (looks_like_path(reference) || (!shipped && path_exists(reference))) {
        return fetch_path(loader, reference, name, error);
    }
    return fetch_shipped(loader, kind, reference, name, error);
}

typedef struct {
    char text[LONGEST_NAME * 2];
} FlatName;

/* A path's name has a hash of the references that lead to it, which tells namesakes apart. */
static FlatName flat_name(FileKind kind, const char *reference, const LoadedFile *parent) {
    FlatName name;
    bool is_path = looks_like_path(reference);
    Span stem = is_path ? path_stem(span_of(reference)) : span_of(reference);
    size_t size = 0;
    for (; size < size_min(stem.size, LONGEST_NAME + 8); size++) {
        char byte = stem.data[size];
        name.text[size] = (char)(is_name_byte(byte) || byte == '@' ? byte : '_');
    }
    Hasher hasher;
    hasher_start(&hasher);
    hasher_add(&hasher, (Span){parent->name, strlen(parent->name) + 1});
    hasher_add(&hasher, span_of(reference));
    Digest digest = hasher_finish(&hasher);
    snprintf(name.text + size, sizeof name.text - size, "%s%.*s%s", is_path ? "." : "",
             is_path ? 12 : 0, digest.hex, ENDINGS[kind]);
    return name;
}

static const LoadedFile *follow_path(Loader *loader, FileKind kind, const char *reference,
                                     const LoadedFile *parent, const char *name, Error *error) {
    /* A frozen reference's profile can be opened where it is, with its files under flat names. */
    Span place = span_of(parent->place);
    FlatName stored = flat_name(kind, reference, &(LoadedFile){.name = path_name(place).data});
    char *path = path_join(path_folder(place), stored.text);
    if (path && !path_exists(path)) {
        free(path);
        path = path_join(path_folder(place), reference);
    }
    const LoadedFile *source = NULL;
    if (!path) {
        fail_memory(error);
    } else if (!path_exists(path)) {
        fail_input(error, NULL, 0, "there is no file %s; a path starts from this file's folder",
                   path);
    } else {
        source = fetch_path(loader, path, name, error);
    }
    free(path);
    return source;
}

static bool ends_name(Span text, size_t at) {
    return at >= text.size || text.data[at] == '"' || (uint8_t)text.data[at] <= ' ';
}

/* Appends `text` with `other` wherever it names `reference`, and says whether it does. */
static bool rename_in(Span text, Span reference, const char *other, Buffer *out) {
    size_t copied = 0;
    for (size_t at = 1; at + reference.size <= text.size; at++) {
        if (at >= copied && ends_name(text, at - 1) && ends_name(text, at + reference.size) &&
            memcmp(text.data + at, reference.data, reference.size) == 0) {
            buffer_format(out, "%.*s%s", SPAN_ARGS(span_slice(text, copied, at)), other);
            copied = at + reference.size;
        }
    }
    buffer_add(out, span_slice(text, copied, text.size));
    return copied > 0;
}

/* A path that names folders outside its file's own would give them away in a folder that is
   published. So the file's shared text has a hash in their place, which then names the file too. */
static bool name_followed(Loader *loader, FileKind kind, const char *reference,
                          const LoadedFile *parent, FlatName *name) {
    const char *below = reference;
    while (span_starts_with(span_of(below), "../")) {
        below += strlen("../");
    }
    *name = flat_name(kind, reference, parent);
    if (!parent->on_disk ||
        !(path_is_absolute(span_of(reference)) || (below > reference && strchr(below, '/')))) {
        return true;
    }
    FlatName hidden;
    Buffer text = {0};
    snprintf(hidden.text, sizeof hidden.text, "./%.125s", name->text);
    if (rename_in(parent->content, span_of(reference), hidden.text, &text)) {
        *name = flat_name(kind, hidden.text, parent);
    }
    buffer_clear(&text);
    rename_in(parent->shared, span_of(reference), hidden.text, &text);
    Span shared = buffer_span(&text);
    bool ok = !text.failed && arena_keep(&loader->arena, &shared);
    ((LoadedFile *)parent)->shared = ok ? shared : parent->shared;
    buffer_free(&text);
    return ok;
}

const LoadedFile *loader_follow(Loader *loader, FileKind kind, const char *reference,
                                const LoadedFile *parent, size_t line, Error *error) {
    FlatName name;
    if (!name_followed(loader, kind, reference, parent, &name)) {
        fail_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < loader->used.count; i++) {
        if (strcmp(loader->used.items[i]->name, name.text) == 0) {
            return loader->used.items[i];
        }
    }
    const LoadedFile *source = NULL;
    if (loader->used.count >= MOST_FILES) {
        fail_input(error, NULL, 0, "more than %d files are named; join some", MOST_FILES);
    } else if (loader->stored.count) {
        source = loader_fetch_stored(loader, name.text, error);
    } else if (looks_like_path(reference)) {
        source = follow_path(loader, kind, reference, parent, name.text, error);
    } else {
        source = fetch_shipped(loader, kind, reference, name.text, error);
    }
    if (!source && error->status == STATUS_BAD_INPUT && !error->file[0]) {
        fail_input(error, parent->place, line, "%s", error->message);
    }
    return source;
}

bool check_format(const LoadedFile *source, size_t line, uint64_t format, Error *error) {
    if (format > FORMAT) {
        return fail_input(error, source->place, line,
                          "this file has format %llu, which this orthofold does not read; "
                          "install a newer orthofold",
                          (unsigned long long)format);
    }
    return format == FORMAT ||
           fail_input(error, source->place, line, "the format must be the number %d", FORMAT);
}

const char *loader_identify(Loader *loader, const LoadedFile *source, Span name, uint64_t version,
                            Error *error) {
    if (!is_valid_name(name)) {
        fail_input(error, source->place, 0,
                   "it needs a name of up to %d ASCII letters, digits, hyphens and underscores",
                   LONGEST_NAME);
        return NULL;
    }
    if (version < 1 || version > LARGEST_VERSION) {
        fail_input(error, source->place, 0, "it needs a version, a whole number from 1 to %d",
                   LARGEST_VERSION);
        return NULL;
    }
    FlatName id;
    snprintf(id.text, sizeof id.text, "%.*s@%u", SPAN_ARGS(name), (unsigned)version);
    return keep_text(loader, id.text, error);
}

bool loader_is_shipped(const LoadedFile *source, const char *id) {
    Shipped file;
    return shipped_find(id, &file) &&
           span_equal(span_trim(file.content), span_trim(source->content));
}

const char *loader_label(Loader *loader, const LoadedFile *source, const char *id,
                         const Digest *hash, Error *error) {
    if (!shipped_find(id, &(Shipped){0}) || loader_is_shipped(source, id)) {
        return id;
    }
    FlatName label;
    snprintf(label.text, sizeof label.text, "%s (own, %.8s)", id,
             (hash ? *hash : digest_of(source->content)).hex);
    return keep_text(loader, label.text, error);
}

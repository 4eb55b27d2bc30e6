/* Writing, reading and checking SHA256SUMS. */
#include "reference/checksums.h"

#include "base/file.h"
#include "os/os.h"
#include "text/utf8.h"

enum { HEX_SIZE = 64, NAME_START = HEX_SIZE + 2 };
/* Of the deepest folder that is written, reference/profile/. */
enum { OUTPUT_DEPTH = 2 };

const char *output_name(const OutputFile *file, const char *folder) {
    const char *name = file->path + strlen(folder);
    return name + (name[0] == '/');
}

/* Clears `*empty` unless the folder holds only what a killed run leaves: partial files, and the
   subfolders that were made for them. */
static bool check_empty(const char *folder, size_t depth, bool *empty, Error *error) {
    Strings names = {0};
    bool ok = folder_list(folder, &names, error);
    if (!ok && depth && error->status != STATUS_NO_MEMORY) {
        *empty = false; /* it may hold anything */
        ok = true;
    }
    for (size_t i = 0; ok && *empty && i < names.count; i++) {
        char *path = path_join(span_of(folder), names.items[i]);
        ok = path || fail_memory(error);
        if (ok && !span_starts_with(span_of(names.items[i]), OS_TEMPORARY_PREFIX)) {
            *empty = depth < OUTPUT_DEPTH && path_is_folder(path);
            ok = !*empty || check_empty(path, depth + 1, empty, error);
        }
        free(path);
    }
    strings_free(&names);
    return ok;
}

bool folder_begin(Outputs *outputs, const char *folder, Error *error) {
    bool empty = true;
    return outputs_hold_folder(outputs, folder, error) && check_empty(folder, 0, &empty, error) &&
           (!empty || outputs_write(outputs, folder, ATTRIBUTES_FILE, span_of("* -text\n"), error));
}

static void list_outputs(const Outputs *outputs, size_t first, const char *folder, Buffer *out) {
    for (size_t i = first; i + 1 < outputs->files.count; i++) {
        const OutputFile *file = &outputs->files.items[i];
        buffer_format(out, "%s  %s\n", file->digest.hex, output_name(file, folder));
    }
}

bool checksums_write(Outputs *outputs, size_t first, const char *folder, Error *error) {
    Stream *stream = outputs_begin(outputs, folder, CHECKSUMS_FILE, error);
    if (stream) {
        list_outputs(outputs, first, folder, &stream->buffer);
    }
    return stream && outputs_end(outputs, error);
}

bool folder_end(Outputs *outputs, size_t first, const char *folder, const Checksums *earlier,
                Error *error) {
    Stream *stream = outputs_begin(outputs, folder, UNFINISHED_FILE, error);
    if (!stream) {
        return false;
    }
    list_outputs(outputs, first, folder, &stream->buffer);
    for (size_t i = 0; i < earlier->count; i++) {
        buffer_format(&stream->buffer, "%s  %s\n", earlier->items[i].digest.hex,
                      earlier->items[i].name);
    }
    if (!outputs_end(outputs, error)) {
        return false;
    }
    OutputFile *files = outputs->files.items;
    OutputFile own = files[outputs->files.count - 1];
    memmove(&files[first + 1], &files[first], (outputs->files.count - 1 - first) * sizeof own);
    files[first] = own;
    return strings_add(&outputs->obsolete, span_of(own.path)) || fail_memory(error);
}

static bool parse_line(Span line, Checksum *checksum) {
    if (line.size <= NAME_START || !span_starts_with(span_slice(line, HEX_SIZE, line.size), "  ")) {
        return false;
    }
    memcpy(checksum->digest.hex, line.data, HEX_SIZE);
    return strspn(checksum->digest.hex, "0123456789abcdef") == HEX_SIZE &&
           utf8_valid_size(line) == line.size &&
           path_stays_inside(span_slice(line, NAME_START, line.size));
}

static bool fail_line_ends(const char *path, Error *error) {
    return fail_input(
        error, path, 0,
        "the line ends were changed (between LF and CRLF), as git's autocrlf does, so the hashes "
        "no longer hold; put the line '* -text' in a " ATTRIBUTES_FILE " in the folder, and commit "
        "or check it out again");
}

/* Whether the content would have the hash with LF for every line end, or with CRLF. */
static bool differs_in_line_ends(Span content, const Digest *digest) {
    bool found = false;
    for (int crlf = 0; crlf <= 1; crlf++) {
        Hasher hasher;
        hasher_start(&hasher);
        Span rest = content;
        for (Span line; span_next(&rest, '\n', &line);) {
            hasher_add(&hasher,
                       span_slice(line, 0, line.size - (rest.data && span_ends_with(line, "\r"))));
            hasher_add(&hasher, span_of(!rest.data ? "" : crlf ? "\r\n" : "\n"));
        }
        found |= strcmp(hasher_finish(&hasher).hex, digest->hex) == 0;
    }
    return found;
}

static bool parse(Span text, const char *path, Checksums *list, Error *error) {
    size_t number = 1;
    for (Span line; span_next(&text, '\n', &line) && (text.data || line.size); number++) {
        Checksum checksum = {0};
        if (span_ends_with(line, "\r")) {
            return fail_line_ends(path, error);
        }
        if (!text.data || !parse_line(line, &checksum)) {
            return fail_input(error, path, number,
                              "this is not a hash, two spaces and a name inside the folder; "
                              "the file has changed, so restore it");
        }
        size_t start = NAME_START;
        start += span_starts_with(span_slice(line, start, line.size), "./") ? 2 : 0;
        checksum.name = span_copy(span_slice(line, start, line.size));
        if (!checksum.name || !ARRAY_PUSH(*list, checksum)) {
            free(checksum.name);
            return fail_memory(error);
        }
    }
    return true;
}

bool checksums_read(const char *folder, Checksums *list, Error *error) {
    bool failed = false;
    bool unfinished = folder_holds(folder, UNFINISHED_FILE, &failed);
    char *path = path_join(span_of(folder), unfinished ? UNFINISHED_FILE : CHECKSUMS_FILE);
    Buffer text = {0};
    bool ok = ((path && !failed) || fail_memory(error)) && file_read(path, &text, error) &&
              parse(buffer_span(&text), path, list, error);
    buffer_free(&text);
    free(path);
    return ok;
}

void checksums_free(Checksums *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
    }
    free(list->items);
    *list = (Checksums){0};
}

const Checksum *checksums_find(const Checksums *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

bool checksums_have(const Checksums *list, const char *name, const Digest *digest) {
    bool found = false;
    for (size_t i = 0; !found && i < list->count; i++) {
        found = strcmp(list->items[i].name, name) == 0 &&
                strcmp(list->items[i].digest.hex, digest->hex) == 0;
    }
    return found;
}

bool checksum_load(const Checksum *checksum, const char *folder, Buffer *content, Error *error) {
    char *path = path_join(span_of(folder), checksum->name);
    bool ok = (path || fail_memory(error)) && file_read(path, content, error);
    if (ok && strcmp(digest_of(buffer_span(content)).hex, checksum->digest.hex) != 0) {
        ok = differs_in_line_ends(buffer_span(content), &checksum->digest)
                 ? fail_line_ends(path, error)
                 : fail_input(error, path, 0,
                              "the file has changed: its SHA-256 is not the one in " CHECKSUMS_FILE
                              "; restore it");
    }
    free(path);
    return ok;
}

bool folder_holds(const char *folder, const char *name, bool *failed) {
    char *path = path_join(span_of(folder), name);
    bool found = path && path_exists(path);
    *failed |= !path;
    free(path);
    return found;
}

static bool check_format(const cJSON *object, const char *path, Error *error) {
    uint64_t format = json_count(object, "format");
    int newest = json_get(object, "tag_rule") ? REFERENCE_FORMAT : FOLDER_FORMAT;
    if (format > (uint64_t)newest) {
        return fail_input(error, path, 0,
                          "this is format %llu, which is newer than the format %d that this "
                          "version reads; upgrade orthofold",
                          (unsigned long long)format, newest);
    }
    return format || fail_input(error, path, 0, "orthofold did not write this: it has no format");
}

cJSON *folder_read_json(const char *folder, const char *name, Error *error) {
    char *path = path_join(span_of(folder), name);
    Buffer text = {0};
    cJSON *object = NULL;
    if ((path || fail_memory(error)) && file_read(path, &text, error) &&
        (utf8_valid_size(buffer_span(&text)) == text.size ||
         fail_input(error, path, 0, "the file is not valid UTF-8; restore it"))) {
        object = json_parse(buffer_span(&text), path, 1, error);
    }
    if (object && !check_format(object, path, error)) {
        cJSON_Delete(object);
        object = NULL;
    }
    buffer_free(&text);
    free(path);
    return object;
}

bool outputs_change_nothing(const Outputs *outputs, size_t first, const char *remedy,
                            Error *error) {
    bool ok = true;
    for (size_t i = first; ok && i < outputs->files.count; i++) {
        const OutputFile *file = &outputs->files.items[i];
        Digest now;
        ok = !file->temporary || !path_exists(file->path) ||
             (file_digest(file->path, &now, error) &&
              (strcmp(now.hex, file->digest.hex) == 0 ||
               fail_input(error, file->path, 0, "this file would be overwritten; %s", remedy)));
    }
    return ok;
}

/* Reading files and folders, and taking paths apart. */
#include "base/file.h"

enum { READ_STEP = 1 << 16, FIRST_BYTES = 64 };

/* JSON and XML may be one long line. Spaces, byte-order marks and UTF-16's zeros are passed over.
 */
static bool starts_with_bracket(Span bytes) {
    for (size_t at = 0; at < size_min(bytes.size, FIRST_BYTES); at++) {
        if ((signed char)bytes.data[at] > ' ') {
            return strchr("{[<", bytes.data[at]) != NULL;
        }
    }
    return false;
}

/* Moves `*start` past the last line end among the bytes from `from` on. In JSON and XML, a quote or
   a tag ends a text too. */
static void follow_line(Span bytes, size_t from, size_t *start) {
    bool bracketed = starts_with_bracket(bytes);
    for (size_t at = bytes.size; at > from; at--) {
        char byte = bytes.data[at - 1];
        if (byte == '\n' || byte == '\r' || (bracketed && (byte == '"' || byte == '<'))) {
            *start = at;
            return;
        }
    }
}

static bool read_all(int file, const char *name, Buffer *content, Error *error) {
    OsStatus status = os_status(NULL, file);
    bool has_end = status.kind == OS_FILE;
    size_t room = !has_end                 ? READ_STEP
                  : status.size < SIZE_MAX ? (size_t)status.size + 1
                                           : SIZE_MAX;
    size_t line_start = content->size;
    while (buffer_reserve(content, room)) {
        size_t from = content->size;
        size_t most = content->capacity - from - 1;
        ptrdiff_t got = os_read(file, OS_NEXT, content->data + from,
                                has_end ? most : size_min(most, READ_STEP));
        if (got <= 0) {
            return got == 0 || fail_read(error, name, "cannot read the file");
        }
        content->size += (size_t)got;
        room = content->size + 1 < content->capacity ? 1 : READ_STEP;
        if (has_end) {
            continue;
        }
        follow_line(buffer_span(content), from, &line_start);
        if (content->size - line_start > (size_t)LONGEST_LINE_MEBIBYTES << 20) {
            return fail_input(error, name, 0,
                              "a line is past the limit of %d MiB; split it into segments",
                              LONGEST_LINE_MEBIBYTES);
        }
    }
    return fail_memory(error);
}

bool file_read(const char *path, Buffer *content, Error *error) {
    if (strcmp(path, "-") == 0) {
        return read_all(OS_STANDARD_INPUT, "standard input", content, error);
    }
    int file = os_open(path, OS_READ);
    if (file < 0) {
        return fail_read(error, path, "cannot open the file");
    }
    bool ok = read_all(file, path, content, error);
    os_close(file);
    return ok;
}

bool file_digest(const char *path, Digest *digest, Error *error) {
    int file = os_open(path, OS_READ);
    if (file < 0) {
        return fail_read(error, path, "cannot open the file");
    }
    Hasher hasher;
    hasher_start(&hasher);
    char bytes[READ_STEP];
    ptrdiff_t got = 0;
    while ((got = os_read(file, OS_NEXT, bytes, sizeof bytes)) > 0) {
        hasher_add(&hasher, (Span){bytes, (size_t)got});
    }
    bool ok = got == 0 || fail_read(error, path, "cannot read the file");
    os_close(file);
    *digest = hasher_finish(&hasher);
    return ok;
}

static bool add_name(void *names, const char *name) {
    return strings_add(names, span_of(name));
}

bool folder_list(const char *path, Strings *names, Error *error) {
    bool ok = os_list(path, add_name, names) || fail_read(error, path, "cannot open the folder");
    strings_sort(names);
    return ok;
}

bool is_same_file(OsStatus a, OsStatus b) {
    return a.kind != OS_MISSING && a.kind == b.kind && a.device == b.device && a.inode == b.inode;
}

bool path_is_absolute(Span path) {
    return span_starts_with(path, "/") || (path.size > 2 && span_find(path, ":/") == 1);
}

bool path_stays_inside(Span name) {
    bool inside = !span_has(name, '\0') && !span_has(name, '\\') && !path_is_absolute(name);
    for (Span part; inside && span_next(&name, '/', &part);) {
        inside = part.size && !span_is(part, "..");
    }
    return inside;
}

char *path_join(Span folder, const char *name) {
    if (folder.size == 0 || path_is_absolute(span_of(name))) {
        return span_copy(span_of(name));
    }
    return format_text("%.*s%s%s", SPAN_ARGS(folder), span_ends_with(folder, "/") ? "" : "/", name);
}

static Span without_final_slashes(Span path) {
    while (path.size > 1 && path.data[path.size - 1] == '/') {
        path.size--;
    }
    return path;
}

Span path_name(Span path) {
    path = without_final_slashes(path);
    size_t start = path.size;
    while (start > 0 && path.data[start - 1] != '/') {
        start--;
    }
    return span_slice(path, start, path.size);
}

Span path_folder(Span path) {
    path = without_final_slashes(path);
    return without_final_slashes(span_slice(path, 0, path.size - path_name(path).size));
}

Span path_stem(Span path) {
    Span name = path_name(path);
    for (size_t end = name.size; end > 1; end--) {
        if (name.data[end - 1] == '.') {
            return span_slice(name, 0, end - 1);
        }
    }
    return name;
}

Span path_extension(Span path) {
    Span name = path_name(path);
    return span_slice(name, size_min(path_stem(name).size + 1, name.size), name.size);
}

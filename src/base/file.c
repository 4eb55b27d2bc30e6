/* Reading files and folders through POSIX. */
#include "base/file.h"

#include "base/array.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool read_all(int descriptor, const char *name, Buffer *content, Error *error) {
    struct stat status;
    bool has_end = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    size_t room = has_end ? (size_t)status.st_size + 1 : READ_STEP;
    size_t line_start = content->size;
    while (buffer_reserve(content, room)) {
        size_t from = content->size;
        size_t most = content->capacity - from - 1;
        ssize_t got =
            read(descriptor, content->data + from, has_end ? most : size_min(most, READ_STEP));
        if (got == 0) {
            return true;
        }
        if (got < 0 && errno != EINTR) {
            return fail_read(error, name, "cannot read the file");
        }
        content->size += got > 0 ? (size_t)got : 0;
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
        return read_all(STDIN_FILENO, "standard input", content, error);
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_read(error, path, "cannot open the file");
    }
    bool ok = read_all(descriptor, path, content, error);
    close(descriptor);
    return ok;
}

bool file_digest(const char *path, Digest *digest, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_read(error, path, "cannot open the file");
    }
    Hasher hasher;
    hasher_start(&hasher);
    char bytes[READ_STEP];
    bool ok = true;
    for (ssize_t got; ok && (got = read(descriptor, bytes, sizeof bytes)) != 0;) {
        ok = got > 0 || errno == EINTR || fail_read(error, path, "cannot read the file");
        hasher_add(&hasher, (Span){bytes, got > 0 ? (size_t)got : 0});
    }
    close(descriptor);
    *digest = hasher_finish(&hasher);
    return ok;
}

bool folder_list(const char *path, Strings *names, Error *error) {
    DIR *folder = opendir(path);
    if (!folder) {
        return fail_read(error, path, "cannot open the folder");
    }
    bool ok = true;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0 || fail_read(error, path, "cannot read the folder");
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            ok = strings_add(names, span_of(entry->d_name)) || fail_memory(error);
        }
    }
    closedir(folder);
    strings_sort(names);
    return ok;
}

bool path_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_empty_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

bool path_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *path_join(Span folder, const char *name) {
    if (folder.size == 0 || name[0] == '/') {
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

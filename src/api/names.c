/* Short, distinct names from paths. */
#include "api/input.h"

#include "base/file.h"
#include "text/utf8.h"

/* The path's last `depth` folders and its file, with or without the extension. */
static Span tail_of(const char *path, size_t depth, bool with_extension) {
    Span whole = span_of(strcmp(path, "-") == 0 ? "stdin" : path);
    Span name = path_name(whole);
    if (!with_extension) {
        name = path_stem(span_ends_with(name, ".gz") ? path_stem(name) : name);
    }
    const char *start = name.data;
    for (Span folder = path_folder(whole); depth && path_name(folder).size; depth--) {
        if (span_is(path_name(folder), ".")) {
            break;
        }
        start = path_name(folder).data;
        folder = path_folder(folder);
    }
    return (Span){start, (size_t)(name.data - start) + name.size};
}

/* A file that is given twice does not clash with itself: it is numbered in the end. */
static bool clashes(const char *const *paths, size_t count, size_t index, size_t depth,
                    bool with_extension) {
    Span name = tail_of(paths[index], depth, with_extension);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(paths[i], paths[index]) != 0 &&
            span_equal(name, tail_of(paths[i], depth, with_extension))) {
            return true;
        }
    }
    return false;
}

static Span shortest_name(const char *const *paths, size_t count, size_t index) {
    for (int with_extension = 0; with_extension < 2; with_extension++) {
        for (size_t depth = 0; depth < 64; depth++) {
            if (!clashes(paths, count, index, depth, with_extension)) {
                return tail_of(paths[index], depth, with_extension);
            }
        }
    }
    return tail_of(paths[index], 0, false);
}

bool name_after_files(const char *const *paths, size_t count, Strings *names) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Buffer name = {0};
        Span shortest = shortest_name(paths, count, i);
        utf8_add_mended(&name, shortest.size ? shortest : span_of("system"));
        size_t size = name.size;
        for (size_t copy = 2; !name.failed && strings_contain(names, buffer_span(&name)); copy++) {
            name.size = size;
            buffer_format(&name, "-%zu", copy);
        }
        ok = strings_adopt(names, buffer_release(&name));
    }
    return ok;
}

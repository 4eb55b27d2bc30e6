/* Safe file names, and relative paths between folders whose symbolic links are resolved. */
#include "report/link.h"

#include "base/file.h"
#include "text/utf8.h"

#include <errno.h>
#include <unicode/uchar.h>

enum { MAX_NAME_BYTES = 80 };

/* Appends the absolute path with a slash at its end. The part that does not exist yet is taken as
   it is written. */
static void add_real_folder(Buffer *out, Span folder) {
    Span known = folder;
    char *real = NULL;
    for (bool last = false; !real && !last && !out->failed;) {
        last = !known.size || span_is(known, "/");
        char *copy = span_copy(known.size ? known : span_of("."));
        real = copy ? os_real_path(copy) : NULL;
        out->failed |= !copy || (!real && errno == ENOMEM);
        known = real ? known : path_folder(known);
        free(copy);
    }
    buffer_add_text(out, real);
    buffer_add_text(out, span_ends_with(span_of(real), "/") ? "" : "/");
    free(real);
    Span rest = span_slice(folder, known.size, folder.size);
    for (Span name; span_next(&rest, '/', &name);) {
        if (name.size && !span_is(name, ".")) {
            buffer_add(out, name);
            buffer_add_byte(out, '/');
        }
    }
}

void add_url_escaped(Buffer *out, Span text) {
    static const char PLAIN[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    for (size_t i = 0; i < text.size; i++) {
        if (strchr(PLAIN, text.data[i])) {
            buffer_add_byte(out, text.data[i]);
        } else {
            buffer_format(out, "%%%02X", (unsigned char)text.data[i]);
        }
    }
}

void add_relative_path(Buffer *out, Span from, Span folder, Span path) {
    Buffer start = {0};
    Buffer end = {0};
    add_real_folder(&start, from);
    add_real_folder(&end, folder);
    while (span_starts_with(path, "./") || span_starts_with(path, "../")) {
        bool up = path.data[1] == '.';
        path = span_slice(path, strlen(up ? "../" : "./"), path.size);
        end.size -= up && end.size > 1 ? path_name(buffer_span(&end)).size + 1 : 0;
    }
    size_t shared = 0;
    for (size_t i = 0; i < start.size && i < end.size && start.data[i] == end.data[i]; i++) {
        shared = start.data[i] == '/' ? i + 1 : shared;
    }
    /* No way leads from one drive to another, so the path is then given whole. */
    for (size_t i = shared; shared && i < start.size; i++) {
        buffer_add_text(out, start.data[i] == '/' ? "../" : "");
    }
    buffer_add(out, span_slice(buffer_span(&end), shared, end.size));
    buffer_add(out, path);
    out->failed |= start.failed || end.failed;
    buffer_free(&start);
    buffer_free(&end);
}

/* Appends the way from `results` to `folder`, if it only goes up. */
static bool add_steps_up(Buffer *out, const char *results, Span folder) {
    size_t size = out->size;
    add_relative_path(out, span_of(results), folder, span_of(""));
    bool above = out->size == size ||
                 span_is(path_name(span_slice(buffer_span(out), size, out->size)), "..");
    out->size = above ? out->size : size;
    return above;
}

void add_audio_link(Buffer *out, const char *results, const char *audio, const char *path) {
    size_t size = audio ? strlen(audio) : 0;
    bool below = size && strncmp(path, audio, size) == 0 &&
                 (audio[size - 1] == '/' || path[size] == '/') && !strstr(path + size, "../");
    Span rest = below ? span_of(path + size) : path_name(span_of(path));
    Span folder = below ? span_of(audio) : path_folder(span_of(path));
    while (span_starts_with(rest, "/") || span_starts_with(rest, "./")) {
        rest = span_slice(rest, 1, rest.size);
    }
    if (!add_steps_up(out, results, folder)) {
        bool beside = below && add_steps_up(out, results, path_folder(folder));
        buffer_add(out, beside ? path_name(folder) : span_of(AUDIO_FOLDER));
        buffer_add_byte(out, '/');
    }
    buffer_add(out, rest);
}

bool choose_file_name(Dictionary *taken, const char *subfolder, Span name, const char *ending,
                      Buffer *path) {
    Buffer key = {0};
    buffer_format(path, "%s/", subfolder);
    buffer_add(&key, buffer_span(path));
    for (size_t at = 0; at < size_min(name.size, MAX_NAME_BYTES);) {
        bool first = at == 0;
        uint32_t c = utf8_next(name, &at);
        c = u_isalnum((UChar32)c) || (!first && (c == '-' || c == '.')) ? c : '_';
        utf8_add(path, c);
        utf8_add(&key, (uint32_t)u_foldCase((UChar32)c, U_FOLD_CASE_DEFAULT));
    }
    size_t size = key.size;
    for (size_t copy = 2; !key.failed && dictionary_find(taken, buffer_span(&key)) != NOT_FOUND;
         copy++) {
        key.size = size;
        buffer_format(&key, "-%zu", copy);
    }
    bool ok = !key.failed && dictionary_add(taken, buffer_span(&key)) != NOT_FOUND;
    buffer_add(path, ok ? span_slice(buffer_span(&key), size, key.size) : span_of(""));
    buffer_add_text(path, ending);
    buffer_free(&key);
    return ok && !path->failed;
}

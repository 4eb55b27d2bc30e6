/* Where the results lie in relation to the audio, once symbolic links are resolved. */
#include "base/link.h"

#include "base/array.h"
#include "base/file.h"

#include <errno.h>

/* Appends the absolute path with a slash at its end. The part that does not exist yet is taken as
   it is written. */
static void add_real_folder(Buffer *out, Span folder) {
    Span known = folder;
    char *real = NULL;
    for (bool last = false; !real && !last && !out->failed;) {
        last = !known.size || span_is(known, "/");
        char *copy = span_copy(known.size ? known : span_of("."));
        real = copy ? realpath(copy, NULL) : NULL;
        out->failed |= !copy || (!real && errno == ENOMEM);
        known = real ? known : path_folder(known);
        free(copy);
    }
    buffer_add_text(out, real);
    buffer_add_text(out, span_is(span_of(real), "/") ? "" : "/");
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

/* Appends "../" for each step up from `results` to `folder`, if that is where the steps lead. */
static bool add_steps_up(Buffer *out, const char *results, Span folder) {
    Buffer from = {0};
    Buffer to = {0};
    add_real_folder(&from, span_of(results));
    add_real_folder(&to, folder);
    bool above = span_starts_with(buffer_span(&from), buffer_text(&to));
    for (size_t i = to.size; above && i < from.size; i++) {
        buffer_add_text(out, from.data[i] == '/' ? "../" : "");
    }
    out->failed |= from.failed || to.failed;
    buffer_free(&from);
    buffer_free(&to);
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

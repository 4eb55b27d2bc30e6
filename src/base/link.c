/* The way from one folder to another, once symbolic links are resolved. */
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

bool add_relative_path(Buffer *out, const char *folder, const char *path, Error *error) {
    Buffer real_from = {0};
    Buffer real_to = {0};
    add_real_folder(&real_from, span_of(folder));
    add_real_folder(&real_to, path_folder(span_of(path)));
    Span from = buffer_span(&real_from);
    Span to = buffer_span(&real_to);
    size_t shared = 0;
    for (size_t i = 0; i < size_min(from.size, to.size) && from.data[i] == to.data[i]; i++) {
        shared = from.data[i] == '/' ? i + 1 : shared;
    }
    for (size_t i = shared; i < from.size; i++) {
        buffer_add_text(out, from.data[i] == '/' ? "../" : "");
    }
    buffer_add(out, span_slice(to, shared, to.size));
    buffer_add(out, path_name(span_of(path)));
    out->failed |= real_from.failed || real_to.failed;
    buffer_free(&real_from);
    buffer_free(&real_to);
    return buffer_check(out, error);
}

bool add_relative_url(Buffer *out, const char *folder, const char *path, Error *error) {
    Buffer plain = {0};
    bool ok = add_relative_path(&plain, folder, path, error);
    add_url_escaped(out, buffer_span(&plain));
    buffer_free(&plain);
    return ok && buffer_check(out, error);
}

/* Letters and digits stay, and the rest become underscores. */
#include "results/file_names.h"

#include "text/utf8.h"

#include <unicode/uchar.h>

enum { MAX_NAME_BYTES = 80 };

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

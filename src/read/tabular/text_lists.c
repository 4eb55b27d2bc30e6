/* Label Studio writes the several texts of one task as a JSON list, and pandas writes a list as
   Python does. */
#include "read/tabular/text_lists.h"

#include "read/json_scan.h"
#include "text/words.h"

/* Decodes a copy of the cell in place. */
static bool join_strings(Source *copy, Buffer *joined) {
    JsonScanner scanner = json_scanner(copy);
    json_open(&scanner);
    for (JsonValue value; json_has_item(&scanner);) {
        Span text = {0};
        if (!json_take(&scanner, &value) || value.kind != JSON_STRING ||
            !json_decode(copy, value, &text)) {
            return false;
        }
        append_words(joined, text);
    }
    return !json_peek(&scanner) && !scanner.failed;
}

bool unwrap_text_list(Source *source, size_t line, Span *cell) {
    Span inside = span_trim(span_slice(*cell, 1, cell->size - 1));
    bool quoted = span_starts_with(inside, "\"") && span_ends_with(inside, "\"");
    if (!quoted && !(span_starts_with(inside, "'") && span_ends_with(inside, "'")) &&
        !span_starts_with(inside, "{\"") && !span_starts_with(inside, "{'")) {
        return true;
    }
    Error ignored;
    Source copy = {
        .path = source->path, .text = *cell, .corpus = source->corpus, .error = &ignored};
    Buffer joined = {0};
    char *bytes = arena_copy(&source->corpus->arena, *cell);
    bool ok = bytes || fail_memory(source->error);
    /* With no other quote and no escape, Python's list differs from JSON's in its quotes alone. */
    for (char *at = ok && !strpbrk(bytes, "\"\\") ? bytes : NULL; at && (at = strchr(at, '\''));) {
        *at = '"';
    }
    copy.text.data = bytes;
    if (ok && join_strings(&copy, &joined)) {
        ok = source_keep(source, &joined, cell);
    } else if (ok) {
        doubt_source(source, line, 2 * count_words(*cell),
                     "the cell %s holds a list, and not a text; put the words alone in it",
                     excerpt(*cell).text);
    }
    buffer_free(&joined);
    return ok;
}

/* Telling whether JSON holds records or a recogniser's result for one recording. */
#include "read/formats/json/records.h"
#include "read/formats/json/result.h"
#include "read/formats/readers.h"

bool looks_like_json(const Source *source) {
    Span text = span_trim(source->text);
    bool array = span_starts_with(text, "[");
    text = span_trim(span_slice(text, array, text.size));
    return span_starts_with(text, "{") &&
           span_starts_with(span_trim(span_slice(text, 1, text.size)), "\"");
}

bool read_json_lines(Source *source) {
    bool read = false;
    /* A single line is a record, even if it has the times of its words. */
    bool is_one_line = !span_has(span_trim(source->text), '\n');
    return (is_one_line || read_result(source, &read)) && (read || read_records(source, NULL));
}

bool read_json(Source *source) {
    bool read = false;
    bool ok = read_result(source, &read);
    if (!ok || read) {
        return ok;
    }
    JsonScanner scanner = json_scanner(source);
    JsonValue object;
    bool is_object =
        json_peek(&scanner) == '{' && json_take(&scanner, &object) && !json_peek(&scanner);
    return read_records(source, is_object ? &object : NULL);
}

bool read_whisper(Source *source) {
    Span text = span_trim(source->text);
    bool is_json = span_starts_with(text, "{") || span_starts_with(text, "[");
    return is_json ? read_json(source) : read_tsv(source);
}

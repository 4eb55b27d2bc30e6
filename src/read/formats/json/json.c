/* Telling whether JSON holds records or a recogniser's result for one recording. */
#include "read/formats/json/records.h"
#include "read/formats/json/whisper.h"
#include "read/formats/readers.h"

bool looks_like_json(const Source *source) {
    Span text = span_trim(source->text);
    bool array = span_starts_with(text, "[");
    text = span_trim(span_slice(text, array, text.size));
    return span_starts_with(text, "{") &&
           span_starts_with(span_trim(span_slice(text, 1, text.size)), "\"");
}

bool read_json_lines(Source *source) {
    return read_records(source, NULL);
}

bool read_json(Source *source) {
    JsonScanner scanner = json_scanner(source);
    JsonValue object;
    if (json_peek(&scanner) != '{') {
        return read_records(source, NULL);
    }
    if (!json_take(&scanner, &object)) {
        return false;
    }
    if (json_peek(&scanner)) {
        return read_records(source, NULL);
    }
    bool read = false;
    return read_whisper_object(source, object, &read) && (read || read_records(source, &object));
}

bool read_whisper(Source *source) {
    Span text = span_trim(source->text);
    bool is_json = span_starts_with(text, "{") || span_starts_with(text, "[");
    return is_json ? read_json(source) : read_tsv(source);
}

/* Joining segments that name the same audio, by another folder, extension or key. */
#include "join/joining.h"

#include "base/buffer.h"

/* Clips of one name in several folders are told apart by up to this many parts of their paths. */
enum { DEEPEST = 4 };
enum { UPLOAD_DIGITS = 8 };

static const char HEX_DIGITS[] = "0123456789abcdef";

/* Where one side's names are. */
typedef struct {
    const Corpus *corpus;
    const Column *column; /* NULL for the ids */
} AudioNames;

/* A name may be part of a URL, with %20 for a space. Label Studio also puts eight hexadecimal
   digits and a hyphen before the name of an upload. */
static Span name_key(Span name, size_t depth, Buffer *key) {
    buffer_clear(key);
    for (size_t at = 0; at < name.size; at++) {
        char byte = name.data[at];
        if (byte == '%' && at + 2 < name.size && hex_digit(name.data[at + 1]) >= 0 &&
            hex_digit(name.data[at + 2]) >= 0) {
            byte = (char)(hex_digit(name.data[at + 1]) * 16 + hex_digit(name.data[at + 2]));
            at += 2;
        }
        buffer_add_byte(key, (char)(byte == '\\' ? '/' : byte));
    }
    const char *path = buffer_text(key);
    Span kept = short_name(buffer_span(key), depth);
    bool is_upload =
        span_starts_with(span_of(path), "/data/upload/") && kept.size > UPLOAD_DIGITS + 1 &&
        strspn(kept.data, HEX_DIGITS) == UPLOAD_DIGITS && kept.data[UPLOAD_DIGITS] == '-';
    return span_slice(kept, is_upload ? UPLOAD_DIGITS + 1 : 0, kept.size);
}

/* Numbers the keys by their rows. `*distinct` is false when one is empty or repeated. */
static bool number_keys(AudioNames names, size_t depth, Dictionary *keys, bool *distinct) {
    Buffer scratch = {0};
    bool ok = true;
    for (size_t row = 0; ok && *distinct && row < names.corpus->segments.count; row++) {
        Span name = names.column ? names.column->values[row]
                                 : segment_id(&names.corpus->segments.items[row]);
        Span key = name_key(name, depth, &scratch);
        uint32_t number = scratch.failed ? NOT_FOUND : dictionary_add(keys, key);
        ok = number != NOT_FOUND;
        *distinct = key.size && number == row;
    }
    buffer_free(&scratch);
    return ok;
}

/* Replaces `rows` if these names, cut as short as they stay distinct, join more than `*found`. */
static bool try_names(AudioNames written, AudioNames spoken, uint32_t *rows, size_t *found) {
    bool ok = true;
    bool distinct = false;
    for (size_t depth = 1; ok && !distinct && depth <= DEEPEST; depth++) {
        Dictionary keys[2] = {0};
        distinct = true;
        ok = number_keys(written, depth, &keys[0], &distinct) &&
             number_keys(spoken, depth, &keys[1], &distinct);
        size_t count = 0;
        for (size_t i = 0; ok && distinct && i < keys[1].keys.count; i++) {
            count += dictionary_find(&keys[0], keys[1].keys.items[i]) != NOT_FOUND;
        }
        for (size_t i = 0; count > *found && i < keys[1].keys.count; i++) {
            rows[i] = dictionary_find(&keys[0], keys[1].keys.items[i]);
        }
        *found = size_max(*found, count);
        dictionary_free(&keys[0]);
        dictionary_free(&keys[1]);
    }
    return ok;
}

/* An id that is no audio file's name, such as speaker/001, is never cut short to meet another. */
static bool ids_name_audio(const Corpus *corpus) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Span id = segment_id(&corpus->segments.items[row]);
        if (without_media_extension(id).size < id.size) {
            return true;
        }
    }
    return false;
}

bool find_rows_by_audio(Joining *joining, uint32_t *rows, size_t *found) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    AudioNames written = {reference, corpus_column(reference, span_of(COLUMN_AUDIO))};
    AudioNames spoken = {hypothesis, corpus_column(hypothesis, span_of(COLUMN_AUDIO))};
    AudioNames written_ids = {reference, NULL};
    AudioNames spoken_ids = {hypothesis, NULL};
    bool by_ids = ids_name_audio(reference) || ids_name_audio(hypothesis);
    return ((!written.column || !spoken.column || try_names(written, spoken, rows, found)) &&
            (!written.column || try_names(written, spoken_ids, rows, found)) &&
            (!spoken.column || try_names(written_ids, spoken, rows, found)) &&
            (!by_ids || try_names(written_ids, spoken_ids, rows, found))) ||
           fail_memory(joining->error);
}

bool names_other_audio(const Joining *joining, size_t row, size_t segment) {
    Span written = column_value(corpus_column(joining->reference, span_of(COLUMN_AUDIO)), row);
    Span spoken = column_value(corpus_column(joining->hypothesis, span_of(COLUMN_AUDIO)), segment);
    if (!written.size || !spoken.size ||
        span_equal(short_name(written, 1), short_name(spoken, 1))) {
        return false;
    }
    /* Where memory runs out, the names as written decide. */
    Buffer keys[2] = {0};
    bool differ = !span_equal(name_key(written, 1, &keys[0]), name_key(spoken, 1, &keys[1])) ||
                  keys[0].failed || keys[1].failed;
    buffer_free(&keys[0]);
    buffer_free(&keys[1]);
    return differ;
}

/* Reading the three tables of a frozen reference back into a Reference. */
#include "reference/frozen.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

/* Walks the fields of one file. After a fault, every field is empty. */
typedef struct {
    Buffer *content;
    const char *folder, *name;
    size_t at, line;
    bool faulty;
} FrozenCursor;

static bool check(const FrozenCursor *cursor, Error *error) {
    return !cursor->faulty ||
           fail_input(error, cursor->folder, 0,
                      "line %zu of %s is not as `freeze` writes it; restore the folder",
                      cursor->line, cursor->name);
}

static FrozenCursor cursor_at_start(Buffer *content, const char *folder, const char *name) {
    Span text = buffer_span(content);
    bool valid = utf8_valid_size(text) == text.size && !memchr(text.data, '\0', text.size) &&
                 span_ends_with(text, "\n");
    return (FrozenCursor){content, folder, name, 0, 1, !valid};
}

static size_t count_bytes(Span text, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == byte;
    }
    return count;
}

/* The next field as it stands; it must end its line exactly when `last`. */
static Span raw_field(FrozenCursor *cursor, bool last) {
    cursor->faulty |= cursor->at >= cursor->content->size;
    if (cursor->faulty) {
        return span_of("");
    }
    const char *start = cursor->content->data + cursor->at;
    size_t size = strcspn(start, "\t\n");
    cursor->faulty = start[size] != (last ? '\n' : '\t') || size > UINT32_MAX;
    cursor->line += last && !cursor->faulty;
    cursor->at += size + 1;
    return (Span){start, size};
}

static Span field(FrozenCursor *cursor, bool last) {
    Span raw = raw_field(cursor, last);
    if (!memchr(raw.data, '\\', raw.size)) {
        return raw;
    }
    char *bytes = cursor->content->data + (raw.data - cursor->content->data);
    size_t size = 0;
    for (size_t i = 0; i < raw.size; i++) {
        char byte = bytes[i];
        if (byte == '\\') {
            static const char LETTERS[] = "\\tnr";
            const char *letter = ++i < raw.size ? strchr(LETTERS, bytes[i]) : NULL;
            if (!letter) {
                cursor->faulty = true;
                return span_of("");
            }
            byte = "\\\t\n\r"[letter - LETTERS];
        }
        bytes[size++] = byte;
    }
    return (Span){bytes, size};
}

static double seconds_field(FrozenCursor *cursor) {
    Span text = raw_field(cursor, false);
    double seconds = NAN;
    cursor->faulty |= text.size && !span_to_double(text, &seconds);
    return seconds;
}

static uint8_t left_out_field(FrozenCursor *cursor) {
    Span text = raw_field(cursor, false);
    for (size_t i = 0; i < COUNT_OF(LEFT_OUT_NAMES); i++) {
        if (span_is(text, LEFT_OUT_NAMES[i])) {
            return (uint8_t)i;
        }
    }
    cursor->faulty = true;
    return KEPT;
}

/* Reads the header, and makes room for the rows. */
static bool start_corpus(FrozenCursor *cursor, Corpus *corpus, Error *error) {
    Span text = buffer_span(cursor->content);
    Span header = {text.data, strcspn(text.data, "\n")};
    size_t rows = count_bytes(text, '\n') - 1;
    size_t fields = count_bytes(header, '\t') + 1;
    cursor->faulty |=
        !span_starts_with(header, SOURCE_HEADER) || !rows || rows > text.size / fields;
    if (!check(cursor, error)) {
        return false;
    }
    size_t own = count_bytes(span_of(SOURCE_HEADER), '\t') + 1;
    for (size_t i = 0; i < fields; i++) {
        Span name = field(cursor, i + 1 == fields);
        if (i >= own) {
            Column column = {arena_copy(&corpus->arena, name), array_new(rows, sizeof(Span))};
            if (!column.name || !column.values || !ARRAY_PUSH(corpus->columns, column)) {
                free(column.values);
                return fail_memory(error);
            }
        }
    }
    corpus->starts = array_new(rows, sizeof(double));
    corpus->ends = array_new(rows, sizeof(double));
    corpus->durations = array_new(rows, sizeof(double));
    corpus->left_out = array_new(rows, 1);
    if (!corpus->starts || !corpus->ends || !corpus->durations || !corpus->left_out ||
        !ARRAY_RESERVE(corpus->segments, rows)) {
        return fail_memory(error);
    }
    corpus->segments.count = rows;
    return true;
}

static void drop_if_unknown(double **seconds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isnan((*seconds)[i])) {
            return;
        }
    }
    free(*seconds);
    *seconds = NULL;
}

static bool parse_source(FrozenCursor cursor, Corpus *corpus, Error *error) {
    if (!check(&cursor, error) || !start_corpus(&cursor, corpus, error)) {
        return false;
    }
    size_t columns = corpus->columns.count;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        uint32_t line = (uint32_t)cursor.line;
        Span id = field(&cursor, false);
        corpus->left_out[row] = left_out_field(&cursor);
        corpus->starts[row] = seconds_field(&cursor);
        corpus->ends[row] = seconds_field(&cursor);
        corpus->durations[row] = seconds_field(&cursor);
        Span text = field(&cursor, columns == 0);
        corpus->segments.items[row] =
            (Segment){id.data, text.data, (uint32_t)id.size, (uint32_t)text.size, line, 0};
        for (size_t i = 0; i < columns; i++) {
            corpus->columns.items[i].values[row] = field(&cursor, i + 1 == columns);
        }
    }
    drop_if_unknown(&corpus->starts, corpus->segments.count);
    drop_if_unknown(&corpus->ends, corpus->segments.count);
    drop_if_unknown(&corpus->durations, corpus->segments.count);
    return check(&cursor, error);
}

/* The number of tokens, or SIZE_MAX unless they are joined by single spaces or tabs. */
static size_t count_tokens(Span text) {
    size_t tokens = 0;
    size_t bytes = 0;
    Span rest = text;
    for (Span token; next_word(&rest, &token); tokens++) {
        bytes += token.size;
    }
    size_t joints = count_bytes(text, ' ') + count_bytes(text, '\t');
    return bytes + joints == text.size && joints + (tokens > 0) == tokens ? tokens : SIZE_MAX;
}

static bool parse_folded(FrozenCursor cursor, Reference *reference, Error *error) {
    for (size_t segment = 0; segment < reference->count; segment++) {
        cursor.faulty |= !span_equal(raw_field(&cursor, false), reference_id(reference, segment));
        reference->folded[segment] = raw_field(&cursor, true);
        cursor.faulty |= count_tokens(reference->folded[segment]) == SIZE_MAX;
    }
    cursor.faulty |= cursor.at != cursor.content->size;
    return check(&cursor, error);
}

static bool parse_forms(FrozenCursor cursor, Reference *reference, Error *error) {
    for (size_t i = 0; i < 3; i++) {
        raw_field(&cursor, i == 2);
    }
    for (size_t segment = 0; segment < reference->count; segment++) {
        size_t tokens = count_tokens(reference->folded[segment]);
        cursor.faulty |= !span_equal(field(&cursor, false), reference_id(reference, segment));
        reference->matching[segment] = field(&cursor, false);
        reference->spelling[segment] = field(&cursor, true);
        cursor.faulty |= count_tokens(reference->matching[segment]) != tokens ||
                         count_tokens(reference->spelling[segment]) != tokens;
    }
    cursor.faulty |= cursor.at != cursor.content->size;
    return check(&cursor, error);
}

/* Formats 1 and 2 say only whether a segment that was left out had no words. */
static bool take_word_hashes(Reference *reference, Error *error) {
    Corpus *corpus = &reference->corpus;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span text = segment_text(segment);
        if (corpus_keeps(corpus, row)) {
            continue;
        }
        segment->text = NULL;
        segment->text_size = 0;
        if (text.size && !reference->word_hashes &&
            !(reference->word_hashes = array_new(corpus->segments.count, sizeof(Span)))) {
            return fail_memory(error);
        }
        if (text.size) {
            size_t start =
                span_starts_with(text, HASHES_PREFIX) ? strlen(HASHES_PREFIX) : text.size;
            reference->word_hashes[row] = span_slice(text, start, text.size);
        }
    }
    return true;
}

bool frozen_parse(Buffer *source, Buffer *folded, Buffer *forms, const char *folder,
                  Reference *reference, Error *error) {
    return parse_source(cursor_at_start(source, folder, SOURCE_FILE), &reference->corpus, error) &&
           take_word_hashes(reference, error) && reference_index(reference, error) &&
           reference_allocate(reference, forms, error) &&
           parse_folded(cursor_at_start(folded, folder, FOLDED_FILE), reference, error) &&
           (!forms || parse_forms(cursor_at_start(forms, folder, FORMS_FILE), reference, error));
}

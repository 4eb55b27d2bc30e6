/* Decoding so that nothing is lost, splicing, and encoding again. */
#include "report/annotation/original.h"

#include "text/encoding.h"
#include "text/utf8.h"

bool original_decode(Original *original, Span bytes, const char *encoding) {
    Source *source = &original->source;
    const char *declared = declared_encoding(bytes, original->declared);
    bool believed = !encoding && utf8_valid_size(bytes) < bytes.size;
    original->encoding = actual_encoding(bytes, believed ? declared : encoding);
    original->legacy = original->encoding ? !span_starts_with(span_of(original->encoding), "UTF-")
                                          : declared != NULL;
    buffer_add(&original->text, bytes);
    if (!buffer_check(&original->text, source->error) ||
        (original->encoding &&
         !transcode(&original->text, original->encoding, "UTF-8", source->path, source->error))) {
        return false;
    }
    Buffer *scanned = &original->scanned;
    buffer_add(scanned, buffer_span(&original->text));
    for (size_t i = 0; i < scanned->size; i++) {
        scanned->data[i] = (char)(scanned->data[i] == '\r' ? '\n' : scanned->data[i]);
    }
    Span text = buffer_span(scanned);
    while (span_starts_with(span_trim(text), UTF8_MARK)) {
        text = span_slice(text, span_find(text, UTF8_MARK) + strlen(UTF8_MARK), text.size);
    }
    source->text = text;
    source->corpus = &original->scratch;
    return buffer_check(scanned, source->error);
}

void original_free(Original *original) {
    corpus_free(&original->scratch);
    buffer_free(&original->text);
    buffer_free(&original->scanned);
    buffer_free(&original->added);
    free(original->splices.items);
}

static Buffer *splice_at(Original *original, size_t at, size_t removed) {
    size_t skipped = original->scanned.size - original->source.text.size;
    Splice splice = {skipped + at, removed, original->added.size, 0};
    original->added.failed |= !ARRAY_PUSH(original->splices, splice);
    return &original->added;
}

Buffer *original_insert(Original *original, size_t at) {
    return splice_at(original, at, 0);
}

Buffer *original_replace(Original *original, Span part) {
    return splice_at(original, original_after(original, part) - part.size, part.size);
}

static int in_order(const void *first, const void *second) {
    const Splice *a = first;
    const Splice *b = second;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at)
                          : (a->from > b->from) - (a->from < b->from);
}

static const char *first_line_end(Span text) {
    size_t at = span_find(text, "\r");
    if (at >= span_find(text, "\n")) {
        return "\n";
    }
    return span_starts_with(span_slice(text, at, text.size), "\r\n") ? "\r\n" : "\r";
}

static void add_new_text(Span text, const char *line_end, bool legacy, Buffer *out) {
    for (size_t at = 0; at < text.size;) {
        uint32_t c = utf8_next(text, &at);
        if (c == '\n') {
            buffer_add_text(out, line_end);
        } else if (legacy && c >= 0x80) {
            buffer_format(out, "&#%u;", c);
        } else {
            utf8_add(out, c);
        }
    }
}

bool original_write(Original *original, Stream *stream) {
    Error *error = original->source.error;
    if (!buffer_check(&original->added, error)) {
        return false;
    }
    Splice *splices = original->splices.items;
    size_t count = original->splices.count;
    for (size_t i = 0; i < count; i++) {
        splices[i].size =
            (i + 1 < count ? splices[i + 1].from : original->added.size) - splices[i].from;
    }
    array_sort(splices, count, sizeof *splices, in_order);
    Span text = buffer_span(&original->text);
    const char *line_end = first_line_end(text);
    Buffer copy = {0};
    /* With a mark, a copy in UTF-16 can be read without --encoding. */
    bool unmarked = original->encoding && !original->legacy && !span_starts_with(text, UTF8_MARK);
    buffer_add_text(&copy, unmarked ? UTF8_MARK : "");
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        buffer_add(&copy, span_slice(text, copied, splices[i].at));
        add_new_text(span_slice(buffer_span(&original->added), splices[i].from,
                                splices[i].from + splices[i].size),
                     line_end, original->legacy, &copy);
        copied = splices[i].at + splices[i].removed;
    }
    buffer_add(&copy, span_slice(text, copied, text.size));
    bool ok = buffer_check(&copy, error) &&
              (!original->encoding ||
               transcode(&copy, "UTF-8", original->encoding, original->source.path, error)) &&
              stream_write(stream, buffer_span(&copy), error);
    buffer_free(&copy);
    return ok;
}

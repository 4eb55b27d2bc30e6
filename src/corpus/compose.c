/* NFC for ids and the values of columns. */
#include "corpus/compose.h"

#include "corpus/index.h"
#include "text/normal.h"
#include "text/utf8.h"

#include <utf8proc.h>

bool compose_name(Arena *arena, Span *name) {
    if (utf8_is_ascii(*name)) {
        return true;
    }
    utf8proc_uint8_t *bytes = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)name->data, (utf8proc_ssize_t)name->size, &bytes,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (size < 0) {
        return size == UTF8PROC_ERROR_INVALIDUTF8;
    }
    Span composed = {(const char *)bytes, (size_t)size};
    bool same = span_equal(composed, *name);
    bool ok = same || arena_keep(arena, &composed);
    if (ok && !same) {
        *name = composed;
    }
    free(bytes);
    return ok;
}

static bool compose_value(Corpus *corpus, Normaliser *normaliser, Span *value) {
    return utf8_is_ascii(*value) || is_plain_text(normaliser, *value) ||
           compose_name(&corpus->arena, value);
}

static bool compose_ids(Corpus *corpus, Normaliser *normaliser) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span id = segment_id(segment);
        if (!compose_value(corpus, normaliser, &id)) {
            return false;
        }
        if (id.data == segment->id) {
            continue;
        }
        segment->id = id.data;
        segment->id_size = (uint32_t)id.size;
        if (corpus->index) {
            id_index_free(corpus->index);
            corpus->index = NULL;
        }
    }
    return true;
}

bool corpus_compose(Corpus *corpus) {
    Normaliser normaliser = {0};
    const Column *audio = corpus_column(corpus, span_of(COLUMN_AUDIO));
    bool ok = compose_ids(corpus, &normaliser);
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        for (size_t row = 0; ok && column != audio && row < corpus->segments.count; row++) {
            ok = compose_value(corpus, &normaliser, &column->values[row]);
        }
    }
    normaliser_free(&normaliser);
    return ok;
}

/* NFC for ids and the values of columns. */
#include "corpus/compose.h"

#include "corpus/index.h"
#include "text/name.h"
#include "text/normal.h"
#include "text/utf8.h"

static bool compose_value(Arena *arena, Normaliser *normaliser, Span *value) {
    if (utf8_is_ascii(*value) || is_plain_text(normaliser, *value)) {
        return true;
    }
    Buffer composed = {0};
    bool ok = compose_text(normaliser, *value, &composed);
    if (ok && !span_equal(buffer_span(&composed), *value)) {
        Span kept = buffer_span(&composed);
        ok = arena_keep(arena, &kept);
        *value = ok ? kept : *value;
    }
    buffer_free(&composed);
    return ok;
}

bool compose_name(Arena *arena, Span *name) {
    *name = trim_name(*name);
    if (utf8_is_ascii(*name) || utf8_valid_size(*name) < name->size) {
        return true;
    }
    Normaliser normaliser = {0};
    bool ok = compose_value(arena, &normaliser, name);
    normaliser_free(&normaliser);
    return ok;
}

static bool compose_ids(Corpus *corpus, Normaliser *normaliser) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span id = segment_id(segment);
        if (!compose_value(&corpus->arena, normaliser, &id)) {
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
    if (corpus->ids == IDS_LINES && !corpus->columns.count) {
        return true;
    }
    Normaliser normaliser = {0};
    const Column *audio = corpus_column(corpus, span_of(COLUMN_AUDIO));
    bool ok = compose_ids(corpus, &normaliser);
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        for (size_t row = 0; ok && column != audio && row < corpus->segments.count; row++) {
            column->values[row] = trim_name(column->values[row]);
            ok = compose_value(&corpus->arena, &normaliser, &column->values[row]);
        }
    }
    normaliser_free(&normaliser);
    return ok;
}

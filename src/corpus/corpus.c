/* Looking into a corpus, growing and shrinking its arrays in step, and putting its names in NFC. */
#include "corpus/corpus.h"

#include "corpus/limits.h"
#include "text/characters.h"
#include "text/name.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

const Column *corpus_column(const Corpus *corpus, Span name) {
    const Column *loose = NULL;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        if (same_name(name, span_of(column->name))) {
            return column;
        }
        if (!loose && similar_name(name, span_of(column->name))) {
            loose = column;
        }
    }
    return loose;
}

const char *corpus_file(const Corpus *corpus, uint32_t file) {
    return file < corpus->files.count ? corpus->files.items[file] : corpus->name;
}

bool corpus_check_size(const Corpus *corpus, const Segment *segment, Span text, Error *error) {
    if (text.size / 2 < MAX_SEGMENT_WORDS ||
        (text.size <= MAX_LINE_BYTES && count_words(text) <= MAX_SEGMENT_WORDS)) {
        return true;
    }
    return fail_segment(error, corpus, segment,
                        "the text for '%.*s' is past the limit of %d words or %d MiB in a segment; "
                        "split it into shorter segments",
                        SPAN_ARGS(utf8_head(segment_id(segment), 80)), MAX_SEGMENT_WORDS,
                        MAX_LINE_BYTES / MEBIBYTE);
}

/* One of the arrays that have an item for each segment. */
typedef struct {
    void *address; /* of the corpus's pointer, which is NULL until the array is needed */
    size_t item_size;
    bool holds_seconds; /* its blank items are NaN, and not zero */
} RowArray;

enum { FIXED_ARRAYS = 5 };

/* The arrays that are fields of the corpus are numbered first, and then its columns. */
static RowArray row_array(Corpus *corpus, size_t number) {
    if (number >= FIXED_ARRAYS) {
        return (RowArray){&corpus->columns.items[number - FIXED_ARRAYS].values, sizeof(Span),
                          false};
    }
    const RowArray fixed[FIXED_ARRAYS] = {{&corpus->starts, sizeof(double), true},
                                          {&corpus->ends, sizeof(double), true},
                                          {&corpus->durations, sizeof(double), true},
                                          {&corpus->left_out, sizeof(uint8_t), false},
                                          {&corpus->word_times, sizeof(WordTime *), false}};
    return fixed[number];
}

static char *items_of(RowArray array) {
    char *items = NULL;
    memcpy(&items, array.address, sizeof items);
    return items;
}

static size_t room_of(const Corpus *corpus) {
    return size_max(size_max(corpus->segments.capacity, corpus->segments.count), 1);
}

/* Grows an array from `old` items to `count`. The new ones are blank. */
static bool extend(RowArray array, size_t old, size_t count) {
    void *items = realloc(items_of(array), count * array.item_size);
    if (!items) {
        return false;
    }
    memset((char *)items + old * array.item_size, 0, (count - old) * array.item_size);
    for (size_t i = old; array.holds_seconds && i < count; i++) {
        ((double *)items)[i] = NAN;
    }
    memcpy(array.address, &items, sizeof items);
    return true;
}

static bool need_array(const Corpus *corpus, RowArray array) {
    return items_of(array) || extend(array, 0, room_of(corpus));
}

bool corpus_reserve(Corpus *corpus, size_t count) {
    size_t old = corpus->segments.capacity;
    bool ok = ARRAY_RESERVE(corpus->segments, count);
    size_t room = corpus->segments.capacity;
    for (size_t i = 0; ok && room > old && i < FIXED_ARRAYS + corpus->columns.count; i++) {
        RowArray array = row_array(corpus, i);
        ok = !items_of(array) || extend(array, old, room);
    }
    return ok;
}

Span *corpus_add_column(Corpus *corpus, Span name) {
    Column column = {arena_copy(&corpus->arena, name), array_new(room_of(corpus), sizeof(Span))};
    if (!column.name || !column.values || !ARRAY_PUSH(corpus->columns, column)) {
        free(column.values);
        return NULL;
    }
    return column.values;
}

Span *corpus_need_column(Corpus *corpus, Span name) {
    for (size_t i = 0; i < corpus->columns.count; i++) {
        if (span_is(name, corpus->columns.items[i].name)) {
            return corpus->columns.items[i].values;
        }
    }
    return corpus_add_column(corpus, name);
}

void corpus_remove_column(Corpus *corpus, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        if (strcmp(corpus->columns.items[i].name, name) == 0) {
            free(corpus->columns.items[i].values);
        } else {
            corpus->columns.items[kept++] = corpus->columns.items[i];
        }
    }
    corpus->columns.count = kept;
}

bool corpus_need_seconds(Corpus *corpus, double **seconds) {
    return need_array(corpus, (RowArray){seconds, sizeof(double), true}) && *seconds;
}

bool corpus_need_times(Corpus *corpus) {
    return corpus_need_seconds(corpus, &corpus->starts) &&
           corpus_need_seconds(corpus, &corpus->ends);
}

bool corpus_need_word_times(Corpus *corpus) {
    if (!corpus->word_times) {
        corpus->word_times = array_new(room_of(corpus), sizeof *corpus->word_times);
    }
    return corpus->word_times != NULL;
}

bool corpus_leave_out(Corpus *corpus, size_t row, LeftOut reason) {
    if (!corpus->left_out && !(corpus->left_out = array_new(room_of(corpus), 1))) {
        return false;
    }
    corpus->left_out[row] = (uint8_t)reason;
    return true;
}

bool corpus_default_column(Corpus *corpus, const char *name, Span value) {
    if (corpus_column(corpus, span_of(name))) {
        return true;
    }
    Span *values = corpus_need_column(corpus, span_of(name));
    for (size_t row = 0; values && row < corpus->segments.count; row++) {
        values[row] = value;
    }
    return values != NULL;
}

static bool append_arrays(Corpus *corpus, Corpus *part) {
    size_t at = corpus->segments.count;
    size_t count = part->segments.count;
    for (size_t i = 0; i < part->columns.count; i++) {
        Span name = span_of(part->columns.items[i].name);
        const Column *known = corpus_column(corpus, name);
        Span *values = known ? known->values : corpus_add_column(corpus, name);
        if (!values) {
            return false;
        }
        memcpy(values + at, part->columns.items[i].values, count * sizeof *values);
    }
    for (size_t i = 0; i < FIXED_ARRAYS; i++) {
        RowArray to = row_array(corpus, i);
        const char *from = items_of(row_array(part, i));
        if (from && !need_array(corpus, to)) {
            return false;
        }
        if (from) {
            memcpy(items_of(to) + at * to.item_size, from, count * to.item_size);
        }
    }
    return true;
}

static bool move_strings(Strings *to, Strings *from) {
    if (!ARRAY_RESERVE(*to, to->count + from->count)) {
        return false;
    }
    for (size_t i = 0; i < from->count; i++) {
        to->items[to->count++] = from->items[i];
    }
    from->count = 0;
    return true;
}

bool corpus_append(Corpus *corpus, Corpus *part) {
    uint32_t first_file = (uint32_t)corpus->files.count;
    if (!corpus_reserve(corpus, corpus->segments.count + part->segments.count) ||
        !append_arrays(corpus, part) || !move_strings(&corpus->files, &part->files) ||
        !move_strings(&corpus->blocks, &part->blocks)) {
        return false;
    }
    corpus->short_rows += part->short_rows;
    corpus->error_cells += part->error_cells;
    corpus->audio_is_link |= part->audio_is_link;
    arena_absorb(&corpus->arena, &part->arena);
    for (size_t row = 0; row < part->segments.count; row++) {
        Segment segment = part->segments.items[row];
        segment.file += first_file;
        corpus->segments.items[corpus->segments.count++] = segment;
    }
    return true;
}

/* Returns the number of items that are kept. */
static size_t compact(RowArray array, const bool *dropped, size_t count) {
    char *bytes = items_of(array);
    size_t size = array.item_size;
    size_t kept = 0;
    for (size_t row = 0; bytes && row < count; row++) {
        size_t from = row;
        while (row < count && !dropped[row]) {
            row++;
        }
        if (kept < from) {
            memmove(bytes + kept * size, bytes + from * size, (row - from) * size);
        }
        kept += row - from;
    }
    return kept;
}

void corpus_drop(Corpus *corpus, const bool *dropped) {
    size_t count = corpus->segments.count;
    for (size_t i = 0; i < FIXED_ARRAYS + corpus->columns.count; i++) {
        compact(row_array(corpus, i), dropped, count);
    }
    RowArray segments = {&corpus->segments.items, sizeof(Segment), false};
    corpus->segments.count = compact(segments, dropped, count);
}

static void forget_index(Corpus *corpus) {
    if (corpus->index) {
        free(corpus->index->table.slots);
        corpus->index = NULL;
    }
}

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
        if (id.data != segment->id) {
            segment->id = id.data;
            segment->id_size = (uint32_t)id.size;
            forget_index(corpus);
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

void corpus_free(Corpus *corpus) {
    for (size_t i = 0; i < corpus->columns.count; i++) {
        free(corpus->columns.items[i].values);
    }
    free(corpus->columns.items);
    free(corpus->segments.items);
    free(corpus->starts);
    free(corpus->ends);
    free(corpus->durations);
    free(corpus->word_times);
    free(corpus->left_out);
    forget_index(corpus);
    free(corpus->duplicates.items);
    strings_free(&corpus->files);
    strings_free(&corpus->blocks);
    arena_free(&corpus->arena);
    *corpus = (Corpus){0};
}

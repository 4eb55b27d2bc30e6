/* Growing and shrinking a corpus's arrays in step. */
#include "corpus/build.h"

#include <math.h>

/* Grows an array that exists from `old` items to `count`; the new ones are zero. */
static bool extend(void *address, size_t old, size_t count, size_t item_size) {
    char *items = NULL;
    memcpy(&items, address, sizeof items);
    if (!items) {
        return true;
    }
    items = realloc(items, count * item_size);
    if (!items) {
        return false;
    }
    memset(items + old * item_size, 0, (count - old) * item_size);
    memcpy(address, &items, sizeof items);
    return true;
}

static void fill_unknown(double *seconds, size_t from, size_t to) {
    for (size_t i = from; seconds && i < to; i++) {
        seconds[i] = NAN;
    }
}

static bool extend_seconds(double **seconds, size_t old, size_t count) {
    if (!extend(seconds, old, count, sizeof **seconds)) {
        return false;
    }
    fill_unknown(*seconds, old, count);
    return true;
}

bool corpus_reserve(Corpus *corpus, size_t count) {
    size_t old = corpus->segments.capacity;
    if (!ARRAY_RESERVE(corpus->segments, count)) {
        return false;
    }
    size_t room = corpus->segments.capacity;
    if (room == old) {
        return true;
    }
    bool ok = extend_seconds(&corpus->starts, old, room) &&
              extend_seconds(&corpus->ends, old, room) &&
              extend_seconds(&corpus->durations, old, room) &&
              extend(&corpus->left_out, old, room, sizeof *corpus->left_out) &&
              extend(&corpus->word_times, old, room, sizeof *corpus->word_times);
    for (size_t i = 0; ok && i < corpus->columns.count; i++) {
        ok = extend(&corpus->columns.items[i].values, old, room, sizeof(Span));
    }
    return ok;
}

static size_t room_of(const Corpus *corpus) {
    return size_max(corpus->segments.capacity, corpus->segments.count);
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
    if (!*seconds) {
        *seconds = array_new(room_of(corpus), sizeof **seconds);
        fill_unknown(*seconds, 0, room_of(corpus));
    }
    return *seconds != NULL;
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

static bool append_seconds(Corpus *corpus, double **seconds, const double *more, size_t count) {
    if (!more) {
        return true;
    }
    if (!corpus_need_seconds(corpus, seconds)) {
        return false;
    }
    memcpy(*seconds + corpus->segments.count, more, count * sizeof *more);
    return true;
}

static bool append_arrays(Corpus *corpus, const Corpus *part) {
    size_t at = corpus->segments.count;
    size_t count = part->segments.count;
    for (size_t i = 0; i < part->columns.count; i++) {
        Span name = span_of(part->columns.items[i].name);
        const Column *known = corpus_column(corpus, name);
        Span *values = known ? known->values : corpus_need_column(corpus, name);
        if (!values) {
            return false;
        }
        memcpy(values + at, part->columns.items[i].values, count * sizeof *values);
    }
    for (size_t row = 0; part->left_out && row < count; row++) {
        if (!corpus_leave_out(corpus, at + row, part->left_out[row])) {
            return false;
        }
    }
    if (part->word_times) {
        if (!corpus_need_word_times(corpus)) {
            return false;
        }
        memcpy(corpus->word_times + at, part->word_times, count * sizeof *part->word_times);
    }
    return append_seconds(corpus, &corpus->starts, part->starts, count) &&
           append_seconds(corpus, &corpus->ends, part->ends, count) &&
           append_seconds(corpus, &corpus->durations, part->durations, count);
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

static size_t compact(void *items, size_t item_size, const bool *dropped, size_t count) {
    char *bytes = items;
    size_t kept = 0;
    for (size_t row = 0; bytes && row < count; row++) {
        size_t from = row;
        while (row < count && !dropped[row]) {
            row++;
        }
        memmove(bytes + kept * item_size, bytes + from * item_size, (row - from) * item_size);
        kept += row - from;
    }
    return kept;
}

void corpus_drop(Corpus *corpus, const bool *dropped) {
    size_t count = corpus->segments.count;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        compact(corpus->columns.items[i].values, sizeof(Span), dropped, count);
    }
    compact(corpus->starts, sizeof(double), dropped, count);
    compact(corpus->ends, sizeof(double), dropped, count);
    compact(corpus->durations, sizeof(double), dropped, count);
    compact(corpus->left_out, sizeof *corpus->left_out, dropped, count);
    compact(corpus->word_times, sizeof *corpus->word_times, dropped, count);
    corpus->segments.count = compact(corpus->segments.items, sizeof(Segment), dropped, count);
}

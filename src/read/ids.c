/* Giving every segment an id of its own. */
#include "corpus/index.h"
#include "read/source.h"
#include "read/tabular/names.h"
#include "text/words.h"

static bool breaks_line(Span id) {
    for (size_t i = 0; i < id.size; i++) {
        if ((uint8_t)id.data[i] <= '\r' && strchr("\t\n\r", id.data[i])) {
            return true;
        }
    }
    return false;
}

static bool check_given(Source *source) {
    const Corpus *corpus = source->corpus;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        const Segment *segment = &corpus->segments.items[row];
        if (!segment->id_size) {
            return fail_source(source, segment->line,
                               "the segment '%s' has no id; give it one, or remove the row",
                               excerpt(segment_text(segment)).text);
        }
        if (segment->id_size > MAX_LINE_BYTES ||
            (!source->plain_ids && breaks_line(segment_id(segment)))) {
            return fail_source(source, segment->line,
                               "the id '%s' holds a tab or a line break, or is too long; change it",
                               excerpt(segment_id(segment)).text);
        }
    }
    return true;
}

static bool set_id(Source *source, Segment *segment, Buffer *id) {
    for (size_t i = 0; i < id->size; i++) {
        id->data[i] = (char)((uint8_t)id->data[i] < ' ' ? ' ' : id->data[i]);
    }
    Span kept = {0};
    bool ok = source_keep(source, id, &kept);
    segment->id = kept.data;
    segment->id_size = (uint32_t)kept.size;
    return ok;
}

static void add_part(Buffer *id, Span part, char separator) {
    if (part.size) {
        buffer_add(id, part);
        buffer_add_byte(id, separator);
    }
}

/* The name of a lone file stays out of its ids, so that a copy has the same hash. Rows that are
   left out are numbered by themselves, so that they change no other id. */
static bool make_ids(Source *source) {
    Corpus *corpus = source->corpus;
    bool made = corpus->ids == IDS_MADE;
    const Column *recordings = made ? corpus_column(corpus, span_of(COLUMN_RECORDING)) : NULL;
    const Column *channels = made ? corpus_column(corpus, span_of(COLUMN_CHANNEL)) : NULL;
    Buffer id = {0};
    bool ok = true;
    for (size_t row = 0, left_out = 0; ok && row < corpus->segments.count; row++) {
        if (corpus->ids == IDS_GIVEN && corpus_keeps(corpus, row)) {
            continue;
        }
        buffer_clear(&id);
        add_part(&id,
                 source->in_folder && !recordings ? source->stem : column_value(recordings, row),
                 made ? '_' : ':');
        add_part(&id, column_value(channels, row), '_');
        if (!corpus_keeps(corpus, row)) {
            buffer_format(&id, "unchosen-%zu", ++left_out);
        } else if (!made || !corpus->starts || isnan(corpus->starts[row])) {
            buffer_add_text(&id, made ? "untimed-" : "");
            buffer_add_unsigned(&id, row + 1 - left_out);
        } else if (isnan(corpus->ends[row])) {
            buffer_format(&id, "%.3f", corpus->starts[row]);
        } else {
            buffer_format(&id, "%.3f-%.3f", corpus->starts[row], corpus->ends[row]);
        }
        ok = set_id(source, &corpus->segments.items[row], &id);
    }
    buffer_free(&id);
    return ok;
}

/* Follows the refusal of an id. Where the column was a guess, inspect only warns, and goes on as
   if there were no ids. */
static bool give_up_ids(Source *source) {
    Error *error = source->error;
    if (!source->guessed_ids || source->in_folder || error->status == STATUS_NO_MEMORY) {
        return false;
    }
    if (strcmp(source->corpus->format, "kaldi") == 0) {
        offer_source(source, error, "format", span_of("lines"), "the first words are no ids");
        return false;
    }
    offer_source(source, error, "id-column", span_of("none"), "the rows are joined in order");
    if (!source->options->inspecting) {
        return false;
    }
    warn(source->listener, "%s:%zu: scoring will refuse this file: %s", source->path, error->line,
         error->message);
    *error = (Error){.status = STATUS_OK};
    source->corpus->ids = IDS_LINES;
    return make_ids(source);
}

bool complete_ids(Source *source) {
    if (source->corpus->ids != IDS_GIVEN) {
        return make_ids(source);
    }
    return (!source->corpus->left_out || make_ids(source)) &&
           (check_given(source) || give_up_ids(source));
}

/* Segments with one id become "u1", "u1#2" and so on, so that two sides' rows pair in order. */
static bool number_repeats(Source *source, IdIndex *index, size_t row) {
    Corpus *corpus = source->corpus;
    size_t count = corpus->segments.count;
    uint32_t *repeats = array_new(count, sizeof *repeats);
    Buffer id = {0};
    bool ok = repeats || fail_memory(source->error);
    for (; ok && row < count; row = id_index_add(index, row, count)) {
        Segment *segment = &corpus->segments.items[row];
        buffer_clear(&id);
        buffer_format(&id, "%.*s#%u", SPAN_ARGS(trim_name(segment_id(segment))),
                      ++repeats[id_index_find(index, segment_id(segment))] + 1);
        ok = set_id(source, segment, &id);
    }
    free(repeats);
    buffer_free(&id);
    return ok;
}

/* Whether the rows that repeat an id are few, or say the same. `row` is the first of them. */
static bool repeats_are_accidental(const Corpus *corpus, IdIndex *index, size_t row) {
    const Segment *segments = corpus->segments.items;
    size_t count = corpus->segments.count;
    size_t differing = 0;
    for (; row < count; row = id_index_add(index, row + 1, count)) {
        const Segment *first = &segments[id_index_find(index, segment_id(&segments[row]))];
        differing += !same_words(segment_text(first), segment_text(&segments[row]));
    }
    return differing < 2 || differing * 3 < count;
}

/* Whether the column may name each row's speaker, file, recording or system, and is no copy. */
static bool may_qualify_ids(const Corpus *corpus, const Column *column, size_t row) {
    for (const Column *earlier = corpus->columns.items; earlier < column; earlier++) {
        if (earlier->values[row].data == column->values[row].data &&
            strcmp(column->name, COLUMN_FILE) != 0) {
            return false;
        }
    }
    Role role = column_meaning(span_of(column->name)).role;
    const Column *files = corpus_column(corpus, span_of(COLUMN_FILE));
    return column == files || role == ROLE_SPEAKER || (role == ROLE_RECORDING && !files) ||
           (role == ROLE_NONE && !span_has(column->values[row], ' '));
}

/* Offers the column as a part of the id, if that makes every id unique. */
static bool offer_longer_ids(Source *source, const Column *column, size_t row) {
    const Corpus *corpus = source->corpus;
    Dictionary ids = {0};
    Buffer id = {0};
    size_t unique = 0;
    while (unique < corpus->segments.count && column->values[unique].size) {
        buffer_clear(&id);
        buffer_format(&id, "%.*s_%.*s", SPAN_ARGS(column->values[unique]),
                      SPAN_ARGS(segment_id(&corpus->segments.items[unique])));
        uint32_t number = dictionary_add(&ids, buffer_span(&id));
        id.failed |= number == NOT_FOUND;
        if (number != unique) {
            break;
        }
        unique++;
    }
    buffer_clear(&id);
    buffer_format(&id, "%s,%.*s", column->name, SPAN_ARGS(source->id_column));
    bool ok = buffer_check(&id, source->error);
    if (ok && unique == corpus->segments.count) {
        bool unknown = !column_meaning(span_of(column->name)).role;
        offer_source(source, source->error, "id-column", buffer_span(&id), "ids such as '%s_%s'%s",
                     excerpt(column->values[row]).text,
                     excerpt(segment_id(&corpus->segments.items[row])).text,
                     unknown ? " (but if it names systems, give each a file of its own)" : "");
    }
    dictionary_free(&ids);
    buffer_free(&id);
    return ok;
}

/* --duplicates would drop a whole system or speaker where most ids repeat, so it is not offered. */
static bool refuse_repeat(Source *source, IdIndex *index, size_t row) {
    const Corpus *corpus = source->corpus;
    Error *error = source->error;
    const Segment *again = &corpus->segments.items[row];
    const Segment *first = &corpus->segments.items[id_index_find(index, segment_id(again))];
    bool other_file = first->file != again->file;
    bool accidental = repeats_are_accidental(corpus, index, row);
    fail_input(error, corpus_file(corpus, again->file), again->line,
               "the id '%s' on line %u is already on line %u%s%s%s",
               excerpt(segment_id(again)).text, again->line, first->line, other_file ? " of " : "",
               other_file ? corpus_file(corpus, first->file) : "",
               accidental
                   ? ""
                   : "; many ids repeat with other words, so give each segment its own id, and "
                     "each system its own file");
    for (size_t i = 0; source->id_column.size && i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        if (may_qualify_ids(corpus, column, row) && !offer_longer_ids(source, column, row)) {
            return false;
        }
    }
    const Segment *last = &corpus->segments.items[corpus->segments.count - 1];
    while (last > again && !span_equal(segment_id(last), segment_id(again))) {
        last--;
    }
    if (accidental && (!error->choice_count || corpus->segments.count > 2)) {
        offer_source(source, error, "duplicates", span_of("first"), "%s",
                     excerpt(segment_text(first)).text);
        offer_source(source, error, "duplicates", span_of("last"), "%s",
                     excerpt(segment_text(last)).text);
        offer_source(source, error, "duplicates", span_of("all"),
                     "every row is kept, and the two sides' rows pair in their order");
    }
    return false;
}

/* Keeps the first or the last row with each id, and lists the others. */
static bool drop_repeats(Source *source, IdIndex *index, size_t row) {
    Corpus *corpus = source->corpus;
    const Segment *segments = corpus->segments.items;
    size_t count = corpus->segments.count;
    bool keep_last = strcmp(source->options->duplicates, "last") == 0;
    uint32_t *last = array_new(count, sizeof *last); /* under the first row of an id that repeats */
    bool *dropped = array_new(count, sizeof *dropped);
    bool ok = last && dropped;
    for (; ok && row < count; row = id_index_add(index, row + 1, count)) {
        last[id_index_find(index, segment_id(&segments[row]))] = (uint32_t)row;
    }
    for (row = 0; ok && row < count; row++) {
        const Segment *segment = &segments[row];
        uint32_t first = id_index_find(index, segment_id(segment));
        const Segment *kept = &segments[keep_last && last[first] ? last[first] : first];
        dropped[row] = segment != kept;
        ok = !dropped[row] ||
             ARRAY_PUSH(corpus->duplicates,
                        (Duplicate){segment_id(segment), segment->line, segment->file,
                                    same_words(segment_text(segment), segment_text(kept))});
    }
    if (ok) {
        corpus_drop(corpus, dropped);
    }
    free(last);
    free(dropped);
    return ok || fail_memory(source->error);
}

/* The join finds the reference's segments through the same index. */
static bool keep_index(Corpus *corpus, IdIndex *index) {
    corpus->index = arena_allocate(&corpus->arena, sizeof *index);
    if (corpus->index) {
        *corpus->index = *index;
        *index = (IdIndex){0};
    }
    return corpus->index != NULL;
}

bool settle_duplicates(Source *source) {
    Corpus *corpus = source->corpus;
    if (corpus->ids == IDS_LINES || corpus->index) {
        return true;
    }
    IdIndex index;
    if (!id_index_start(&index, corpus->segments.items, corpus->segments.count,
                        source->options->nist)) {
        return fail_memory(source->error);
    }
    size_t row = id_index_add(&index, 0, corpus->segments.count);
    bool ok = row == corpus->segments.count;
    bool keeps_all = span_is(span_of(source->options->duplicates), "all");
    if (ok && source->options->side == SIDE_REFERENCE) {
        ok = keep_index(corpus, &index) || fail_memory(source->error);
    } else if (!ok && (corpus->ids == IDS_MADE || keeps_all)) {
        ok = number_repeats(source, &index, row);
    } else if (!ok && source->options->duplicates) {
        ok = drop_repeats(source, &index, row);
    } else if (!ok) {
        ok = refuse_repeat(source, &index, row) || give_up_ids(source);
    }
    id_index_free(&index);
    return ok;
}

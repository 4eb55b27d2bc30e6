/* Giving every segment an id of its own. */
#include "read/ids.h"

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
    bool named = made && !source->stem_names_all;
    const Column *recordings = named ? corpus_column(corpus, span_of(COLUMN_RECORDING)) : NULL;
    const Column *channels = made ? corpus_column(corpus, span_of(COLUMN_CHANNEL)) : NULL;
    Buffer id = {0};
    bool ok = true;
    for (size_t row = 0, left_out = 0; ok && row < corpus->segments.count; row++) {
        if (corpus->ids == IDS_GIVEN && corpus_keeps(corpus, row)) {
            continue;
        }
        buffer_clear(&id);
        add_part(&id, source->in_folder && !named ? source->stem : column_value(recordings, row),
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
    fail_source(source, error->line, "%s; if that column holds no ids, give --id-column none",
                error->message);
    if (!source->options->inspecting) {
        return false;
    }
    warn(source->listener, "%s:%zu: scoring will refuse this file: %s", source->path, error->line,
         error->message);
    error->status = STATUS_OK;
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

/* Segments with the same times become "1.000-2.000", "1.000-2.000#2" and so on. */
static bool number_repeats(Source *source, IdIndex *index, size_t row) {
    Corpus *corpus = source->corpus;
    size_t count = corpus->segments.count;
    uint32_t *repeats = array_new(count, sizeof *repeats);
    Buffer id = {0};
    bool ok = repeats || fail_memory(source->error);
    for (; ok && row < count; row = id_index_add(index, row, count)) {
        Segment *segment = &corpus->segments.items[row];
        buffer_clear(&id);
        buffer_format(&id, "%.*s#%u", SPAN_ARGS(segment_id(segment)),
                      ++repeats[id_index_find(index, segment_id(segment))] + 1);
        ok = set_id(source, segment, &id);
    }
    free(repeats);
    buffer_free(&id);
    return ok;
}

static bool same_words(Span a, Span b) {
    Span first = {0};
    Span second = {0};
    while (next_word(&a, &first)) {
        if (!next_word(&b, &second) || !span_equal(first, second)) {
            return false;
        }
    }
    return !next_word(&b, &second);
}

bool repeats_are_slips(const Corpus *corpus, IdIndex *index, size_t row) {
    const Segment *segments = corpus->segments.items;
    size_t count = corpus->segments.count;
    size_t differing = 0;
    for (; row < count; row = id_index_add(index, row + 1, count)) {
        const Segment *first = &segments[id_index_find(index, segment_id(&segments[row]))];
        differing += !same_words(segment_text(first), segment_text(&segments[row]));
    }
    return differing < 2 || differing * 3 < count;
}

/* Whether a column has just as many values as the id at `row` has rows, one in each, as the names
   of systems or speakers would. */
static bool tells_apart(Source *source, const Column *column, size_t row, bool *tells) {
    const Corpus *corpus = source->corpus;
    Span id = segment_id(&corpus->segments.items[row]);
    Dictionary own = {0};
    bool ok = true;
    *tells = true;
    for (size_t i = 0; ok && *tells && i < corpus->segments.count; i++) {
        if (span_equal(id, segment_id(&corpus->segments.items[i]))) {
            size_t known = own.keys.count;
            ok = dictionary_add(&own, column->values[i]) != NOT_FOUND;
            *tells = own.keys.count > known && column->values[i].size;
        }
    }
    for (size_t i = 0; ok && *tells && i < corpus->segments.count; i++) {
        *tells = dictionary_find(&own, column->values[i]) != NOT_FOUND;
    }
    *tells &= own.keys.count > 1;
    dictionary_free(&own);
    return ok || fail_memory(source->error);
}

/* Sets `*found` to the first such column that holds no text or figure, or to NULL. */
static bool find_telling_column(Source *source, size_t row, const Column **found) {
    const Corpus *corpus = source->corpus;
    bool ok = true;
    *found = NULL;
    for (size_t i = 0; ok && !*found && i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        Role role = column_meaning(span_of(column->name)).role;
        bool tells = false;
        ok = (role != ROLE_NONE && role != ROLE_TIER) || tells_apart(source, column, row, &tells);
        *found = tells ? column : NULL;
    }
    return ok;
}

static const char *hint_of_numbering(const Corpus *corpus, size_t first, size_t row) {
    const Column *speakers = corpus_column(corpus, span_of(COLUMN_SPEAKER));
    if (!span_equal(column_value(speakers, first), column_value(speakers, row))) {
        return "; if each speaker has its own numbering, name both columns: --id-column speaker,ID";
    }
    return corpus->segments.items[first].file == corpus->segments.items[row].file
               ? ""
               : "; if each file has its own numbering, add its name: --id-column file,ID";
}

/* --duplicates would drop a whole system or speaker where most ids repeat, so it is not advised. */
static bool refuse_repeat(Source *source, IdIndex *index, size_t row) {
    const Corpus *corpus = source->corpus;
    Error *error = source->error;
    const Segment *again = &corpus->segments.items[row];
    size_t first_row = id_index_find(index, segment_id(again));
    const Segment *first = &corpus->segments.items[first_row];
    const Column *column = NULL;
    if (!find_telling_column(source, row, &column)) {
        return false;
    }
    const char *file = corpus_file(corpus, again->file);
    bool other_file = first->file != again->file;
    fail_input(error, file, again->line, "the id '%s' on line %u is already on line %u%s%s",
               excerpt(segment_id(again)).text, again->line, first->line, other_file ? " of " : "",
               other_file ? corpus_file(corpus, first->file) : "");
    if (column) {
        Excerpt name = excerpt(span_of(column->name));
        return fail_input(error, file, again->line,
                          "%s, and the column '%s' tells the rows apart; if it names systems, give "
                          "each a file of its own, and if it is part of the id, name both: "
                          "--id-column '%s,ID'",
                          error->message, name.text, name.text);
    }
    return fail_input(
        error, file, again->line, "%s; %s%s", error->message,
        repeats_are_slips(corpus, index, row)
            ? "remove one, or give --duplicates first or last"
            : "many ids repeat with other words, so give each segment its own id, and "
              "each system its own file",
        hint_of_numbering(corpus, first_row, row));
}

/* `last` holds, for the first row of each id that repeats, the last row with it. */
static bool list_dropped(Corpus *corpus, const IdIndex *index, const uint32_t *last, bool keep_last,
                         bool *dropped) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        const Segment *segment = &corpus->segments.items[row];
        uint32_t first = id_index_find(index, segment_id(segment));
        uint32_t kept = keep_last && last[first] ? last[first] : first;
        dropped[row] = row != kept;
        if (dropped[row]) {
            Duplicate duplicate = {
                segment_id(segment), segment->line, segment->file,
                same_words(segment_text(segment), segment_text(&corpus->segments.items[kept]))};
            if (!ARRAY_PUSH(corpus->duplicates, duplicate)) {
                return false;
            }
        }
    }
    return true;
}

static bool drop_repeats(Source *source, IdIndex *index, size_t row) {
    Corpus *corpus = source->corpus;
    size_t count = corpus->segments.count;
    uint32_t *last = array_new(count, sizeof *last);
    bool *dropped = array_new(count, sizeof *dropped);
    for (; last && row < count; row = id_index_add(index, row + 1, count)) {
        last[id_index_find(index, segment_id(&corpus->segments.items[row]))] = (uint32_t)row;
    }
    bool keep_last = strcmp(source->options->duplicates, "last") == 0;
    bool ok = last && dropped && list_dropped(corpus, index, last, keep_last, dropped);
    if (ok) {
        corpus_drop(corpus, dropped);
    }
    free(last);
    free(dropped);
    return ok || fail_memory(source->error);
}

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
    if (ok && source->options->side == SIDE_REFERENCE) {
        ok = keep_index(corpus, &index) || fail_memory(source->error);
    } else if (!ok && corpus->ids == IDS_MADE) {
        ok = number_repeats(source, &index, row);
    } else if (!ok && source->options->duplicates) {
        ok = drop_repeats(source, &index, row);
    } else if (!ok) {
        ok = refuse_repeat(source, &index, row) || give_up_ids(source);
    }
    id_index_free(&index);
    return ok;
}

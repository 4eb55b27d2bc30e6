/* Marking the segments that a selection leaves out. */
#include "corpus/select.h"

#include "base/buffer.h"
#include "corpus/index.h"
#include "text/name.h"
#include "text/utf8.h"

#include <math.h>

enum { VALUES_SHOWN = 12 };

/* Times are decimal fractions, so a difference of two may fall just short of its true value. */
static const double DURATION_TOLERANCE = 1e-9;

static void leave_out(Corpus *corpus, size_t row, LeftOut reason) {
    if (corpus->left_out[row] == KEPT) {
        corpus->left_out[row] = (uint8_t)reason;
    }
}

/* Rows of a tier that was not chosen are there only for the join. */
static bool can_select(const Corpus *corpus, size_t row) {
    return corpus->left_out[row] != LEFT_OUT_TIER;
}

/* The id when `column` is NULL. */
static Span value_at(const Corpus *corpus, const Column *column, size_t row) {
    return trim_name(column ? column->values[row] : segment_id(&corpus->segments.items[row]));
}

Span repeated_id(const Corpus *corpus, size_t row) {
    Span id = value_at(corpus, NULL, row);
    size_t mark = id.size;
    while (mark && id.data[mark - 1] != '#') {
        mark--;
    }
    uint64_t number = 0;
    bool repeats = corpus->ids == IDS_GIVEN && mark &&
                   span_to_unsigned(span_slice(id, mark, id.size), &number) && number > 1;
    return repeats ? span_slice(id, 0, mark - 1) : id;
}

static bool refuse_column(const Corpus *corpus, Span name, Error *error) {
    Buffer names = {0};
    for (size_t i = 0; i < corpus->columns.count; i++) {
        buffer_format(&names, ", %s", corpus->columns.items[i].name);
    }
    if (buffer_check(&names, error)) {
        fail_input(error, corpus->name, 0,
                   "--where names the column '%.*s', which is not there; the columns are id%.*s",
                   SPAN_ARGS(name), SPAN_ARGS(buffer_span(&names)));
    }
    buffer_free(&names);
    return false;
}

static bool refuse_value(const Corpus *corpus, const Column *column, Span value, Error *error) {
    Dictionary seen = {0};
    Buffer list = {0};
    for (size_t row = 0; row < corpus->segments.count && seen.keys.count <= VALUES_SHOWN; row++) {
        if (!can_select(corpus, row)) {
            continue;
        }
        size_t known = seen.keys.count;
        Span found = value_at(corpus, column, row);
        uint32_t number = dictionary_add(&seen, found);
        list.failed |= number == NOT_FOUND;
        if (number == VALUES_SHOWN) {
            buffer_add_text(&list, " and more");
        } else if (number == known) {
            buffer_format(&list, "%s'%.*s'", known ? ", " : "", SPAN_ARGS(utf8_head(found, 40)));
        }
    }
    if (buffer_check(&list, error)) {
        fail_input(error, corpus->name, 0,
                   "--where asks for %s '%.*s', which no segment has; the values are %.*s",
                   column ? column->name : "id", SPAN_ARGS(value), SPAN_ARGS(buffer_span(&list)));
    }
    dictionary_free(&seen);
    buffer_free(&list);
    return false;
}

static bool keep_values(Corpus *corpus, const Column *column, const Dictionary *wanted,
                        Error *error) {
    bool *met = array_new(wanted->keys.count, sizeof *met);
    if (!met) {
        return fail_memory(error);
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        uint32_t number = dictionary_find(wanted, value_at(corpus, column, row));
        if (number == NOT_FOUND && !column) {
            number = dictionary_find(wanted, repeated_id(corpus, row));
        }
        if (number == NOT_FOUND) {
            leave_out(corpus, row, LEFT_OUT_WHERE);
        } else {
            met[number] |= can_select(corpus, row);
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < wanted->keys.count; i++) {
        ok = met[i] || refuse_value(corpus, column, wanted->keys.items[i], error);
    }
    free(met);
    return ok;
}

static bool has_value(const Corpus *corpus, const Column *column, Span value) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (span_equal(value_at(corpus, column, row), value)) {
            return true;
        }
    }
    return false;
}

static bool select_where(Corpus *corpus, const char *condition, Error *error) {
    Span values = span_of(condition);
    Span name = {0};
    if (!span_next(&values, '=', &name) || !values.data || !span_trim(name).size) {
        return fail_usage(error, "--where takes COLUMN=VALUE or COLUMN=A,B, not '%s'", condition);
    }
    name = span_trim(name);
    const Column *column = corpus_column(corpus, name);
    if (!column && !similar_name(name, span_of("id"))) {
        return refuse_column(corpus, name, error);
    }
    bool paths = column && column == corpus_column(corpus, span_of(COLUMN_AUDIO));
    if (!paths && !compose_name(&corpus->arena, &values)) {
        return fail_memory(error);
    }
    /* A value may hold commas of its own. */
    char separator = has_value(corpus, column, trim_name(values)) ? '\0' : ',';
    Dictionary wanted = {0};
    bool ok = true;
    for (Span value; ok && span_next(&values, separator, &value);) {
        ok = dictionary_add(&wanted, trim_name(value)) != NOT_FOUND || fail_memory(error);
    }
    ok = ok && keep_values(corpus, column, &wanted, error);
    dictionary_free(&wanted);
    return ok;
}

static bool mark_listed(Corpus *corpus, const Selection *selection, IdIndex *index, bool *listed,
                        Error *error) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        row = id_index_add(index, row, corpus->segments.count);
    }
    size_t absent = 0;
    Span first = {0};
    for (size_t i = 0; i < selection->ids.count; i++) {
        Span id = span_trim(span_of(selection->ids.items[i]));
        if (!compose_name(&corpus->arena, &id)) {
            return fail_memory(error);
        }
        uint32_t row = id_index_find(index, id);
        if (row != NOT_FOUND && can_select(corpus, row)) {
            listed[row] = true;
        } else if (id.size && !absent++) {
            first = id;
        }
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        uint32_t earlier = id_index_find(index, repeated_id(corpus, row));
        listed[row] |= earlier < row && listed[earlier];
    }
    return !absent ||
           fail_input(error, selection->ids_file, 0,
                      "%s lacks %zu listed id%s, starting with '%.*s'; correct the list",
                      corpus->name, absent, plural(absent), SPAN_ARGS(utf8_head(first, 80)));
}

static bool select_ids(Corpus *corpus, const Selection *selection, Error *error) {
    bool *listed = array_new(corpus->segments.count, sizeof *listed);
    IdIndex index = {0};
    bool ok = listed && id_index_start(&index, corpus->segments.items, corpus->segments.count,
                                       selection->nist)
                  ? mark_listed(corpus, selection, &index, listed, error)
                  : fail_memory(error);
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        if (!listed[row]) {
            leave_out(corpus, row, LEFT_OUT_IDS);
        }
    }
    id_index_free(&index);
    free(listed);
    return ok;
}

static bool select_duration(Corpus *corpus, double least, Error *error) {
    for (size_t row = 0; row < corpus->segments.count; row++) {
        const Segment *segment = &corpus->segments.items[row];
        double duration = corpus->durations ? corpus->durations[row] : NAN;
        if (isnan(duration) && corpus_keeps(corpus, row)) {
            return fail_segment(
                error, corpus, segment,
                "--min-duration needs the duration of '%.*s', which is unknown; give "
                "times, --duration-column or --audio",
                SPAN_ARGS(utf8_head(segment_id(segment), 80)));
        }
        if (duration < least - DURATION_TOLERANCE) {
            leave_out(corpus, row, LEFT_OUT_DURATION);
        }
    }
    return true;
}

/* Whether the text holds the word by which NIST marks time that is not scored. As in sclite, either
   spelling counts in any case, even inside a word. */
static bool text_is_ignored(Span text) {
    static const char *const MARKERS[] = {"ignore_time_segment_in_scoring",
                                          "ignoretimesegmentinscoring"};
    size_t shortest = strlen(MARKERS[1]);
    for (size_t at = 0; at + shortest <= text.size; at++) {
        /* A marker holds no space, so the search can jump past the last one in reach. */
        size_t space = at + shortest - 1;
        while (space > at && text.data[space] != ' ') {
            space--;
        }
        for (size_t i = 0; space == at && i < COUNT_OF(MARKERS); i++) {
            size_t end = size_min(at + strlen(MARKERS[i]), text.size);
            if (span_is_ignoring_ascii_case(span_slice(text, at, end), MARKERS[i])) {
                return true;
            }
        }
        at = space;
    }
    return false;
}

static bool mark(Corpus *corpus, const Selection *selection, Error *error) {
    bool ignores = selection->nist && !corpus->ignored_are_marked;
    for (size_t row = 0; ignores && row < corpus->segments.count; row++) {
        if (text_is_ignored(corpus_text(corpus, row))) {
            leave_out(corpus, row, LEFT_OUT_IGNORED);
        }
    }
    for (size_t i = 0; i < selection->where.count; i++) {
        if (!select_where(corpus, selection->where.items[i], error)) {
            return false;
        }
    }
    return (!selection->ids_file || select_ids(corpus, selection, error)) &&
           (selection->min_duration <= 0 ||
            select_duration(corpus, selection->min_duration, error));
}

bool corpus_select(Corpus *corpus, const Selection *selection, Error *error) {
    size_t count = corpus->segments.count;
    if (!selection->where.count && !selection->ids_file && selection->min_duration <= 0 &&
        !selection->nist) {
        return true;
    }
    if (!corpus->left_out && !corpus_leave_out(corpus, 0, KEPT)) {
        return fail_memory(error);
    }
    if (!mark(corpus, selection, error)) {
        return false;
    }
    size_t kept = 0;
    size_t chosen = 0;
    for (size_t row = 0; row < count; row++) {
        kept += corpus->left_out[row] == KEPT;
        chosen += can_select(corpus, row);
    }
    if (kept == count) {
        free(corpus->left_out);
        corpus->left_out = NULL;
    }
    return kept || fail_input(error, corpus->name, 0,
                              "the selection leaves none of the %zu segment%s; loosen --where, "
                              "--ids or --min-duration",
                              chosen, plural(chosen));
}

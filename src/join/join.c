/* Choosing how to join, and joining by id and by line. */
#include "join/join.h"

#include "base/buffer.h"
#include "base/parallel.h"
#include "corpus/index.h"
#include "join/joining.h"
#include "text/utf8.h"
#include "text/words.h"

enum { LOOKUP_STEP = 1 << 14, SAMPLES = 3 };

static void take_text(Joining *joining, size_t row, const Segment *segment) {
    joining->join->texts[row] = (Span){segment->text ? segment->text : "", segment->text_size};
    joining->join->excluded += !corpus_keeps(joining->reference, row);
}

static bool join_in_order(Joining *joining, JoinMethod method) {
    size_t count =
        size_min(joining->reference->segments.count, joining->hypothesis->segments.count);
    joining->join->method = method;
    for (size_t row = 0; row < joining->reference->segments.count; row++) {
        take_text(joining, row,
                  row < count ? &joining->hypothesis->segments.items[row] : &(Segment){0});
    }
    return warn_of_own_references(joining, NULL);
}

static bool same_ids_in_order(const Corpus *a, const Corpus *b) {
    if (a->segments.count != b->segments.count) {
        return false;
    }
    for (size_t row = 0; row < a->segments.count; row++) {
        if (!span_equal(segment_id(&a->segments.items[row]), segment_id(&b->segments.items[row]))) {
            return false;
        }
    }
    return true;
}

/* The first kept row at which a column that both sides have differs, or the count of rows. */
static size_t first_difference(const Joining *joining, const char *name) {
    const Column *a = corpus_column(joining->reference, span_of(name));
    const Column *b = corpus_column(joining->hypothesis, span_of(name));
    size_t count = joining->reference->segments.count;
    for (size_t row = 0; a && b && row < size_min(count, joining->hypothesis->segments.count);
         row++) {
        if (corpus_keeps(joining->reference, row) && !span_equal(a->values[row], b->values[row])) {
            return row;
        }
    }
    return count;
}

typedef struct {
    const IdIndex *index;
    const Segment *segments;
    uint32_t *rows;
} Lookup;

static bool look_up(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker;
    (void)error;
    Lookup *lookup = context;
    id_index_find_all(lookup->index, lookup->segments + from, to - from, lookup->rows + from);
    return true;
}

static bool refuse_case_twin(const Corpus *corpus, size_t row, Error *error) {
    const Segment *segment = &corpus->segments.items[row];
    return fail_input(error, corpus_file(corpus, segment->file), segment->line,
                      "the id '%.*s' is repeated, as --nist compares ids without case; rename one",
                      SPAN_ARGS(utf8_head(segment_id(segment), 80)));
}

static bool make_index(Joining *joining, IdIndex *index) {
    const Corpus *reference = joining->reference;
    if (!id_index_start(index, reference->segments.items, reference->segments.count,
                        joining->options.nist)) {
        return fail_memory(joining->error);
    }
    size_t repeated = id_index_add(index, 0, reference->segments.count);
    return repeated == reference->segments.count ||
           refuse_case_twin(reference, repeated, joining->error);
}

/* Sets the reference's row for each hypothesis segment. */
static bool find_rows(Joining *joining, Lookup lookup) {
    IdIndex made = {0};
    const IdIndex *kept = joining->reference->index;
    lookup.index = kept && kept->ignore_case == joining->options.nist ? kept : &made;
    ParallelPlan plan = {.threads = joining->options.threads,
                         .count = joining->hypothesis->segments.count,
                         .step = LOOKUP_STEP};
    bool ok = (lookup.index == kept || make_index(joining, &made)) &&
              parallel_run(plan, look_up, &lookup, joining->error);
    id_index_free(&made);
    return ok;
}

static bool take_rows(Joining *joining, const uint32_t *rows) {
    const Corpus *hypothesis = joining->hypothesis;
    for (size_t i = 0; i < hypothesis->segments.count; i++) {
        if (rows[i] == NOT_FOUND) {
            if (!ARRAY_PUSH(joining->join->extra, hypothesis->segments.items[i])) {
                return fail_memory(joining->error);
            }
        } else if (joining->join->texts[rows[i]].data) {
            return refuse_case_twin(hypothesis, i, joining->error);
        } else {
            take_text(joining, rows[i], &hypothesis->segments.items[i]);
        }
    }
    joining->join->method = JOIN_BY_ID;
    warn_of_other_times(joining, rows);
    return warn_of_own_references(joining, rows);
}

/* Whether some segments that meet by id name different audio. `rows` is NULL for the same order. */
static bool names_other_audio(const Joining *joining, const uint32_t *rows) {
    const Column *written = corpus_column(joining->reference, span_of(COLUMN_AUDIO));
    const Column *spoken = corpus_column(joining->hypothesis, span_of(COLUMN_AUDIO));
    for (size_t i = 0; written && spoken && i < joining->hypothesis->segments.count; i++) {
        size_t row = rows ? rows[i] : i;
        if (row != NOT_FOUND && written->values[row].size && spoken->values[i].size &&
            !span_equal(short_name(written->values[row], 1), short_name(spoken->values[i], 1))) {
            return true;
        }
    }
    return false;
}

/* Replaces the `*found` rows that ids gave, where the audio's names join more or join otherwise.
   Where both sides have times, the audio names recordings instead. */
static bool prefer_audio(Joining *joining, uint32_t *rows, size_t *found) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    size_t count = hypothesis->segments.count;
    bool conflict = *found && names_other_audio(joining, rows);
    if (!conflict && (*found == size_min(count, reference->segments.count) ||
                      (reference->starts && hypothesis->starts))) {
        return true;
    }
    uint32_t *by_audio = array_new(count, sizeof *by_audio);
    size_t named = 0;
    bool ok =
        by_audio ? find_rows_by_audio(joining, by_audio, &named) : fail_memory(joining->error);
    bool better = ok && named && (conflict || named > *found);
    if (better) {
        memcpy(rows, by_audio, count * sizeof *rows);
        *found = named;
    }
    if (ok && conflict) {
        warn_about(joining->listener, hypothesis->name, NULL,
                   "its ids go with other audio files than the reference's same ids, %s",
                   better ? "so it is joined by the audio's names"
                          : "yet only the ids can join it; check that they mean the same segments");
    }
    free(by_audio);
    return ok;
}

static bool join_by_id(Joining *joining, bool *joined) {
    size_t count = joining->hypothesis->segments.count;
    if (same_ids_in_order(joining->reference, joining->hypothesis) &&
        !names_other_audio(joining, NULL)) {
        warn_of_other_times(joining, NULL);
        *joined = true;
        return join_in_order(joining, JOIN_BY_ID);
    }
    Lookup lookup = {.segments = joining->hypothesis->segments.items,
                     .rows = array_new(count, sizeof(uint32_t))};
    bool ok = lookup.rows ? find_rows(joining, lookup) : fail_memory(joining->error);
    size_t found = 0;
    for (size_t i = 0; ok && i < count; i++) {
        found += lookup.rows[i] != NOT_FOUND;
    }
    /* Ids that the reference did not give itself may match by chance, as 1 does among ids counted
       from 0. */
    if (joining->reference->ids == IDS_GIVEN) {
        ok = ok && prefer_audio(joining, lookup.rows, &found);
    } else if (found < count) {
        found = 0;
    }
    *joined = ok && found;
    ok = ok && (!*joined || take_rows(joining, lookup.rows));
    free(lookup.rows);
    return ok;
}

/* Rows that are out of order may show in the speakers, or in a first column of unknown ids. */
static void warn_of_other_order(const Joining *joining) {
    const Corpus *reference = joining->reference;
    const char *names[] = {COLUMN_SPEAKER, reference->columns.count
                                               ? reference->columns.items[0].name
                                               : COLUMN_SPEAKER};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t differing = first_difference(joining, names[i]);
        if (differing < reference->segments.count) {
            warn_about(joining->listener, joining->hypothesis->name, NULL,
                       "joined by line, but row %zu has another '%s' than in the reference; if the "
                       "rows are in another order, give --id-column",
                       differing + 1, names[i]);
            return;
        }
    }
}

/* Blank lines past the other side's end hold no word, so they leave nothing in doubt. */
static bool same_lines(const Corpus *a, const Corpus *b) {
    const Corpus *longer = a->segments.count > b->segments.count ? a : b;
    size_t common = size_min(a->segments.count, b->segments.count);
    for (size_t row = 0; row < longer->segments.count; row++) {
        if (row < common ? !span_equal(segment_id(&a->segments.items[row]),
                                       segment_id(&b->segments.items[row]))
                         : count_words(segment_text(&longer->segments.items[row])) > 0) {
            return false;
        }
    }
    return true;
}

static bool join_by_line(Joining *joining, bool *joined) {
    *joined = same_lines(joining->reference, joining->hypothesis);
    if (*joined) {
        warn_of_other_order(joining);
    }
    return !*joined || join_in_order(joining, JOIN_BY_LINE);
}

/* Whether recording can be joined with recording, so that nothing is left over. */
static bool joins_by_clock(const Joining *joining, bool *joins) {
    Join join = {.texts = array_new(joining->reference->segments.count, sizeof(Span))};
    Error error = {.status = STATUS_NO_MEMORY};
    Joining trial = *joining;
    trial.join = &join;
    trial.listener = NULL;
    trial.error = &error;
    bool ok = join.texts && join_recordings(&trial, joins);
    *joins = ok && *joins && !join.extra.count;
    join_free(&join);
    return ok || error.status != STATUS_NO_MEMORY || fail_memory(joining->error);
}

/* Made-up ids hold the times, so the same ids and speakers mean the same segmentation. Segment then
   goes to segment, unless the text is to settle the words and the times let it. */
static bool join_twins(Joining *joining, bool *joined) {
    const Corpus *reference = joining->reference;
    bool by_text = false;
    if (!same_ids_in_order(reference, joining->hypothesis) ||
        first_difference(joining, COLUMN_SPEAKER) < reference->segments.count) {
        return true;
    }
    if (time_join_of(joining) == TIME_JOIN_TEXT && !joining->options.partial &&
        !joins_by_clock(joining, &by_text)) {
        return false;
    }
    if (by_text) {
        return warn_of_own_references(joining, NULL);
    }
    *joined = true;
    joining->join->time_join =
        joining->options.by_recording ? TIME_JOIN_UNSAID : time_join_of(joining);
    return join_in_order(joining, JOIN_BY_TIME);
}

static void describe(const Corpus *corpus, Buffer *out) {
    const Column *recordings = corpus_column(corpus, span_of(COLUMN_RECORDING));
    size_t count = corpus->segments.count;
    buffer_format(out, "\n  %s has ", corpus->name);
    if (corpus->ids == IDS_GIVEN) {
        buffer_add_text(out, "ids such as ");
        for (size_t row = 0; row < size_min(count, SAMPLES); row++) {
            buffer_format(out, "%s'%.*s'", row ? ", " : "",
                          SPAN_ARGS(utf8_head(segment_id(&corpus->segments.items[row]), 100)));
        }
    } else {
        buffer_format(out, "%zu %s%s with no ids", count,
                      corpus->ids == IDS_LINES ? "line" : "segment", plural(count));
    }
    buffer_add_text(out, corpus->starts ? ", and times" : ", and no times");
    if (recordings && count) {
        buffer_format(out, "; its first recording is '%.*s'",
                      SPAN_ARGS(utf8_head(recordings->values[0], 100)));
    }
}

static const char *reason_for_refusal(const Corpus *reference, const Corpus *hypothesis) {
    if (reference->ids == IDS_LINES && hypothesis->ids == IDS_LINES) {
        return "joining by line needs as many lines on each side, file by file, and a blank line "
               "counts; make the counts agree, add ids, or give --by-recording";
    }
    if (reference->starts && hypothesis->starts) {
        return "it has no id and no recording in common with the reference; give the recordings "
               "or their files the same names";
    }
    return "it has no id in common with the reference, and they do not both have times; check "
           "--id-column and --format, or give --by-recording for whole recordings";
}

static bool refuse(Joining *joining) {
    Buffer sides = {0};
    describe(joining->reference, &sides);
    describe(joining->hypothesis, &sides);
    if (buffer_check(&sides, joining->error)) {
        fail_input(joining->error, joining->hypothesis->name, 0, "cannot be joined: %s%.*s",
                   reason_for_refusal(joining->reference, joining->hypothesis),
                   SPAN_ARGS(buffer_span(&sides)));
    }
    buffer_free(&sides);
    return false;
}

void drop_blank_texts(const Corpus *reference, Join *join) {
    for (size_t row = 0; row < reference->segments.count; row++) {
        if (join->texts[row].data && corpus_keeps(reference, row) &&
            !count_words(join->texts[row]) &&
            count_words(segment_text(&reference->segments.items[row]))) {
            join->texts[row] = (Span){NULL, 0};
            join->blank++;
        }
    }
}

static bool join_segments(Joining *joining, bool *joined) {
    IdKind ids = joining->hypothesis->ids;
    if (ids == IDS_GIVEN) {
        return join_by_id(joining, joined);
    }
    return ids != joining->reference->ids ||
           (ids == IDS_LINES ? join_by_line : join_twins)(joining, joined);
}

bool corpus_join(const Corpus *reference, const Corpus *hypothesis, JoinOptions options, Join *join,
                 const Listener *listener, Error *error) {
    Joining joining = {reference, hypothesis, options, join, listener, error, {0}, 0};
    join->texts = array_new(reference->segments.count, sizeof *join->texts);
    if (!join->texts) {
        return fail_memory(error);
    }
    bool joined = false;
    if (!join_segments(&joining, &joined) || (!joined && !join_recordings(&joining, &joined))) {
        return false;
    }
    if (!joined) {
        return refuse(&joining);
    }
    warn_of_echo(&joining);
    if (options.partial && !join->gaps.counted && join->method != JOIN_BY_RECORDING) {
        drop_blank_texts(reference, join);
    }
    return !options.by_recording || join->method == JOIN_BY_RECORDING ||
           list_wholes(&joining, NULL);
}

void join_free(Join *join) {
    for (size_t i = 0; i < join->unsettled.count; i++) {
        placement_free(&join->unsettled.items[i]);
    }
    free(join->unsettled.items);
    free(join->texts);
    free(join->extra.items);
    arena_free(&join->arena);
    *join = (Join){0};
}

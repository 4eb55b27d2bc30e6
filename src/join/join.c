/* Choosing how to join, and joining by id and by line. */
#include "join/join.h"

#include "base/buffer.h"
#include "base/parallel.h"
#include "corpus/index.h"
#include "join/joining.h"
#include "read/tabular/grid.h"
#include "text/utf8.h"
#include "text/words.h"

enum { LOOKUP_STEP = 1 << 14, SAMPLES = 3 };

/* Pairs the rows in their order, past those of tiers that were not chosen. False if two ids differ,
   unless `any_ids`, or if a row is left over. With `lines`, blank rows may be left over. */
static bool pair_in_order(const Joining *joining, uint32_t *rows, bool lines, bool any_ids) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    for (size_t row = 0, i = 0; row < reference->segments.count || i < hypothesis->segments.count;
         row++) {
        const Segment *a = row < reference->segments.count ? &reference->segments.items[row] : NULL;
        const Segment *b = i < hypothesis->segments.count ? &hypothesis->segments.items[i] : NULL;
        if (a && reference->left_out && reference->left_out[row] == LEFT_OUT_TIER) {
            continue;
        }
        if (a && b ? !any_ids && !span_equal(segment_id(a), segment_id(b))
                   : !lines || count_words(segment_text(a ? a : b))) {
            return false;
        }
        if (b) {
            rows[i++] = a ? (uint32_t)row : NOT_FOUND;
        }
    }
    return true;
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

static bool refuse_repeated_id(const Corpus *corpus, size_t row, Error *error) {
    const Segment *segment = &corpus->segments.items[row];
    return fail_segment(
        error, corpus, segment,
        "the id '%.*s' is repeated, as --nist compares ids without case; rename one",
        SPAN_ARGS(utf8_head(segment_id(segment), 80)));
}

/* Sets the reference's row for each hypothesis segment. */
static bool find_rows(Joining *joining, uint32_t *rows) {
    const Corpus *reference = joining->reference;
    size_t count = reference->segments.count;
    IdIndex made = {0};
    Lookup lookup = {reference->index, joining->hypothesis->segments.items, NULL};
    lookup.rows = rows;
    bool ok = true;
    if (!lookup.index || lookup.index->ignore_case != joining->options.nist) {
        if (!id_index_start(&made, reference->segments.items, count, joining->options.nist)) {
            return fail_memory(joining->error);
        }
        size_t repeated = id_index_add(&made, 0, count);
        ok = repeated == count || refuse_repeated_id(reference, repeated, joining->error);
        lookup.index = &made;
    }
    ParallelPlan plan = {.threads = joining->options.threads,
                         .count = joining->hypothesis->segments.count,
                         .step = LOOKUP_STEP};
    ok = ok && parallel_run(plan, look_up, &lookup, joining->error);
    id_index_free(&made);
    return ok;
}

/* Blank lines past the other side's end are neither extra nor missing. */
static bool take_rows(Joining *joining, const uint32_t *rows, JoinMethod method) {
    const Corpus *hypothesis = joining->hypothesis;
    Join *join = joining->join;
    join->method = method;
    for (size_t i = 0; i < hypothesis->segments.count; i++) {
        const Segment *segment = &hypothesis->segments.items[i];
        if (rows[i] == NOT_FOUND) {
            if (method != JOIN_BY_LINE && !ARRAY_PUSH(join->extra, *segment)) {
                return fail_memory(joining->error);
            }
        } else if (join->texts[rows[i]].data) {
            return refuse_repeated_id(hypothesis, i, joining->error);
        } else {
            join->texts[rows[i]] = (Span){segment->text ? segment->text : "", segment->text_size};
            join->excluded += !corpus_keeps(joining->reference, rows[i]);
        }
    }
    for (size_t row = hypothesis->segments.count;
         method == JOIN_BY_LINE && row < joining->reference->segments.count; row++) {
        join->texts[row] = join->texts[row].data ? join->texts[row] : span_of("");
    }
    return method == JOIN_BY_TIME || check_rows(joining, rows);
}

/* Replaces the `*found` rows that ids gave, where the audio's names join more or join otherwise.
   Where both sides have times, the audio names recordings instead. */
static bool prefer_audio(Joining *joining, uint32_t *rows, size_t *found) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    size_t count = hypothesis->segments.count;
    bool conflict = false;
    bool may_conflict =
        joining->options.method == JOIN_UNSAID && corpus_column(hypothesis, span_of(COLUMN_AUDIO));
    for (size_t i = 0; may_conflict && !conflict && i < count; i++) {
        conflict = rows[i] != NOT_FOUND && names_other_audio(joining, rows[i], i);
    }
    if (!conflict && (*found == size_min(count, reference->segments.count) ||
                      (reference->starts && hypothesis->starts))) {
        return true;
    }
    uint32_t *by_audio = array_new(count, sizeof *by_audio);
    size_t named = 0;
    bool ok =
        by_audio ? find_rows_by_audio(joining, by_audio, &named) : fail_memory(joining->error);
    if (ok && named && (conflict || named > *found)) {
        memcpy(rows, by_audio, count * sizeof *rows);
        *found = named;
    }
    if (ok && named && conflict) {
        warn_about(joining->listener, hypothesis->name, NULL,
                   "its ids go with other audio files than the reference's same ids, so it is "
                   "joined by the audio's names");
    }
    free(by_audio);
    return ok;
}

typedef bool JoinWay(Joining *joining, bool *joined);

/* Tries a way of joining, and keeps nothing of it. `*joins` says whether it succeeds; with `all`,
   it must also leave no extra segment and meet no times that start again. False when memory runs
   out. */
static bool try_way(const Joining *joining, JoinWay *way, JoinOptions options, bool all,
                    bool *joins) {
    Join join = {.texts = array_new(joining->reference->segments.count, sizeof(Span))};
    Error error = {.status = STATUS_NO_MEMORY};
    Joining attempt = {
        joining->reference, joining->hypothesis, options, &join, NULL, &error, false};
    bool ok = join.texts && way(&attempt, joins);
    *joins = ok && *joins && !(all && (join.extra.count || attempt.restarts));
    join_free(&join);
    return ok || error.status != STATUS_NO_MEMORY || fail_memory(joining->error);
}

static bool join_by_id(Joining *joining, uint32_t *rows, bool *joined) {
    size_t count = joining->hypothesis->segments.count;
    bool unsaid = joining->options.method == JOIN_UNSAID;
    bool by_time = false;
    bool ok = pair_in_order(joining, rows, false, false) || find_rows(joining, rows);
    size_t found = 0;
    for (size_t i = 0; ok && i < count; i++) {
        found += rows[i] != NOT_FOUND;
    }
    /* Ids that the reference did not give itself may match by chance, as 1 does among ids counted
       from 0. */
    if (joining->reference->ids == IDS_GIVEN) {
        ok = ok && prefer_audio(joining, rows, &found);
    } else if (found < count && unsaid) {
        found = 0;
    }
    ok = ok && (!found || !unsaid || !is_cut_otherwise(joining, rows) ||
                try_way(joining, join_recordings, joining->options, true, &by_time));
    *joined = ok && found && !by_time;
    if (*joined) {
        note_ambiguous_other_times(joining, rows);
    }
    return ok && (!*joined || take_rows(joining, rows, JOIN_BY_ID));
}

static bool have_same_speakers(const Joining *joining, const uint32_t *rows) {
    const Column *a = corpus_column(joining->reference, span_of(COLUMN_SPEAKER));
    const Column *b = corpus_column(joining->hypothesis, span_of(COLUMN_SPEAKER));
    for (size_t i = 0; a && b && i < joining->hypothesis->segments.count; i++) {
        if (corpus_keeps(joining->reference, rows[i]) &&
            !span_equal(a->values[rows[i]], b->values[i])) {
            return false;
        }
    }
    return true;
}

/* Made-up ids hold the times, so the same ids and speakers mean the same segmentation. The segments
   then pair in order, unless the words are to be placed by their text and the times allow that. */
static bool join_same_segments(Joining *joining, uint32_t *rows, bool *joined) {
    bool by_text = false;
    if (!pair_in_order(joining, rows, false, false) || !have_same_speakers(joining, rows)) {
        return true;
    }
    if (time_join_of(joining) == TIME_JOIN_TEXT && !joining->options.partial &&
        !joining->options.by_recording &&
        !try_way(joining, join_recordings, joining->options, true, &by_text)) {
        return false;
    }
    *joined = !by_text;
    joining->join->time_join =
        joining->options.by_recording ? TIME_JOIN_UNSAID : time_join_of(joining);
    return by_text || take_rows(joining, rows, JOIN_BY_TIME);
}

static bool join_segments(Joining *joining, uint32_t *rows, bool *joined) {
    JoinChoice choice = joining->options.method;
    IdKind ids = joining->hypothesis->ids;
    bool alike = ids == joining->reference->ids;
    if (choice == JOIN_CHOSEN_ID || (choice == JOIN_UNSAID && ids == IDS_GIVEN)) {
        return join_by_id(joining, rows, joined);
    }
    if (choice == JOIN_CHOSEN_LINE || (choice == JOIN_UNSAID && alike && ids == IDS_LINES)) {
        *joined = pair_in_order(joining, rows, true, !alike || ids != IDS_LINES);
        return !*joined || take_rows(joining, rows, JOIN_BY_LINE);
    }
    return !alike || ids != IDS_MADE || join_same_segments(joining, rows, joined);
}

static bool join_any_way(Joining *joining, bool *joined) {
    uint32_t *rows = array_new(joining->hypothesis->segments.count, sizeof *rows);
    *joined = false;
    bool ok = rows ? join_segments(joining, rows, joined) : fail_memory(joining->error);
    free(rows);
    return ok && (*joined || joining->options.method == JOIN_CHOSEN_LINE ||
                  join_recordings(joining, joined));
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

static const char *reason_for_refusal(const Joining *joining) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    JoinChoice choice = joining->options.method;
    bool timed = reference->starts && hypothesis->starts;
    if (choice == JOIN_CHOSEN_LINE ||
        (!choice && reference->ids == IDS_LINES && hypothesis->ids == IDS_LINES)) {
        return "joining by line needs as many lines on each side, file by file, and a blank line "
               "counts; make the counts agree, or add ids";
    }
    if (choice == JOIN_CHOSEN_TIME && !timed) {
        return "joining by time needs times on both sides";
    }
    return timed && choice != JOIN_CHOSEN_ID
               ? "it has no id and no recording in common with the reference; give the recordings "
                 "or their files the same names"
               : "it has no id in common with the reference; check --id-column and --format";
}

/* Offers the other ways that would join the two. */
static void offer_ways(const Joining *joining) {
    static const struct {
        JoinChoice method;
        ErrorChoice choice;
    } WAYS[] = {{JOIN_CHOSEN_TIME, {"join", "time", "they are one recording"}},
                {JOIN_CHOSEN_LINE, {"join", "line", "their rows are in the same order"}},
                {JOIN_UNSAID, {"by-recording", "", "aligns each recording as a whole"}}};
    for (size_t i = 0; may_ask(joining) && i < COUNT_OF(WAYS); i++) {
        JoinOptions options = joining->options;
        ErrorChoice choice = WAYS[i].choice;
        bool joins = false;
        options.method = WAYS[i].method;
        options.by_recording |= options.method == JOIN_UNSAID;
        if (!try_way(joining, join_any_way, options, false, &joins)) {
            return;
        }
        if (joins) {
            error_offer(joining->error, choice.option, span_of(choice.value), "%s", choice.sample);
        }
    }
}

static bool refuse(Joining *joining) {
    Buffer sides = {0};
    describe(joining->reference, &sides);
    describe(joining->hypothesis, &sides);
    if (buffer_check(&sides, joining->error)) {
        fail_input(joining->error, joining->hypothesis->name, 0, "cannot be joined: %s%.*s",
                   reason_for_refusal(joining), SPAN_ARGS(buffer_span(&sides)));
        if (may_ask(joining) && joining->reference->starts) {
            offer_start_columns(joining->hypothesis, "hyp-start-column", joining->error);
        } else if (may_ask(joining) && joining->hypothesis->starts) {
            offer_start_columns(joining->reference, "ref-start-column", joining->error);
        }
        offer_ways(joining);
    }
    buffer_free(&sides);
    return false;
}

void drop_blank_texts(const Corpus *reference, Join *join) {
    for (size_t row = 0; row < reference->segments.count; row++) {
        if (join->texts[row].data && corpus_keeps(reference, row) &&
            !count_words(join->texts[row]) && count_words(corpus_text(reference, row))) {
            join->texts[row] = (Span){NULL, 0};
            join->blank++;
        }
    }
}

bool corpus_join(const Corpus *reference, const Corpus *hypothesis, JoinOptions options, Join *join,
                 const Listener *listener, Error *error) {
    Joining joining = {reference, hypothesis, options, join, listener, error, false};
    bool joined = false;
    join->texts = array_new(reference->segments.count, sizeof *join->texts);
    if (!(join->texts || fail_memory(error)) || !join_any_way(&joining, &joined) ||
        !(joined || refuse(&joining)) || !check_not_reference(&joining)) {
        return false;
    }
    if (options.partial && !join->gaps.counted && join->method != JOIN_BY_RECORDING) {
        drop_blank_texts(reference, join);
    }
    return !options.by_recording || join->method == JOIN_BY_RECORDING ||
           list_whole_recordings(&joining);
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

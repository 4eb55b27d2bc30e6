/* Joining two segmentations recording by recording. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "text/utf8.h"
#include "text/words.h"

typedef struct {
    Recordings written, spoken; /* of the reference and of the hypothesis */
    bool as_ids;                /* the reference's ids name the hypothesis's recordings */
    size_t count;
} Pairs;

static bool has_column(const Corpus *corpus, const char *name) {
    return corpus_column(corpus, span_of(name)) != NULL;
}

static void pairs_free(Pairs *pairs) {
    recordings_free(&pairs->written);
    recordings_free(&pairs->spoken);
}

/* sclite takes the segments of an STM in their own order. */
static bool breaks_ties_by_speaker(const Joining *joining) {
    return joining->options.by_recording && !follows_sclite(joining);
}

static bool find_pairs(Joining *joining, bool as_ids, Pairs *pairs) {
    const Corpus *hypothesis = joining->hypothesis;
    GroupingRule written = {.by_id = as_ids,
                            .channels = !as_ids && has_column(joining->reference, COLUMN_CHANNEL) &&
                                        has_column(hypothesis, COLUMN_CHANNEL),
                            .ignore_case = joining->options.nist,
                            .ties_by_speaker = breaks_ties_by_speaker(joining)};
    GroupingRule spoken = written;
    spoken.by_id = hypothesis->ids == IDS_GIVEN && !has_column(hypothesis, COLUMN_RECORDING);
    pairs->as_ids = as_ids;
    return recordings_group(joining->reference, written, &pairs->written, joining->error) &&
           recordings_group(hypothesis, spoken, &pairs->spoken, joining->error) &&
           recordings_pair(&pairs->written, &pairs->spoken, written.ignore_case, false,
                           &pairs->count, joining->error);
}

static size_t count_kept(const Corpus *reference, const Recording *written, size_t *first) {
    size_t kept = 0;
    for (size_t place = 0; place < written->count; place++) {
        if (corpus_keeps(reference, written->rows[place]) && !kept++) {
            *first = place;
        }
    }
    return kept;
}

static bool place_all_at(Joining *joining, const Recording *spoken, size_t place,
                         PlacedWords *words) {
    for (size_t i = 0; i < spoken->count; i++) {
        Span text = segment_text(&joining->hypothesis->segments.items[spoken->rows[i]]);
        for (Span word; next_word(&text, &word);) {
            if (!ARRAY_PUSH(*words, (PlacedWord){word, (uint32_t)place})) {
                return fail_memory(joining->error);
            }
        }
    }
    return true;
}

/* Under --by-recording, times only tell which words belong to segments that are left out. */
static bool place_as_whole(Joining *joining, const Recording *written, const Recording *spoken,
                           PlacedWords *words) {
    size_t first = 0;
    size_t kept = count_kept(joining->reference, written, &first);
    if (kept == 0 || kept == written->count) {
        return place_all_at(joining, spoken, first, words);
    }
    if (!written->timed || !joining->hypothesis->starts) {
        return fail_input(joining->error, joining->hypothesis->name, 0,
                          "part of the recording '%.*s' is left out, and without times on both "
                          "sides its words cannot be told from the rest; select whole recordings",
                          SPAN_ARGS(utf8_head(written->name, 80)));
    }
    if (!place_words(joining, written, spoken, words)) {
        return false;
    }
    for (size_t i = 0; i < words->count; i++) {
        if (corpus_keeps(joining->reference, written->rows[words->items[i].place])) {
            words->items[i].place = (uint32_t)first;
        }
    }
    return true;
}

/* Makes each segment's text from the words placed in it. */
static bool gather(Joining *joining, const Recording *written, const PlacedWords *words) {
    Span *texts = joining->join->texts;
    size_t *at = array_new(written->count + 1, sizeof *at);
    if (!at) {
        return fail_memory(joining->error);
    }
    for (size_t i = 0; i < words->count; i++) {
        at[words->items[i].place + 1] += words->items[i].word.size + 1;
    }
    for (size_t place = 0; place < written->count; place++) {
        at[place + 1] += at[place];
    }
    char *bytes = arena_allocate(&joining->join->arena, at[written->count] + 1);
    for (size_t place = 0; bytes && place < written->count; place++) {
        size_t size = at[place + 1] - at[place];
        texts[written->rows[place]] = (Span){bytes + at[place], size ? size - 1 : 0};
        joining->join->excluded += size && !corpus_keeps(joining->reference, written->rows[place]);
    }
    for (size_t i = 0; bytes && i < words->count; i++) {
        PlacedWord placed = words->items[i];
        memcpy(bytes + at[placed.place], placed.word.data, placed.word.size);
        at[placed.place] += placed.word.size;
        bytes[at[placed.place]++] = ' ';
    }
    free(at);
    bool ok = bytes || fail_memory(joining->error);
    for (size_t place = 0; ok && place < written->count; place++) {
        uint32_t row = written->rows[place];
        ok = corpus_check_size(joining->reference, &joining->reference->segments.items[row],
                               texts[row], joining->error);
    }
    return ok;
}

static bool join_pair(Joining *joining, const Pairs *pairs, const Recording *written,
                      PlacedWords *words) {
    const Recording *spoken = &pairs->spoken.list.items[written->partner];
    words->count = 0;
    /* A lone segment takes every word, so it needs no times. */
    bool whole = joining->options.by_recording || pairs->as_ids ||
                 (written->count == 1 && !(written->timed && spoken->timed));
    return (whole ? place_as_whole : place_words)(joining, written, spoken, words) &&
           gather(joining, written, words);
}

static bool list_extra(Joining *joining, const Recordings *spoken) {
    const Corpus *hypothesis = joining->hypothesis;
    bool *extra = array_new(hypothesis->segments.count, sizeof *extra);
    bool ok = extra != NULL;
    for (size_t i = 0; ok && i < spoken->list.count; i++) {
        const Recording *recording = &spoken->list.items[i];
        for (size_t j = 0; j < recording->count; j++) {
            extra[recording->rows[j]] = recording->partner == NOT_FOUND;
        }
    }
    for (size_t row = 0; ok && row < hypothesis->segments.count; row++) {
        ok = !extra[row] || ARRAY_PUSH(joining->join->extra, hypothesis->segments.items[row]);
    }
    free(extra);
    return ok || fail_memory(joining->error);
}

static bool list_recording(Joining *joining, const Recording *written) {
    Join *join = joining->join;
    size_t from = join->order.count;
    size_t reference_words = 0;
    size_t hypothesis_words = 0;
    for (size_t place = 0; place < written->count; place++) {
        uint32_t row = written->rows[place];
        if (corpus_keeps(joining->reference, row)) {
            reference_words += count_words(segment_text(&joining->reference->segments.items[row]));
            hypothesis_words += count_words(join->texts[row]);
            if (!ARRAY_PUSH(join->order, row)) {
                return fail_memory(joining->error);
            }
        }
    }
    if (size_max(reference_words, hypothesis_words) > MAX_SEGMENT_WORDS) {
        return fail_input(
            joining->error, joining->reference->name, 0,
            "the recording '%.*s' is past the limit of %d words for one alignment; "
            "leave out --by-recording, or name the recordings in a column 'recording'",
            SPAN_ARGS(utf8_head(written->name, 80)), MAX_SEGMENT_WORDS);
    }
    return join->order.count == from ||
           ARRAY_PUSH(join->recording_ends, (uint32_t)join->order.count) ||
           fail_memory(joining->error);
}

static bool list_order(Joining *joining, const Recordings *written) {
    joining->join->method = JOIN_BY_RECORDING;
    for (size_t i = 0; i < written->list.count; i++) {
        if (!check_overlap(joining, &written->list.items[i]) ||
            !list_recording(joining, &written->list.items[i])) {
            return false;
        }
    }
    return true;
}

bool order_by_recording(Joining *joining) {
    Recordings written = {0};
    GroupingRule grouping = {.channels = true,
                             .ignore_case = joining->options.nist,
                             .ties_by_speaker = breaks_ties_by_speaker(joining)};
    bool ok = recordings_group(joining->reference, grouping, &written, joining->error) &&
              list_order(joining, &written);
    recordings_free(&written);
    return ok;
}

static bool join_pairs(Joining *joining, const Pairs *pairs) {
    PlacedWords words = {0};
    bool ok = list_extra(joining, &pairs->spoken);
    for (size_t i = 0; ok && i < pairs->written.list.count; i++) {
        const Recording *written = &pairs->written.list.items[i];
        ok = written->partner == NOT_FOUND || join_pair(joining, pairs, written, &words);
    }
    free(words.items);
    joining->join->method = pairs->as_ids ? JOIN_BY_ID : JOIN_BY_TIME;
    return ok && (pairs->as_ids || !joining->options.by_recording ||
                  list_order(joining, &pairs->written));
}

static void warn_of_doubts(const Joining *joining) {
    const Corpus *hypothesis = joining->hypothesis;
    /* The ids of a CTM are its recordings. */
    if (joining->join->method == JOIN_BY_TIME && joining->reference->ids == IDS_GIVEN &&
        hypothesis->ids == IDS_GIVEN && !span_is(span_of(hypothesis->format), "ctm")) {
        warn(joining->listener,
             "%s: joined by time, as none of its ids, such as '%.*s', is in the reference; if they "
             "should match, check --id-column",
             hypothesis->name, SPAN_ARGS(utf8_head(segment_id(hypothesis->segments.items), 80)));
    }
    Strays strays = joining->strays;
    if (strays.count) {
        const Segment *first = &hypothesis->segments.items[strays.row];
        warn(joining->listener,
             "%s:%u: %zu word%s over %d s from any reference segment, the first at %.3f s; "
             "check that both sides cover the same audio, with times in the same unit",
             corpus_file(hypothesis, first->file), first->line, strays.count,
             strays.count == 1 ? " is" : "s are", STRAY_SECONDS, strays.time);
    }
}

bool join_recordings(Joining *joining, bool *joined) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    Pairs named = {0};
    Pairs clips = {0};
    bool comparable = joining->options.by_recording || (reference->starts && hypothesis->starts);
    bool ok = !comparable || find_pairs(joining, false, &named);
    /* A recogniser that is run on clips writes a file for each, named as the clip is. */
    if (ok && !named.count && reference->ids == IDS_GIVEN &&
        has_column(hypothesis, COLUMN_RECORDING) &&
        (hypothesis->ids != IDS_GIVEN || has_column(hypothesis, COLUMN_FILE))) {
        ok = find_pairs(joining, true, &clips);
    }
    /* Only when no name points anywhere do two lone recordings pair whatever they are called. */
    if (ok && comparable && !named.count && !clips.count) {
        ok = recordings_pair(&named.written, &named.spoken, joining->options.nist, true,
                             &named.count, joining->error);
    }
    const Pairs *pairs = clips.count ? &clips : &named;
    *joined = ok && pairs->count;
    ok = ok && (!*joined || join_pairs(joining, pairs));
    if (ok && *joined) {
        warn_of_doubts(joining);
    }
    pairs_free(&named);
    pairs_free(&clips);
    return ok;
}

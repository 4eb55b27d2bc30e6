/* Joining two segmentations recording by recording: pairing the recordings, and listing the
   segments and the words of each with their times. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "text/utf8.h"
#include "text/words.h"

/* Segments that are joined already are given times one after another, each this long, so that it
   has room for any number of words. */
#define ROW_SECONDS ((double)MAX_SEGMENT_WORDS)

static bool refuse_untimed(const Corpus *corpus, size_t row, Error *error) {
    const Segment *segment = &corpus->segments.items[row];
    fail_segment(error, corpus, segment,
                 "the segment '%.*s' has no time, which a join by time needs",
                 SPAN_ARGS(utf8_head(segment_id(segment), 80)));
    error_offer(error, "by-recording", span_of(""), "goes by the order of the words alone");
    return false;
}

/* An unknown end is the end of the recording. */
static double end_of(const Corpus *corpus, size_t row) {
    return corpus->ends && !isnan(corpus->ends[row]) ? corpus->ends[row] : INFINITY;
}

/* Refuses more overlap than speech has. */
static bool check_overlap(Joining *joining, const Recording *written) {
    const Corpus *reference = joining->reference;
    double open[MAX_OVERLAP];
    size_t count = 0;
    bool in_time_order =
        written->timed && (written->restart == NOT_FOUND || !joining->options.by_recording);
    for (size_t at = 0; in_time_order && at < written->count; at++) {
        uint32_t row = written->rows[at];
        size_t still = 0;
        for (size_t i = 0; i < count; i++) {
            if (open[i] > reference->starts[row]) {
                open[still++] = open[i];
            }
        }
        if (still == MAX_OVERLAP) {
            const Segment *segment = &reference->segments.items[row];
            return fail_segment(joining->error, reference, segment,
                                "more than %d segments overlap at %.3f s, so they cannot be of one "
                                "recording; name each one's recording in a column 'recording'",
                                MAX_OVERLAP, reference->starts[row]);
        }
        open[still] = end_of(reference, row);
        count = still + !isinf(open[still]);
    }
    return true;
}

static bool start_placement(Joining *joining, const Recording *written, bool timed,
                            Placement *placement) {
    *placement = (Placement){.name = written->name,
                             .segments = array_new(written->count, sizeof(PlacedSegment)),
                             .gaps = array_new(written->count + 1, sizeof(PlacedGap)),
                             .heard = {INFINITY, -INFINITY},
                             .rule = time_join_of(joining),
                             .timed = timed,
                             .whole = joining->options.by_recording,
                             .ignore_gaps = joining->options.ignore_gaps,
                             .nist = joining->options.nist};
    return ((placement->segments && placement->gaps) || fail_memory(joining->error)) &&
           (placement->rule == TIME_JOIN_SCLITE || check_overlap(joining, written));
}

static void add_segment(const Corpus *reference, uint32_t row, TimeSpan span,
                        Placement *placement) {
    PlacedSegment *segments = placement->segments;
    uint32_t at = placement->count++;
    uint32_t longer = at - 1;
    while (longer != NOT_FOUND && segments[longer].span.end <= span.end) {
        longer = segments[longer].longer;
    }
    segments[at] = (PlacedSegment){
        .span = span,
        .speaker = column_value(corpus_column(reference, span_of(COLUMN_SPEAKER)), row),
        .row = row,
        .words = (uint32_t)count_words(corpus_text(reference, row)),
        .scored = corpus_keeps(reference, row),
        .longer = longer,
        .latest = longer == NOT_FOUND ? at : segments[at - 1].latest};
}

/* Words with no `times` of their own share the utterance's span by their lengths. */
static bool add_utterance(Joining *joining, Utterance utterance, Span text, const WordTime *times,
                          Placement *placement) {
    size_t total = 0;
    for (Span rest = text, word; !times && next_word(&rest, &word);) {
        total += utf8_length(word) + 1;
    }
    PlacedWord word = {.span = utterance.span,
                       .utterance = (uint32_t)placement->utterances.count,
                       .gap = NOT_FOUND};
    for (size_t done = 0, length = 0, taken = 0;
         (taken = next_word_or_mark(&text, joining->options.conventions, &word.text));
         done += length) {
        length = utf8_length(word.text) + 1;
        word.guessed = !times && length < total;
        if (times) {
            word.span = (TimeSpan){fmin(times->start, times->end), fmax(times->start, times->end)};
            word.time = times->middle;
            utterance.span = done ? time_hull(utterance.span, word.span) : word.span;
            times += taken;
        } else {
            double share = ((double)done + (double)length / 2) / (double)total;
            word.time = word.span.start + share * seconds_in(word.span);
        }
        placement->heard = time_hull(placement->heard, word.span);
        if (!ARRAY_PUSH(placement->words, word)) {
            return fail_memory(joining->error);
        }
    }
    return ARRAY_PUSH(placement->utterances, utterance) || fail_memory(joining->error);
}

/* A segment with no end lasts until the next one starts, and the last until `end`. */
static TimeSpan span_of_row(const Corpus *corpus, const Recording *recording, size_t at,
                            double end) {
    TimeSpan span = {corpus->starts[recording->rows[at]], end_of(corpus, recording->rows[at])};
    if (isinf(span.end)) {
        span.end = at + 1 < recording->count ? corpus->starts[recording->rows[at + 1]] : end;
    }
    span.end = fmax(span.end, span.start);
    return span;
}

static bool add_timed_utterance(Joining *joining, const Recording *spoken, size_t at,
                                Placement *placement) {
    const Corpus *hypothesis = joining->hypothesis;
    uint32_t row = spoken->rows[at];
    Span text = corpus_text(hypothesis, row);
    const WordTime *times = hypothesis->word_times ? hypothesis->word_times[row] : NULL;
    if (!times && isnan(hypothesis->starts[row])) {
        return !count_words(text) || refuse_untimed(hypothesis, row, joining->error);
    }
    /* With no end, the last lasts until the reference ends, or as long as its words must take. */
    double end = placement_gap(placement, placement->count).start;
    double least = hypothesis->starts[row] + (double)count_words(text) / WORDS_PER_SECOND;
    Utterance utterance = {
        span_of_row(hypothesis, spoken, at, isinf(end) ? least : fmax(end, least)), {0}};
    /* A diariser's names mean nothing, so they do not even settle the text's ties. */
    if (placement->rule != TIME_JOIN_TEXT) {
        utterance.speaker = column_value(corpus_column(hypothesis, span_of(COLUMN_SPEAKER)), row);
    }
    return add_utterance(joining, utterance, text, times, placement);
}

/* Fills an empty placement with the segments of `written` and the words of `spoken`. */
static bool place_words(Joining *joining, const Recording *written, const Recording *spoken,
                        bool timed, Placement *placement) {
    const Corpus *reference = joining->reference;
    bool ok = start_placement(joining, written, timed, placement);
    for (size_t i = 0; ok && i < written->count; i++) {
        uint32_t row = written->rows[i];
        if (timed && (!reference->starts || isnan(reference->starts[row]))) {
            return refuse_untimed(reference, row, joining->error);
        }
        add_segment(reference, row,
                    timed ? span_of_row(reference, written, i, INFINITY) : (TimeSpan){0},
                    placement);
    }
    for (size_t i = 0; ok && i < spoken->count; i++) {
        Span text = corpus_text(joining->hypothesis, spoken->rows[i]);
        ok = timed ? add_timed_utterance(joining, spoken, i, placement)
                   : add_utterance(joining, (Utterance){0}, text, NULL, placement);
    }
    return ok;
}

/* As place_words, with the words that each segment has already been joined with. A segment that is
   not scored and has no hypothesis is no part of the whole, nor is one that a partial transcript
   lacks. */
static bool place_joined_words(Joining *joining, const Recording *written, Placement *placement) {
    bool ok = start_placement(joining, written, true, placement);
    for (size_t i = 0; ok && i < written->count; i++) {
        uint32_t row = written->rows[i];
        Span text = joining->join->texts[row];
        TimeSpan span = {placement->count * ROW_SECONDS, (placement->count + 1) * ROW_SECONDS};
        if (text.data || (corpus_keeps(joining->reference, row) && !joining->options.partial)) {
            add_segment(joining->reference, row, span, placement);
            ok = add_utterance(joining, (Utterance){.span = span}, text, NULL, placement);
        }
    }
    return ok;
}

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

static GroupingRule grouping_of(const Joining *joining, bool as_ids) {
    JoinOptions options = joining->options;
    /* sclite takes the segments of an STM in their own order, whoever speaks. */
    return (GroupingRule){.by_id = as_ids,
                          .channels = !as_ids && has_column(joining->reference, COLUMN_CHANNEL) &&
                                      has_column(joining->hypothesis, COLUMN_CHANNEL),
                          .ignore_case = options.nist,
                          .as_wholes = options.by_recording || as_ids,
                          .ties_by_speaker = options.by_recording && !places_as_sclite(joining)};
}

static bool find_pairs(Joining *joining, bool as_ids, Pairs *pairs) {
    const Corpus *hypothesis = joining->hypothesis;
    GroupingRule written = grouping_of(joining, as_ids);
    GroupingRule spoken = written;
    spoken.by_id = hypothesis->ids == IDS_GIVEN && !has_column(hypothesis, COLUMN_RECORDING);
    pairs->as_ids = as_ids;
    return recordings_group(joining->reference, written, &pairs->written, joining->error) &&
           recordings_group(hypothesis, spoken, &pairs->spoken, joining->error) &&
           recordings_pair(&pairs->written, &pairs->spoken, written.ignore_case, false,
                           &pairs->count, joining->error);
}

/* A lone segment that holds every word leaves the text nothing to settle. */
static bool has_choices(const Joining *joining, const Placement *placement) {
    const PlacedSegment *only = placement->segments;
    return placement->count > 1 ||
           (placement->timed &&
            (joining->options.partial || !only->scored ||
             placement->heard.start < only->span.start || placement->heard.end > only->span.end));
}

static bool check_size(const Joining *joining, const Placement *placement) {
    size_t words = 0;
    for (uint32_t i = 0; i < placement->count; i++) {
        words += placement->segments[i].words;
    }
    return !placement->whole || size_max(words, placement->words.count) <= MAX_SEGMENT_WORDS ||
           fail_input(joining->error, joining->reference->name, 0,
                      "the recording '%.*s' is past the limit of %d words for one alignment; "
                      "leave out --by-recording, or name the recordings in a column 'recording'",
                      SPAN_ARGS(utf8_head(placement->name, 80)), MAX_SEGMENT_WORDS);
}

/* Gives the segments their words by the clock, and takes the placement over if their text may still
   move them. */
static bool take_placement(Joining *joining, Placement *placement) {
    Join *join = joining->join;
    place_by_clock(placement);
    if (!check_size(joining, placement) ||
        !placement_fill_texts(placement, joining->reference, join->texts, &join->arena,
                              joining->error)) {
        return false;
    }
    if (!has_choices(joining, placement)) {
        join->excluded += placement->counts.excluded;
    } else if (ARRAY_PUSH(join->unsettled, *placement)) {
        *placement = (Placement){0};
    } else {
        return fail_memory(joining->error);
    }
    return true;
}

static bool join_pair(Joining *joining, const Pairs *pairs, const Recording *written) {
    const Recording *spoken = &pairs->spoken.list.items[written->partner];
    Gaps *gaps = &joining->join->gaps;
    Placement placement = {0};
    /* A lone segment takes every word, so it needs no times. Nor does --by-recording, where they
       only settle ties and tell which words are in time that is not scored. */
    bool sound = written->timed && spoken->timed;
    bool timed = joining->options.by_recording
                     ? sound && written->restart == NOT_FOUND && spoken->restart == NOT_FOUND
                     : sound || written->count > 1;
    bool ok = place_words(joining, written, spoken, timed && !pairs->as_ids, &placement);
    if (ok && placement.timed) {
        gaps->counted = true;
        gaps->ignored = placement.ignore_gaps;
        gaps->seconds += gap_seconds(&placement);
    }
    ok = ok && take_placement(joining, &placement);
    placement_free(&placement);
    return ok;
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

static bool join_pairs(Joining *joining, const Pairs *pairs) {
    Join *join = joining->join;
    bool ok = list_extra(joining, &pairs->spoken);
    for (size_t i = 0; ok && i < pairs->written.list.count; i++) {
        const Recording *written = &pairs->written.list.items[i];
        ok = written->partner == NOT_FOUND || join_pair(joining, pairs, written);
    }
    JoinMethod by_name = joining->options.by_recording ? JOIN_BY_RECORDING : JOIN_BY_TIME;
    join->method = pairs->as_ids ? JOIN_BY_ID : by_name;
    if (ok && join->method == JOIN_BY_TIME) {
        join->time_join = time_join_of(joining);
        note_ambiguous_restart(joining, joining->reference, &pairs->written);
        note_ambiguous_restart(joining, joining->hypothesis, &pairs->spoken);
    }
    return ok;
}

bool join_recordings(Joining *joining, bool *joined) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    JoinChoice choice = joining->options.method;
    Pairs named = {0};
    Pairs clips = {0};
    bool comparable = joining->options.by_recording ||
                      (reference->starts && hypothesis->starts && choice != JOIN_CHOSEN_ID);
    bool ok = !comparable || find_pairs(joining, false, &named);
    /* A recogniser that is run on clips writes a file for each, named as the clip is. */
    if (ok && !named.count && reference->ids == IDS_GIVEN && choice != JOIN_CHOSEN_TIME &&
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
    ok = ok && check_channels(joining, &pairs->written, &pairs->spoken, pairs->count) &&
         (!*joined || join_pairs(joining, pairs));
    pairs_free(&named);
    pairs_free(&clips);
    return ok;
}

static size_t count_present(const Joining *joining, const Recording *written, bool kept) {
    size_t count = 0;
    for (size_t i = 0; i < written->count; i++) {
        uint32_t row = written->rows[i];
        count += joining->join->texts[row].data && corpus_keeps(joining->reference, row) == kept;
    }
    return count;
}

bool list_whole_recordings(Joining *joining) {
    Recordings written = {0};
    GroupingRule grouping = grouping_of(joining, false);
    grouping.channels = true;
    bool ok = recordings_group(joining->reference, grouping, &written, joining->error);
    joining->join->method = JOIN_BY_RECORDING;
    for (size_t i = 0; ok && i < written.list.count; i++) {
        const Recording *recording = &written.list.items[i];
        Placement placement = {0};
        if (count_present(joining, recording, true)) {
            joining->join->excluded -=
                size_min(joining->join->excluded, count_present(joining, recording, false));
            ok = place_joined_words(joining, recording, &placement) &&
                 take_placement(joining, &placement);
        }
        placement_free(&placement);
    }
    recordings_free(&written);
    return ok;
}

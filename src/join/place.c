/* Listing the segments and the words of one recording, with their times. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "join/clock.h"
#include "text/utf8.h"
#include "text/words.h"

/* Segments that are joined already stand in a row, each with time for any number of words. */
#define ROW_SECONDS ((double)MAX_SEGMENT_WORDS)

static bool refuse_untimed(const Corpus *corpus, size_t row, Error *error) {
    const Segment *segment = &corpus->segments.items[row];
    error_set(error, STATUS_BAD_INPUT, corpus_file(corpus, segment->file), segment->line,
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
            return fail_input(joining->error, corpus_file(reference, segment->file), segment->line,
                              "more than %d segments overlap at %.3f s, so they cannot be of one "
                              "recording; name each one's recording in a column 'recording'",
                              MAX_OVERLAP, reference->starts[row]);
        }
        open[still] = end_of(reference, row);
        count = still + !isinf(open[still]);
    }
    return true;
}

static bool start_placement(Joining *joining, const Recording *written, Placement *placement) {
    *placement = (Placement){.name = written->name,
                             .segments = array_new(written->count, sizeof(PlacedSegment)),
                             .heard = {INFINITY, -INFINITY},
                             .rule = time_join_of(joining),
                             .whole = joining->options.by_recording,
                             .ignore_gaps = joining->options.ignore_gaps,
                             .nist = joining->options.nist};
    return placement->segments || fail_memory(joining->error);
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
        .words = (uint32_t)count_words(segment_text(&reference->segments.items[row])),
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
    Span text = segment_text(&hypothesis->segments.items[row]);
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

bool place_words(Joining *joining, const Recording *written, const Recording *spoken, bool timed,
                 Placement *placement) {
    const Corpus *reference = joining->reference;
    bool ok = start_placement(joining, written, placement) &&
              (placement->rule == TIME_JOIN_SCLITE || check_overlap(joining, written));
    placement->timed = timed;
    for (size_t i = 0; ok && i < written->count; i++) {
        uint32_t row = written->rows[i];
        ok = !timed || !isnan(reference->starts[row]) ||
             refuse_untimed(reference, row, joining->error);
        add_segment(reference, row,
                    timed ? span_of_row(reference, written, i, INFINITY) : (TimeSpan){0},
                    placement);
    }
    for (size_t i = 0; ok && i < spoken->count; i++) {
        Span text = segment_text(&joining->hypothesis->segments.items[spoken->rows[i]]);
        ok = timed ? add_timed_utterance(joining, spoken, i, placement)
                   : add_utterance(joining, (Utterance){0}, text, NULL, placement);
    }
    if (ok) {
        place_by_clock(placement);
    }
    return ok;
}

/* A segment that is not scored and has no hypothesis is no part of the whole, nor is one that a
   partial transcript lacks. */
bool place_joined_words(Joining *joining, const Recording *written, Placement *placement) {
    bool ok = start_placement(joining, written, placement) && check_overlap(joining, written);
    placement->timed = true;
    for (size_t i = 0; ok && i < written->count; i++) {
        uint32_t row = written->rows[i];
        Span text = joining->join->texts[row];
        TimeSpan span = {placement->count * ROW_SECONDS, (placement->count + 1) * ROW_SECONDS};
        if (text.data || (corpus_keeps(joining->reference, row) && !joining->options.partial)) {
            add_segment(joining->reference, row, span, placement);
            ok = add_utterance(joining, (Utterance){.span = span}, text, NULL, placement);
        }
    }
    if (ok) {
        place_by_clock(placement);
    }
    return ok;
}

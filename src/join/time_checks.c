/* What the times and channels of the two sides say about how they should be joined. */
#include "join/joining.h"

#include "text/utf8.h"
#include "text/words.h"

/* Segments of one id whose ends are no further apart than this were cut in the same place. */
#define SAME_CUT_SECONDS 0.1

static bool final_number(Span id, uint64_t *number) {
    size_t start = id.size;
    while (start && id.data[start - 1] >= '0' && id.data[start - 1] <= '9') {
        start--;
    }
    return span_to_unsigned(span_slice(id, start, id.size), number);
}

/* The count may start again, as it does in each recording. */
bool ids_count_rows(const Corpus *hypothesis) {
    uint64_t last = 0;
    size_t steps = 0;
    for (size_t i = 0; i < hypothesis->segments.count; i++) {
        uint64_t number = 0;
        if (!final_number(segment_id(&hypothesis->segments.items[i]), &number) ||
            (number > 1 && number != last + 1)) {
            return false;
        }
        steps += !i || number == last + 1;
        last = number;
    }
    return hypothesis->ids == IDS_GIVEN && 2 * steps >= hypothesis->segments.count;
}

static TimeSpan row_span(const Corpus *corpus, size_t row) {
    return (TimeSpan){corpus->starts[row], corpus->ends[row]};
}

static bool have_spans(const Joining *joining) {
    return joining->reference->starts && joining->reference->ends && joining->hypothesis->starts &&
           joining->hypothesis->ends && !corpus_has_format(joining->hypothesis, "ctm");
}

/* Times that count from the start of each clip all lie near 0, whichever clip it is. */
static bool counts_from_clips(const Corpus *corpus, const Corpus *other, const uint32_t *rows) {
    size_t advances = 0;
    for (size_t i = 1; i < corpus->segments.count; i++) {
        advances += 2 * corpus->starts[i] > corpus->starts[i - 1] + corpus->ends[i - 1];
    }
    if (corpus->segments.count == 1 && rows && rows[0] != NOT_FOUND) {
        return corpus->ends[0] <= seconds_in(row_span(other, rows[0])) + TOLERANCE_SECONDS;
    }
    return 2 * advances + 1 < corpus->segments.count;
}

bool is_cut_otherwise(const Joining *joining, const uint32_t *rows) {
    const Corpus *hypothesis = joining->hypothesis;
    if (!have_spans(joining) || !ids_count_rows(hypothesis) ||
        counts_from_clips(hypothesis, joining->reference, rows)) {
        return false;
    }
    for (size_t i = 0; i < hypothesis->segments.count; i++) {
        TimeSpan span = row_span(hypothesis, i);
        if (rows[i] == NOT_FOUND || seconds_shared(span, row_span(joining->reference, rows[i])) <
                                        seconds_in(span) - SAME_CUT_SECONDS) {
            return true;
        }
    }
    return false;
}

void note_ambiguous_other_times(const Joining *joining, const uint32_t *rows) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    size_t apart = 0;
    size_t words = 0;
    if (!may_ask(joining) || !have_spans(joining) ||
        counts_from_clips(hypothesis, reference, rows)) {
        return;
    }
    for (size_t i = 0; i < hypothesis->segments.count; i++) {
        TimeSpan span = row_span(hypothesis, i);
        if (rows[i] != NOT_FOUND &&
            2 * seconds_shared(span, row_span(reference, rows[i])) <
                fmin(seconds_in(span), seconds_in(row_span(reference, rows[i])))) {
            apart++;
            words += count_words(corpus_text(hypothesis, i)) +
                     count_words(corpus_text(reference, rows[i]));
        }
    }
    if (apart) {
        Error question;
        fail_input(&question, hypothesis->name, 0,
                   "the times of %zu segment%s are not those of the same id in the reference",
                   apart, plural(apart));
        error_offer(&question, "join", span_of("id"), "the ids are right");
        error_offer(&question, "join", span_of("time"), "the times are right");
        report_ambiguity(joining->listener, &question, words);
    }
}

void note_ambiguous_restart(Joining *joining, const Corpus *corpus, const Recordings *recordings) {
    uint32_t row = NOT_FOUND;
    size_t words = 0;
    for (size_t i = recordings->list.count; i-- > 0;) {
        const Recording *recording = &recordings->list.items[i];
        if (recording->restart != NOT_FOUND && recording->partner != NOT_FOUND) {
            row = recording->restart;
            words += 2 * recording->words_behind;
        }
    }
    joining->restarts |= row != NOT_FOUND;
    if (row != NOT_FOUND && may_ask(joining)) {
        const Segment *segment = &corpus->segments.items[row];
        Error question;
        fail_segment(&question, corpus, segment,
                     "the times start again at %.3f s, and cover the same time twice",
                     corpus->starts[row]);
        error_offer(&question, "join", span_of("time"), "the times are right");
        error_offer(&question, "by-recording", span_of(""), "the file's order is right");
        report_ambiguity(joining->listener, &question, words);
    }
}

/* Sets `found` to a channel of each side, of one recording, that has no partner. */
static bool find_lone_channels(const Recordings *written, const Recordings *spoken,
                               const Recording *found[2]) {
    Dictionary names = {0};
    ARRAY(size_t) holders = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < written->list.count; i++) {
        const Recording *recording = &written->list.items[i];
        if (recording->partner == NOT_FOUND && recording->channel.size) {
            uint32_t number = dictionary_add(&names, short_name(recording->name, 1));
            ok = number != NOT_FOUND && (number < holders.count || ARRAY_PUSH(holders, i));
        }
    }
    for (size_t i = 0; ok && holders.count && !found[0] && i < spoken->list.count; i++) {
        const Recording *recording = &spoken->list.items[i];
        uint32_t number = dictionary_find(&names, short_name(recording->name, 1));
        if (recording->partner == NOT_FOUND && number != NOT_FOUND &&
            !span_equal(recording->channel, written->list.items[holders.items[number]].channel)) {
            found[0] = &written->list.items[holders.items[number]];
            found[1] = recording;
        }
    }
    dictionary_free(&names);
    free(holders.items);
    return ok;
}

bool check_channels(const Joining *joining, const Recordings *written, const Recordings *spoken,
                    size_t pairs) {
    const Recording *found[2] = {NULL, NULL};
    if (!find_lone_channels(written, spoken, found)) {
        return fail_memory(joining->error);
    }
    if (!found[0] || !found[1] || (pairs && !may_ask(joining))) {
        return true;
    }
    fail_input(joining->error, joining->hypothesis->name, 0,
               "the recording '%.*s' has the channel '%.*s' only here, and '%.*s' only in the "
               "reference; some tools count channels from 0 and others from 1, so give both sides "
               "the same channels",
               SPAN_ARGS(utf8_head(found[1]->name, 80)),
               SPAN_ARGS(utf8_head(found[1]->channel, 80)),
               SPAN_ARGS(utf8_head(found[0]->channel, 80)));
    if (pairs) {
        error_offer(joining->error, "join", span_of("time"), "the channels are right as they are");
    }
    return false;
}

/* Evidence that segments or recordings were joined wrongly. */
#include "join/joining.h"

#include "base/buffer.h"
#include "text/utf8.h"

#include <math.h>
#include <stdio.h>

/* Spans that only touch are apart, but a point at the edge of a span is in it. */
static bool lie_apart(double start, double end, double other_start, double other_end) {
    return (end <= other_start || other_end <= start) && start != other_start && end != other_end;
}

/* Clips of one name that are not about as long as each other are not one clip. */
static void warn_of_other_durations(const Joining *joining, const uint32_t *rows) {
    const Corpus *a = joining->reference;
    const Corpus *b = joining->hypothesis;
    size_t unlike = 0;
    for (size_t i = 0; a->durations && b->durations && !b->starts && i < b->segments.count; i++) {
        size_t row = rows ? rows[i] : i;
        unlike += row != NOT_FOUND && fabs(a->durations[row] - b->durations[i]) >
                                          fmax(REACH_SECONDS, a->durations[row] / 5);
    }
    if (unlike) {
        warn_about(joining->listener, b->name, NULL,
                   "joined by id, but the durations of %zu segment%s differ from the reference's; "
                   "check that the ids mean the same clips",
                   unlike, plural(unlike));
    }
}

void warn_of_other_times(const Joining *joining, const uint32_t *rows) {
    const Corpus *a = joining->reference;
    const Corpus *b = joining->hypothesis;
    size_t apart = 0;
    /* A CTM of utterances counts from the start of each. */
    if (span_is(span_of(b->format), "ctm")) {
        return;
    }
    warn_of_other_durations(joining, rows);
    for (size_t i = 0; a->starts && a->ends && b->starts && b->ends && i < b->segments.count; i++) {
        size_t row = rows ? rows[i] : i;
        apart +=
            row != NOT_FOUND && lie_apart(a->starts[row], a->ends[row], b->starts[i], b->ends[i]);
    }
    if (apart) {
        warn_about(
            joining->listener, b->name, NULL,
            "joined by id, but the times of %zu segment%s do not meet the reference's; if the "
            "ids only number the rows, give --id-column none to join by time",
            apart, plural(apart));
    }
}

void warn_of_restart(const Joining *joining, const Corpus *corpus, const Recordings *recordings) {
    for (size_t i = 0; i < recordings->list.count; i++) {
        uint32_t row = recordings->list.items[i].restart;
        if (row != NOT_FOUND) {
            const Segment *segment = &corpus->segments.items[row];
            warn_about(joining->listener, corpus_file(corpus, segment->file), NULL,
                       "the times run backwards, or start again, at %.3f s on line %u, and cover "
                       "the same time twice; %s",
                       corpus->starts[row], segment->line,
                       joining->options.by_recording
                           ? "--by-recording keeps the file's order"
                           : "a join by time mixes those words up. Give --by-recording to keep the "
                             "file's order, or name each segment's recording or speaker");
            return;
        }
    }
}

/* Under --gaps ignore they are expected, unless they are nearly all there is. */
static void warn_of_strays(const Joining *joining) {
    Strays strays = joining->strays;
    if (strays.count > (joining->options.ignore_gaps ? strays.of * 9 / 10 : 0)) {
        const Segment *first = &joining->hypothesis->segments.items[strays.row];
        warn_about(joining->listener, corpus_file(joining->hypothesis, first->file), NULL,
                   "%zu word%s over %d s from any reference segment, the first at %.3f s on line "
                   "%u; check that both sides cover the same audio, with times in the same unit",
                   strays.count, strays.count == 1 ? " is" : "s are", STRAY_SECONDS, strays.time,
                   first->line);
    }
}

void warn_of_doubts(const Joining *joining, const Recordings *written, const Recordings *spoken) {
    if (joining->guessed_gap_words) {
        warn_about(joining->listener, joining->hypothesis->name, NULL,
                   "--gaps ignore left out %zu word%s by times that are guessed from their place "
                   "in a segment; without --by-recording, the words themselves decide",
                   joining->guessed_gap_words, plural(joining->guessed_gap_words));
    }
    const Corpus *hypothesis = joining->hypothesis;
    /* The ids of a CTM are its recordings. */
    if (joining->join->method == JOIN_BY_TIME && joining->reference->ids == IDS_GIVEN &&
        hypothesis->ids == IDS_GIVEN && !span_is(span_of(hypothesis->format), "ctm")) {
        char id[400];
        snprintf(id, sizeof id, "'%.*s'",
                 SPAN_ARGS(utf8_head(segment_id(hypothesis->segments.items), 80)));
        warn_about(joining->listener, hypothesis->name, id,
                   "joined by time, as none of its ids is in the reference; if they should match, "
                   "check --id-column. The first is");
    }
    warn_of_restart(joining, joining->reference, written);
    warn_of_restart(joining, hypothesis, spoken);
    warn_of_strays(joining);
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
    static const char ADVICE[] = "some tools count channels from 0 and others from 1, so give "
                                 "both sides the same channels";
    const Recording *found[2] = {NULL, NULL};
    if (!find_lone_channels(written, spoken, found)) {
        return fail_memory(joining->error);
    }
    if (!found[0] || !found[1]) {
        return true;
    }
    char *sides = format_text("'%.*s' has the channel '%.*s' only here, and '%.*s' only in the "
                              "reference",
                              SPAN_ARGS(utf8_head(found[1]->name, 80)),
                              SPAN_ARGS(utf8_head(found[1]->channel, 80)),
                              SPAN_ARGS(utf8_head(found[0]->channel, 80)));
    bool ok = (sides || fail_memory(joining->error)) &&
              (pairs || fail_input(joining->error, joining->hypothesis->name, 0,
                                   "cannot be joined: the recording %s; %s", sides, ADVICE));
    if (ok) {
        warn_about(joining->listener, joining->hypothesis->name, sides,
                   "the channels of a recording differ from the reference's; %s", ADVICE);
    }
    free(sides);
    return ok;
}

/* Sorting segments into lanes, in each of which none overlap. */
#include "report/annotation/timeline.h"

/* More of one speaker's segments at once are a sign that they are not of one recording. */
enum { USUAL_LANES = 3 };

/* Neither ELAN nor Praat has an annotation of no length. */
static const double SHORTEST_SECONDS = 0.001;
/* ELAN's times are milliseconds in 32 bits. */
static const double LATEST_SECONDS = 4e6;

static int in_order(const void *first, const void *second) {
    const TimedSegment *a = first;
    const TimedSegment *b = second;
    int order = span_compare(a->recording, b->recording);
    order = order ? order : span_compare(a->speaker, b->speaker);
    order = order ? order : (a->lane > b->lane) - (a->lane < b->lane);
    order = order ? order : (a->start > b->start) - (a->start < b->start);
    return order ? order : (a->segment > b->segment) - (a->segment < b->segment);
}

static bool same_speaker(const TimedSegment *a, const TimedSegment *b) {
    return span_equal(a->recording, b->recording) && span_equal(a->speaker, b->speaker);
}

/* Gives each segment the first lane that is free. False when memory runs out. */
static bool choose_lanes(TimedSegment *items, size_t count) {
    ARRAY(double) ends = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ends.count = i && same_speaker(&items[i - 1], &items[i]) ? ends.count : 0;
        while (items[i].lane < ends.count && ends.items[items[i].lane] > items[i].start) {
            items[i].lane++;
        }
        if (items[i].lane < ends.count) {
            ends.items[items[i].lane] = items[i].end;
        } else {
            ok = ARRAY_PUSH(ends, items[i].end);
        }
    }
    free(ends.items);
    return ok;
}

static double rounded(double seconds, TimeScale scale) {
    double steps = scale.steps_per_second;
    return steps > 0 ? round(seconds * steps) / steps : seconds;
}

bool timeline_fit(TimedRun run, TimeScale scale, Error *error) {
    double steps = scale.steps_per_second;
    double shortest = steps > 0 ? fmax(SHORTEST_SECONDS, 1 / steps) : SHORTEST_SECONDS;
    for (TimedSegment *item = run.items; item < run.items + run.count; item++) {
        item->start = fmax(rounded(item->start - scale.origin, scale), scale.first);
        item->end = rounded(item->end - scale.origin, scale);
        if (item->end <= item->start) {
            item->start = fmax(fmin(item->start, scale.last - shortest), scale.first);
            item->end = rounded(item->start + shortest, scale);
            item->end = item->start < scale.last ? fmin(item->end, scale.last) : item->end;
        }
    }
    array_sort(run.items, run.count, sizeof *run.items, in_order);
    bool ok = choose_lanes(run.items, run.count);
    array_sort(run.items, run.count, sizeof *run.items, in_order);
    return ok || fail_memory(error);
}

bool timeline_make(const Scoring *scoring, TimedSegment **items, Error *error) {
    const Reference *reference = &scoring->reference;
    const Corpus *corpus = &reference->corpus;
    const Column *speakers = corpus_column(corpus, span_of(COLUMN_SPEAKER));
    const Column *recordings = corpus_column(corpus, span_of(COLUMN_RECORDING));
    if (!(*items = array_new(reference->count, sizeof **items))) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < reference->count; i++) {
        size_t row = reference_row(reference, i);
        bool placed = corpus->starts && !isnan(corpus->starts[row]);
        double start = placed ? corpus->starts[row] : 0;
        double end = placed && !isnan(corpus->ends[row]) ? corpus->ends[row]
                                                         : start + reference_duration(reference, i);
        if (!(start > -LATEST_SECONDS && end < LATEST_SECONDS)) {
            const Segment *segment = &corpus->segments.items[row];
            return fail_input(
                error, corpus_file(corpus, segment->file), segment->line,
                "--export needs the times or the duration of the segment '%.*s'; give them, "
                "or --audio, or leave the segment out",
                SPAN_ARGS(segment_id(segment)));
        }
        (*items)[i] = (TimedSegment){placed ? reference_value(reference, recordings, i)
                                            : reference_id(reference, i),
                                     reference_value(reference, speakers, i),
                                     start,
                                     end,
                                     (uint32_t)i,
                                     0};
    }
    array_sort(*items, reference->count, sizeof **items, in_order);
    return true;
}

bool timeline_check(const Scoring *scoring, Error *error) {
    TimedSegment *items = NULL;
    bool ok = timeline_make(scoring, &items, error) &&
              timeline_fit((TimedRun){items, scoring->reference.count}, NANOSECONDS, error);
    size_t lanes = 0;
    for (size_t i = 0; ok && i < scoring->reference.count; i++) {
        lanes = size_max(lanes, (size_t)items[i].lane + 1);
    }
    if (lanes > USUAL_LANES) {
        warn_about(scoring->listener, scoring->reference.corpus.name, NULL,
                   "%zu segments overlap in an exported file, and each needs tiers of its own; if "
                   "they are of several recordings or speakers, name those in a column 'recording' "
                   "or 'speaker'",
                   lanes);
    }
    free(items);
    return ok;
}

static bool take_run(TimedRun *rest, bool of_lane, TimedRun *run) {
    TimedSegment *first = rest->items;
    size_t count = 0;
    while (count < rest->count &&
           (of_lane ? same_speaker(first, &first[count]) && first->lane == first[count].lane
                    : span_equal(first->recording, first[count].recording))) {
        count++;
    }
    *run = (TimedRun){first, count};
    *rest = (TimedRun){first + count, rest->count - count};
    return count > 0;
}

bool next_recording(TimedRun *rest, TimedRun *recording) {
    return take_run(rest, false, recording);
}

bool next_lane(TimedRun *rest, TimedRun *lane) {
    return take_run(rest, true, lane);
}

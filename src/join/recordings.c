/* Joining two segmentations recording by recording. */
#include "join/joining.h"

#include "corpus/limits.h"
#include "join/unscored.h"
#include "text/utf8.h"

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
    /* sclite takes the segments of an STM in their own order. */
    bool as_sclite = options.nist && span_is(span_of(joining->hypothesis->format), "ctm");
    return (GroupingRule){.by_id = as_ids,
                          .channels = !as_ids && has_column(joining->reference, COLUMN_CHANNEL) &&
                                      has_column(joining->hypothesis, COLUMN_CHANNEL),
                          .ignore_case = options.nist,
                          .as_wholes = options.by_recording || as_ids,
                          .ties_by_speaker = options.by_recording && !as_sclite};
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

/* Gives the segments their words as they lie, and takes the placement over if it is to be settled.
 */
static bool take_placement(Joining *joining, Placement *placement) {
    Join *join = joining->join;
    if (!check_size(joining, placement) ||
        !placement_deal(placement, joining->reference, join->texts, &join->arena, joining->error)) {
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
    /* A lone segment takes every word, so it needs no times. Nor does a whole, where they only
       settle ties and tell which words are in time that is not scored. */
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
    join->method = pairs->as_ids                   ? JOIN_BY_ID
                   : joining->options.by_recording ? JOIN_BY_RECORDING
                                                   : JOIN_BY_TIME;
    if (ok && join->method == JOIN_BY_TIME) {
        join->time_join = time_join_of(joining);
        doubt_restart(joining, joining->reference, &pairs->written);
        doubt_restart(joining, joining->hypothesis, &pairs->spoken);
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

bool list_wholes(Joining *joining) {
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

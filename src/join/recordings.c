/* Joining two segmentations recording by recording. */
#include "join/joining.h"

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

static bool find_pairs(Joining *joining, bool as_ids, Pairs *pairs) {
    const Corpus *hypothesis = joining->hypothesis;
    GroupingRule written = {.by_id = as_ids,
                            .channels = !as_ids && has_column(joining->reference, COLUMN_CHANNEL) &&
                                        has_column(hypothesis, COLUMN_CHANNEL),
                            .ignore_case = joining->options.nist,
                            .as_wholes = joining->options.by_recording,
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

static bool place_all_at(Joining *joining, const Recording *written, const Recording *spoken,
                         size_t place, Placement *placement) {
    placement->stretches = array_new(written->count, sizeof(Stretch));
    bool ok = placement->stretches != NULL;
    for (; ok && placement->count < written->count; placement->count++) {
        placement->stretches[placement->count].row = written->rows[placement->count];
    }
    for (size_t i = 0; ok && i < spoken->count; i++) {
        Span text = segment_text(&joining->hypothesis->segments.items[spoken->rows[i]]);
        for (PlacedWord word = {.place = (uint32_t)place}; ok && next_word(&text, &word.text);) {
            ok = ARRAY_PUSH(placement->words, word);
        }
    }
    return ok || fail_memory(joining->error);
}

static void count_gaps(Joining *joining, const Placement *placement) {
    Gaps *gaps = &joining->join->gaps;
    gaps->counted = true;
    gaps->ignored = placement->ignore_gaps;
    gaps->seconds += gap_seconds(placement);
}

/* Under --by-recording, times only tell which words are in time that is not scored. */
static bool place_as_whole(Joining *joining, const Pairs *pairs, const Recording *written,
                           Placement *placement) {
    const Recording *spoken = &pairs->spoken.list.items[written->partner];
    bool timed = written->timed && joining->hypothesis->starts && !pairs->as_ids &&
                 written->restart == NOT_FOUND && spoken->restart == NOT_FOUND;
    bool by_clock = timed && spoken->timed && joining->options.ignore_gaps;
    size_t first = 0;
    size_t kept = count_kept(joining->reference, written, &first);
    if (kept == 0 || (kept == written->count && !by_clock)) {
        return place_all_at(joining, written, spoken, first, placement);
    }
    if (!timed) {
        return fail_input(joining->error, joining->hypothesis->name, 0,
                          "part of the recording '%.*s' is left out, and without sound times on "
                          "both sides its words cannot be told from the rest; select whole "
                          "recordings",
                          SPAN_ARGS(utf8_head(written->name, 80)));
    }
    if (!place_words(joining, written, spoken, placement)) {
        return false;
    }
    while (first + 1 < written->count && !placement->stretches[first].scored) {
        first++;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        PlacedWord *word = &placement->words.items[i];
        word->place = placement->stretches[word->place].scored ? (uint32_t)first : word->place;
        word->in_gap &= by_clock;
        joining->guessed_gap_words +=
            word->in_gap && placement_distance(placement, word->start, word->end) < -REACH_SECONDS;
    }
    if (by_clock) {
        count_gaps(joining, placement);
    }
    return true;
}

static int in_search_order(const void *first, const void *second) {
    const PlacedWord *a = first;
    const PlacedWord *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

/* A lone segment that holds every word leaves the text nothing to settle. */
static bool has_choices(const Placement *placement) {
    const Stretch *only = placement->stretches;
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        if (placement->count > 1 || word->in_gap || word->start < only->start - REACH_SECONDS ||
            word->end > only->end + REACH_SECONDS) {
            return true;
        }
    }
    return false;
}

static bool join_pair(Joining *joining, const Pairs *pairs, const Recording *written) {
    const Recording *spoken = &pairs->spoken.list.items[written->partner];
    Join *join = joining->join;
    Placement placement = {0};
    /* A lone segment takes every word, so it needs no times. */
    bool whole = joining->options.by_recording || pairs->as_ids ||
                 (written->count == 1 && !(written->timed && spoken->timed));
    bool ok = whole ? place_as_whole(joining, pairs, written, &placement)
                    : place_words(joining, written, spoken, &placement);
    ok = ok &&
         placement_deal(&placement, joining->reference, join->texts, &join->arena, joining->error);
    if (ok && !whole) {
        count_gaps(joining, &placement);
    }
    if (ok && !whole && time_join_of(joining) == TIME_JOIN_TEXT && has_choices(&placement)) {
        array_sort(placement.words.items, placement.words.count, sizeof(PlacedWord),
                   in_search_order);
        if (ARRAY_PUSH(join->unsettled, placement)) {
            return true;
        }
        ok = fail_memory(joining->error);
    }
    join->excluded += placement.excluded;
    join->gaps.words += placement.gap_words;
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
    join->method = pairs->as_ids ? JOIN_BY_ID : JOIN_BY_TIME;
    if (!pairs->as_ids && !joining->options.by_recording) {
        join->time_join = time_join_of(joining);
    }
    return ok && (pairs->as_ids || !joining->options.by_recording ||
                  list_wholes(joining, &pairs->written));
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
    ok = ok && check_channels(joining, &pairs->written, &pairs->spoken, pairs->count) &&
         (!*joined || join_pairs(joining, pairs));
    if (ok && *joined) {
        warn_of_doubts(joining, &pairs->written, &pairs->spoken);
    }
    pairs_free(&named);
    pairs_free(&clips);
    return ok;
}

/* Finding the time that is not scored, and what it can hold. */
#include "join/unscored.h"

/* A transcript that starts or stops inside a segment covers it unless it lacks more than both. */
#define UNCOVERED_SECONDS 2.0
#define UNCOVERED_SHARE (1.0 / 3)

/* Insertions that happen to fall in a pause are no speech. Speech takes this long and has this many
   words, and one more for each so many insertions in a hundred words elsewhere. */
#define SPEECH_SECONDS 1.0
enum { SPEECH_WORDS = 3, INSERTIONS_PER_WORD = 2 };

bool mark_uncovered(Placement *placement) {
    bool *covered = array_new(placement->count, sizeof *covered);
    if (!covered) {
        return false;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        bool seen = i && word->guessed && word->utterance == word[-1].utterance;
        for (uint32_t at = NOT_FOUND;
             !seen && (at = placement_touching(placement, word->span, at)) != NOT_FOUND;) {
            covered[at] |= time_meets(placement->segments[at].span, word->span);
        }
    }
    for (uint32_t i = 0; i < placement->count; i++) {
        PlacedSegment *segment = &placement->segments[i];
        double length = seconds_in(segment->span);
        double lacking = length - seconds_shared(segment->span, placement->heard);
        bool outside = segment->span.end <= placement->heard.start ||
                       segment->span.start >= placement->heard.end;
        if (segment->scored && ((!covered[i] && (segment->words || outside)) ||
                                lacking > fmax(UNCOVERED_SECONDS, length * UNCOVERED_SHARE))) {
            segment->scored = false;
            segment->absent = true;
            segment->unknown_words = segment->words > 0;
        }
    }
    free(covered);
    return true;
}

/* An alignment scatters the first and last words of a part over what lies beyond it, where common
   words match by chance. So a run of segments that are under half paired is absent if one of them
   has nothing, or if it is at an end of the recording. */
bool mark_unreached(Placement *placement, bool *any) {
    uint32_t *paired = array_new(placement->count, sizeof *paired);
    uint32_t run = 0;
    bool has_empty = false;
    if (!paired) {
        return false;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        paired[placement->words.items[i].segment] += placement->words.items[i].paired;
    }
    for (uint32_t i = 0; i <= placement->count; i++) {
        bool over = i == placement->count;
        uint32_t words = over ? 0 : placement->segments[i].words;
        if (!over && (!words || 2 * paired[i] < words)) {
            has_empty |= words && !paired[i];
            continue;
        }
        for (bool absent = (has_empty || over || !run) && !(over && !run); run < i; run++) {
            PlacedSegment *segment = &placement->segments[run];
            segment->absent = absent && segment->scored;
            segment->scored &= !absent;
            *any |= segment->absent;
        }
        run = i + 1;
        has_empty = false;
    }
    free(paired);
    return true;
}

typedef struct {
    size_t words;
    bool clear; /* one of them is there by its own time, however rough that is */
} GapWords;

bool count_untranscribed(Placement *placement) {
    GapWords *gaps = array_new((size_t)placement->count + 1, sizeof *gaps);
    size_t paired = 0;
    size_t inserted = 0;
    if (!gaps) {
        return false;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        paired += word->paired;
        inserted += !word->paired && !word->silent && word->gap == NOT_FOUND;
        if (word->gap != NOT_FOUND && !word->silent) {
            TimeSpan moment = {word->time, word->time};
            gaps[word->gap].words++;
            gaps[word->gap].clear |= placement_distance(placement, moment) > TOLERANCE_SECONDS &&
                                     placement_distance(placement, word->span) > -TOLERANCE_SECONDS;
        }
    }
    size_t least = SPEECH_WORDS + 100 * inserted / (INSERTIONS_PER_WORD * (paired + inserted + 1));
    for (uint32_t gap = 0; gap <= placement->count; gap++) {
        bool is_long = seconds_in(placement_gap(placement, gap)) >= SPEECH_SECONDS;
        bool is_speech = gaps[gap].clear || (is_long && gaps[gap].words >= least);
        placement->counts.untranscribed += is_speech ? gaps[gap].words : 0;
    }
    free(gaps);
    return true;
}

/* The nearest scored segment within the collar of a span, or NOT_FOUND. */
static uint32_t scored_neighbour(const Placement *placement, TimeSpan span) {
    TimeSpan collar = {span.start - COLLAR_SECONDS, span.end + COLLAR_SECONDS};
    uint32_t best = NOT_FOUND;
    for (uint32_t at = NOT_FOUND; (at = placement_touching(placement, collar, at)) != NOT_FOUND;) {
        const PlacedSegment *segment = &placement->segments[at];
        if (segment->scored &&
            (best == NOT_FOUND || seconds_shared(segment->span, span) >=
                                      seconds_shared(placement->segments[best].span, span))) {
            best = at;
        }
    }
    return best;
}

/* Segments are numbered first, and then gaps. NOT_FOUND for a word that is scored or silent. */
static uint32_t unscored_time_of(const Placement *placement, const PlacedWord *word) {
    return word->silent                                       ? NOT_FOUND
           : word->gap != NOT_FOUND && placement->ignore_gaps ? placement->count + word->gap
           : placement->segments[word->segment].scored        ? NOT_FOUND
                                                              : word->segment;
}

/* Paired words stay, and of the others the first that there is room for. */
static void limit_word(const Placement *placement, PlacedWord *word, uint32_t *held) {
    uint32_t at = unscored_time_of(placement, word);
    if (at == NOT_FOUND || word->paired) {
        return;
    }
    bool is_gap = at >= placement->count;
    TimeSpan span = is_gap ? placement_gap(placement, word->gap) : placement->segments[at].span;
    double room = most_words(seconds_in(span), span, is_gap ? 0 : placement->segments[at].words);
    uint32_t neighbour = ++held[at] > room ? scored_neighbour(placement, span) : NOT_FOUND;
    if (neighbour != NOT_FOUND) {
        word->segment = neighbour;
        word->gap = NOT_FOUND;
    }
}

bool limit_unscored(Placement *placement) {
    bool limited = placement->timed && placement->rule != TIME_JOIN_SCLITE;
    uint32_t *held = array_new(2 * (size_t)placement->count + 1, sizeof *held);
    if (!held) {
        return false;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        PlacedWord *word = &placement->words.items[i];
        uint32_t at = unscored_time_of(placement, word);
        if (at < placement->count) {
            held[at] += word->paired;
            /* A word that goes with a segment that is left out is counted once, as excluded. */
            word->gap = NOT_FOUND;
        }
    }
    for (size_t i = 0; limited && i < placement->words.count; i++) {
        limit_word(placement, &placement->words.items[i], held);
    }
    free(held);
    return true;
}

double gap_seconds(const Placement *placement) {
    double seconds = 0;
    for (uint32_t gap = 0; gap <= placement->count; gap++) {
        seconds += fmax(seconds_in(placement_gap(placement, gap)), 0);
    }
    return seconds;
}

/* Finding the time that is not scored, and what it can hold. */
#include "join/placement.h"

/* A transcript that starts or stops inside a segment covers it unless it lacks more than both. */
#define UNCOVERED_SECONDS 2.0
#define UNCOVERED_SHARE (1.0 / 3)

/* Insertions that happen to fall in a pause are no speech. Speech takes this long and has this many
   words, and one more for each so many insertions in a hundred words elsewhere. */
#define SPEECH_SECONDS 1.0
enum { SPEECH_WORDS = 3, INSERTIONS_PER_WORD = 2 };

void mark_uncovered(Placement *placement) {
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        bool seen = i && word->guessed && word->utterance == word[-1].utterance;
        for (uint32_t at = NOT_FOUND;
             !seen && (at = placement_touching(placement, word->span, at)) != NOT_FOUND;) {
            placement->segments[at].covered |= time_meets(placement->segments[at].span, word->span);
        }
    }
    for (uint32_t i = 0; i < placement->count; i++) {
        PlacedSegment *segment = &placement->segments[i];
        double length = seconds_in(segment->span);
        double lacking = length - seconds_shared(segment->span, placement->heard);
        bool outside = segment->span.end <= placement->heard.start ||
                       segment->span.start >= placement->heard.end;
        if (segment->scored && ((!segment->covered && (segment->words || outside)) ||
                                lacking > fmax(UNCOVERED_SECONDS, length * UNCOVERED_SHARE))) {
            segment->scored = false;
            segment->absent = true;
            segment->unknown_words = segment->words > 0;
        }
    }
}

/* An alignment scatters the first and last words of a part over what lies beyond it, where common
   words match by chance. So a run of segments that are under half paired is absent if one of them
   has nothing, or if it is at an end of the recording. A run of all the segments is not. */
bool mark_unreached(Placement *placement) {
    PlacedSegment *segments = placement->segments;
    bool any = false;
    for (size_t i = 0; i < placement->words.count; i++) {
        segments[placement->words.items[i].segment].paired += placement->words.items[i].paired;
    }
    for (uint32_t from = 0, to = 0; from < placement->count; from = ++to) {
        bool has_empty = false;
        for (; to < placement->count &&
               (!segments[to].words || 2 * segments[to].paired < segments[to].words);
             to++) {
            has_empty |= segments[to].words && !segments[to].paired;
        }
        bool absent = to == placement->count ? from > 0 : has_empty || from == 0;
        for (uint32_t i = from; absent && i < to; i++) {
            segments[i].absent = segments[i].scored;
            segments[i].scored = false;
            any |= segments[i].absent;
        }
    }
    return any;
}

void count_untranscribed(Placement *placement) {
    PlacedGap *gaps = placement->gaps;
    size_t paired = 0;
    size_t inserted = 0;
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

static bool is_in_ignored_gap(const Placement *placement, const PlacedWord *word) {
    return word->gap != NOT_FOUND && placement->ignore_gaps;
}

/* Counts an unpaired word against the room in its unscored gap or segment, and moves it to a scored
   neighbour if that is full. */
static void limit_word(Placement *placement, PlacedWord *word) {
    PlacedSegment *segment = &placement->segments[word->segment];
    bool in_gap = is_in_ignored_gap(placement, word);
    if (word->silent || word->paired || (!in_gap && segment->scored)) {
        return;
    }
    TimeSpan span = in_gap ? placement_gap(placement, word->gap) : segment->span;
    uint32_t held = in_gap ? ++placement->gaps[word->gap].held : ++segment->held;
    double room = most_words(seconds_in(span), span, in_gap ? 0 : segment->words);
    uint32_t neighbour = held > room ? scored_neighbour(placement, span) : NOT_FOUND;
    if (neighbour != NOT_FOUND) {
        word->segment = neighbour;
        word->gap = NOT_FOUND;
    }
}

/* Paired words stay, and of the others the first that there is room for. */
void limit_unscored(Placement *placement) {
    bool limited = placement->timed && placement->rule != TIME_JOIN_SCLITE;
    for (size_t i = 0; i < placement->words.count; i++) {
        PlacedWord *word = &placement->words.items[i];
        PlacedSegment *segment = &placement->segments[word->segment];
        if (!word->silent && !segment->scored && !is_in_ignored_gap(placement, word)) {
            segment->held += word->paired;
            /* A word that goes with a segment that is left out is counted once, as excluded. */
            word->gap = NOT_FOUND;
        }
    }
    for (size_t i = 0; limited && i < placement->words.count; i++) {
        limit_word(placement, &placement->words.items[i]);
    }
}

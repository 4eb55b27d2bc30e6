/* Time that is not scored: gaps, segments that are left out, and what a partial transcript does
   not cover. */
#include "join/joining.h"

#include <math.h>

/* A transcript that starts or stops inside a segment covers it unless it lacks more than both. */
#define UNCOVERED_SECONDS 2.0
#define UNCOVERED_SHARE (1.0 / 3)

/* An utterance that has this share of their time in common with a segment is that segment's. */
#define SAME_SPAN 0.8

static double common_time(double start, double end, double other_start, double other_end) {
    return fmin(end, other_end) - fmax(start, other_start);
}

/* Whether two spans overlap by more than a boundary that is a little out. */
static bool meets(const Stretch *stretch, const PlacedWord *word) {
    double shorter = fmin(stretch->end - stretch->start, word->end - word->start);
    return common_time(stretch->start, stretch->end, word->start, word->end) >=
           fmin(REACH_SECONDS, shorter / 2);
}

static uint32_t first_touching(const Placement *placement, const PlacedWord *word) {
    return placement_open_at(placement, placement_started(placement, word->end) - 1, word->start);
}

static uint32_t next_touching(const Placement *placement, const PlacedWord *word, uint32_t place) {
    return placement_open_at(placement, place - 1, word->start);
}

/* The number of words from `first` on that share one span. */
static size_t count_sharing(const Placement *placement, size_t first) {
    const PlacedWord *words = placement->words.items;
    size_t end = first + 1;
    while (words[first].guessed && end < placement->words.count &&
           words[end].utterance == words[first].utterance) {
        end++;
    }
    return end - first;
}

bool mark_absent(Placement *placement) {
    bool *covered = array_new(placement->count, sizeof *covered);
    double first = INFINITY;
    double last = -INFINITY;
    if (!covered) {
        return false;
    }
    for (size_t i = 0; i < placement->words.count; i += count_sharing(placement, i)) {
        const PlacedWord *word = &placement->words.items[i];
        first = fmin(first, word->start);
        last = fmax(last, word->end);
        for (uint32_t place = first_touching(placement, word); place != NOT_FOUND;
             place = next_touching(placement, word, place)) {
            covered[place] |= meets(&placement->stretches[place], word);
        }
    }
    for (uint32_t place = 0; place < placement->count; place++) {
        Stretch *stretch = &placement->stretches[place];
        double length = stretch->end - stretch->start;
        double lacking = length - common_time(stretch->start, stretch->end, first, last);
        bool outside = stretch->end <= first || stretch->start >= last;
        if (stretch->scored && ((!covered[place] && (stretch->has_speech || outside)) ||
                                lacking > fmax(UNCOVERED_SECONDS, length * UNCOVERED_SHARE))) {
            stretch->scored = false;
            stretch->absent = true;
            stretch->claims = stretch->has_speech;
        }
    }
    free(covered);
    return true;
}

/* What the stretches in a word's span are. */
typedef struct {
    bool meets_scored, is_scored_span;
    uint32_t claimant; /* one that meets the span, or NOT_FOUND */
} Surroundings;

static Surroundings surroundings_of(const Placement *placement, const PlacedWord *word) {
    Surroundings found = {.claimant = NOT_FOUND};
    for (uint32_t place = first_touching(placement, word); place != NOT_FOUND;
         place = next_touching(placement, word, place)) {
        const Stretch *stretch = &placement->stretches[place];
        double common = common_time(stretch->start, stretch->end, word->start, word->end);
        double whole = fmax(stretch->end, word->end) - fmin(stretch->start, word->start);
        found.meets_scored |= stretch->scored && meets(stretch, word);
        found.is_scored_span |= stretch->scored && common >= SAME_SPAN * whole;
        found.claimant = stretch->claims && meets(stretch, word) ? place : found.claimant;
    }
    return found;
}

/* The word's time is known, or its whole utterance is in time that is not scored. */
static void mark_by_time(const Placement *placement, PlacedWord *word) {
    word->in_gap = placement_distance(placement, word->time, word->time) > 0;
    if (!placement->stretches[word->place].scored) {
        word->claimant = word->place;
        return;
    }
    uint32_t place = placement_started(placement, word->time) - 1;
    while ((place = placement_open_at(placement, place, word->time)) != NOT_FOUND &&
           !(placement->stretches[place].claims && word->time < placement->stretches[place].end)) {
        place--;
    }
    word->claimant = place;
}

static bool is_far_out(const Placement *placement, const PlacedWord *word) {
    return placement_distance(placement, word->start, word->end) > 0 ||
           placement_distance(placement, word->time, word->time) > REACH_SECONDS;
}

/* Whether much of one is said during the other, as where a recogniser keeps speakers apart. */
static bool run_together(const PlacedWord *a, const PlacedWord *b) {
    return a && b &&
           common_time(a->start, a->end, b->start, b->end) >
               fmax(REACH_SECONDS, fmin(a->end - a->start, b->end - b->start) / 2);
}

/* The order of words tells nothing across utterances that run together, so theirs do not float. */
static void mark_utterance(const Placement *placement, PlacedWord *words, size_t count,
                           bool is_one_voice) {
    Surroundings around = surroundings_of(placement, words);
    for (PlacedWord *word = words; word < words + count; word++) {
        if (!around.meets_scored) {
            mark_by_time(placement, word);
        } else if (is_one_voice) {
            word->in_gap = is_far_out(placement, word);
            word->claimant = around.is_scored_span ? NOT_FOUND : around.claimant;
        } else {
            word->floats = true;
        }
    }
}

static void mark_for_text(Placement *placement) {
    PlacedWord *words = placement->words.items;
    const PlacedWord *latest = NULL;
    for (size_t i = 0, count = 0; i < placement->words.count; i += count) {
        count = count_sharing(placement, i);
        const PlacedWord *next = i + count < placement->words.count ? &words[i + count] : NULL;
        if (words[i].guessed) {
            mark_utterance(placement, &words[i], count,
                           run_together(&words[i], latest) || run_together(&words[i], next));
        } else {
            mark_by_time(placement, &words[i]);
        }
        latest = latest && latest->end > words[i].end ? latest : &words[i];
    }
}

void mark_unscored_words(Placement *placement, TimeJoin rule) {
    if (rule == TIME_JOIN_TEXT) {
        mark_for_text(placement);
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        PlacedWord *word = &placement->words.items[i];
        word->in_gap = rule == TIME_JOIN_TEXT ? word->in_gap : is_far_out(placement, word);
        /* A word that goes with a segment that is left out is counted once, as excluded. */
        word->in_gap &= word->claimant == NOT_FOUND && placement->stretches[word->place].scored;
    }
}

double gap_seconds(const Placement *placement) {
    double covered_to = placement->stretches[0].start;
    double last = covered_to;
    for (size_t i = 0; i < placement->words.count; i++) {
        covered_to = fmin(covered_to, placement->words.items[i].start);
        last = fmax(last, placement->words.items[i].end);
    }
    double seconds = 0;
    for (uint32_t place = 0; place < placement->count; place++) {
        seconds += fmax(placement->stretches[place].start - covered_to, 0);
        covered_to = fmax(covered_to, placement->stretches[place].end);
    }
    return seconds + fmax(last - covered_to, 0);
}

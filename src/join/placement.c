/* Looking up segments by time, placing words by the two rules that need no text (the segment at a
   word's midpoint, and sclite's), and making the segments' texts from the words. */
#include "join/placement.h"

#include "corpus/limits.h"

/* The number of segments that start at `time` or before. */
static uint32_t placement_started(const Placement *placement, double time) {
    uint32_t low = 0;
    uint32_t high = placement->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (placement->segments[middle].span.start <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t placement_touching(const Placement *placement, TimeSpan span, uint32_t segment) {
    segment = (segment == NOT_FOUND ? placement_started(placement, span.end) : segment) - 1;
    while (segment != NOT_FOUND && placement->segments[segment].span.end < span.start) {
        segment = placement->segments[segment].longer;
    }
    return segment;
}

TimeSpan placement_gap(const Placement *placement, uint32_t gap) {
    const PlacedSegment *segments = placement->segments;
    return (TimeSpan){gap ? segments[segments[gap - 1].latest].span.end : placement->heard.start,
                      gap < placement->count ? segments[gap].span.start : placement->heard.end};
}

double placement_distance(const Placement *placement, TimeSpan span) {
    uint32_t next = placement_started(placement, span.start);
    TimeSpan gap = placement_gap(placement, next);
    return fmin(next ? span.start - gap.start : INFINITY,
                next < placement->count ? gap.end - span.end : INFINITY);
}

double gap_seconds(const Placement *placement) {
    double seconds = 0;
    for (uint32_t gap = 0; gap <= placement->count; gap++) {
        seconds += fmax(seconds_in(placement_gap(placement, gap)), 0);
    }
    return seconds;
}

/* How well a segment suits a word. The speaker counts most, then having words unless the word is
   silent, then the share of their time that segment and utterance have in common. Last, a segment
   that this utterance has put words in comes before an unused one, and that before the others. */
static double suitability(const Placement *placement, const PlacedSegment *segment,
                          const PlacedWord *word) {
    const Utterance *utterance = &placement->utterances.items[word->utterance];
    double hull = seconds_in(time_hull(segment->span, utterance->span));
    double score = hull > 0 ? fmax(seconds_shared(segment->span, utterance->span), 0) / hull : 1;
    if (segment->speaker.size && span_equal(segment->speaker, utterance->speaker)) {
        score += 4;
    }
    if ((segment->words || segment->unknown_words) && !word->silent) {
        score += 2;
    }
    return score + (segment->last_taken == word->utterance
                        ? 2e-9
                        : (segment->last_taken == NOT_FOUND) * 1e-9);
}

static uint32_t nearest_segment(const Placement *placement, double time) {
    uint32_t next = placement_started(placement, time);
    TimeSpan gap = placement_gap(placement, next);
    return !next || (next < placement->count && gap.end - time < time - gap.start)
               ? next
               : placement->segments[next - 1].latest;
}

/* The segment that holds the word's time and suits it best, or else the nearest. */
static uint32_t segment_at_midpoint(Placement *placement, const PlacedWord *word) {
    TimeSpan moment = {word->time, word->time};
    uint32_t best = NOT_FOUND;
    double best_score = -1;
    for (uint32_t at = NOT_FOUND, seen = 0;
         seen <= MAX_OVERLAP && (at = placement_touching(placement, moment, at)) != NOT_FOUND;
         seen++) {
        const PlacedSegment *segment = &placement->segments[at];
        /* A time on a boundary belongs to the segment that starts there. */
        bool over = segment->span.end == word->time && segment->span.start < word->time;
        double score = over ? -1 : suitability(placement, segment, word);
        if (score >= best_score) {
            best = at;
            best_score = score;
        }
    }
    best = best == NOT_FOUND ? nearest_segment(placement, word->time) : best;
    placement->segments[best].last_taken = word->utterance;
    return best;
}

/* Each segment in turn takes words until one is not before its end. sclite holds that end in single
   precision, which decides the words that fall exactly on it. */
static uint32_t segment_as_in_sclite(const Placement *placement, uint32_t segment, double time) {
    while (segment + 1 < placement->count &&
           time >= (double)(float)placement->segments[segment].span.end) {
        segment++;
    }
    return segment;
}

/* How the word changes the depth of NIST's choices. */
static int brace_balance(Span word) {
    int balance = 0;
    for (size_t i = 0; i < word.size; i++) {
        balance += (word.data[i] == '{') - (word.data[i] == '}');
    }
    return balance;
}

static uint32_t gap_of(const Placement *placement, const PlacedWord *word) {
    bool outside =
        placement_distance(placement, word->span) > 0 ||
        placement_distance(placement, (TimeSpan){word->time, word->time}) > TOLERANCE_SECONDS;
    return outside ? placement_started(placement, word->time) : NOT_FOUND;
}

void place_by_clock(Placement *placement) {
    uint32_t segment = 0;
    int depth = 0;
    for (uint32_t i = 0; i < placement->count; i++) {
        placement->segments[i].last_taken = NOT_FOUND;
    }
    for (size_t i = 0; placement->timed && i < placement->words.count; i++) {
        PlacedWord *word = &placement->words.items[i];
        if (depth <= 0 || word->utterance != word[-1].utterance) {
            segment = placement->rule == TIME_JOIN_SCLITE
                          ? segment_as_in_sclite(placement, segment, word->time)
                          : segment_at_midpoint(placement, word);
            depth = 0;
        }
        word->segment = segment;
        word->gap = gap_of(placement, word);
        word->paired = false;
        depth += placement->nist ? brace_balance(word->text) : 0;
    }
}

static bool is_in_text(const Placement *placement, const PlacedWord *word) {
    return word->gap == NOT_FOUND || !placement->ignore_gaps;
}

bool placement_fill_texts(Placement *placement, const Corpus *reference, Span *texts, Arena *arena,
                          Error *error) {
    PlacedSegment *segments = placement->segments;
    const PlacedWord *words = placement->words.items;
    placement->counts.gap_words = placement->counts.excluded = 0;
    for (size_t i = 0; i < placement->words.count; i++) {
        segments[words[i].segment].text_size +=
            is_in_text(placement, &words[i]) ? words[i].text.size + 1 : 0;
        placement->counts.gap_words += words[i].gap != NOT_FOUND && !words[i].silent;
    }
    for (PlacedSegment *segment = segments; segment < segments + placement->count; segment++) {
        size_t size = segment->text_size;
        segment->text_end = arena_allocate(arena, size);
        segment->text_size = 0;
        if (!segment->text_end) {
            return fail_memory(error);
        }
        texts[segment->row] =
            segment->absent ? (Span){0} : (Span){segment->text_end, size ? size - 1 : 0};
        placement->counts.excluded += size && !corpus_keeps(reference, segment->row);
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        PlacedSegment *segment = &segments[words[i].segment];
        if (is_in_text(placement, &words[i])) {
            memcpy(segment->text_end, words[i].text.data, words[i].text.size);
            segment->text_end += words[i].text.size;
            *segment->text_end++ = ' ';
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < placement->count; i++) {
        uint32_t row = segments[i].row;
        ok = corpus_check_size(reference, &reference->segments.items[row], texts[row], error);
    }
    return ok;
}

void placement_free(Placement *placement) {
    free(placement->segments);
    free(placement->gaps);
    free(placement->utterances.items);
    free(placement->words.items);
    *placement = (Placement){.counts = placement->counts};
}

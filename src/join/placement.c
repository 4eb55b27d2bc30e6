/* Looking up segments by time, and making their texts from the words. */
#include "join/placement.h"

uint32_t placement_started(const Placement *placement, double time) {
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

static bool is_dealt(const Placement *placement, const PlacedWord *word) {
    return word->gap == NOT_FOUND || !placement->ignore_gaps;
}

/* Sets where each segment's text starts, with a space after each word, and then where all end. */
static void measure_texts(Placement *placement, size_t *at) {
    placement->counts.gap_words = 0;
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        at[word->segment + 1] += is_dealt(placement, word) ? word->text.size + 1 : 0;
        placement->counts.gap_words += word->gap != NOT_FOUND && !word->silent;
    }
    for (size_t i = 0; i < placement->count; i++) {
        at[i + 1] += at[i];
    }
}

bool placement_deal(Placement *placement, const Corpus *reference, Span *texts, Arena *arena,
                    Error *error) {
    size_t *at = array_new((size_t)placement->count + 1, sizeof *at);
    if (!at) {
        return fail_memory(error);
    }
    measure_texts(placement, at);
    char *bytes = arena_allocate(arena, at[placement->count] + 1);
    placement->counts.excluded = 0;
    for (size_t i = 0; bytes && i < placement->count; i++) {
        const PlacedSegment *segment = &placement->segments[i];
        size_t size = at[i + 1] - at[i];
        texts[segment->row] =
            segment->absent ? (Span){0} : (Span){bytes + at[i], size ? size - 1 : 0};
        placement->counts.excluded += size && !corpus_keeps(reference, segment->row);
    }
    for (size_t i = 0; bytes && i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        if (is_dealt(placement, word)) {
            memcpy(bytes + at[word->segment], word->text.data, word->text.size);
            at[word->segment] += word->text.size;
            bytes[at[word->segment]++] = ' ';
        }
    }
    free(at);
    bool ok = bytes || fail_memory(error);
    for (size_t i = 0; ok && i < placement->count; i++) {
        uint32_t row = placement->segments[i].row;
        ok = corpus_check_size(reference, &reference->segments.items[row], texts[row], error);
    }
    return ok;
}

void placement_free(Placement *placement) {
    free(placement->segments);
    free(placement->utterances.items);
    free(placement->words.items);
    *placement = (Placement){.counts = placement->counts};
}

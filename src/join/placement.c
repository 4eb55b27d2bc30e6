/* Looking up stretches by time, and making their texts from the words. */
#include "join/placement.h"

#include <math.h>

uint32_t placement_started(const Placement *placement, double time) {
    uint32_t low = 0;
    uint32_t high = placement->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (placement->stretches[middle].start <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

double placement_distance(const Placement *placement, double start, double end) {
    const Stretch *stretches = placement->stretches;
    uint32_t started = placement_started(placement, start);
    return fmin(started ? start - stretches[stretches[started - 1].latest].end : INFINITY,
                started < placement->count ? stretches[started].start - end : INFINITY);
}

static bool is_dealt(const Placement *placement, const PlacedWord *word) {
    return !word->in_gap || !placement->ignore_gaps;
}

/* Sets where each stretch's text starts, with a space after each word, and then where all end. */
static void measure_texts(Placement *placement, size_t *at) {
    placement->gap_words = 0;
    for (size_t i = 0; i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        at[word->place + 1] += is_dealt(placement, word) ? word->text.size + 1 : 0;
        placement->gap_words += word->in_gap;
    }
    for (size_t place = 0; place < placement->count; place++) {
        at[place + 1] += at[place];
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
    placement->excluded = 0;
    for (size_t place = 0; bytes && place < placement->count; place++) {
        const Stretch *stretch = &placement->stretches[place];
        size_t size = at[place + 1] - at[place];
        texts[stretch->row] =
            stretch->absent ? (Span){0} : (Span){bytes + at[place], size ? size - 1 : 0};
        placement->excluded += size && !corpus_keeps(reference, stretch->row);
    }
    for (size_t i = 0; bytes && i < placement->words.count; i++) {
        const PlacedWord *word = &placement->words.items[i];
        if (is_dealt(placement, word)) {
            memcpy(bytes + at[word->place], word->text.data, word->text.size);
            at[word->place] += word->text.size;
            bytes[at[word->place]++] = ' ';
        }
    }
    free(at);
    bool ok = bytes || fail_memory(error);
    for (size_t place = 0; ok && place < placement->count; place++) {
        uint32_t row = placement->stretches[place].row;
        ok = corpus_check_size(reference, &reference->segments.items[row], texts[row], error);
    }
    return ok;
}

void placement_free(Placement *placement) {
    free(placement->stretches);
    free(placement->words.items);
    placement->stretches = NULL;
    placement->words.items = NULL;
    placement->words.count = placement->words.capacity = placement->count = 0;
}

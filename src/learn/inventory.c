/* Counting the pairs, leaving out the rarest, and numbering the others. */
#include "learn/inventory.h"

/* A reading that was seen once among this many uses of its letter is likelier a slip. */
enum { RAREST = 20000 };

typedef struct {
    LetterPair pair;
    uint32_t number; /* in the order of appearance */
} SeenPair;

typedef struct {
    Dictionary keys;
    ARRAY(SeenPair) seen;
    ARRAY(uint32_t) sequence; /* by those numbers, of which the first two have no letter */
} PairCensus;

void inventory_free(Inventory *inventory) {
    free(inventory->pairs.items);
    free(inventory->sequence.items);
    free(inventory->base_pairs);
    *inventory = (Inventory){0};
}

/* NOT_FOUND when memory runs out. */
static uint32_t count_pair(PairCensus *census, LetterPair pair) {
    uint32_t count = pair.count;
    pair.count = 0;
    uint32_t number = dictionary_add(&census->keys, (Span){(const char *)&pair, sizeof pair});
    if (number == NOT_FOUND ||
        (number == census->seen.count && !ARRAY_PUSH(census->seen, (SeenPair){pair, number}))) {
        return NOT_FOUND;
    }
    census->seen.items[number].pair.count += count;
    return number;
}

static bool count_word(PairCensus *census, const ParallelText *text, const AlignedWord *word) {
    const uint32_t *reading = text->letters.items + word->target;
    if (!ARRAY_PUSH(census->sequence, word->joins_last ? JOIN_PAIR : EDGE_PAIR)) {
        return false;
    }
    for (size_t at = word->source.first; at < word->source.first + word->source.count; at++) {
        LetterPair pair = {text->letters.items[at], 1, text->lengths[at], {0}};
        memcpy(pair.reading, reading, pair.length * sizeof *reading);
        reading += pair.length;
        uint32_t number = count_pair(census, pair);
        if (number == NOT_FOUND || !ARRAY_PUSH(census->sequence, number)) {
            return false;
        }
    }
    return ARRAY_PUSH(census->sequence, word->joins_next ? JOIN_PAIR : EDGE_PAIR);
}

static int compare_seen(const void *first, const void *second) {
    const LetterPair *a = &((const SeenPair *)first)->pair;
    const LetterPair *b = &((const SeenPair *)second)->pair;
    if (a->letter != b->letter) {
        return a->letter < b->letter ? -1 : 1;
    }
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    for (size_t i = 0; i < LONGEST_READING; i++) {
        if (a->reading[i] != b->reading[i]) {
            return a->reading[i] < b->reading[i] ? -1 : 1;
        }
    }
    return 0;
}

/* Fills `pairs`, and `numbers` with each seen pair's place there or NOT_FOUND. */
static bool choose_pairs(PairCensus *census, Inventory *inventory, uint32_t *numbers) {
    const SeenPair *seen = census->seen.items;
    array_sort(census->seen.items, census->seen.count, sizeof(SeenPair), compare_seen);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < census->seen.count; first = end) {
        uint64_t uses = 0;
        for (; end < census->seen.count && seen[end].pair.letter == seen[first].pair.letter;
             end++) {
            uses += seen[end].pair.count;
        }
        for (size_t i = first; ok && i < end; i++) {
            bool kept = i - first < MOST_LETTER_PAIRS &&
                        (i == first || (uint64_t)seen[i].pair.count * RAREST > uses);
            numbers[seen[i].number] = kept ? (uint32_t)inventory->pairs.count : NOT_FOUND;
            ok = !kept || ARRAY_PUSH(inventory->pairs, seen[i].pair);
        }
    }
    return ok;
}

/* A word with a pair that was left out is left out too. */
static bool renumber_words(const PairCensus *census, const uint32_t *numbers,
                           Inventory *inventory) {
    bool ok = true;
    bool whole = true;
    for (size_t i = 0, start = 0; ok && i < census->sequence.count; i++) {
        uint32_t pair = numbers[census->sequence.items[i]];
        whole &= pair != NOT_FOUND;
        ok = ARRAY_PUSH(inventory->sequence, pair);
        if (pair < FIRST_LETTER_PAIR && inventory->sequence.count > start + 1) {
            inventory->words += whole;
            inventory->joins += whole && pair == JOIN_PAIR;
            start = inventory->sequence.count = whole ? inventory->sequence.count : start;
            whole = true;
        }
    }
    return ok;
}

bool inventory_take(Inventory *inventory, const ParallelText *text, unsigned round,
                    const PairModel *base) {
    PairCensus census = {0};
    size_t base_count = base ? base->pairs.count : 0;
    uint32_t *base_pairs = inventory->base_pairs = array_new(base_count, sizeof *base_pairs);
    bool ok = base_pairs != NULL;
    for (uint32_t i = 0; ok && i < FIRST_LETTER_PAIR; i++) {
        ok = count_pair(&census, (LetterPair){.count = 1, .reading = {i}}) != NOT_FOUND;
    }
    for (size_t i = FIRST_LETTER_PAIR; ok && i < base_count; i++) {
        ok = (base_pairs[i] = count_pair(&census, base->pairs.items[i])) != NOT_FOUND;
    }
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        for (size_t at = 0; ok && segment->round <= round && at < segment->words.count; at++) {
            ok = count_word(&census, text, &text->words.items[segment->words.first + at]);
        }
    }
    uint32_t *numbers = ok ? array_new(census.seen.count, sizeof *numbers) : NULL;
    ok = numbers && choose_pairs(&census, inventory, numbers) &&
         renumber_words(&census, numbers, inventory);
    for (size_t i = 0; ok && i < base_count; i++) {
        base_pairs[i] = numbers[i < FIRST_LETTER_PAIR ? i : base_pairs[i]];
    }
    free(numbers);
    dictionary_free(&census.keys);
    free(census.seen.items);
    free(census.sequence.items);
    return ok;
}

/* Counting the pairs, leaving out the rarest, and numbering the others. */
#include "learn/pairs/training.h"

/* A reading that was seen once among this many uses of its letter is likelier a slip. */
enum { RAREST = 20000 };

typedef struct {
    LetterPair pair;
    uint32_t number; /* in the order of appearance */
} CountedPair;

typedef struct {
    Dictionary keys;
    ARRAY(CountedPair) counted;
} PairCounter;

void inventory_free(Inventory *inventory) {
    free(inventory->pairs.items);
    free(inventory->sequence.items);
    free(inventory->origin_pairs);
}

/* NOT_FOUND when memory runs out. */
static uint32_t count_pair(PairCounter *counter, LetterPair pair) {
    uint32_t count = pair.count;
    pair.count = 0;
    uint32_t number = dictionary_add(&counter->keys, (Span){(const char *)&pair, sizeof pair});
    if (number == NOT_FOUND || (number == counter->counted.count &&
                                !ARRAY_PUSH(counter->counted, (CountedPair){pair, number}))) {
        return NOT_FOUND;
    }
    counter->counted.items[number].pair.count += count;
    return number;
}

static bool count_word(PairCounter *counter, Inventory *inventory, const ParallelText *text,
                       const AlignedWord *word) {
    const uint32_t *reading = text->letters.items + word->target.first;
    if (!ARRAY_PUSH(inventory->sequence, word->joins_last ? JOIN_PAIR : EDGE_PAIR)) {
        return false;
    }
    for (size_t at = word->source.first; at < word->source.first + word->source.count; at++) {
        LetterPair pair = {text->letters.items[at], 1, text->lengths[at], {0}};
        memcpy(pair.reading, reading, pair.length * sizeof *reading);
        reading += pair.length;
        uint32_t number = count_pair(counter, pair);
        if (number == NOT_FOUND || !ARRAY_PUSH(inventory->sequence, number)) {
            return false;
        }
    }
    return ARRAY_PUSH(inventory->sequence, word->joins_next ? JOIN_PAIR : EDGE_PAIR);
}

static int compare_counted(const void *first, const void *second) {
    const LetterPair *a = &((const CountedPair *)first)->pair;
    const LetterPair *b = &((const CountedPair *)second)->pair;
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

/* Fills `pairs`, and `numbers` with each counted pair's place there or NOT_FOUND. */
static bool choose_pairs(PairCounter *counter, Inventory *inventory, uint32_t *numbers) {
    const CountedPair *counted = counter->counted.items;
    array_sort(counter->counted.items, counter->counted.count, sizeof(CountedPair),
               compare_counted);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < counter->counted.count; first = end) {
        uint64_t uses = 0;
        for (;
             end < counter->counted.count && counted[end].pair.letter == counted[first].pair.letter;
             end++) {
            uses += counted[end].pair.count;
        }
        for (size_t i = first; ok && i < end; i++) {
            bool kept = i - first < MOST_LETTER_PAIRS &&
                        (i == first || (uint64_t)counted[i].pair.count * RAREST > uses);
            numbers[counted[i].number] = kept ? (uint32_t)inventory->pairs.count : NOT_FOUND;
            ok = !kept || ARRAY_PUSH(inventory->pairs, counted[i].pair);
        }
    }
    return ok;
}

/* Gives the sequence the chosen pairs' numbers. A word with a pair that was left out goes too. */
static void renumber_words(Inventory *inventory, const uint32_t *numbers) {
    uint32_t *sequence = inventory->sequence.items;
    size_t kept = 0;
    size_t length = 0; /* of the word so far */
    bool whole = true;
    for (size_t i = 0; i < inventory->sequence.count; i++) {
        uint32_t pair = sequence[kept + length++] = numbers[sequence[i]];
        whole &= pair != NOT_FOUND;
        if (pair < FIRST_LETTER_PAIR && length > 1) {
            inventory->words += whole;
            inventory->joins += whole && pair == JOIN_PAIR;
            kept += whole ? length : 0;
            length = 0;
            whole = true;
        }
    }
    inventory->sequence.count = kept;
}

bool inventory_take(Inventory *inventory, const ParallelText *text, DataSplit last,
                    const PairModel *origin) {
    PairCounter counter = {0};
    size_t origin_count = origin ? origin->pairs.count : 0;
    uint32_t *origin_pairs = inventory->origin_pairs =
        array_new(origin_count, sizeof *origin_pairs);
    bool ok = origin_pairs != NULL;
    for (uint32_t i = 0; ok && i < FIRST_LETTER_PAIR; i++) {
        ok = count_pair(&counter, (LetterPair){.count = 1, .reading = {i}}) != NOT_FOUND;
    }
    for (size_t i = FIRST_LETTER_PAIR; ok && i < origin_count; i++) {
        ok = (origin_pairs[i] = count_pair(&counter, origin->pairs.items[i])) != NOT_FOUND;
    }
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        for (size_t at = 0; ok && segment->split <= last && at < segment->words.count; at++) {
            ok = count_word(&counter, inventory, text,
                            &text->words.items[segment->words.first + at]);
        }
    }
    uint32_t *numbers = ok ? array_new(counter.counted.count, sizeof *numbers) : NULL;
    ok = numbers && choose_pairs(&counter, inventory, numbers);
    if (ok) {
        renumber_words(inventory, numbers);
    }
    for (size_t i = 0; ok && i < origin_count; i++) {
        origin_pairs[i] = numbers[i < FIRST_LETTER_PAIR ? i : origin_pairs[i]];
    }
    free(numbers);
    dictionary_free(&counter.keys);
    free(counter.counted.items);
    return ok;
}

/* Counting each word's spellings, and listing all but the rare ones. */
#include "learn/spellings.h"

#include "spelling/seen.h"

/* A spelling that is rarer than this among its word's uses is likelier a slip in the pairs, and a
   recogniser would write it more often wrongly than rightly. */
enum { RAREST_SPELLING = 30 };

typedef struct {
    uint64_t hash;
    uint32_t word; /* the number of the reference's word, which for a word is its own */
    uint32_t uses;
} CountedSpelling;

typedef struct {
    KeyIndex numbers;
    ARRAY(CountedSpelling) counted;
} SpellingCensus;

static uint64_t hash_letters(const ParallelText *text, size_t first, size_t end, uint64_t hash) {
    for (size_t at = first; at < end; at++) {
        hash = text->letters.items[at] == ' ' ? hash : spelling_hash(hash, text->letters.items[at]);
    }
    return hash;
}

static bool count_hash(SpellingCensus *census, uint64_t hash, uint64_t word) {
    uint32_t number = key_add(&census->numbers, hash);
    if (number == NOT_FOUND ||
        (number == census->counted.count &&
         !ARRAY_PUSH(census->counted,
                     (CountedSpelling){hash, key_find(&census->numbers, word), 0}))) {
        return false;
    }
    census->counted.items[number].uses++;
    return true;
}

/* Words that the reference writes as one are one spelling. */
static bool count_segment(SpellingCensus *census, const ParallelText *text, ItemRange words) {
    const AlignedWord *first = NULL;
    bool ok = true;
    for (size_t i = words.first; ok && i < words.first + words.count; i++) {
        const AlignedWord *last = &text->words.items[i];
        first = last->joins_last ? first : last;
        if (first && !last->joins_next) {
            size_t source_end = last->source.first + last->source.count;
            size_t target_end = last->target;
            for (size_t at = last->source.first; at < source_end; at++) {
                target_end += text->lengths[at];
            }
            uint64_t word = hash_letters(text, first->target, target_end, 0);
            uint64_t spelling =
                hash_letters(text, first->source.first, source_end, spelling_hash(word, ' '));
            ok = count_hash(census, word, word) && count_hash(census, spelling, word);
            first = NULL;
        }
    }
    return ok;
}

void write_spellings(const ParallelText *text, unsigned round, Buffer *out) {
    SpellingCensus census = {0};
    KeyIndex listed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        ok = segment->round > round || count_segment(&census, text, segment->words);
    }
    for (size_t i = 0; ok && i < census.counted.count; i++) {
        CountedSpelling counted = census.counted.items[i];
        ok = (uint64_t)counted.uses * RAREST_SPELLING < census.counted.items[counted.word].uses ||
             key_add(&listed, counted.hash) != NOT_FOUND;
    }
    out->failed |= !ok;
    seen_write_spellings(&listed, out);
    key_index_free(&listed);
    key_index_free(&census.numbers);
    free(census.counted.items);
}

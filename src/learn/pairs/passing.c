/* Telling a spelling's own words from numbers and from words in the reference's script, which
   teach nothing about its letters. */
#include "learn/pairs/training.h"

#include "text/unicode.h"

/* A borrowed letter has at least this many uses, and at least one in this many words. */
enum { FEWEST_USES = 10, RAREST_BORROWED = 500 };

const char *passing_script(const ParallelText *text) {
    return span_equal(span_of(text->reference_script), span_of(text->hypothesis_script))
               ? NULL
               : text->reference_script;
}

bool is_passing(const ParallelText *text, uint32_t character) {
    const char *script = passing_script(text);
    return (character >= '0' && character <= '9') ||
           (script && strcmp(character_script(character), script) == 0);
}

static size_t count_own_letters(const ParallelText *text, ItemRange word) {
    size_t count = 0;
    for (size_t at = word.first; at < word.first + word.count; at++) {
        count += is_letter(text->letters.items[at]) && !is_passing(text, text->letters.items[at]);
    }
    return count;
}

/* Only a word that is mostly the spelling's own borrows. */
static bool count_uses(ParallelText *text, ItemRange word, KeyedSums *uses) {
    bool borrows = 2 * count_own_letters(text, word) > word.count;
    for (size_t at = word.first; borrows && at < word.first + word.count; at++) {
        if (is_passing(text, text->letters.items[at]) &&
            !sums_add(uses, text->letters.items[at], 1)) {
            return false;
        }
    }
    return true;
}

bool find_borrowed(ParallelText *text) {
    KeyedSums uses = {0};
    double words = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < text->segments.count; i++) {
        ItemRange source = text->segments.items[i].source;
        for (size_t at = source.first, first = at; ok && at < source.first + source.count; at++) {
            if (text->letters.items[at] == ' ') {
                ok = count_uses(text, (ItemRange){first, at - first}, &uses);
                first = at + 1;
                words++;
            }
        }
    }
    for (size_t i = 0; ok && i < uses.sums.count; i++) {
        double count = uses.sums.items[i];
        ok = count < FEWEST_USES || count * RAREST_BORROWED < words ||
             ARRAY_PUSH(text->borrowed, (uint32_t)uses.index.keys.items[i]);
    }
    sums_free(&uses);
    return ok;
}

bool is_borrowed(const ParallelText *text, uint32_t character) {
    bool found = false;
    for (size_t i = 0; i < text->borrowed.count; i++) {
        found |= text->borrowed.items[i] == character;
    }
    return found;
}

bool is_own_word(const ParallelText *text, ItemRange word) {
    bool borrows = false;
    for (size_t at = word.first; at < word.first + word.count; at++) {
        bool passes = is_passing(text, text->letters.items[at]);
        if (passes && !is_borrowed(text, text->letters.items[at])) {
            return false;
        }
        borrows |= passes;
    }
    /* A sign that stands alone, such as +, is learned like any word. */
    return !borrows || count_own_letters(text, word) > 0;
}

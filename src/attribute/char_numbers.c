/* Forgiving the character errors between a number in digits and its spoken form. */
#include "attribute/attribution.h"

#include "text/words.h"

static void add_words(Buffer *out, Span words) {
    buffer_add_text(out, out->size && words.size ? " " : "");
    buffer_add(out, words);
}

bool substitute_numbers(Attributor *attributor, const Alignment *words, AttributionInput *input) {
    Explanation *explanation = &attributor->explanation;
    Buffer *folded = &attributor->substituted_folded;
    Buffer *matching = &attributor->substituted_matching;
    if (!explain_freely(attributor, words, explanation)) {
        return false;
    }
    buffer_clear(folded);
    buffer_clear(matching);
    for (size_t i = 0; i < explanation->count; i++) {
        AlignedPair pair = explanation->items[i].pair;
        Cause cause = explanation->items[i].cause;
        Span own_matching = take_tokens(&input->matching, count_words(pair.reference));
        /* The copy has no lost characters, so the words that they spoilt are mended too. */
        bool mended = (cause == CAUSE_READING &&
                       (holds_digit(pair.reference) || holds_digit(pair.hypothesis))) ||
                      (cause == CAUSE_UNMAPPED && input->lost.count);
        add_words(folded, mended ? pair.hypothesis : pair.reference);
        add_words(matching, mended ? pair.hypothesis : own_matching);
    }
    input->lost = (Symbols){0};
    input->folded = buffer_span(folded);
    input->matching = buffer_span(matching);
    return !folded->failed && !matching->failed;
}

/* Each of the last two steps leaves the lesser of its two counts. */
void forgive_numbers(Shares *shares, Shares substituted) {
    const uint32_t *own = shares->errors;
    const uint32_t *other = substituted.errors;
    uint32_t mapped = own[CAUSE_READING] + own[CAUSE_SPACING] + own[CAUSE_RECOGNITION];
    uint32_t read = (uint32_t)size_min(own[CAUSE_SPACING] + own[CAUSE_RECOGNITION],
                                       other[CAUSE_SPACING] + other[CAUSE_RECOGNITION]);
    uint32_t spaced = (uint32_t)size_min(own[CAUSE_RECOGNITION], other[CAUSE_RECOGNITION]);
    *shares = (Shares){{own[CAUSE_UNMAPPED], mapped - read, read - spaced, spaced}};
}

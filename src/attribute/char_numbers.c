/* Copying a reference along the alignment that explains it. */
#include "attribute/char_numbers.h"

static void add_words(Buffer *out, Span words) {
    buffer_add_text(out, out->size && words.size ? " " : "");
    buffer_add(out, words);
}

/* Takes as many tokens off the matching form as `folded` has. */
static Span take_matching(Span *rest, Span folded) {
    size_t tokens = folded.size > 0;
    for (size_t at = 0; at < folded.size; at++) {
        tokens += folded.data[at] == ' ';
    }
    size_t end = 0;
    for (; tokens && rest->data && end < rest->size; end++) {
        tokens -= rest->data[end] == ' ' || rest->data[end] == '\t';
    }
    Span taken = span_slice(*rest, 0, end - (end && !tokens));
    *rest = span_slice(*rest, end, rest->size);
    return taken;
}

bool rewrite_numbers(NumberRewriter *rewriter, Attributor *attributor, AttributionInput *input) {
    if (!explain_freely(attributor, input, &rewriter->words, &rewriter->explanation)) {
        return false;
    }
    Span rest = input->matching;
    buffer_clear(&rewriter->folded);
    buffer_clear(&rewriter->matching);
    for (size_t i = 0; i < rewriter->explanation.count; i++) {
        AlignedPair pair = rewriter->explanation.items[i].pair;
        Span matching = take_matching(&rest, pair.reference);
        Cause cause = rewriter->explanation.items[i].cause;
        /* The copy has no lost characters, so the words that they spoilt are mended too. */
        bool mended = (cause == CAUSE_READING &&
                       (holds_digit(pair.reference) || holds_digit(pair.hypothesis))) ||
                      (cause == CAUSE_UNMAPPED && input->lost.count);
        add_words(&rewriter->folded, mended ? pair.hypothesis : pair.reference);
        add_words(&rewriter->matching, mended ? pair.hypothesis : matching);
    }
    input->lost = (Symbols){0};
    input->folded = buffer_span(&rewriter->folded);
    input->matching = buffer_span(&rewriter->matching);
    return !rewriter->folded.failed && !rewriter->matching.failed;
}

static uint32_t left_after(const Shares *shares, Cause cause) {
    uint32_t left = 0;
    while (++cause < CAUSE_COUNT) {
        left += shares->errors[cause];
    }
    return left;
}

void charge_digit_gaps(const SegmentNumbers *numbers, Shares *shares) {
    uint32_t count =
        numbers ? (uint32_t)size_min(numbers->unequal_gaps, shares->errors[CAUSE_SPACING]) : 0;
    shares->errors[CAUSE_SPACING] -= count;
    shares->errors[CAUSE_RECOGNITION] += count;
}

void forgive_numbers(Shares *shares, Shares rewritten) {
    uint32_t before = left_after(shares, CAUSE_UNMAPPED);
    Shares own = *shares;
    for (Cause cause = CAUSE_READING; cause <= CAUSE_SPACING; cause++) {
        uint32_t left = (uint32_t)size_min(left_after(&own, cause), left_after(&rewritten, cause));
        shares->errors[cause] = before - left;
        before = left;
    }
    shares->errors[CAUSE_RECOGNITION] = before;
}

void number_rewriter_free(NumberRewriter *rewriter) {
    free(rewriter->words.items);
    free(rewriter->explanation.items);
    buffer_free(&rewriter->folded);
    buffer_free(&rewriter->matching);
    *rewriter = (NumberRewriter){0};
}

/* Everything after this sees the spoken words alone: the fold, the join and the audit. */
#include "reference/spoken.h"

#include "corpus/build.h"
#include "text/words.h"

static Span written_text(const Reference *reference, size_t row) {
    return reference->written ? reference->written[row]
                              : segment_text(&reference->corpus.segments.items[row]);
}

/* Most references have no markup, so `written` is made when the first text changes. */
static bool set_text(Reference *reference, size_t row, Span text) {
    Corpus *corpus = &reference->corpus;
    if (text.data == corpus->segments.items[row].text) {
        return true;
    }
    if (!reference->written) {
        Span *written = array_new(corpus->segments.count, sizeof *written);
        for (size_t i = 0; written && i < corpus->segments.count; i++) {
            written[i] = segment_text(&corpus->segments.items[i]);
        }
        reference->written = written;
    }
    if (!reference->written ||
        (text.data != reference->written[row].data && !arena_keep(&corpus->arena, &text))) {
        return false;
    }
    corpus->segments.items[row].text = text.data;
    corpus->segments.items[row].text_size = (uint32_t)text.size;
    return true;
}

bool reference_remove_markup(Reference *reference, bool selects, Error *error) {
    Corpus *corpus = &reference->corpus;
    ARRAY(uint32_t) unintelligible = {0};
    Buffer scratch = {0};
    uint64_t tags = 0, tags_left_out = 0;
    size_t kept = 0;
    bool ok = true;
    for (size_t row = 0;
         ok && (reference->conventions || reference->written) && row < corpus->segments.count;
         row++) {
        Span text = written_text(reference, row);
        Removed removed;
        ok = remove_markup(reference->conventions, &text, &scratch, &removed, error) &&
             (set_text(reference, row, text) || fail_memory(error));
        if (ok && corpus_keeps(corpus, row)) {
            kept++;
            tags += removed.tags;
            if (selects && removed.unintelligible) {
                tags_left_out += removed.tags;
                ok = ARRAY_PUSH(unintelligible, (uint32_t)row) || fail_memory(error);
            }
        }
    }
    bool leaves_out = unintelligible.count && unintelligible.count < kept;
    for (size_t i = 0; ok && leaves_out && i < unintelligible.count; i++) {
        ok = corpus_leave_out(corpus, unintelligible.items[i], LEFT_OUT_UNINTELLIGIBLE) ||
             fail_memory(error);
    }
    reference->tags = tags - (leaves_out ? tags_left_out : 0);
    free(unintelligible.items);
    buffer_free(&scratch);
    return ok;
}

bool reference_keeps_words(const Reference *reference, const Conventions *conventions, bool *same,
                           Error *error) {
    Buffer scratch = {0};
    bool ok = true;
    *same = true;
    for (size_t segment = 0; ok && *same && segment < reference->count; segment++) {
        Span text = reference_written(reference, segment);
        ok = remove_markup(conventions, &text, &scratch, NULL, error);
        Span source = reference_source(reference, segment);
        *same = text.data == source.data || same_words(text, source);
    }
    buffer_free(&scratch);
    return ok;
}

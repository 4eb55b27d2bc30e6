/* Everything after this sees the spoken words alone: the fold, the join, the audit and learning. */
#include "reference/spoken.h"

static bool set_text(Corpus *corpus, size_t row, Span text, Error *error) {
    Segment *segment = &corpus->segments.items[row];
    if (span_equal(text, segment_text(segment))) {
        return true;
    }
    if (!arena_keep(&corpus->arena, &text)) {
        return fail_memory(error);
    }
    segment->text = text.data;
    segment->text_size = (uint32_t)text.size;
    return true;
}

static bool leave_out(Corpus *corpus, size_t row, Error *error) {
    if (!corpus->left_out && !(corpus->left_out = array_new(corpus->segments.count, 1))) {
        return fail_memory(error);
    }
    corpus->left_out[row] = LEFT_OUT_UNINTELLIGIBLE;
    return true;
}

bool corpus_remove_markup(Corpus *corpus, const Conventions *conventions, Error *error) {
    Buffer spoken = {0};
    size_t kept = 0;
    bool ok = true;
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        if (!corpus_keeps(corpus, row)) {
            continue;
        }
        if (conventions_apply(conventions, segment_text(&corpus->segments.items[row]), &spoken)) {
            ok = leave_out(corpus, row, error);
        } else {
            ok = buffer_check(&spoken, error) && set_text(corpus, row, buffer_span(&spoken), error);
            kept++;
        }
    }
    buffer_free(&spoken);
    return ok && (kept || fail_input(error, corpus->name, 0,
                                     "under the markup %s every segment is marked as "
                                     "unintelligible, so none is left",
                                     conventions->heading.id));
}

bool corpus_remove_markup_early(Corpus *corpus, const Conventions *conventions, Error *error) {
    Buffer spoken = {0};
    bool ok = true;
    for (size_t row = 0; ok && conventions && corpus->starts && row < corpus->segments.count;
         row++) {
        ok = (corpus->word_times && corpus->word_times[row]) ||
             conventions_apply(conventions, segment_text(&corpus->segments.items[row]), &spoken) ||
             (buffer_check(&spoken, error) && set_text(corpus, row, buffer_span(&spoken), error));
    }
    buffer_free(&spoken);
    return ok;
}

bool reference_remove_markup(Reference *reference, Error *error) {
    Corpus *corpus = &reference->corpus;
    bool again = reference->written != NULL;
    if (!reference->conventions) {
        return true;
    }
    if (!again && !(reference->written = array_new(corpus->segments.count, sizeof(Span)))) {
        return fail_memory(error);
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        if (!again) {
            reference->written[row] = segment_text(segment);
        } else if (corpus_keeps(corpus, row)) {
            segment->text = reference->written[row].data;
            segment->text_size = (uint32_t)reference->written[row].size;
        }
    }
    return corpus_remove_markup(corpus, reference->conventions, error);
}

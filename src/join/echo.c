/* Noticing a hypothesis that is only the reference read again. */
#include "join/joining.h"

#include "base/file.h"
#include "text/words.h"

enum { ROWS_SAMPLED = 1000 };

static bool repeats_reference(const Joining *joining) {
    const Corpus *reference = joining->reference;
    bool any = false;
    for (size_t row = 0; row < reference->segments.count; row++) {
        Span text = joining->join->texts[row];
        if (text.data && corpus_keeps(reference, row)) {
            if (!span_equal(text, segment_text(&reference->segments.items[row]))) {
                return false;
            }
            any |= text.size > 0;
        }
    }
    return any;
}

/* Free text shows in a value of several words, or in one that is its row's text. A mere copy of
   the text does not count. */
static bool holds_other_text(const Corpus *corpus, const Column *column) {
    static const char *const LABELS[] = {COLUMN_SPEAKER, COLUMN_RECORDING, COLUMN_CHANNEL,
                                         COLUMN_AUDIO,   COLUMN_TIER,      COLUMN_FILE};
    for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
        if (span_is_ignoring_ascii_case(span_of(column->name), LABELS[i])) {
            return false;
        }
    }
    bool wordy = false;
    bool differs = false;
    for (size_t row = 0; row < size_min(corpus->segments.count, ROWS_SAMPLED); row++) {
        Span value = column->values[row];
        bool same = span_equal(value, segment_text(&corpus->segments.items[row]));
        wordy |= count_words(value) > (same ? 0U : 1U);
        differs |= !same;
    }
    return wordy && differs;
}

void warn_of_echo(const Joining *joining) {
    const Corpus *hypothesis = joining->hypothesis;
    if (!repeats_reference(joining)) {
        return;
    }
    for (size_t i = 0; i < hypothesis->columns.count; i++) {
        if (holds_other_text(hypothesis, &hypothesis->columns.items[i])) {
            warn(joining->listener,
                 "%s: every hypothesis is the reference's own text; if the system's output is in "
                 "the column '%s', name it with --hyp-text-column",
                 hypothesis->name, hypothesis->columns.items[i].name);
            return;
        }
    }
    if (path_same_file(joining->reference->name, hypothesis->name)) {
        warn(joining->listener,
             "%s: the reference is scored against its own text; give the system's file, or name "
             "its column with --hyp-text-column",
             hypothesis->name);
    }
}

/* Noticing a hypothesis that is only the reference read again. */
#include "join/joining.h"

#include "base/file.h"
#include "read/tabular/names.h"
#include "text/words.h"

typedef enum { ECHO_NONE, ECHO_MOST, ECHO_ALL } Echo;

/* A copy of the reference that was made before some corrections still repeats most of it. */
static Echo repeats_reference(const Joining *joining) {
    const Corpus *reference = joining->reference;
    size_t same = 0;
    size_t different = 0;
    for (size_t row = 0; row < reference->segments.count; row++) {
        Span text = joining->join->texts[row];
        if (text.data && corpus_keeps(reference, row)) {
            bool equal = span_equal(text, segment_text(&reference->segments.items[row]));
            same += equal && text.size;
            different += !equal;
        }
    }
    return !same || same < different ? ECHO_NONE : different ? ECHO_MOST : ECHO_ALL;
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
    for (size_t row = 0; row < corpus->segments.count && !(wordy && differs); row++) {
        Span value = column->values[row];
        bool same = span_equal(value, segment_text(&corpus->segments.items[row]));
        wordy |= count_words(value) > (same ? 0U : 1U);
        differs |= !same;
    }
    return wordy && differs;
}

/* A good system repeats most of the reference too. Its file is known by a column of references, or
   by the lack of any column of text whose meaning is unknown. */
static bool may_hold_output(const Joining *joining, const Column *column, Echo echo) {
    Role role = column_meaning(span_of(column->name)).role;
    return (echo == ECHO_ALL || role == ROLE_NONE || role == ROLE_HYPOTHESIS) &&
           holds_other_text(joining->hypothesis, column);
}

void warn_of_echo(const Joining *joining) {
    const Corpus *hypothesis = joining->hypothesis;
    Echo echo = repeats_reference(joining);
    if (echo == ECHO_MOST && (joining->options.text_chosen || joining->options.partial ||
                              column_of_references(hypothesis, true))) {
        return;
    }
    for (size_t i = 0; echo && i < hypothesis->columns.count; i++) {
        if (may_hold_output(joining, &hypothesis->columns.items[i], echo)) {
            warn_about(joining->listener, hypothesis->name, NULL,
                       "%s the reference's own text; if the system's output is in the column '%s', "
                       "name it with --hyp-text-column",
                       echo == ECHO_ALL ? "every hypothesis is" : "most hypotheses are",
                       hypothesis->columns.items[i].name);
            return;
        }
    }
    if (echo == ECHO_ALL && path_same_file(joining->reference->name, hypothesis->name)) {
        warn_about(joining->listener, hypothesis->name, NULL,
                   "the reference is scored against its own text; give the system's file, or name "
                   "its column with --hyp-text-column");
    }
}

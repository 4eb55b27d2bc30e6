/* Noticing a hypothesis that is only the reference read again. */
#include "join/joining.h"

#include "base/file.h"
#include "read/tabular/names.h"
#include "text/utf8.h"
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

static bool may_hold_output(const Joining *joining, const Column *column) {
    Span name = span_of(column->name);
    Role role = column_meaning(name).role;
    return (role == ROLE_NONE || role == ROLE_HYPOTHESIS) &&
           !span_is(name, joining->options.others_columns[0]) &&
           !span_is(name, joining->options.others_columns[1]) &&
           holds_other_text(joining->hypothesis, column);
}

/* A good system repeats most of the reference too. Its file is known by the name of its column, by
   a column of references, or by the lack of any column of text whose meaning is unknown. */
static bool may_be_echo(const Joining *joining, Echo echo) {
    const Corpus *hypothesis = joining->hypothesis;
    return hypothesis->text_column &&
           column_meaning(span_of(hypothesis->text_column)).role != ROLE_HYPOTHESIS &&
           (echo == ECHO_ALL || (echo == ECHO_MOST && !joining->options.partial &&
                                 !column_of_references(hypothesis, true)));
}

bool check_echo(const Joining *joining) {
    const Corpus *hypothesis = joining->hypothesis;
    const char *option = joining->options.text_option;
    Echo echo = option && !joining->options.text_chosen ? repeats_reference(joining) : ECHO_NONE;
    bool refused = false;
    for (size_t i = 0; may_be_echo(joining, echo) && i < hypothesis->columns.count; i++) {
        const Column *column = &hypothesis->columns.items[i];
        if (!may_hold_output(joining, column)) {
            continue;
        }
        if (!refused) {
            error_set(joining->error, STATUS_BAD_INPUT, hypothesis->name, 0,
                      "the column that was read %s the reference's own text, and another may hold "
                      "the output",
                      echo == ECHO_ALL ? "is" : "is nearly");
            error_offer(joining->error, option, span_of(hypothesis->text_column), "'%.*s'",
                        SPAN_ARGS(utf8_head(segment_text(hypothesis->segments.items), 60)));
        }
        refused = true;
        error_offer(joining->error, option, span_of(column->name), "'%.*s'",
                    SPAN_ARGS(utf8_head(column->values[0], 60)));
    }
    if (!refused && echo == ECHO_ALL &&
        is_same_file(path_status(joining->reference->name), path_status(hypothesis->name))) {
        warn_about(joining->listener, hypothesis->name, NULL,
                   "the reference is scored against its own text; give the system's file, or name "
                   "its column with --hyp-text-column");
    }
    return !refused;
}

/* Noticing that the joined rows are the wrong ones: they mean other speech than the reference's,
   or they are only the reference's own text read again. */
#include "join/joining.h"

#include "base/file.h"
#include "read/source.h"
#include "read/tabular/names.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

/* Each run of four letters of a text, as its low 16 bits from each, in ascending order. Case,
   spaces, marks and punctuation do not count, since toolkits store references without them. */
typedef ARRAY(uint64_t) LetterRuns;

static int ascending(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool list_runs(Span text, LetterRuns *runs) {
    uint64_t run = 0;
    runs->count = 0;
    for (size_t at = 0; at < text.size;) {
        UChar32 character = (UChar32)utf8_next(text, &at);
        if (u_isalnum(character)) {
            run = run << 16 | (uint16_t)u_foldCase(character, U_FOLD_CASE_DEFAULT);
            if (!ARRAY_PUSH(*runs, run)) {
                return false;
            }
        }
    }
    array_sort(runs->items, runs->count, sizeof *runs->items, ascending);
    return true;
}

static const char *script_of(Span text) {
    ScriptTally tally = {0};
    script_tally_add(&tally, text);
    const char *script = script_tally_main(&tally);
    return script ? script : "";
}

/* The column that is named as references are, or with `or_text` as any text is; or NULL. */
static const Column *column_of_references(const Corpus *corpus, bool or_text) {
    const Column *found = NULL;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        Role role = column_meaning(span_of(corpus->columns.items[i].name)).role;
        if (role == ROLE_REFERENCE) {
            return &corpus->columns.items[i];
        }
        found = !found && or_text && role == ROLE_TEXT ? &corpus->columns.items[i] : found;
    }
    return found;
}

typedef struct {
    const Joining *joining;
    const uint32_t *rows;
    const Column *written, *spoken; /* the columns that are compared; each may be NULL */
    Dictionary values;              /* of `written` */
    LetterRuns runs[2];
    bool failed;
    size_t count, first; /* the segments that show the mismatch, and the row of the first */
} RowCheck;

/* Whether a row of the reference and a segment of the hypothesis disagree in one respect. */
typedef bool Mismatch(RowCheck *check, size_t row, size_t segment);

/* Two texts are not the same speech if they share under half of their runs of four letters. */
static bool differs_in_letters(RowCheck *check, Span first, Span second) {
    LetterRuns *a = &check->runs[0];
    LetterRuns *b = &check->runs[1];
    size_t common = 0;
    check->failed |= !list_runs(first, a) || !list_runs(second, b);
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = ascending(&a->items[i], &b->items[j]);
        common += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 4 * common < a->count + b->count;
}

static bool has_ascii_digit(Span text) {
    size_t at = 0;
    while (at < text.size && !is_digit(text.data[at])) {
        at++;
    }
    return at < text.size;
}

/* Toolkits spell out numbers. And a table that holds several texts may be given twice, with another
   of them as the reference. */
static bool has_other_reference(RowCheck *check, size_t row, size_t segment) {
    Span ours = corpus_text(check->joining->reference, row);
    Span theirs = check->spoken->values[segment];
    return theirs.size && !span_equal(ours, theirs) &&
           !span_equal(column_value(check->written, row), theirs) &&
           has_ascii_digit(ours) == has_ascii_digit(theirs) &&
           differs_in_letters(check, ours, theirs) &&
           strcmp(script_of(ours), script_of(theirs)) == 0;
}

/* A clip may be trimmed or renamed, so its words must be others too. */
static bool is_other_clip(RowCheck *check, size_t row, size_t segment) {
    const Corpus *a = check->joining->reference;
    const Corpus *b = check->joining->hypothesis;
    bool other_length = a->durations && b->durations && !b->starts &&
                        fabs(a->durations[row] - b->durations[segment]) >
                            fmax(TOLERANCE_SECONDS, a->durations[row] / 5);
    return (other_length || names_other_audio(check->joining, row, segment)) &&
           differs_in_letters(check, corpus_text(a, row), corpus_text(b, segment));
}

static bool has_other_value(RowCheck *check, size_t row, size_t segment) {
    Span value = check->spoken->values[segment];
    return !span_equal(check->written->values[row], value) &&
           dictionary_find(&check->values, value) != NOT_FOUND;
}

/* Whether the segments that mismatch hold over half a percent of the words. */
static bool is_common(RowCheck *check, Mismatch *mismatch) {
    const Corpus *reference = check->joining->reference;
    size_t words = 0;
    size_t total = 0;
    check->count = 0;
    for (size_t i = 0; i < check->joining->hypothesis->segments.count; i++) {
        size_t row = check->rows[i];
        if (row != NOT_FOUND && corpus_keeps(reference, row) && mismatch(check, row, i)) {
            check->first = check->count++ ? check->first : row;
            words += count_words(corpus_text(reference, row));
        }
    }
    for (size_t row = 0; words && row < reference->segments.count; row++) {
        total += corpus_keeps(reference, row) ? count_words(corpus_text(reference, row)) : 0;
    }
    return 200 * words > total;
}

static bool refuse_rows(const RowCheck *check, const char *mismatch, const char *column) {
    const Joining *joining = check->joining;
    const char *method = joining->join->method == JOIN_BY_LINE ? "line" : "id";
    Span first = segment_id(&joining->reference->segments.items[check->first]);
    fail_input(joining->error, joining->hypothesis->name, 0,
               "joined by %s, %zu segment%s may not mean the reference's speech, starting with "
               "'%.*s': %s%s%s%s",
               method, check->count, plural(check->count), SPAN_ARGS(utf8_head(first, 80)),
               mismatch, column ? " in the column '" : "", column ? column : "", column ? "'" : "");
    error_offer(joining->error, "join", span_of(method), "they are the same segments");
    return false;
}

/* Numbers a column's values. `*sum` is the same for the same values in any order. */
static bool sum_values(RowCheck *check, const Column *column, size_t count, uint64_t *sum) {
    for (size_t i = 0; i < count; i++) {
        uint64_t number = column == check->written
                              ? dictionary_add(&check->values, column->values[i])
                              : dictionary_find(&check->values, column->values[i]);
        check->failed |= column == check->written && number == NOT_FOUND;
        *sum += (number + 1) * (number + 1) * (number + 1);
    }
    return check->values.keys.count == count;
}

/* Lines are out of order if a column names each row and they are under other names, or if it has
   the same values in another order. */
static bool check_order(RowCheck *check, const char *name) {
    const Joining *joining = check->joining;
    uint64_t sums[2] = {0, 0};
    check->written = corpus_column(joining->reference, span_of(name));
    check->spoken = corpus_column(joining->hypothesis, span_of(name));
    if (!check->written || !check->spoken) {
        return true;
    }
    dictionary_free(&check->values);
    bool names = sum_values(check, check->written, joining->reference->segments.count, &sums[0]);
    sum_values(check, check->spoken, joining->hypothesis->segments.count, &sums[1]);
    if (!(names || sums[0] == sums[1]) || !is_common(check, has_other_value)) {
        return true;
    }
    refuse_rows(check, "the rows are in another order", name);
    if (names && sums[0] == sums[1]) {
        error_offer(joining->error, "id-column", span_of(name), "that column names the segments");
    }
    return false;
}

static bool check_columns(RowCheck *check) {
    const Joining *joining = check->joining;
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    bool by_line = joining->join->method == JOIN_BY_LINE;
    if (by_line && reference->columns.count &&
        !(check_order(check, reference->columns.items[0].name) &&
          check_order(check, COLUMN_SPEAKER))) {
        return false;
    }
    check->spoken = column_of_references(hypothesis, !joining->options.text_chosen);
    /* A name that the user made up means the same in both files, and a column's number does not. */
    Span own = span_of(reference->text_column);
    if (!check->spoken && own.size && !is_digit(own.data[0]) &&
        column_meaning(own).role == ROLE_NONE) {
        check->spoken = corpus_column(hypothesis, own);
    }
    check->written = check->spoken ? corpus_column(reference, span_of(check->spoken->name)) : NULL;
    if (check->spoken && is_common(check, has_other_reference)) {
        return refuse_rows(check, "the file has other references of its own", check->spoken->name);
    }
    bool has_clips = hypothesis->durations || corpus_column(hypothesis, span_of(COLUMN_AUDIO));
    return !has_clips || !(by_line || ids_count_rows(hypothesis)) ||
           !is_common(check, is_other_clip) ||
           refuse_rows(check, "the audio has another name or duration", NULL);
}

bool check_rows(const Joining *joining, const uint32_t *rows) {
    RowCheck check = {.joining = joining, .rows = rows};
    bool ok = !may_ask(joining) || check_columns(&check);
    dictionary_free(&check.values);
    free(check.runs[0].items);
    free(check.runs[1].items);
    return check.failed ? fail_memory(joining->error) : ok;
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
        bool same = span_equal(value, corpus_text(corpus, row));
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

/* Refuses the column that was read, if another may hold the output. */
static bool check_other_columns(const Joining *joining, bool exact_copy) {
    const Corpus *hypothesis = joining->hypothesis;
    const char *option = joining->options.text_option;
    bool refused = false;
    for (size_t i = 0; i < hypothesis->columns.count; i++) {
        const Column *column = &hypothesis->columns.items[i];
        if (!may_hold_output(joining, column)) {
            continue;
        }
        if (!refused) {
            fail_input(joining->error, hypothesis->name, 0,
                       "the column that was read %s the reference's own text, and another may hold "
                       "the output",
                       exact_copy ? "is" : "is nearly");
            error_offer(joining->error, option, span_of(hypothesis->text_column), "'%.*s'",
                        SPAN_ARGS(utf8_head(corpus_text(hypothesis, 0), 60)));
        }
        refused = true;
        error_offer(joining->error, option, span_of(column->name), "'%.*s'",
                    SPAN_ARGS(utf8_head(column->values[0], 60)));
    }
    return !refused;
}

bool check_not_reference(const Joining *joining) {
    const Corpus *reference = joining->reference;
    const Corpus *hypothesis = joining->hypothesis;
    size_t same = 0;
    size_t different = 0;
    /* Segments from memory have no columns of text, and their names are no paths. */
    if (!joining->options.text_option || joining->options.text_chosen ||
        corpus_has_format(hypothesis, "memory")) {
        return true;
    }
    for (size_t row = 0; row < reference->segments.count; row++) {
        Span text = joining->join->texts[row];
        if (text.data && corpus_keeps(reference, row)) {
            bool equal = span_equal(text, corpus_text(reference, row));
            same += equal && text.size;
            different += !equal;
        }
    }
    /* A copy that was made before some corrections repeats most of the reference, but so does a
       good system. Its file is known by the name of its column, or by a column of references. */
    bool may_be_copy =
        same && same >= different && hypothesis->text_column &&
        column_meaning(span_of(hypothesis->text_column)).role != ROLE_HYPOTHESIS &&
        (!different || (!joining->options.partial && !column_of_references(hypothesis, true)));
    if (may_be_copy && !check_other_columns(joining, !different)) {
        return false;
    }
    if (same && !different &&
        is_same_file(path_status(reference->name), path_status(hypothesis->name))) {
        warn_about(joining->listener, hypothesis->name, NULL,
                   "the reference is scored against its own text; give the system's file, or name "
                   "its column with --hyp-text-column");
    }
    return true;
}

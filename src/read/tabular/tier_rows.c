/* Reading a grid whose rows may be annotations: both layouts of ELAN's tab-delimited export,
   Praat's table and Audacity's labels. */
#include "read/tabular/layout.h"

#include "read/tabular/tiers.h"
#include "read/times.h"
#include "text/words.h"

/* ELAN writes each time in up to four of these forms, side by side. */
typedef enum { FORM_NONE, FORM_CLOCK, FORM_SECONDS, FORM_MILLISECONDS, FORM_FRAMES } TimeForm;

enum { FIRST_TIME_AT_MOST = 2, MOST_TIME_COLUMNS = 15, SELDOM_SAID_TWICE = 3, LABEL_CELLS = 3 };

static const double SHORTEST_SPEECH = 0.05;

/* The default layout: [tier] [participant] start [end] [duration] value [file]. */
typedef struct {
    size_t start, second, value;
    TimeForm form;
    bool second_is_duration;
} TierExport;

static TimeForm form_of(Span cell) {
    size_t colons = 0;
    double time = 0;
    cell = span_trim(cell);
    for (size_t i = 0; i < cell.size; i++) {
        colons += cell.data[i] == ':';
    }
    if (colons == 3 && is_digit(cell.data[0])) {
        return FORM_FRAMES;
    }
    if (!parse_time(cell, &time)) {
        return FORM_NONE;
    }
    if (colons) {
        return FORM_CLOCK;
    }
    return is_all_digits(cell) ? FORM_MILLISECONDS : FORM_SECONDS;
}

static double time_at(const Grid *grid, TimeForm form, size_t column, size_t row) {
    double time = NAN;
    return parse_time(grid_cell(grid, column, row), &time)
               ? time / (form == FORM_MILLISECONDS ? 1000 : 1)
               : NAN;
}

/* Remarks and blank lines have nothing where the times are. */
static bool is_annotation(const Grid *grid, size_t row) {
    return grid_cell(grid, 1, row).size || grid_cell(grid, 2, row).size;
}

/* How many columns from `start` on hold a time in every row. */
static size_t count_times(const Grid *grid, size_t start) {
    size_t count = MOST_TIME_COLUMNS;
    for (size_t row = 0; count && row < grid_rows(grid); row++) {
        for (size_t i = 0; is_annotation(grid, row) && i < count; i++) {
            count = form_of(grid_cell(grid, start + i, row)) ? count : i;
        }
    }
    return count;
}

/* A spreadsheet turns 1.000 into 1, so the form of a column is the fullest that it has. */
static TimeForm column_form(const Grid *grid, size_t column) {
    TimeForm form = FORM_FRAMES;
    for (size_t row = 0; row < grid_rows(grid); row++) {
        TimeForm found = form_of(grid_cell(grid, column, row));
        form = found && found < form ? found : form;
    }
    return form;
}

/* Ids in the first column, unlike tiers, change from each row to the next. */
static bool starts_with_tiers(const Grid *grid) {
    Span last = {0};
    for (size_t row = 0; row < grid_rows(grid); row++) {
        Span first = grid_cell(grid, 0, row);
        if (is_annotation(grid, row)) {
            if (!has_digit(first) || span_has(first, ' ') || span_equal(first, last)) {
                return true;
            }
            last = first;
        }
    }
    return false;
}

/* Whether the rows are in ELAN's default layout, which has no header; then fills `export`. */
static bool find_export(const Grid *grid, bool asked_for, TierExport *export) {
    size_t count = 0;
    size_t start = asked_for ? 0 : 1;
    if (!asked_for && count_times(grid, 0)) {
        return false;
    }
    while (start <= FIRST_TIME_AT_MOST && (count = count_times(grid, start)) < 2) {
        start++;
    }
    if (count < 2 ||
        !(asked_for || grid->source->options->tiers.count || starts_with_tiers(grid))) {
        return false;
    }
    /* A participant may be a number. */
    TimeForm form = column_form(grid, start);
    if (start == 1 && count > 2 && form == FORM_MILLISECONDS &&
        (count % 3 == 1 || column_form(grid, 2) < FORM_MILLISECONDS)) {
        form = column_form(grid, ++start);
        count--;
    }
    size_t forms = 1;
    while (forms < count && column_form(grid, start + forms) != form) {
        forms++;
    }
    size_t groups = size_min(count / forms, 3);
    *export = (TierExport){start, start + forms, start + forms * groups, form, false};
    for (size_t row = 0; groups == 2 && row < grid_rows(grid); row++) {
        export->second_is_duration |= time_at(grid, export->form, export->second, row) <
                                      time_at(grid, export->form, start, row);
    }
    return groups >= 2 && form != FORM_FRAMES && export->value < grid_columns(grid);
}

/* An export has no header to say that whole numbers are milliseconds, or that its second time is a
   duration. No speech is that short, and a tier's annotations cannot overlap. */
static bool check_times(const Grid *grid, TierExport *export) {
    size_t backwards = 0;
    size_t overlapping = 0;
    size_t first_line = 0;
    double longest = 0;
    double last_end = NAN;
    for (size_t row = 0; row < grid_rows(grid); row++) {
        double start = time_at(grid, export->form, export->start, row);
        double second = time_at(grid, export->form, export->second, row);
        first_line = second < start && !backwards++ ? grid_line(grid, row) : first_line;
        overlapping += row && start + SHORTEST_SPEECH < last_end &&
                       span_equal(grid_cell(grid, 0, row), grid_cell(grid, 0, row - 1));
        last_end = start + second;
        longest = fmax(longest, export->second_is_duration ? second : second - start);
    }
    if (export->form == FORM_MILLISECONDS && longest < SHORTEST_SPEECH) {
        export->form = FORM_SECONDS;
    }
    return !export->second_is_duration || overlapping <= backwards ||
           fail_source(grid->source, first_line,
                       "the annotation ends before it starts; correct the times");
}

static Span recording_in(Span file) {
    return span_ends_with(file, ".eaf") ? span_slice(file, 0, file.size - strlen(".eaf"))
                                        : (Span){0};
}

static bool annotate_export(Grid *grid, const TierExport *export, Tiers *tiers) {
    bool ok = true;
    for (size_t row = 0; ok && row < grid_rows(grid); row++) {
        if (!is_annotation(grid, row)) {
            continue;
        }
        Entry entry = {.text = grid_cell(grid, export->value, row),
                       .speaker = export->start == 2 ? grid_cell(grid, 1, row) : (Span){0},
                       .start = time_at(grid, export->form, export->start, row),
                       .end = time_at(grid, export->form, export->second, row),
                       .line = grid_line(grid, row)};
        entry.end += export->second_is_duration ? entry.start : 0;
        for (size_t column = export->value + 1;
             !entry.recording.data && column < grid_columns(grid); column++) {
            entry.recording = recording_in(grid_cell(grid, column, row));
        }
        uint32_t tier = 0;
        ok = tiers_find(tiers, export->start ? grid_cell(grid, 0, row) : span_of(""), &tier) &&
             tiers_annotate(tiers, tier, entry);
    }
    return ok;
}

static bool has_column_per_tier(const Grid *grid) {
    const ReadOptions *options = grid->source->options;
    size_t start = grid_find(grid, ROLE_START);
    if (start == NO_COLUMN || grid_find(grid, ROLE_TIER) != NO_COLUMN || options->text_column) {
        return false;
    }
    Span name = span_of(grid_name(grid, start));
    return span_starts_with(name, "Begin Time - ") ||
           (span_is(name, "Begin Time") && options->tiers.count);
}

static bool is_tier_column(const Grid *grid, size_t column) {
    Role role = grid_meaning(grid, column).role;
    return role != ROLE_START && role != ROLE_END && role != ROLE_DURATION && role != ROLE_PATH;
}

/* Whether some tier's text changes at the row, or with `to_silence`, starts or stops there. */
static bool some_tier_changes(const Grid *grid, size_t row, bool to_silence) {
    for (size_t column = 0; row && column < grid_columns(grid); column++) {
        Span before = grid_cell(grid, column, row - 1);
        Span after = grid_cell(grid, column, row);
        if ((to_silence ? !before.size != !after.size : !span_equal(before, after)) &&
            is_tier_column(grid, column)) {
            return true;
        }
    }
    return false;
}

/* ELAN repeats an annotation on every row that it spans. Two annotations of one tier cannot
   overlap, so rows that do are one. Rows that only touch may be one that another tier has cut. */
static bool extend_last(const Grid *grid, Tiers *tiers, uint32_t tier, Entry entry, size_t row) {
    size_t count = tiers->annotations.count;
    if (!count || tiers->annotations.items[count - 1].tier != tier) {
        return false;
    }
    Entry *last = &tiers->annotations.items[count - 1].entry;
    if (!span_equal(last->text, entry.text) || !span_equal(last->recording, entry.recording)) {
        return false;
    }
    bool overlaps = entry.start < last->end && last->start < entry.end;
    bool cut = entry.start == last->end && some_tier_changes(grid, row, false);
    if (overlaps || cut) {
        last->start = fmin(last->start, entry.start);
        last->end = fmax(last->end, entry.end);
    }
    if (cut) {
        size_t words = count_words(entry.text);
        tiers->list.items[tier].merged_words += words;
        tiers->are_cut |= words >= SELDOM_SAID_TWICE || some_tier_changes(grid, row, true);
    }
    return overlaps || cut;
}

/* Unless the export evidently cuts annotations, a short text on two rows may be said twice. */
static void note_ambiguous_merged_rows(const Tiers *tiers) {
    for (size_t i = 0; !tiers->are_cut && i < tiers->list.count; i++) {
        const Tier *tier = &tiers->list.items[i];
        if (tier->chosen && tier->merged_words) {
            note_ambiguity(tiers->source, 0, tier->merged_words,
                           "rows of the tier '%s' have the text of the row before, and may be one "
                           "annotation or two; give the .eaf file, or export without \"Repeat "
                           "values\" and slicing",
                           excerpt(tier->name).text);
        }
    }
}

static bool annotate_columns(Grid *grid, Tiers *tiers) {
    Corpus *corpus = grid->corpus;
    ColumnLayout layout = {.text = NO_COLUMN,
                           .start = grid_find(grid, ROLE_START),
                           .end = grid_find(grid, ROLE_END),
                           .duration = grid_find(grid, ROLE_DURATION)};
    size_t files = grid_find(grid, ROLE_PATH);
    bool ok = layout_read_times(grid, &layout);
    for (size_t column = 0; ok && corpus->starts && column < corpus->columns.count; column++) {
        Span name = span_of(grid_name(grid, column));
        uint32_t tier = 0;
        if (!is_tier_column(grid, column)) {
            continue;
        }
        ok = tiers_find(tiers, name, &tier);
        for (size_t row = 0; ok && row < corpus->segments.count; row++) {
            Entry entry = {.text = grid_cell(grid, column, row),
                           .recording = recording_in(grid_cell(grid, files, row)),
                           .start = corpus->starts[row],
                           .end = corpus->ends[row],
                           .line = grid_line(grid, row)};
            for (size_t other = 0; entry.recording.data && other < corpus->columns.count; other++) {
                Span shorter = recording_in(grid_cell(grid, other, row));
                entry.recording =
                    shorter.data && shorter.size < entry.recording.size ? shorter : entry.recording;
            }
            ok = !entry.text.size || extend_last(grid, tiers, tier, entry, row) ||
                 tiers_annotate(tiers, tier, entry);
        }
    }
    return ok;
}

/* Puts the chosen annotations in the place of the grid. */
static bool replace_grid(Grid *grid, Tiers *tiers) {
    Corpus *corpus = grid->corpus;
    for (size_t column = 0; column < corpus->columns.count; column++) {
        free(corpus->columns.items[column].values);
    }
    corpus->columns.count = corpus->segments.count = 0;
    free(corpus->durations);
    corpus->durations = NULL;
    corpus->format = grid->kind == GRID_DELIMITED ? "elan-tab" : corpus->format;
    if (!source_describe(grid->source, ", ELAN's export") || !tiers_join_words(tiers, true) ||
        !tiers_to_segments(tiers)) {
        return false;
    }
    note_ambiguous_merged_rows(tiers);
    return true;
}

/* Makes an annotation of each row, only to compare tiers, so the times stay in the file's unit. */
static bool annotate_rows(Grid *grid, Tiers *tiers, size_t names) {
    size_t texts = grid_find(grid, ROLE_TEXT);
    texts = texts == NO_COLUMN ? grid_find(grid, ROLE_SPARE_TEXT) : texts;
    size_t files = grid_find(grid, ROLE_RECORDING);
    files = files == NO_COLUMN ? grid_find(grid, ROLE_PATH) : files;
    size_t speakers = grid_find(grid, ROLE_SPEAKER);
    size_t starts = grid_find(grid, ROLE_START);
    size_t ends = grid_find(grid, ROLE_END);
    bool ok = true;
    for (size_t row = 0; ok && row < grid_rows(grid); row++) {
        uint32_t tier = 0;
        Entry entry = {.text = grid_cell(grid, texts == NO_COLUMN ? names : texts, row),
                       .speaker = grid_cell(grid, speakers, row),
                       .recording = grid_cell(grid, files, row),
                       .start = time_at(grid, FORM_SECONDS, starts, row),
                       .end = time_at(grid, FORM_SECONDS, ends, row)};
        ok = tiers_find(tiers, grid_cell(grid, names, row), &tier) &&
             tiers_annotate(tiers, tier, entry);
    }
    return ok;
}

/* A grid with a column of tiers keeps its other columns, and loses the other tiers' rows. */
static bool keep_chosen_rows(Grid *grid, Tiers *tiers) {
    size_t names = grid_find(grid, ROLE_TIER);
    size_t count = grid_rows(grid);
    if (!count || names == NO_COLUMN || grid_find(grid, ROLE_START) == NO_COLUMN ||
        (grid_find(grid, ROLE_ID) != NO_COLUMN && !grid->source->options->tiers.count)) {
        return true;
    }
    bool *dropped = array_new(count, sizeof *dropped);
    bool ok = (dropped || fail_memory(grid->source->error)) && annotate_rows(grid, tiers, names) &&
              tiers_choose(tiers) && tiers_compare(tiers);
    for (size_t row = 0; ok && row < count; row++) {
        const Annotation *annotation = &tiers->annotations.items[row];
        const Tier *tier = &tiers->list.items[annotation->tier];
        bool left_out = tier->other_speaker && is_timed_speech(&annotation->entry);
        dropped[row] = !tier->chosen && !left_out;
        ok = !left_out || corpus_leave_out(grid->corpus, row, LEFT_OUT_TIER) ||
             fail_memory(grid->source->error);
    }
    if (ok) {
        corpus_drop(grid->corpus, dropped);
    }
    free(dropped);
    return ok;
}

static bool is_frequency_row(const Grid *grid, size_t row, void *context) {
    (void)context;
    return span_is(grid_cell(grid, 0, row), FREQUENCY_MARK);
}

/* If the rows are Audacity's labels, removes the frequencies and gives an empty label its cell. */
static bool tidy_audacity_labels(Grid *grid) {
    Corpus *corpus = grid->corpus;
    bool labels = corpus->columns.count == LABEL_CELLS || corpus->columns.count == LABEL_CELLS - 1;
    for (size_t row = 0; labels && row < corpus->segments.count; row++) {
        labels = !grid_cell(grid, 1, row).data ||
                 starts_audacity_row(grid_cell(grid, 0, row), grid_cell(grid, 1, row));
    }
    if (!labels) {
        return true;
    }
    if (!grid_widen(grid, LABEL_CELLS, 0)) {
        return false;
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Span *text = &corpus->columns.items[LABEL_CELLS - 1].values[row];
        *text = text->data || !grid_cell(grid, 1, row).data ? *text : span_of("");
    }
    return grid_drop_rows(grid, is_frequency_row, NULL);
}

/* Praat's table has "?" for an empty interval. */
static bool is_empty_interval(const Grid *grid, size_t row, void *texts) {
    return span_is(grid_cell(grid, *(size_t *)texts, row), "?");
}

static bool drop_praat_silence(Grid *grid) {
    size_t texts = grid_find(grid, ROLE_TEXT);
    return texts == NO_COLUMN || !corpus_column(grid->corpus, span_of("tmin")) ||
           !corpus_column(grid->corpus, span_of("tmax")) ||
           grid_drop_rows(grid, is_empty_interval, &texts);
}

static bool read_any_layout(Grid *grid, Tiers *tiers) {
    const ReadOptions *options = grid->source->options;
    bool asked_for = corpus_has_format(grid->corpus, "elan-tab");
    TierExport export;
    if (!tidy_audacity_labels(grid)) {
        return false;
    }
    /* This comes before the header, for which a tier named "text" would be taken. */
    if ((asked_for || options->tiers.count || !(options->text_column || options->id_column)) &&
        find_export(grid, asked_for, &export)) {
        return check_times(grid, &export) && annotate_export(grid, &export, tiers) &&
               replace_grid(grid, tiers);
    }
    if (!grid_take_header(grid)) {
        return false;
    }
    if (has_column_per_tier(grid)) {
        return annotate_columns(grid, tiers) && replace_grid(grid, tiers);
    }
    if (asked_for && !grid->headed) {
        return fail_source(grid->source, 0,
                           "not ELAN's export with times: export with the begin and end time, as "
                           "hh:mm:ss.ms, ss.msec or msec");
    }
    return drop_praat_silence(grid) && keep_chosen_rows(grid, tiers) && grid_to_segments(grid);
}

bool grid_read(Grid *grid) {
    Tiers tiers = {.source = grid->source};
    bool ok = read_any_layout(grid, &tiers);
    tiers_free(&tiers);
    return ok;
}

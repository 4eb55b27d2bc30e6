/* Choosing the columns of the id, the text and the rest. */
#include "read/tabular/layout.h"

#include "corpus/recordings.h"
#include "read/times.h"

#include <stdio.h>

enum { FLEURS_COLUMNS = 7, ROWS_TRIED = 1000 };

/* Whether the first cell is a range, or a time with a colon that is too early for a time of day. */
static bool holds_clocks(const Grid *grid, size_t column) {
    Span sample = grid_sample(grid, column);
    Span range[2];
    double time = 0;
    return split_time_range(sample, range) ||
           (span_has(sample, ':') && parse_time(sample, &time) && time < LATEST_FIRST_CLOCK);
}

/* Whether the column and the next hold the starts and ends of intervals that follow each other.
   An id and a speaker's number, or an id and a duration, would run backwards or overlap. */
static bool holds_intervals(const Grid *grid, size_t column) {
    size_t rows = size_min(grid_rows(grid), ROWS_TRIED);
    size_t faults = 0;
    double last = 0;
    for (size_t row = 0; row < rows; row++) {
        double start = 0;
        double end = 0;
        if (!parse_time_with_unit(grid_cell(grid, column, row), &start) ||
            !parse_time_with_unit(grid_cell(grid, column + 1, row), &end)) {
            return false;
        }
        faults += end <= start || start < last;
        last = (start + end) / 2;
    }
    return faults * 4 < rows;
}

void offer_start_columns(const Corpus *corpus, const char *option, Error *error) {
    Corpus borrowed = *corpus;
    Grid grid = {.corpus = &borrowed};
    for (size_t column = 0; !corpus->starts && column < corpus->columns.count; column++) {
        if (holds_intervals(&grid, column)) {
            error_offer(error, option, span_of(grid_name(&grid, column)), "from %s to %s",
                        excerpt(grid_sample(&grid, column)).text,
                        excerpt(grid_sample(&grid, column + 1)).text);
        }
    }
}

/* The columns that a user's name means: those spelled exactly so, or else those spelt nearly so. */
static size_t count_named(const Grid *grid, Span name, size_t *found) {
    for (int exact = 1; exact >= 0; exact--) {
        size_t matches = 0;
        for (size_t column = 0; column < grid_columns(grid); column++) {
            Span header = span_of(grid_name(grid, column));
            if (exact ? same_name(name, header) : similar_name(name, header)) {
                *found = column;
                matches++;
            }
        }
        if (matches) {
            return matches;
        }
    }
    uint64_t number = headless_column(name);
    if ((number || span_to_unsigned(span_trim(name), &number)) && number >= 1 &&
        number <= grid_columns(grid)) {
        *found = (size_t)number - 1;
        return 1;
    }
    return 0;
}

static bool may_hold(const Grid *grid, size_t column, const char *option) {
    Role role = grid_meaning(grid, column).role;
    if (strcmp(option, "text-column") == 0) {
        return !role || (role >= ROLE_REFERENCE && role <= ROLE_SPARE_TEXT) || role == ROLE_OTHER;
    }
    Span sample = grid_sample(grid, column);
    double time = 0;
    if (place_in_list("start-column end-column duration-column", span_of(option))) {
        return holds_clocks(grid, column) || parse_time_with_unit(sample, &time);
    }
    return sample.size > 0;
}

/* A column that shares its name is offered by its number. */
bool offer_columns(Grid *grid, const char *option, size_t except) {
    for (size_t column = 0; column < grid_columns(grid); column++) {
        char number[32];
        snprintf(number, sizeof number, "%zu", column + 1);
        Span name = span_of(grid_name(grid, column));
        size_t found = 0;
        if (column != except && may_hold(grid, column, option)) {
            offer_source(grid->source, grid->source->error, option,
                         name.size && count_named(grid, name, &found) == 1 ? name : span_of(number),
                         "%s", excerpt(grid_sample(grid, column)).text);
        }
    }
    if (strcmp(option, "id-column") == 0) {
        offer_source(grid->source, grid->source->error, option, span_of("none"),
                     "the rows have no ids");
    }
    return false;
}

static bool refuse_listing(Grid *grid, const char *problem, const char *option) {
    return fail_source(grid->source, 0, "%s", problem) || offer_columns(grid, option, NO_COLUMN);
}

static bool resolve(Grid *grid, Span name, const char *option, size_t *column) {
    size_t matches = count_named(grid, name, column);
    return matches == 1 ||
           fail_source(grid->source, 0, "%s named '%.*s'",
                       matches ? "several columns are" : "no column is", SPAN_ARGS(name)) ||
           offer_columns(grid, option, NO_COLUMN);
}

static bool choose(Grid *grid, const char *name, const char *option, Role role, size_t *column) {
    bool is_none = span_is(span_of(name), "none") && !count_named(grid, span_of(name), column);
    *column = is_none ? NO_COLUMN : grid_find(grid, role);
    return !name || is_none || resolve(grid, span_of(name), option, column);
}

bool layout_is_id(const ColumnLayout *layout, size_t column) {
    for (size_t i = 0; i < layout->id_count; i++) {
        if (layout->ids[i] == column) {
            return true;
        }
    }
    return false;
}

/* Counts the columns of a role that are free to be the text, and sets the text to the first. */
static size_t count_texts(const Grid *grid, Role role, ColumnLayout *layout) {
    size_t count = 0;
    for (size_t column = 0; column < grid_columns(grid); column++) {
        if (grid_meaning(grid, column).role == role && !layout_is_id(layout, column) &&
            column != layout->speaker && column != layout->duration && column != layout->start &&
            column != layout->end && (role != ROLE_NONE || grid_sample(grid, column).size) &&
            !count++) {
            layout->text = column;
        }
    }
    return count;
}

/* On the reference's side, "ref" beside "text" may be an id, and "text" may be a hypothesis. */
static bool choose_named_text(Grid *grid, ColumnLayout *layout) {
    const ReadOptions *options = grid->source->options;
    bool reference = options->side == SIDE_REFERENCE;
    size_t general = count_texts(grid, ROLE_TEXT, layout);
    size_t own = count_texts(grid, reference ? ROLE_REFERENCE : ROLE_HYPOTHESIS, layout);
    size_t count = own && !reference ? own : own + general;
    count = count ? count : count_texts(grid, ROLE_SPARE_TEXT, layout);
    return count <= 1 || refuse_listing(grid, "several columns may hold the text", "text-column");
}

/* Where no name tells, the text is known only if one column is left over. */
static bool choose_last_text(Grid *grid, ColumnLayout *layout) {
    const ReadOptions *options = grid->source->options;
    Role other = options->side == SIDE_REFERENCE ? ROLE_HYPOTHESIS : ROLE_REFERENCE;
    size_t others = count_texts(grid, other, layout);
    size_t unnamed = others && options->inspecting ? 0 : count_texts(grid, ROLE_NONE, layout);
    if (others + unnamed != 1) {
        return refuse_listing(grid, "cannot tell which column holds the text", "text-column");
    }
    /* The control is a correct text, whatever its column's name. */
    return !others || options->inspecting || options->text_column_option ||
           refuse_listing(
               grid,
               other == ROLE_REFERENCE
                   ? "this is given as a hypothesis, but its text is named a reference"
                   : "this is given as the reference, but its text is named a hypothesis",
               "text-column");
}

static bool resolve_ids(Grid *grid, ColumnLayout *layout) {
    Span rest = span_of(grid->source->options->id_column);
    size_t column = 0;
    if (span_is(rest, "none") && !count_named(grid, rest, &column)) {
        return true;
    }
    char separator = count_named(grid, rest, &column) ? '\0' : ',';
    for (Span name; span_next(&rest, separator, &name);) {
        if (layout->id_count == MAX_ID_COLUMNS) {
            return fail_usage(grid->source->error, "--id-column takes at most %d columns",
                              MAX_ID_COLUMNS);
        }
        if (!count_named(grid, name, &column) && similar_name(name, span_of(COLUMN_FILE))) {
            column = FILE_NAME_COLUMN;
        } else if (!resolve(grid, name, "id-column", &column)) {
            return false;
        }
        layout->ids[layout->id_count++] = column;
    }
    return true;
}

/* Whether the first column, which has no known name, holds codes such as "u1" or "007". */
static bool starts_with_codes(const Grid *grid, const ColumnLayout *layout) {
    if (grid_columns(grid) < 2 || grid_meaning(grid, 0).role != ROLE_NONE || layout->text == 0 ||
        layout->speaker == 0 || layout->duration == 0) {
        return false;
    }
    size_t count = grid_rows(grid);
    bool varies = count == 1;
    for (size_t row = 0; row < count; row++) {
        Span cell = grid_cell(grid, 0, row);
        double number = 0;
        if (!has_digit(cell) || span_has(cell, ' ') ||
            (span_has(cell, '.') && span_to_double(cell, &number))) {
            return false;
        }
        varies |= row == 1 && !span_equal(cell, grid_cell(grid, 0, 0));
    }
    return varies || !grid->headed;
}

/* Whisper numbers the segments of each recording, and those numbers are no ids. */
static bool is_from_whisper(const Grid *grid) {
    return corpus_column(grid->corpus, span_of("seek")) ||
           corpus_column(grid->corpus, span_of("avg_logprob"));
}

/* A column that is blank in many rows holds no ids; a few blanks are faults to report. */
static size_t filled_column(const Grid *grid, Role role, const ColumnLayout *layout) {
    size_t column = grid_find(grid, role);
    size_t count = grid_rows(grid);
    size_t filled = 0;
    for (size_t row = 0; column != NO_COLUMN && row < count; row++) {
        filled += grid_cell(grid, column, row).size > 0;
    }
    return column != layout->text && filled * 2 > count ? column : NO_COLUMN;
}

static void infer_id(const Grid *grid, ColumnLayout *layout, bool has_offsets) {
    bool timed = layout->start != NO_COLUMN && !has_offsets;
    size_t id = timed && is_from_whisper(grid) ? NO_COLUMN : grid_find(grid, ROLE_ID);
    id = id == layout->text ? NO_COLUMN : id;
    grid->source->guessed_ids = id == NO_COLUMN && grid->headed;
    if (id == NO_COLUMN && !timed) {
        id = filled_column(grid, ROLE_PATH, layout);
        layout->offset_in_id = has_offsets && id != NO_COLUMN;
    }
    if (id == NO_COLUMN && layout->start == NO_COLUMN) {
        id = filled_column(grid, ROLE_NUMBER, layout);
        id = id == NO_COLUMN && starts_with_codes(grid, layout) ? 0 : id;
    }
    if (id == NO_COLUMN && layout->start == NO_COLUMN && layout->recording != NO_COLUMN &&
        grid_rows(grid) > 1 &&
        !span_equal(grid_cell(grid, layout->recording, 0), grid_cell(grid, layout->recording, 1))) {
        id = layout->recording;
    }
    if (id != NO_COLUMN) {
        grid->source->id_column = span_of(grid_name(grid, id));
        layout->ids[layout->id_count++] = id;
    }
}

/* The layouts that are known without a header: FLEURS, and times before a text. */
static bool name_known_layout(Grid *grid) {
    Corpus *corpus = grid->corpus;
    Column *columns = corpus->columns.items;
    Span second = grid_sample(grid, 1);
    if (corpus->columns.count == FLEURS_COLUMNS &&
        without_media_extension(second).size < second.size && is_all_digits(grid_sample(grid, 0))) {
        static const char *const NAMES[FLEURS_COLUMNS] = {
            "sentence_id",    "file_name", "raw_transcription", "normalized_text", "characters",
            "duration_16khz", "gender"};
        for (size_t column = 0; column < FLEURS_COLUMNS; column++) {
            columns[column].name = NAMES[column];
        }
        corpus->format = "fleurs";
        grid->headed = true;
        return source_describe(grid->source, ", FLEURS");
    }
    const ReadOptions *options = grid->source->options;
    size_t count = corpus->columns.count;
    bool may_be_times = !options->id_column && !options->start_column;
    bool are_labels =
        count == 3 && is_decimal_time(grid_sample(grid, 0)) && is_decimal_time(second);
    size_t times = 0;
    if (are_labels || (may_be_times && count > 2 && holds_intervals(grid, 0))) {
        columns[times++].name = "start";
        columns[times++].name = "end";
    } else if (may_be_times && count > 1 && span_has(grid_sample(grid, 0), ':') &&
               holds_clocks(grid, 0)) {
        columns[times++].name = "time";
    }
    if (times && count == times + 1) {
        columns[times].name = "text";
    }
    grid->headed = times > 0;
    return source_describe(grid->source, ", no header");
}

static bool choose_ids(Grid *grid, ColumnLayout *layout, bool has_offsets) {
    grid->source->id_column = span_of(grid->source->options->id_column);
    if (grid->source->options->id_column) {
        return true;
    }
    infer_id(grid, layout, has_offsets);
    if (grid->headed || layout->id_count || layout->text == 0 || layout->start != NO_COLUMN ||
        grid_columns(grid) < 2) {
        return true;
    }
    return refuse_listing(
        grid,
        "cannot tell which column holds the ids, as there is no header and not every first cell "
        "has a digit",
        "id-column");
}

/* Where the column holds ranges, leaves it their starts and sets `*end` to a new column. */
static bool split_ranges(Grid *grid, size_t column, size_t *end) {
    Corpus *corpus = grid->corpus;
    Span range[2];
    if (!split_time_range(grid_sample(grid, column), range)) {
        return true;
    }
    *end = corpus->columns.count;
    if (!grid_widen(grid, *end + 1, 0)) {
        return false;
    }
    corpus->columns.items[*end].name = grid_name(grid, column);
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (split_time_range(grid_cell(grid, column, row), range)) {
            corpus->columns.items[column].values[row] = range[0];
            corpus->columns.items[*end].values[row] = range[1];
        }
    }
    return true;
}

/* Where the starts are in a column that has no usual name for them, the ends are in the same cell,
   in the next column or in the next row. */
static bool choose_times(Grid *grid, ColumnLayout *layout, bool *has_offsets) {
    const ReadOptions *options = grid->source->options;
    if (!choose(grid, options->start_column, "start-column", ROLE_START, &layout->start) ||
        !choose(grid, options->end_column, "end-column", ROLE_END, &layout->end) ||
        !choose(grid, options->duration_column, "duration-column", ROLE_DURATION,
                &layout->duration)) {
        return false;
    }
    if (options->start_column && layout->start == NO_COLUMN) {
        return true;
    }
    /* "offset" is a start in NeMo's manifests, and an end beside "onset". */
    size_t offset = grid_find(grid, ROLE_OFFSET);
    size_t range = grid_find(grid, ROLE_RANGE);
    *has_offsets = offset != NO_COLUMN && layout->start == NO_COLUMN;
    if (*has_offsets) {
        layout->start = offset;
    } else if (layout->end == NO_COLUMN && offset != layout->start && !options->end_column) {
        layout->end = offset;
    }
    Span ends[2];
    bool is_named =
        grid_find(grid, ROLE_PATH) != NO_COLUMN || grid_find(grid, ROLE_ID) != NO_COLUMN;
    bool by_range =
        layout->start == NO_COLUMN &&
        (is_named ? split_time_range(grid_sample(grid, range), ends) : holds_clocks(grid, range));
    layout->start = by_range ? range : layout->start;
    /* Under an unknown name, such a first column would pass for ids. */
    if (layout->start == NO_COLUMN && !is_named && !options->id_column && grid_columns(grid) > 2 &&
        !grid_meaning(grid, 0).role && !grid_meaning(grid, 1).role && grid_rows(grid) > 2 &&
        holds_intervals(grid, 0)) {
        layout->start = 0;
        layout->end = 1;
    }
    if (layout->start == NO_COLUMN || layout->end != NO_COLUMN) {
        return true;
    }
    bool is_unusual = (by_range || options->start_column) && layout->duration == NO_COLUMN;
    if (is_unusual && !options->end_column && holds_intervals(grid, layout->start)) {
        layout->end = layout->start + 1;
    }
    layout->ends_at_next = is_unusual && layout->end == NO_COLUMN;
    return split_ranges(grid, layout->start, &layout->end);
}

bool layout_choose(Grid *grid, ColumnLayout *layout) {
    const ReadOptions *options = grid->source->options;
    if (!grid->headed && !name_known_layout(grid)) {
        return false;
    }
    *layout = (ColumnLayout){.text = NO_COLUMN,
                             .recording = grid_find(grid, ROLE_RECORDING),
                             .channel = grid_find(grid, ROLE_CHANNEL),
                             .audio = grid_find(grid, ROLE_PATH)};
    bool has_offsets = false;
    if (!choose_times(grid, layout, &has_offsets) ||
        !choose(grid, options->speaker_column, "speaker-column", ROLE_SPEAKER, &layout->speaker) ||
        (options->id_column && !resolve_ids(grid, layout))) {
        return false;
    }
    bool ok = options->text_column
                  ? resolve(grid, span_of(options->text_column), "text-column", &layout->text)
                  : choose_named_text(grid, layout);
    if (!ok || !choose_ids(grid, layout, has_offsets) ||
        (layout->text == NO_COLUMN && !choose_last_text(grid, layout))) {
        return false;
    }
    if (layout->recording == NO_COLUMN && layout->start != NO_COLUMN) {
        layout->recording = layout->audio;
    }
    /* SegLST's name for it. Beside an audio file, or with no times, a session is only a label. */
    if (layout->recording == NO_COLUMN && layout->start != NO_COLUMN && grid->headed) {
        count_named(grid, span_of("session_id"), &layout->recording);
    }
    return true;
}

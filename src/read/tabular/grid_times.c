/* Reading a grid's times, and finding their unit. */
#include "read/tabular/grid_times.h"

#include "read/times.h"
#include "text/words.h"

/* Whole numbers that give a word more than this are milliseconds: nobody speaks so slowly in
   seconds. Below it, nobody speaks so quickly in milliseconds. */
static const double LEAST_MILLISECONDS_PER_WORD = 80;
/* Slower than this, whole numbers may be hundredths of a second. */
static const double MOST_SECONDS_PER_WORD = 15;
static const double USUAL_MILLISECONDS_PER_WORD = 150;

enum { ROWS_PACED = 10000 };

/* A cell that is no time is an error if the times are `needed`, and otherwise unknown. */
static bool read_column(Grid *grid, size_t column, bool needed, double *seconds) {
    Source *source = grid->source;
    Unit unit = column_meaning(span_of(grid_name(grid, column))).unit;
    double per_second = unit == UNIT_16_KHZ ? 16000 : (unit == UNIT_MILLISECONDS ? 1000 : 1);
    bool warned = false;
    for (size_t row = 0; row < grid->corpus->segments.count; row++) {
        Span cell = grid_cell(grid, column, row);
        if (parse_time(cell, &seconds[row])) {
            seconds[row] /= unit && span_has(cell, ':') ? 1 : per_second;
            continue;
        }
        seconds[row] = NAN;
        bool impossible = is_impossible_clock(cell);
        if (!cell.size || (warned && !impossible) ||
            place_in_list("nan na n/a null none -", cell)) {
            continue;
        }
        if (needed || impossible) {
            return fail_source(source, grid_line(grid, row),
                               "'%s' in the column '%s' is not a time; write seconds, as 62.5, or "
                               "a clock time, as 00:01:02.500",
                               excerpt(cell).text, grid_name(grid, column));
        }
        warn(source->listener, "%s:%zu: '%s' in the column '%s' is not a time, and is left unknown",
             source->path, grid_line(grid, row), excerpt(cell).text, grid_name(grid, column));
        warned = true;
    }
    return true;
}

/* Whether neither the column's name nor a colon in its first time gives the unit. */
static bool lacks_unit(const Grid *grid, size_t column) {
    return column != NO_COLUMN && !column_meaning(span_of(grid_name(grid, column))).unit &&
           !span_has(grid_sample(grid, column), ':');
}

static bool holds_bare_integers(const Grid *grid, size_t column) {
    for (size_t row = 0; row < grid->corpus->segments.count; row++) {
        Span cell = grid_cell(grid, column, row);
        if (cell.size && !is_all_digits(cell)) {
            return false;
        }
    }
    return true;
}

/* In the file's own unit. `starts` is NULL when `ends` are durations. */
static double time_per_word(const Grid *grid, const ColumnLayout *layout, const double *starts,
                            const double *ends) {
    double total = 0;
    double words = 0;
    for (size_t row = 0; row < size_min(grid->corpus->segments.count, ROWS_PACED); row++) {
        double length = ends[row] - (starts ? starts[row] : 0);
        if (!isnan(length)) {
            /* In scripts that have no spaces, a word is a few characters. */
            Span text = grid_cell(grid, layout->text, row);
            words += (double)size_max(size_max(count_words(text), text.size / 12), 1);
            total += length;
        }
    }
    return words > 0 ? total / words : 0;
}

/* Whisper writes just these three columns, and what it writes is no reference. */
static bool is_from_whisper(const Grid *grid, double pace) {
    const ReadOptions *options = grid->source->options;
    return (options->side == SIDE_HYPOTHESIS || options->inspecting) &&
           strcmp(grid->corpus->format, "tsv") == 0 && grid->width == 3 &&
           strcmp(grid_name(grid, 0), "start") == 0 && strcmp(grid_name(grid, 1), "end") == 0 &&
           strcmp(grid_name(grid, 2), "text") == 0 && pace >= USUAL_MILLISECONDS_PER_WORD;
}

/* Turns whole numbers into seconds if they are milliseconds, and warns of a pace that no unit fits.
 */
static bool settle_unit(Grid *grid, const ColumnLayout *layout, double *starts, double *ends) {
    double pace = time_per_word(grid, layout, starts, ends);
    bool stated = starts && strcmp(grid->corpus->format, "whisper") == 0;
    const char *name = grid_name(grid, starts ? layout->end : layout->duration);
    bool whole =
        starts ? holds_bare_integers(grid, layout->start) && holds_bare_integers(grid, layout->end)
               : holds_bare_integers(grid, layout->duration);
    if (!whole || (!stated && pace <= LEAST_MILLISECONDS_PER_WORD)) {
        if (pace > (whole ? MOST_SECONDS_PER_WORD : LEAST_MILLISECONDS_PER_WORD)) {
            warn_source(grid->source, 0, NULL,
                        "the numbers in '%s' are read as seconds, which gives %.0f s to a word; a "
                        "name that ends in _ms or _s states the unit",
                        name, pace);
        }
        return true;
    }
    for (size_t row = 0; row < grid->corpus->segments.count; row++) {
        ends[row] /= 1000;
        if (starts) {
            starts[row] /= 1000;
        }
    }
    if (!stated && !is_from_whisper(grid, pace)) {
        warn_source(
            grid->source, 0, NULL,
            "the numbers in '%s' are too large for seconds, and are read as milliseconds; a "
            "name that ends in _ms or _s states the unit",
            name);
    }
    return source_describe(grid->source, ", %s in milliseconds", starts ? "times" : "durations");
}

static bool read_durations_column(Grid *grid, const ColumnLayout *layout, bool needed) {
    Corpus *corpus = grid->corpus;
    if (!corpus_need_seconds(corpus, &corpus->durations)) {
        return fail_memory(grid->source->error);
    }
    if (!read_column(grid, layout->duration, needed, corpus->durations)) {
        return false;
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        corpus->durations[row] = corpus->durations[row] < 0 ? NAN : corpus->durations[row];
    }
    return !lacks_unit(grid, layout->duration) ||
           settle_unit(grid, layout, NULL, corpus->durations);
}

static bool check_order(Grid *grid, bool needed) {
    Corpus *corpus = grid->corpus;
    bool warned = false;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (!(corpus->ends[row] < corpus->starts[row])) {
            continue;
        }
        if (needed) {
            return fail_source(grid->source, grid_line(grid, row),
                               "the segment ends before it starts; correct the times");
        }
        if (!warned) {
            warn_source(grid->source, grid_line(grid, row), NULL,
                        "the segment ends before it starts, so its end is left unknown");
        }
        warned = true;
        corpus->ends[row] = NAN;
    }
    return true;
}

static bool read_starts_and_ends(Grid *grid, const ColumnLayout *layout, bool needed) {
    Corpus *corpus = grid->corpus;
    if (!corpus_need_times(corpus)) {
        return fail_memory(grid->source->error);
    }
    if (!read_column(grid, layout->start, needed, corpus->starts) ||
        (layout->end != NO_COLUMN && !read_column(grid, layout->end, needed, corpus->ends))) {
        return false;
    }
    if (lacks_unit(grid, layout->start) && lacks_unit(grid, layout->end) &&
        !settle_unit(grid, layout, corpus->starts, corpus->ends)) {
        return false;
    }
    bool known = false;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (layout->offset_in_id && isnan(corpus->starts[row])) {
            corpus->starts[row] = 0;
        }
        if (corpus->durations && isnan(corpus->ends[row])) {
            corpus->ends[row] = corpus->starts[row] + corpus->durations[row];
        }
        known |= !isnan(corpus->starts[row]);
    }
    if (known) {
        return check_order(grid, needed);
    }
    free(corpus->starts);
    free(corpus->ends);
    corpus->starts = corpus->ends = NULL;
    return true;
}

bool layout_read_times(Grid *grid, const ColumnLayout *layout) {
    bool needed = !layout->id_count || layout->offset_in_id;
    bool gives_ends = needed && layout->start != NO_COLUMN && layout->end == NO_COLUMN;
    return (layout->duration == NO_COLUMN ||
            read_durations_column(grid, layout,
                                  gives_ends || grid->source->options->duration_column)) &&
           (layout->start == NO_COLUMN || read_starts_and_ends(grid, layout, needed));
}

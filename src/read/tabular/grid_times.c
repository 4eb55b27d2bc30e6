/* Reading a grid's times, and finding their unit. */
#include "read/tabular/layout.h"

#include "read/times.h"

enum { ROWS_PACED = 10000 };

/* A cell that is no time is an error if the times are `needed`, and otherwise unknown. */
static bool read_column(Grid *grid, size_t column, const char *option, bool needed,
                        double *seconds) {
    Source *source = grid->source;
    Unit unit = grid_meaning(grid, column).unit;
    static const double PER_SECOND[] = {[UNIT_UNKNOWN] = 1,
                                        [UNIT_SECONDS] = 1,
                                        [UNIT_MILLISECONDS] = 1000,
                                        [UNIT_16_KHZ] = 16000,
                                        [UNIT_FRAMES] = 1};
    bool warned = false;
    for (size_t row = 0; row < grid_rows(grid); row++) {
        Span cell = grid_cell(grid, column, row);
        if (parse_time_with_unit(cell, &seconds[row])) {
            seconds[row] /= unit && states_unit(cell) ? 1 : PER_SECOND[unit];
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
                               excerpt(cell).text, grid_name(grid, column)) ||
                   offer_columns(grid, option, column);
        }
        warn(source->listener, "%s:%zu: '%s' in the column '%s' is not a time, and is left unknown",
             source->path, grid_line(grid, row), excerpt(cell).text, grid_name(grid, column));
        warned = true;
    }
    return true;
}

/* Whether neither the column's name nor the form of its first time gives the unit. */
static bool lacks_unit(const Grid *grid, size_t column) {
    return column != NO_COLUMN && !grid_meaning(grid, column).unit &&
           !states_unit(grid_sample(grid, column));
}

static bool holds_bare_integers(const Grid *grid, size_t column) {
    for (size_t row = 0; row < grid_rows(grid); row++) {
        Span cell = grid_cell(grid, column, row);
        if (cell.size && !is_all_digits(cell)) {
            return false;
        }
    }
    return true;
}

/* In the file's own unit. `starts` is NULL when `ends` are durations. */
static double total_time(const Grid *grid, const ColumnLayout *layout, const double *starts,
                         const double *ends, size_t *words) {
    double total = 0;
    for (size_t row = 0; row < size_min(grid_rows(grid), ROWS_PACED); row++) {
        double length = ends[row] - (starts ? starts[row] : 0);
        if (!isnan(length)) {
            *words += count_paced_words(grid_cell(grid, layout->text, row));
            total += length;
        }
    }
    return total;
}

/* Turns the numbers into seconds. A unit that is unclear is an error if the times are `needed`, and
   otherwise leaves them unknown. */
static bool infer_unit(Grid *grid, const ColumnLayout *layout, bool needed, double *starts,
                       double *ends) {
    size_t words = 0;
    double total = total_time(grid, layout, starts, ends, &words);
    size_t last_time = layout->end == NO_COLUMN ? layout->start : layout->end;
    size_t column = starts ? last_time : layout->duration;
    bool whole = holds_bare_integers(grid, column);
    bool stated = whole && starts && corpus_has_format(grid->corpus, "whisper");
    double per_second = stated ? 1000 : units_per_second(total, words, whole);
    bool unclear = per_second == 0;
    if (per_second == 1) {
        return true;
    }
    if (unclear) {
        Error problem;
        fail_input(needed ? grid->source->error : &problem, grid->source->path, 0,
                   "the unit of '%s' is unknown: a word takes %.0f, which fits neither seconds nor "
                   "milliseconds; a name that ends in _ms or _s states it",
                   grid_name(grid, column), total / (double)words);
        if (needed) {
            return false;
        }
        warn_source(grid->source, 0, NULL, "%s", problem.message);
    }
    for (size_t row = 0; row < grid_rows(grid); row++) {
        ends[row] = unclear ? NAN : ends[row] / 1000;
        if (starts) {
            starts[row] = unclear ? NAN : starts[row] / 1000;
        }
    }
    return unclear ||
           source_describe(grid->source, ", %s in milliseconds", starts ? "times" : "durations");
}

static bool read_durations_column(Grid *grid, const ColumnLayout *layout, bool needed) {
    Corpus *corpus = grid->corpus;
    if (!corpus_need_seconds(corpus, &corpus->durations)) {
        return fail_memory(grid->source->error);
    }
    if (!read_column(grid, layout->duration, "duration-column", needed, corpus->durations)) {
        return false;
    }
    for (size_t row = 0; row < corpus->segments.count; row++) {
        corpus->durations[row] = corpus->durations[row] < 0 ? NAN : corpus->durations[row];
    }
    return !lacks_unit(grid, layout->duration) ||
           infer_unit(grid, layout, needed, NULL, corpus->durations);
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
    if (!read_column(grid, layout->start, "start-column", needed, corpus->starts) ||
        (layout->end != NO_COLUMN &&
         !read_column(grid, layout->end, "end-column", needed, corpus->ends))) {
        return false;
    }
    for (size_t row = 1; layout->ends_at_next && row < corpus->segments.count; row++) {
        if (isnan(corpus->ends[row - 1]) && corpus->starts[row] >= corpus->starts[row - 1]) {
            corpus->ends[row - 1] = corpus->starts[row];
        }
    }
    if (lacks_unit(grid, layout->start) &&
        (lacks_unit(grid, layout->end) || layout->ends_at_next) &&
        !infer_unit(grid, layout, needed, corpus->starts, corpus->ends)) {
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

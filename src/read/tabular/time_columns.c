/* Knowing columns of times by their cells. */
#include "read/tabular/time_columns.h"

#include "read/times.h"

enum { ROWS_TRIED = 1000 };

bool holds_times(const Grid *grid, size_t column) {
    double time = 0;
    return holds_clocks(grid, column) || parse_time_with_unit(grid_sample(grid, column), &time);
}

bool holds_clocks(const Grid *grid, size_t column) {
    Span sample = grid_sample(grid, column);
    Span range[2];
    double time = 0;
    return split_time_range(sample, range) ||
           (span_has(sample, ':') && parse_time(sample, &time) && time < LATEST_FIRST_CLOCK);
}

/* An id and a speaker's number, or an id and a duration, would run backwards or overlap. */
bool holds_intervals(const Grid *grid, size_t column) {
    size_t rows = size_min(grid->corpus->segments.count, ROWS_TRIED);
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

bool split_ranges(Grid *grid, size_t column, size_t *end) {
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

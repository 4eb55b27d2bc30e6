/* Rows that Audacity and Praat write beside those with speech. */
#include "read/tabular/label_rows.h"

#include "read/times.h"

enum { LABEL_CELLS = 3 };

static const char FREQUENCY_MARK[] = "\\";

bool starts_audacity_row(Span first, Span second) {
    double time = 0;
    return (span_is(first, FREQUENCY_MARK) ||
            (!is_all_digits(first) && parse_time(first, &time))) &&
           !is_all_digits(second) && parse_time(second, &time);
}

static bool drop_rows_with(Grid *grid, size_t column, const char *cell) {
    bool *dropped = array_new(grid->corpus->segments.count, sizeof *dropped);
    if (!dropped) {
        return fail_memory(grid->source->error);
    }
    for (size_t row = 0; row < grid->corpus->segments.count; row++) {
        dropped[row] = span_is(grid_cell(grid, column, row), cell);
    }
    corpus_drop(grid->corpus, dropped);
    free(dropped);
    return true;
}

bool tidy_audacity_labels(Grid *grid) {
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
    return drop_rows_with(grid, 0, FREQUENCY_MARK);
}

bool drop_praat_silence(Grid *grid) {
    size_t texts = grid_find(grid, ROLE_TEXT);
    return texts == NO_COLUMN || !corpus_column(grid->corpus, span_of("tmin")) ||
           !corpus_column(grid->corpus, span_of("tmax")) || drop_rows_with(grid, texts, "?");
}

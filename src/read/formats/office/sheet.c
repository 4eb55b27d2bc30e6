/* Laying cells in a grid, or sampling them. */
#include "read/formats/office/sheet.h"

#include "read/tabular/tier_rows.h"

enum { CELLS_SHOWN = 4, ROWS_SHOWN = 2, CELLS_SAMPLED = 400, LONGEST_GAP = 1000 };

void add_clock_time(double seconds, Buffer *out) {
    long long total = llround(seconds * 1000);
    buffer_format(out, "%02lld:%02lld:%02lld.%03lld", total / 3600000, total / 60000 % 60,
                  total / 1000 % 60, total % 1000);
}

/* The file leaves out empty rows, which are segments in a sheet of one column. */
static bool reach_row(Sheet *sheet, size_t row) {
    Grid *grid = &sheet->grid;
    bool any = grid->corpus->segments.count > 0;
    if (any && row <= sheet->last_row) {
        return row == sheet->last_row ||
               fail_source(
                   grid->source, row,
                   "a cell of this row is out of order; the file is damaged, so save it again");
    }
    bool fills_gap =
        any && grid->corpus->columns.count == 1 && row - sheet->last_row <= LONGEST_GAP;
    bool ok = true;
    for (size_t next = fills_gap ? sheet->last_row + 1 : row; ok && next <= row; next++) {
        ok = grid_add_row(grid, next);
    }
    sheet->last_row = row;
    return ok;
}

static void add_to_sample(Sheet *sheet, size_t row, Span text) {
    SheetSample *sample = sheet->sample;
    bool same_row = sheet->sampled++ && row == sheet->last_row;
    sheet->last_row = row;
    sheet->sampled_rows += !same_row;
    sheet->sampled_in_row = same_row ? sheet->sampled_in_row + 1 : 1;
    if (sheet->sampled_rows <= ROWS_SHOWN && sheet->sampled_in_row <= CELLS_SHOWN) {
        buffer_add_text(&sample->cells, same_row ? " | " : (sample->cells.size ? " / " : ""));
        buffer_add_text(&sample->cells, excerpt(text).text);
    }
    sample->has_columns |= same_row;
    sample->names_text |= names_text(text, sheet->grid.source->options);
}

bool sheet_add(Sheet *sheet, Address at, Span text) {
    if (!trim_white_space(text).size) {
        return true;
    }
    if (sheet->sample) {
        add_to_sample(sheet, at.row, text);
        sheet->done = sheet->sampled == CELLS_SAMPLED;
        return buffer_check(&sheet->sample->cells, sheet->grid.source->error);
    }
    return reach_row(sheet, at.row) && grid_set(&sheet->grid, at.column, text);
}

bool sheet_merge(Sheet *sheet, CellRange range) {
    return ARRAY_PUSH(sheet->merged, range) || fail_memory(sheet->grid.source->error);
}

/* Whether a column near the top is headed as one whose value several rows share. */
static bool is_shared_column(const Grid *grid, size_t column) {
    for (size_t row = 0; row < size_min(grid->corpus->segments.count, HEADER_ROWS); row++) {
        Span cell = grid_cell(grid, column, row);
        Role role = column_meaning(cell).role;
        if (role ||
            (cell.size && similar_name(cell, span_of(grid->source->options->speaker_column)))) {
            return !role || role == ROLE_SPEAKER || role == ROLE_RECORDING || role == ROLE_PATH ||
                   role == ROLE_OTHER;
        }
    }
    return false;
}

static size_t first_row_from(const Grid *grid, size_t line) {
    size_t low = 0;
    for (size_t high = grid->corpus->segments.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (grid_line(grid, middle) < line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A merged speaker holds for all its rows, but a merged text is said once. */
static void fill_merged(Sheet *sheet) {
    Grid *grid = &sheet->grid;
    size_t count = grid->corpus->segments.count;
    for (size_t i = 0; i < sheet->merged.count; i++) {
        CellRange range = sheet->merged.items[i];
        size_t top = first_row_from(grid, range.first.row);
        if (top == count || grid_line(grid, top) != range.first.row ||
            !is_shared_column(grid, range.first.column)) {
            continue;
        }
        Span *cells = grid->corpus->columns.items[range.first.column].values;
        for (size_t row = top + 1;
             row < count && grid_line(grid, row) <= range.last.row && !cells[row].data; row++) {
            cells[row] = cells[top];
        }
    }
}

bool sheet_read(Source *source, SheetFiller *fill, void *context, size_t number,
                SheetSample *sample) {
    Sheet sheet = {.grid = {.source = source, .corpus = source->corpus, .kind = GRID_SHEET},
                   .sample = sample};
    bool ok = fill(context, number, &sheet);
    if (ok && !sample) {
        fill_merged(&sheet);
        ok = grid_read(&sheet.grid);
    }
    free(sheet.merged.items);
    return ok;
}

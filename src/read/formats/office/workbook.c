/* Finding the sheet that holds the transcript, and laying its cells in a grid. */
#include "read/formats/office/office.h"
#include "read/tabular/grid.h"

enum { CELLS_SHOWN = 4, ROWS_SHOWN = 2, CELLS_SAMPLED = 400, LONGEST_GAP = 1000 };

bool workbook_add_sheet(Workbook *book, Span name, bool hidden, const char *part) {
    Source *source = book->archive.source;
    if (book->sheets.count == MAX_COLUMNS) {
        return fail_source(source, 0, "past the limit of %d %ss; split the file", MAX_COLUMNS,
                           book->noun);
    }
    return source_own(source, &name) &&
           (ARRAY_PUSH(book->sheets, (Sheet){.name = name, .hidden = hidden, .part = part}) ||
            fail_memory(source->error));
}

bool workbook_add_cell(Workbook *book, SheetCell cell) {
    Source *source = book->archive.source;
    if (cell.at.row > MAX_SEGMENTS) {
        return fail_source(source, 0, "past the limit of %d rows; split the file", MAX_SEGMENTS);
    }
    Sheet *sheet = last_sheet(book);
    return archive_expand(&book->archive, sizeof cell + cell.text.size) &&
           (ARRAY_PUSH(sheet->cells, cell) || fail_memory(source->error));
}

void workbook_free(Workbook *book) {
    archive_close(&book->archive);
    for (size_t i = 0; i < book->sheets.count; i++) {
        free(book->sheets.items[i].cells.items);
    }
    free(book->sheets.items);
}

/* The file leaves out empty rows, which are segments in a sheet of one column. */
static bool reach_row(Grid *grid, size_t row) {
    size_t count = grid->corpus->segments.count;
    size_t last = count ? grid_line(grid, count - 1) : 0;
    if (count && row <= last) {
        return row == last ||
               fail_source(
                   grid->source, row,
                   "a cell of this row is out of order; the file is damaged, so save it again");
    }
    bool fills_gap = count && grid->corpus->columns.count == 1 && row - last <= LONGEST_GAP;
    bool ok = true;
    for (size_t next = fills_gap ? last + 1 : row; ok && next <= row; next++) {
        ok = grid_add_row(grid, next);
    }
    return ok;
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
static void fill_merged(Grid *grid, SheetCell merged) {
    size_t count = grid->corpus->segments.count;
    size_t top = first_row_from(grid, merged.at.row);
    if (top == count || grid_line(grid, top) != merged.at.row ||
        !is_shared_column(grid, merged.at.column)) {
        return;
    }
    Span *cells = grid->corpus->columns.items[merged.at.column].values;
    size_t last = merged.at.row + merged.rows_below;
    for (size_t row = top + 1; row < count && grid_line(grid, row) <= last && !cells[row].data;
         row++) {
        cells[row] = cells[top];
    }
}

static bool read_sheet(Source *source, const Sheet *sheet) {
    Grid grid = {.source = source, .corpus = source->corpus, .kind = GRID_SHEET};
    const SheetCell *cells = sheet->cells.items;
    for (size_t i = 0; i < sheet->cells.count; i++) {
        if (trim_white_space(cells[i].text).size &&
            !(reach_row(&grid, cells[i].at.row) &&
              grid_set(&grid, cells[i].at.column, cells[i].text))) {
            return false;
        }
    }
    for (size_t i = 0; i < sheet->cells.count; i++) {
        if (cells[i].rows_below) {
            fill_merged(&grid, cells[i]);
        }
    }
    return grid_read(&grid);
}

static Sheet *find_sheet(const Workbook *book, Span name) {
    Sheet *alike = NULL;
    for (size_t i = 0; i < book->sheets.count; i++) {
        Sheet *sheet = &book->sheets.items[i];
        if (same_name(name, sheet->name)) {
            return sheet;
        }
        alike = similar_name(name, sheet->name) ? sheet : alike;
    }
    uint64_t number = 0;
    if (!alike && span_to_unsigned(name, &number) && number >= 1 && number <= book->sheets.count) {
        return &book->sheets.items[number - 1];
    }
    return alike;
}

/* What the top of a sheet shows. */
typedef struct {
    Buffer cells;     /* the first few; nothing when the sheet is empty */
    bool names_text;  /* some cell names the column of the text */
    bool has_columns; /* some row has several cells */
} SheetSample;

static SheetSample sample_sheet(const Sheet *sheet, const ReadOptions *options) {
    SheetSample sample = {0};
    size_t last_row = 0;
    size_t rows = 0;
    size_t in_row = 0;
    for (size_t i = 0, taken = 0; i < sheet->cells.count && taken < CELLS_SAMPLED; i++) {
        SheetCell cell = sheet->cells.items[i];
        if (!trim_white_space(cell.text).size) {
            continue;
        }
        bool same_row = taken++ && cell.at.row == last_row;
        last_row = cell.at.row;
        rows += !same_row;
        in_row = same_row ? in_row + 1 : 1;
        if (rows <= ROWS_SHOWN && in_row <= CELLS_SHOWN) {
            buffer_add_text(&sample.cells, same_row ? " | " : (rows > 1 ? " / " : ""));
            buffer_add_text(&sample.cells, excerpt(cell.text).text);
        }
        sample.has_columns |= same_row;
        sample.names_text |= names_text(cell.text, options);
    }
    return sample;
}

/* The visible sheets that have cells. */
typedef struct {
    size_t filled;
    size_t headed;       /* name a column of text */
    size_t with_columns; /* do not, but may be a transcript under other names */
    Sheet *best;
} SheetCounts;

/* Also offers each sheet that has cells. */
static bool count_sheets(Workbook *book, SheetCounts *counts, Error *question) {
    Source *source = book->archive.source;
    bool ok = true;
    for (size_t i = 0; ok && i < book->sheets.count; i++) {
        Sheet *sheet = &book->sheets.items[i];
        ok = !book->load || book->load(book, sheet, CELLS_SAMPLED);
        SheetSample sample = sample_sheet(sheet, source->options);
        if (sample.cells.size) {
            offer_source(source, question, "sheet", sheet->name, "%s%s",
                         sheet->hidden ? "(hidden) " : "", buffer_text(&sample.cells));
        }
        if (sample.cells.size && !sheet->hidden) {
            counts->best = sample.names_text || !counts->headed ? sheet : counts->best;
            counts->filled++;
            counts->headed += sample.names_text;
            counts->with_columns += sample.has_columns && !sample.names_text;
        }
        ok = ok && buffer_check(&sample.cells, source->error);
        buffer_free(&sample.cells);
    }
    return ok;
}

/* A sheet of notes beside the transcript leaves no ambiguity, but another with columns does. */
static bool choose_sheet(Workbook *book, Sheet **sheet) {
    Source *source = book->archive.source;
    const char *name = source->options->sheet;
    *sheet = name ? find_sheet(book, span_of(name)) : book->sheets.items;
    if (name ? *sheet != NULL : book->sheets.count == 1) {
        return true;
    }
    SheetCounts counts = {0};
    Error question;
    if (name) {
        fail_input(&question, source->path, 0, "there is no %s '%s'", book->noun, name);
    } else {
        fail_input(&question, source->path, 0, "cannot tell which %s holds the transcript",
                   book->noun);
    }
    if (!count_sheets(book, &counts, &question)) {
        return false;
    }
    if (!question.choice_count) {
        return fail_source(source, 0, "the workbook is empty");
    }
    *sheet = counts.best;
    if (name || (counts.filled != 1 && (counts.headed != 1 || counts.with_columns))) {
        *source->error = question;
        return false;
    }
    if (counts.filled > 1) {
        warn_source(source, 0, excerpt(counts.best->name).text,
                    "only one %s has a column of text, and is read", book->noun);
    }
    return true;
}

bool workbook_read(Workbook *book) {
    Source *source = book->archive.source;
    Sheet *sheet = NULL;
    return choose_sheet(book, &sheet) && sheet &&
           source_describe(source, ", %s '%s'", book->noun, excerpt(sheet->name).text) &&
           (!book->load || book->load(book, sheet, SIZE_MAX)) && read_sheet(source, sheet);
}

/* Rows of cells, from delimited text, spreadsheets or JSON records. The cells are first laid in
   the corpus's columns, a segment to a row, and then given their roles. A cell that its row lacks
   has NULL data. */
#pragma once

#include "read/source.h"
#include "read/tabular/names.h"

#define NO_COLUMN SIZE_MAX

/* A header is sought in this many rows. */
enum { HEADER_ROWS = 40 };

typedef enum { GRID_DELIMITED, GRID_SHEET, GRID_RECORDS } GridKind;

typedef struct {
    Source *source;
    Corpus *corpus;
    GridKind kind;
    bool headed;
    bool has_hash; /* some cell starts as a spreadsheet's errors do */
    size_t width;  /* the cells of the header, or else of the first row */
} Grid;

bool grid_add_row(Grid *grid, size_t line);
/* Adds nameless columns until there are `count`. */
bool grid_widen(Grid *grid, size_t count, size_t line);

/* Sets a cell of the last row, trimmed, so that later steps need not look at its bytes. */
static inline bool grid_set(Grid *grid, size_t column, Span cell) {
    Corpus *corpus = grid->corpus;
    size_t row = corpus->segments.count - 1;
    if (column >= corpus->columns.count &&
        !grid_widen(grid, column + 1, corpus->segments.items[row].line)) {
        return false;
    }
    cell = trim_white_space(cell);
    grid->has_hash |= cell.size && cell.data[0] == '#';
    corpus->columns.items[column].values[row] = cell;
    return true;
}

static inline size_t grid_rows(const Grid *grid) {
    return grid->corpus->segments.count;
}

static inline size_t grid_columns(const Grid *grid) {
    return grid->corpus->columns.count;
}

static inline Span grid_cell(const Grid *grid, size_t column, size_t row) {
    return column < grid->corpus->columns.count ? grid->corpus->columns.items[column].values[row]
                                                : (Span){NULL, 0};
}

static inline const char *grid_name(const Grid *grid, size_t column) {
    return grid->corpus->columns.items[column].name;
}

static inline size_t grid_line(const Grid *grid, size_t row) {
    return grid->corpus->segments.items[row].line;
}

/* The first cell of a column that is not blank, or an empty one. */
Span grid_sample(const Grid *grid, size_t column);

/* What a column's name says that it holds. */
Meaning grid_meaning(const Grid *grid, size_t column);

/* The likeliest column of a role, or NO_COLUMN. */
size_t grid_find(const Grid *grid, Role role);

/* "#2" is the second column, and says that the first row is no header. */
#define NO_HEADER_MARK "#"

/* The number in such a name, or 0. */
size_t headless_column(Span name);

/* Names the columns from the header, if there is one, and removes it with the rows above it and
   the blank rows. */
bool grid_take_header(Grid *grid);

/* Whether a row is to be removed. */
typedef bool RowTest(const Grid *grid, size_t row, void *context);

/* Tests every row, in order, and then removes those that passed. */
bool grid_drop_rows(Grid *grid, RowTest *test, void *context);

/* Whether the cell is a time with a fraction or a colon, which an id seldom has. */
bool is_decimal_time(Span cell);

/* Audacity may follow a label with a row of frequencies, which starts with this cell. */
#define FREQUENCY_MARK "\\"

/* Whether a row's first two cells are the times of an Audacity label, or its frequencies. */
bool starts_audacity_row(Span first, Span second);

/* Turns the cells, whose columns have their names, into segments. */
bool grid_to_segments(Grid *grid);

/* Makes segments of rows as a file has them: from ELAN's or Praat's export if they are one, and
   otherwise by grid_take_header and grid_to_segments. */
bool grid_read(Grid *grid);

/* Follows a refusal of a corpus that has no times. Offers, as `option`, each column that would give
   them with the one after it. */
void offer_start_columns(const Corpus *corpus, const char *option, Error *error);

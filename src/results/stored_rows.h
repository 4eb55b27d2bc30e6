/* Reading back a CSV table of a results folder, row by row. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "read/tabular/cells.h"

typedef ARRAY(Span) StoredRow;

/* Start from zero. */
typedef struct {
    Buffer content;
    const char *name; /* for messages */
    bool exact;       /* no ' was put before formulas */
    Cutter cutter;
    StoredRow header, row; /* their cells last as long as the table */
    size_t line;           /* of `row` */
} StoredRows;

/* Reads the header from `content`, which the caller has filled with the file's bytes. */
bool stored_rows_start(StoredRows *rows, Error *error);

static inline bool stored_rows_has_row(const StoredRows *rows) {
    return cutter_has_row(&rows->cutter);
}

/* Refuses a row whose cells are not as many as the header's. */
bool stored_rows_next(StoredRows *rows, Error *error);

/* The current row's cell in the named column; its data is NULL when there is no such column. */
Span stored_cell(const StoredRows *rows, Span column);
Span stored_text(const StoredRows *rows, const char *column);
/* NaN unless the cell is a number. */
double stored_number(const StoredRows *rows, const char *column);

void stored_rows_free(StoredRows *rows);

/* Reading back a CSV table of a results folder, row by row. */
#ifndef ORTHOFOLD_REPORT_STORED_TABLE_H
#define ORTHOFOLD_REPORT_STORED_TABLE_H

#include "base/array.h"
#include "base/buffer.h"
#include "read/tabular/cells.h"

typedef ARRAY(Span) Row;

/* Start from zero. */
typedef struct {
    Buffer content;
    const char *name; /* for messages */
    bool exact;       /* no ' was put before formulas */
    Cutter cutter;
    Row header, row; /* their cells last as long as the table */
    size_t line;     /* of `row` */
} StoredTable;

/* Reads the header from `content`, which the caller has filled with the file's bytes. */
bool stored_table_start(StoredTable *table, Error *error);

static inline bool stored_table_has_row(const StoredTable *table) {
    return cutter_has_row(&table->cutter);
}

/* Refuses a row whose cells are not as many as the header's. */
bool stored_table_next(StoredTable *table, Error *error);

/* The current row's cell in the named column; its data is NULL when there is no such column. */
Span stored_cell(const StoredTable *table, Span column);
Span stored_text(const StoredTable *table, const char *column);
/* NaN unless the cell is a number. */
double stored_number(const StoredTable *table, const char *column);

void stored_table_free(StoredTable *table);

#endif

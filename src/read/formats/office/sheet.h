/* One sheet of a spreadsheet, or one table of a document, as its cells arrive. */
#pragma once

#include "read/tabular/grid.h"

/* Columns count from 0, and rows from 1. */
typedef struct {
    size_t column, row;
} Address;

typedef struct {
    Address first, last;
} CellRange;

/* What the top of a sheet shows. */
typedef struct {
    Buffer cells;     /* the first few; nothing when the sheet is empty */
    bool names_text;  /* some cell names the column of the text */
    bool has_columns; /* some row has several cells */
} SheetSample;

typedef struct {
    Grid grid;
    SheetSample *sample; /* when set, only the first cells are wanted, and go here */
    size_t sampled, sampled_rows, sampled_in_row;
    bool done;       /* no more cells are wanted */
    size_t last_row; /* that has a cell */
    ARRAY(CellRange) merged;
} Sheet;

/* Cells come row by row. The text must last as long as the corpus. */
bool sheet_add(Sheet *sheet, Address at, Span text);
bool sheet_merge(Sheet *sheet, CellRange range);

/* Appends what a cell that is formatted as a time holds. */
void add_clock_time(double seconds, Buffer *out);

/* Gives `sheet` the cells of the file's sheet of that number, from 0. */
typedef bool SheetFiller(void *context, size_t number, Sheet *sheet);

/* Reads a sheet into the corpus, or else fills `sample`, which is empty. */
bool sheet_read(Source *source, SheetFiller *fill, void *context, size_t number,
                SheetSample *sample);

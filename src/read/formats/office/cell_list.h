/* The cells of a file that has all its sheets in one part, kept until a sheet is chosen. */
#pragma once

#include "read/formats/office/archive.h"
#include "read/formats/office/sheets.h"

typedef struct {
    Address at;
    size_t rows_below; /* that are merged with it */
    Span text;
} ListedCell;

/* Must not move once it is open. */
typedef struct {
    Archive archive;
    Sheets sheets;
    ARRAY(ListedCell) cells;
    ARRAY(size_t) starts; /* each sheet's first cell */
} CellList;

/* Opens the source's archive. The caller closes the list, also after a failure. */
bool cell_list_open(CellList *list, Source *source, const char *noun);

bool cell_list_start_sheet(CellList *list, Span name, bool hidden);

/* Adds to the last sheet. The cell counts towards the limit on what the archive expands to. */
bool cell_list_add(CellList *list, ListedCell cell);

void cell_list_close(CellList *list);

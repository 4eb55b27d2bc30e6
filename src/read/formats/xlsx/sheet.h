/* Reading or sampling one sheet of a workbook. */
#ifndef ORTHOFOLD_READ_FORMATS_XLSX_SHEET_H
#define ORTHOFOLD_READ_FORMATS_XLSX_SHEET_H

#include "read/formats/xlsx/workbook.h"

/* Reads a sheet into the corpus. */
bool sheet_read(Workbook *workbook, const char *part);

/* What the top of a sheet shows. */
typedef struct {
    Buffer cells;     /* the first few; nothing when the sheet is empty */
    bool names_text;  /* some cell names the column of the text */
    bool has_columns; /* some row has several cells */
} SheetSample;

/* Fills a sample that is empty. */
bool sheet_sample(Workbook *workbook, const char *part, SheetSample *sample);

#endif

/* The sheets or tables of a file, and choosing among them. */
#pragma once

#include "read/formats/office/sheet.h"

typedef struct {
    Span name;
    bool hidden;
} SheetEntry;

/* Set the first group, and zero the rest. The owner frees `list.items`. */
typedef struct {
    Source *source;
    const char *noun; /* "sheet" or "table" */
    SheetFiller *fill;
    void *context;

    ARRAY(SheetEntry) list;
} Sheets;

/* Copies the name. */
bool sheets_add(Sheets *sheets, Span name, bool hidden);

/* Reads the sheet that --sheet names, or else the only one with a transcript. Otherwise lists them.
 */
bool sheets_read(Sheets *sheets);

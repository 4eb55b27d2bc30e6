/* What .xlsx, .ods and .docx files share: a ZIP archive of XML parts, and sheets of cells. */
#pragma once

#include "read/formats/xml.h"

/* The source's bytes as a ZIP archive. Must not move while it is open. */
typedef struct {
    Source *source;
    void *zip;
    size_t at;       /* in the source's bytes */
    size_t expanded; /* by all reads so far */
} Archive;

/* The first name in an archive's directory that starts and ends so, or nothing. */
Span archive_find(Span bytes, const char *start, const char *end);

/* Opens the source's bytes. The caller closes the archive, also after a failure. */
bool archive_open(Archive *archive, Source *source);

/* Appends the names of the parts, and one part's bytes. */
bool archive_list(Archive *archive, Strings *names);
bool archive_read(Archive *archive, const char *part, Buffer *content);

/* Walks a part, whose name's case does not count, unless it is absent and not `required`. */
bool archive_walk(Archive *archive, const char *part, bool required, Xml *xml);

/* Counts bytes that the archive stands for, and refuses it once they are past the limit. */
bool archive_expand(Archive *archive, size_t bytes);

void archive_close(Archive *archive);

/* Columns count from 0, and rows from 1. */
typedef struct {
    size_t column, row;
} Address;

typedef struct {
    Address at;
    size_t rows_below; /* that are merged with it; a merge may also come later, with no text */
    Span text;         /* lasts as long as the corpus */
} SheetCell;

/* A sheet of a spreadsheet, or a table of a document. */
typedef struct {
    Span name;
    bool hidden;
    const char *part;       /* in the archive, where it has one of its own */
    ARRAY(SheetCell) cells; /* row by row */
} Sheet;

typedef struct Workbook Workbook;

/* Set `noun`, and for sheets that have parts `load` and `context`. Zero the rest. */
struct Workbook {
    const char *noun; /* "sheet" or "table" */
    /* Reads a sheet's cells anew, and stops when it has `most`. */
    bool (*load)(Workbook *book, Sheet *sheet, size_t most);
    void *context;
    Archive archive;
    ARRAY(Sheet) sheets;
};

/* Copies the name. */
bool workbook_add_sheet(Workbook *book, Span name, bool hidden, const char *part);

static inline Sheet *last_sheet(const Workbook *book) {
    return &book->sheets.items[book->sheets.count - 1];
}

/* Adds to the last sheet. The cell counts towards the limit on what the archive expands to. */
bool workbook_add_cell(Workbook *book, SheetCell cell);

/* Reads the sheet that --sheet names, or else the only one with a transcript, into the corpus. */
bool workbook_read(Workbook *book);

/* Closes the archive too. */
void workbook_free(Workbook *book);

/* Appends what a cell that is formatted as a time holds. */
void add_clock_time(double seconds, Buffer *out);

/* Appends an xlsx cell's number as Excel's format `code` shows it, but never rounded. `from_1904`
   says that the workbook's dates count from then. */
void add_formatted_number(Span value, Span code, bool from_1904, Buffer *out);

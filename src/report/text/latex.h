/* A document's tables as the styles read them, and the style LaTeX. It needs no package, and stays
   within the text block of the class `article`. */
#pragma once

#include "report/text/document.h"

enum { MAX_TABLE_COLUMNS = 32 };

typedef struct {
    const Passage *cells;            /* row by row, the titles first */
    size_t column_count, row_count;  /* the titles are a row */
    size_t shown[MAX_TABLE_COLUMNS]; /* the columns that are not empty */
    size_t shown_count;
} DocumentTable;

/* `column` counts the shown columns, here and below. */
static inline Span table_cell(const DocumentTable *table, size_t row, size_t column) {
    return table->cells[row * table->column_count + table->shown[column]].text;
}

static inline bool table_is_numeric(const DocumentTable *table, size_t column) {
    return table->cells[table->shown[column]].kind == PASSAGE_NUMBER_COLUMN;
}

/* A comment that says which engine the document's characters need. */
void latex_add_preamble(const Document *document, Buffer *out);
/* A heading, a paragraph or a verbatim line. */
void latex_add_text(const Passage *passage, Buffer *out);
void latex_add_table(const DocumentTable *table, Buffer *out);

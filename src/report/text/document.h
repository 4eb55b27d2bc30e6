/* Headings, paragraphs and tables, written once and shown on a terminal, as Markdown or as LaTeX.
   All text is plain: each style escapes it. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "stats/interval.h"

typedef enum { STYLE_TERMINAL, STYLE_COLOUR, STYLE_MARKDOWN, STYLE_LATEX } Style;

typedef enum {
    PASSAGE_HEADING,
    PASSAGE_PARAGRAPH,
    PASSAGE_VERBATIM,
    PASSAGE_TABLE,
    PASSAGE_TEXT_COLUMN,
    PASSAGE_NUMBER_COLUMN,
    PASSAGE_CELL
} PassageKind;

typedef struct {
    PassageKind kind;
    Span text;
} Passage;

/* Zero is empty. A failed allocation is remembered, as in a Buffer. */
typedef struct {
    ARRAY(Passage) passages;
    Arena arena;
    Buffer scratch;
} Document;

void document_heading(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);
/* Wrapped on a terminal. */
void document_paragraph(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);
/* One line that is never wrapped. */
void document_verbatim(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);

/* Starts a table. `columns` is the titles with `|` between; `>` before a title aligns its column
   to the right: "System|>WER %". The cells follow row by row. A column whose cells are all empty
   is not shown. */
void document_table(Document *document, const char *columns);
/* Adds a column that is aligned to the right, before the first cell. */
void document_number_column(Document *document, const char *title);
void document_cell(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);
void document_text_cell(Document *document, const char *text);
/* With commas between thousands. */
void document_count_cell(Document *document, uint64_t count);

/* Frees a buffer in which some of the document's text was put together, and remembers its failure.
 */
void document_take_scratch(Document *document, Buffer *buffer);

/* Adds a paragraph that was put together in `text`, unless it is empty, and frees that. */
void document_take_paragraph(Document *document, Buffer *text);

/* Short strings held by value, for use as arguments. NaN gives "n/a". */
typedef struct {
    char text[64];
} Figure;

Figure as_count(uint64_t count);
/* 0.1234 as "12.34", and as "+12.34". */
Figure as_percent(double fraction);
Figure as_points(double fraction);
/* "12.34 to 13.56", with each end as `as_end` gives it; empty when there is none. */
Figure as_interval(Interval interval, Figure (*as_end)(double));

void document_free(Document *document);

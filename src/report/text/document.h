/* Headings, paragraphs and tables, written once and shown on a terminal, as Markdown, as LaTeX or
   in report.html. All text is plain: each style escapes it. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "stats/stats.h"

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

/* Zero is empty. */
typedef struct {
    ARRAY(Passage) passages;
    Arena arena;
    /* Whatever is appended here starts the next passage that is added. It also remembers a failed
       allocation anywhere in the document. */
    Buffer text;
    bool wide; /* tables have all their columns, because they need not fit a terminal or paper */
} Document;

/* Makes a passage of `text` alone. An empty paragraph is left out. */
void document_end(Document *document, PassageKind kind);

void document_heading(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);
/* Wrapped on a terminal. */
void document_paragraph(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);
/* One line that is never wrapped. */
void document_verbatim(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);

/* Starts a table. `columns` is the titles with `|` between; `>` before a title aligns its column
   to the right: "System|>WER %". The cells follow row by row. A column whose cells are all empty
   is not shown. */
void document_table(Document *document, const char *columns);
void document_cell(Document *document, const char *format, ...) PRINTF_LIKE(2, 3);
void document_text_cell(Document *document, const char *text);
/* With commas between thousands. */
void document_count_cell(Document *document, uint64_t count);
/* A cell for each of the strings. */
#define document_cells(document, ...)                                                              \
    document_cell_list(document, (const char *const[]){__VA_ARGS__},                               \
                       COUNT_OF(((const char *const[]){__VA_ARGS__})))
void document_cell_list(Document *document, const char *const *cells, size_t count);

/* Short strings held by value, for use as arguments. NaN gives "n/a". */
typedef struct {
    char text[64];
} Figure;

Figure as_count(uint64_t count);
/* 0.1234 as "12.34", and as "+12.34". */
Figure as_percent(double fraction);
Figure as_points(double fraction);
/* As "12.34%". */
Figure as_percent_with_sign(double fraction);
/* "12.34 to 13.56", with each end as `as_end` gives it; empty when there is none. */
Figure as_interval(Interval interval, Figure (*as_end)(double));

void document_render(const Document *document, Style style, Buffer *out);
void document_free(Document *document);

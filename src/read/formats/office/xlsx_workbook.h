/* What the sheets of an xlsx workbook share. */
#pragma once

#include "read/formats/office/archive.h"

/* How a style shows a number. */
typedef struct {
    enum { SHOWN_PLAIN, SHOWN_TIME, SHOWN_DATE } kind;
    size_t digits; /* the least, where the format is like "000" */
} NumberStyle;

typedef struct {
    Source *source;
    Archive archive;
    ARRAY(Span) strings;
    ARRAY(NumberStyle) styles;
    bool from_1904; /* dates count from then */
} Workbook;

bool workbook_read_strings(Workbook *workbook, const char *part);
bool workbook_read_styles(Workbook *workbook, const char *part);

/* Follows the runs of rich text; the text of a phonetic guide is left out. Call for each element's
   start and end. `*in_guide` starts false. */
void follow_rich_text(Xml *xml, const char *name, bool starts, bool *in_guide);

/* Keeps gathered text for the corpus, with escapes such as _x000D_ undone. */
bool keep_cell_text(Source *source, const Buffer *text, Span *kept);

/* Appends a number as the style shows it, but never rounded. */
void add_shown_number(const Workbook *workbook, Span value, size_t style_index, Buffer *out);

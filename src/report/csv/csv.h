/* Writing RFC 4180 rows. */
#pragma once

#include "base/stream.h"

typedef struct {
    Stream *stream;
    bool exact;  /* no byte-order mark, and no ' before text that Excel would take for a formula */
    bool in_row; /* the row has a cell already */
} Csv;

/* Writes the byte-order mark, unless the table is exact. */
void csv_mark(Csv *csv);
/* Writes that and `header`, which is the column names with commas between. */
void csv_start(Csv *csv, const char *header);

/* Starts a cell, and gives the buffer for content that needs no quoting. */
Buffer *csv_cell(Csv *csv);

/* Whether text gets a ' before it: when it starts a formula, or would once a reader took one off.
 */
bool csv_needs_guard(Span text);

void csv_text(Csv *csv, Span text);
void csv_count(Csv *csv, uint64_t count);
/* An empty cell for NaN. */
void csv_number(Csv *csv, double number);

bool csv_end_row(Csv *csv, Error *error);

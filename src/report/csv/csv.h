/* Writing RFC 4180 rows, and the tables of a results folder. */
#pragma once

#include "report/content.h"
#include "report/fields.h"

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
/* An empty cell for NaN. */
void csv_number(Csv *csv, double number);

/* Only the second hands the rows on, as a long table should. */
void csv_end_line(Csv *csv);
bool csv_end_row(Csv *csv, Error *error);

/* Both add the columns of --by after the fields. */
bool write_segments_header(Csv *csv, const Scoring *scoring, Error *error);
bool write_segment_row(Csv *csv, RowPlace place, const SegmentRow *row, Error *error);

ReportWriter write_confusions_csv;

/* These restate the summary's JSON, so `verify` can make them from a stored one. */
ReportWriter write_systems_csv, write_groups_csv, write_unmapped_csv, write_merges_csv;

/* The segments of report.html, as JSON. assets/data.js describes the rows. */
#ifndef ORTHOFOLD_REPORT_HTML_SEGMENTS_H
#define ORTHOFOLD_REPORT_HTML_SEGMENTS_H

#include "base/stream.h"
#include "score/scoring.h"

/* Writes an array of rows: every segment, or those with the most word errors when all would make
   the page slow. */
bool html_write_segments(const Scoring *scoring, Stream *stream, Error *error);

/* Appends JSON so that no text in it can end the <script> element around it. */
void html_add_json(Buffer *out, Span json);

#endif

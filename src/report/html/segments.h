/* The segments of report.html, as JSON. assets/data.js describes the rows. */
#pragma once

#include "base/stream.h"
#include "score/scoring.h"

/* Every segment, or those with the most word errors when all would make the page slow. */
typedef struct PageSegments PageSegments;

/* NULL when memory runs out. The scoring must outlive it. */
PageSegments *page_segments_new(const Scoring *scoring);
void page_segments_free(PageSegments *page);

bool page_shows(const PageSegments *page, size_t segment);
/* What it needs of a result with these edits. A run of hits needs no alignment. */
unsigned page_parts(const PageSegments *page, Edits words);
/* Packs a result that has those parts, of a segment that the page shows. The result may not be used
   afterwards. */
bool page_segments_add(PageSegments *page, size_t worker, size_t system, size_t segment,
                       const SegmentResult *result, Error *error);
/* Writes the array of rows, once every system's result has been added. */
bool page_segments_write(const PageSegments *page, Stream *stream, Error *error);

/* Appends JSON so that no text in it can end the <script> element around it. */
void html_add_json(Buffer *out, Span json);
/* Whole milliseconds are quicker to print than a double, and are all that the page needs. NaN is
   null. */
void html_add_milliseconds(Buffer *out, double seconds);

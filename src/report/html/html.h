/* report.html: the results as one page that needs nothing else. Its data is described in
   assets/data.js. */
#pragma once

#include "report/content.h"

ReportWriter write_page;

/* The page holds every segment, or those with the most word errors when all would make it slow.
   NULL when memory runs out. The scoring must outlive it. */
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

/* Alignments as short strings of codes, which assets/alignment.js describes and reads. */

/* Appends the codes of the plain alignment to `codes`, and the hypothesis's words outside its runs
   of hits to `own_words`. */
void encode_words(const Alignment *words, Buffer *codes, Buffer *own_words);
void encode_explanation(const Explanation *explanation, Buffer *codes);
/* `chars` aligns the two texts of `pair`. */
void encode_chars(const Alignment *chars, TextPair pair, Counting counting, Buffer *codes);
/* A digit for each word of `text`: how many tokens start in it. `headline` is what it became. */
void encode_token_counts(Span text, Symbols headline, Buffer *codes);

/* Adds to `list` a row for each character that the profile does not simply keep, among those of the
   transcripts and their neighbours in Unicode. assets/data.js describes the rows. */
bool put_letters(JsonBuilder *json, cJSON *list, const Scoring *scoring, Error *error);

/* Choosing the reference segments to score. */
#pragma once

#include "corpus/corpus.h"

/* Zero keeps everything. */
typedef struct {
    Strings where;        /* each "COLUMN=a,b"; all must hold */
    const char *ids_file; /* names `ids` in messages; NULL when there is no list */
    Strings ids;
    double min_duration; /* seconds */
    bool nist;           /* leave out the segments that sclite ignores */
} Selection;

/* Marks segments in `left_out`; they stay in the corpus, so that a join can tell an excluded
   hypothesis from an extra one. Refuses a selection that leaves nothing. */
bool corpus_select(Corpus *corpus, const Selection *selection, Error *error);

/* "u1" for the row that --duplicates all has named "u1#2"; otherwise the row's own id. */
Span repeated_id(const Corpus *corpus, size_t row);

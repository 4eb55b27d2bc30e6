/* Building a corpus. Every array beside `segments` has room for its capacity, and each function
   is false or NULL when memory runs out. */
#pragma once

#include "corpus/corpus.h"

/* Makes room for `count` segments in all. */
bool corpus_reserve(Corpus *corpus, size_t count);

/* The values of a new last column. */
Span *corpus_add_column(Corpus *corpus, Span name);
/* The values of the column with exactly that name, which is added if need be. */
Span *corpus_need_column(Corpus *corpus, Span name);
void corpus_remove_column(Corpus *corpus, const char *name);

/* Each allocates its arrays, all unknown, unless they exist. */
bool corpus_need_seconds(Corpus *corpus, double **seconds);
bool corpus_need_times(Corpus *corpus);
bool corpus_need_word_times(Corpus *corpus);

bool corpus_leave_out(Corpus *corpus, size_t row, LeftOut reason);

/* Gives every segment `value` in a column, unless the corpus has that column. */
bool corpus_default_column(Corpus *corpus, const char *name, Span value);

/* Moves the segments of `part`, with all that they point to, to the end of `corpus`. */
bool corpus_append(Corpus *corpus, Corpus *part);

/* Removes the segments that `dropped` marks. */
void corpus_drop(Corpus *corpus, const bool *dropped);

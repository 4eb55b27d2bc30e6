/* Finding how a delimited file separates and quotes its cells. */
#pragma once

#include "read/source.h"

/* What the first rows look like under one separator. */
typedef struct {
    char separator;
    size_t names;      /* usual names, in the row that has the most */
    bool names_text;   /* some cell names the column of the text */
    size_t rows;       /* that are not blank */
    size_t cut_rows;   /* with more than one cell */
    size_t even_rows;  /* with as many cells as the last of those */
    size_t coded_rows; /* of the cut rows, those whose first cell is one word with no separator */
    size_t wide_rows;  /* with more than two cells */
    size_t label_rows; /* that start as Audacity's do */
} SeparatorTally;

SeparatorTally try_separator(const Source *source, char separator);

/* The best of `preferred` and the other usual separators. */
SeparatorTally find_separator(const Source *source, char preferred);

/* Cells that stand in quotes: the first, its line, and how many words their quotes change. */
typedef struct {
    Span first;
    size_t line, words;
} QuotedCells;

/* Offers the --quoting under which quotes wrap cells, or the one under which they are text. */
void offer_quoting(const Source *source, bool wraps, Span cell, Error *question);

/* `wraps` is the reading that is taken. The other is no choice if CSV cannot read the file. */
void note_ambiguous_quoting(const Source *source, QuotedCells cells, bool wraps, bool may_wrap);

/* Whether quotes wrap the cells of a tab-separated file. Raises an ambiguity where that is a guess.
 */
bool tabs_are_quoted(const Source *source);

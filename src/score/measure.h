/* Counting the word and character edits between one reference text and one hypothesis text. */
#pragma once

#include "align/edit/align.h"
#include "sclite/sclite.h"
#include "text/tokens.h"

/* Zero is the default: unit costs, and code points with spaces. */
typedef struct {
    ScliteRules sclite;
    bool without_spaces;       /* CER leaves out spaces */
    bool characters_are_words; /* or only those beside Han and kana; the profile decides this */
    bool graphemes;            /* CER counts grapheme clusters */
} Counting;

typedef struct {
    Edits words, chars;
} SegmentCounts;

/* Owns its working memory and reuses it. One thread uses it at a time. */
typedef struct Measurer Measurer;

/* `threads` is how many one long segment may use. NULL when memory runs out. */
Measurer *measurer_new(Counting counting, size_t threads);
void measurer_free(Measurer *measurer);

/* Each of these fails for lack of memory, for a pair beyond the limits and for malformed choices.
   The error names no file: the caller knows the segment. */

/* Counts the words, the characters or both: either may be NULL. */
bool measure_edits(Measurer *measurer, TextPair pair, Edits *words, Edits *chars, Error *error);

/* Counts both. Also replaces the content of `word_path`, unless that is NULL. */
bool measure_pair(Measurer *measurer, TextPair pair, SegmentCounts *counts, Path *word_path,
                  Error *error);

/* Either may be NULL. That of the characters is not for graphemes. */
typedef struct {
    Path *words, *chars;
} MeasuredPaths;

/* As measure_pair, for both paths. */
bool measure_paths(Measurer *measurer, TextPair pair, SegmentCounts *counts, MeasuredPaths paths,
                   Error *error);

/* The alignments behind measure_pair's counts. They replace the content of `alignment`; its spans
   last as long as the pair's texts and until the measurer's next call. */
bool measure_word_alignment(Measurer *measurer, TextPair pair, Alignment *alignment, Error *error);
/* Unless it must be `whole`, this one may leave out the hits that start and end both texts. */
bool measure_char_alignment(Measurer *measurer, TextPair pair, bool whole, Alignment *alignment,
                            Error *error);

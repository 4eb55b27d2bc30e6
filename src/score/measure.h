/* Counting the word and character edits between one reference text and one hypothesis text. */
#ifndef ORTHOFOLD_SCORE_MEASURE_H
#define ORTHOFOLD_SCORE_MEASURE_H

#include "align/align.h"
#include "text/words.h"

/* Zero is the default: unit costs, and code points with spaces. */
typedef struct {
    bool sclite_costs;   /* words only; characters are always aligned at unit costs */
    bool nist;           /* ASCII case folding and choices in braces; implies sclite_costs */
    bool optional_words; /* sclite -D */
    bool fragments;      /* sclite -F */
    bool without_spaces; /* CER leaves out spaces */
    bool graphemes;      /* CER counts grapheme clusters */
} Counting;

/* Whether words are aligned in any way but jiwer's. */
static inline bool counting_follows_sclite(Counting counting) {
    return counting.sclite_costs || counting.nist || counting.optional_words || counting.fragments;
}

typedef struct {
    Edits words, chars;
} SegmentCounts;

/* Two texts, each words joined by single spaces. */
typedef struct {
    Span reference, hypothesis;
} TextPair;

/* One column of an alignment. A deletion's hypothesis and an insertion's reference are empty, as
   is the other side of an optional word that was skipped, which is a hit on either side. */
typedef struct {
    Edit edit;
    Span reference, hypothesis;
} AlignedPair;

typedef ARRAY(AlignedPair) Alignment;

/* Owns its working memory and reuses it. One thread uses it at a time. */
typedef struct Measurer Measurer;

/* `threads` is how many one long segment may use. NULL when memory runs out. */
Measurer *measurer_new(Counting counting, size_t threads);
void measurer_free(Measurer *measurer);

/* Each of these fails for lack of memory, for a pair beyond the limits and for malformed choices.
   The error names no file: the caller knows the segment. */

/* Also replaces the content of `word_path`, unless that is NULL. */
bool measure_pair(Measurer *measurer, TextPair pair, SegmentCounts *counts, Path *word_path,
                  Error *error);

/* The alignments behind measure_pair's counts. They replace the content of `alignment`; its spans
   last as long as the pair's texts and until the measurer's next call. */
bool measure_word_alignment(Measurer *measurer, TextPair pair, Alignment *alignment, Error *error);
bool measure_char_alignment(Measurer *measurer, TextPair pair, Alignment *alignment, Error *error);

/* Whether the choices, optional words and fragments that `counting` reads in `source` are all
   still in `converted`, which is what a profile made of it. */
bool markup_survives(Counting counting, Span source, Span converted);

/* Whether the text has choices that `counting` reads, so that its size depends on the system. */
bool has_choices(Counting counting, Span text);

#endif

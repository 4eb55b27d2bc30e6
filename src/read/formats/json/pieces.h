/* The timed pieces of a recogniser's result, and the segments that they make. */
#pragma once

#include "read/source.h"

/* A segment, or an entry of its "words". Either may hold part of a word, or several. */
typedef struct {
    Span text, speaker;
    double start, end; /* NaN where unknown */
    bool in_seconds;   /* otherwise the unit is not stated */
    bool is_punctuation;
    size_t first_word, word_count; /* of a segment */
    size_t line;
} TimedPiece;

typedef ARRAY(TimedPiece) TimedPieces;

/* Joins the pieces' texts in `*joined`, and gives each piece the words that start in it. Where
   `text`, the result's own, has the same letters, it says where words end. Otherwise each piece
   starts a word, unless it is punctuation, or has no space before it where other pieces do: that
   tells among single words, and if `may_cut_words` among longer pieces too. */
bool join_pieces(Source *source, TimedPiece *pieces, size_t count, Span text, bool may_cut_words,
                 Span *joined);

/* Adds the segments to the corpus, in seconds and with the times of their words. */
bool add_pieces(Source *source, const TimedPieces *segments, const TimedPieces *words);
